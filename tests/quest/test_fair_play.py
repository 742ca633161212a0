"""Riddles and danger suit a player's age, and the best moments go round."""

from collections import Counter

import pytest

from assistant.game.moves import Command
from assistant.progress.house_check import HouseCheck
from tests.quest.test_listening import ask, attempt
from tests.quest.test_playing import PICNIC, TO_FIGHT, TO_RIDDLE
from tests.support import quests
from tests.support.play import say, start_game

TINY = """
title = "{title}"
characters.ant.name = "Anna"
characters.bee.name = "Mister Buzz"
chapters = [{{ title = "One", goal = "go", start = "hall" }}]
scenes.out = {{ say = "Bye.", end = true }}
[scenes.hall]
say = ["ant: I live here.", {{ if = "young", say = "Hold hands." }}]
next = "out"
choices.go = {{ do = "go out", say = "Off you go."{more} }}
choices.run = {{ do = "run out", say = "Off you run." }}
"""


def write(home, file="tiny.toml", title="Tiny", more=""):
    (home / "quests" / file).parent.mkdir(parents=True, exist_ok=True)
    (home / "quests" / file).write_text(TINY.format(title=title, more=more))


@pytest.mark.parametrize("preset", ["quest", "story"])
@pytest.mark.parametrize(("ages", "hears_them"), [("5,9", True), (",9", True), ("8,5", False)])
def test_a_young_child_hears_a_riddles_answers_at_once(play, preset, ages, hears_them):
    conversation, _ = play(PICNIC, f"preset={preset}", f"ages={ages}")
    reply = say(conversation, *TO_RIDDLE)
    assert (reply.turn, "a spoon" in reply.say) == ("fighter", hears_them)
    assert "a spoon" in say(conversation, "give me a hint").say


@pytest.mark.parametrize(("age", "left"), [(7, [1, 1]), (8, [0, 0])])
def test_only_an_older_players_hero_is_tired_out(play, age, left):
    for before, after in zip(("one", "two"), left, strict=True):
        conversation, _ = play(PICNIC, f"ages={age}", heroes="wizard", new=True)
        reply = say(conversation, *TO_FIGHT, f"the wizard has {before}", "fight", "minus minus")
        assert reply.view.heroes[0]["hp"] == after


@pytest.mark.parametrize(("age", "holds"), [(7, True), (8, False)])
def test_a_quest_can_ask_whether_a_player_is_young(tmp_path, age, holds):
    write(tmp_path)
    assert not HouseCheck(tmp_path).reports(None)["quests/tiny.toml"].problems
    _, reply = start_game(tmp_path, "junior", "rogue", settings=["quest=tiny", f"ages={age}"])
    assert ("Hold hands." in reply.say) == holds


def test_a_quest_that_gains_young_itself_keeps_its_meaning(tmp_path):
    write(tmp_path, more=', gain = "young"')
    assert "Hold" not in start_game(tmp_path, "junior", "rogue", settings=["quest=tiny"])[1].say


@pytest.mark.parametrize("heroes", [2, 3])
def test_the_last_blows_against_bosses_go_round(heroes):
    played = quests.play_quest(quests.load(), heroes, player=quests.fighter)
    blows = Counter(played[-1].state.finishers)
    assert len(blows) == heroes
    assert max(blows.values()) - min(blows.values()) <= 1
    events = [event for chapter in played for _, told, _ in chapter.steps for event in told]
    shared = [event.facts for event in events if event.name == "blow_shared"]
    assert shared
    assert all(facts["hero"] != facts["friend"] for facts in shared)


def test_a_second_idea_at_a_riddle_moves_the_scene_on(play):
    conversation, _ = play(PICNIC)
    say(conversation, *TO_RIDDLE)
    assert attempt(conversation, "hug", "i hug the owl").view.quest["scene"] == "owl"
    reply = attempt(conversation, "sing", "i sing to it")
    assert (reply.view.quest["scene"], "its piano" in reply.say) == ("wolves", True)


@pytest.mark.parametrize(
    ("words", "is_absent"),
    [
        ("hello Mister Buzz", True),
        ("Mister Buzz, how are you?", True),
        ("thank you mister buzz", True),
        ("hello", False),
        ("hello Anna", False),
        ("have you seen Mister Buzz?", False),
    ],
)
def test_nobody_answers_for_a_character_who_is_elsewhere(tmp_path, words, is_absent):
    write(tmp_path)
    conversation, _ = start_game(tmp_path, "junior", "rogue", settings=["quest=tiny"])
    assert ("aren't here" in ask(conversation, words, "talk_to").say) == is_absent


@pytest.mark.parametrize(
    ("files", "names"),
    [
        (["lost-sock.toml", "lost_sock.toml"], ["lost sock", "lost sock two"]),
        (["sock/one.toml", "sock.toml"], ["sock", "sock two"]),
        (["castle.toml", "our castle.toml"], ["our castle", "our castle two"]),
    ],
)
def test_two_quests_with_one_name_can_both_be_played(tmp_path, files, names):
    for file, title in zip(files, ("Apples", "Pears"), strict=True):
        write(tmp_path, file, title)
    conversation, _ = start_game(tmp_path, "junior", "rogue")
    titles = set()
    for name in names:
        say(conversation, f"play the {name} quest")
        titles.add(conversation.state.content.game.rules.text.title)
    assert titles == {"Apples", "Pears"}
    [doubt] = [d for report in HouseCheck(tmp_path).reports(None).values() for d in report.doubts]
    assert f'calls this one "{names[1]}"' in doubt


@pytest.mark.parametrize(("kind", "worn"), [("wizard", "blue"), ("fighter", "red")])
@pytest.mark.parametrize("in_play", [True, False])
def test_a_hero_keeps_the_colour_that_it_is_drawn_in(tmp_path, kind, worn, in_play):
    conversation, _ = start_game(tmp_path, "horrified", kind if in_play else None)
    for _ in range(2 - in_play):
        first, *others = conversation.tap(Command.of("join", hero=kind)).view.heroes
    assert first["colour"] == worn != others[0]["colour"]
