"""The picnic quest, played through the conversation."""

import json
import random
import re

import pytest

from assistant.cli.matcher import open_matcher
from assistant.errors import UserError
from assistant.language.commands import COMMANDS, Kind
from assistant.messages import Sound, Voiced
from tests.support.homes import table_of
from tests.support.play import say, spoken_as, start_game

PICNIC = "quest=picnic"
TO_IDEA = ["open the door"]
TO_RIDDLE = [*TO_IDEA, "a button"]
TO_FIGHT = [*TO_RIDDLE, "a piano"]
TO_SHOP = [*TO_FIGHT, "share a sandwich"]


def health(reply):
    return [piece["hp"] for piece in [*reply.view.heroes, *reply.view.monsters]]


def test_the_json_tells_where_the_quest_stands(play):
    conversation, reply = play(PICNIC)
    assert Sound("door") in reply.speech
    assert reply.as_json()["game"] == "junior"
    assert reply.as_json()["quest"] == {
        "campaign": "picnic",
        "chapter": 1,
        "title": "The Wood",
        "goal": "find the basket",
        "scene": "gate",
        "boss": False,
        "ending": None,
    }
    reply = say(conversation, *TO_SHOP)
    assert (reply.outcome, reply.offers[:2]) == ("won", ["next chapter", "buy the whistle"])
    assert not conversation.answer("buy the umbrella").ok
    reply = say(conversation, "buy the whistle", "next chapter")
    assert [(h["items"], h["power"], h["treasure"]) for h in reply.view.heroes] == [
        (["whistle"], "mighty swing", 0),
        ([], "frost spell", 0),
    ]
    assert (reply.outcome, reply.view.quest["boss"]) == (None, True)
    assert "The wizard made a friend." in reply.say
    reply = say(conversation, "ask nicely", "use my power", "empty your pocket")
    assert (reply.outcome, reply.view.quest["ending"], reply.offers) == ("won", "friends", [])


def test_a_scene_can_be_come_back_to_and_a_bad_roll_goes_on(play):
    conversation, _ = play(PICNIC)
    reply = say(conversation, "knock")
    assert "A gate" not in reply.say
    assert reply.offers == ["climb the gate", "open the door"]
    reply = say(conversation, "climb", "minus blank")
    assert (reply.view.quest["scene"], health(reply)) == ("pocket", [6, 5])


def test_every_hero_has_a_moment(play):
    conversation, _ = play(PICNIC, heroes="wizard,wizard,fighter,rogue")
    said = say(conversation, *TO_IDEA).say
    for moment in ("red wizard makes a light", "blue wizard hums", "fighter lifts", "The rogue"):
        assert moment in said


def test_only_a_confirmed_and_polite_idea_is_kept(play, tmp_path):
    conversation, _ = play(PICNIC)
    say(conversation, *TO_IDEA)
    for reply in (
        conversation.answer("a big poo"),
        conversation.hear(spoken_as("my idea is a big poo", 0.3)),
    ):
        assert not reply.ok
        assert "poo" not in reply.say.lower()
    assert "A snail?" in say(conversation, "a snail").say
    assert "a button" in say(conversation, "no").say
    assert "You put the toy robot away." in say(conversation, "um, it's my toy robot", "yes").say
    reply = say(conversation, "chapter two", "yes", "empty your pocket")
    assert "He stares at a toy robot." in reply.say
    saved = (tmp_path / "saves/quest-picnic.jsonl").read_text().lower()
    assert "snail" not in saved
    assert "poo" not in saved


@pytest.mark.parametrize("answer", ["piano", "Is it a keyboard?", "pianos", "a big pianno"])
def test_a_riddle_forgives(play, answer):
    assert "The owl bows." in say(play(PICNIC)[0], *TO_RIDDLE, answer).say


def test_wrong_guesses_bring_a_hint_and_then_the_answer(play):
    conversation, _ = play(PICNIC)
    assert "It makes music." in say(conversation, *TO_RIDDLE, "seven").say
    reply = say(conversation, "a wolf")
    assert "its piano" in reply.say
    assert reply.view.goal.done == 1


def test_a_monster_can_be_beaten_or_befriended(play):
    conversation, _ = play(PICNIC)
    assert "bibs" in say(conversation, *TO_FIGHT, "i'm scared").say
    assert health(say(conversation, "fight", "plus minus")) == [6, 5, 1]
    assert "The wolves drop it." in say(conversation, "throw a stick", "plus blank").say
    reply = say(conversation, "undo", "undo", "share a sandwich")
    voiced = [part for part in reply.speech if isinstance(part, Voiced)]
    assert [(part, part.pitch) for part in voiced] == [
        ('"Thank you!', -3),
        ("I'll come too.\"", -3),
    ]
    assert "Friend of Wolves" in reply.say


def test_the_boss_acts_weakens_and_tires(play):
    conversation, _ = play(PICNIC, "chapter=2")
    reply = say(conversation, "fight", "nothing")
    assert "Biscuit nips the giant." in reply.say
    reply = say(conversation, "attack together")
    assert reply.roll == "4dF"
    reply = say(conversation, "one plus")
    assert "He wobbles. He burps at the wizard." in reply.say
    assert health(reply) == [6, 5, 3]
    assert not conversation.answer("attack together").ok
    reply = say(conversation, "fight", "nothing", "use my power")
    assert "The wizard turns the giant blue." in reply.say
    assert health(reply) == [6, 5, 1], "the frost stops the blow, which tires the giant"
    assert "the fighter" in reply.say, "it picks on each hero in turn"
    say(conversation, "shoot", "nothing")
    assert "use my power" not in say(conversation, "status").offers


def test_five_minutes_stops_at_a_good_place_and_carries_on_next_time(play):
    conversation, _ = play(PICNIC)
    reply = say(conversation, *TO_RIDDLE, "we have five minutes", "a piano")
    assert "You sit on a stump." in reply.say
    assert (reply.attention, reply.offers) == ("dozing", ["carry on"])
    assert "Two wolves" in say(play(game=None)[0], "carry on").say


def test_a_pulled_plug_loses_nothing_in_any_scene(play):
    conversation, reply = play(PICNIC)
    moves = ["climb", "plus plus", "some cheese", "hint", "a piano", "fight", "plus blank"]
    for move in [*moves, "share a sandwich", "buy the whistle", "next chapter", "use the whistle"]:
        before, reply = reply, say(conversation, move)
        conversation, resumed = play(game=None)
        assert (table_of(resumed), resumed.view) == (table_of(reply), reply.view)
        assert table_of(say(conversation, "undo")) == table_of(before)
        say(conversation, move)


def test_other_games_of_junior_leave_the_quest_alone(play):
    place = say(play(PICNIC)[0], *TO_FIGHT).view
    conversation, reply = play(new=True)
    assert reply.as_json()["quest"] is None
    assert say(conversation, "explore", "tell the picnic story").view.quest["scene"] == "gate"
    assert say(conversation, "play the picnic quest").view == place
    assert say(conversation, "play horrified", "undo").view == place
    assert play(PICNIC)[1].view == place
    assert play(PICNIC, new=True)[1].view.quest["scene"] == "gate"


def test_the_stories_are_the_first_choices_in_set_up(play, tmp_path):
    conversation, _ = play(heroes=None)
    reply = say(conversation, "fighter and rogue", "that's everyone")
    assert reply.offers[:3] == ["a mission", "quest", "a tale"]
    reply = say(conversation, "quest")
    assert (reply.view.quest["campaign"], len(reply.view.heroes)) == ("castle", 2)
    assert json.loads((tmp_path / "settings.json").read_text())["last_game"] == "quest-castle"


def test_tell_me_a_story_starts_at_once_in_any_game(play):
    conversation, _ = play(game="cards", heroes=None)
    reply = say(conversation, "tell me a story")
    for _ in range(12):
        assert (reply.roll, reply.view.quest["chapter"]) == (None, 1)
        reply = say(conversation, reply.offers[0])


def test_a_rule_for_older_children_is_offered_between_chapters_and_explained(play):
    conversation, _ = play(PICNIC)
    assert "allies on" in say(conversation, *TO_SHOP, "buy the whistle").say
    assert "every fight" in say(conversation, "allies on").say
    say(conversation, "use the twenty sided die")
    assert say(conversation, "next chapter", "fight").roll == "1d20"
    assert health(say(conversation, "twenty"))[-1] == 3


@pytest.mark.parametrize("setting", ["chapter=3", "chapter=two", "quest=picnik"])
def test_a_wrong_flag_gets_the_right_ones(play, setting):
    with pytest.raises(UserError, match="choose from"):
        play(PICNIC, setting)


@pytest.mark.slow
def test_in_natural_wording(play):
    conversation, _ = play(PICNIC, matcher=open_matcher())
    say(conversation, "i think we should climb over it", "i got two pluses")
    assert "A magic wand?" in say(conversation, "um it's a magic wand").say
    assert "music" in say(conversation, "yeah", "can we have a hint please").say
    assert "bows" in say(conversation, "oh is it a piano").say
    assert say(conversation, "let's give them a sandwich").outcome == "won"


@pytest.mark.parametrize("preset", ["quest", "story"])
def test_no_sentence_leaves_a_quest_without_a_move(play, preset):
    chance = random.Random(preset)
    conversation, reply = play(PICNIC, f"preset={preset}", "sidekick=owl")
    for _ in range(80):
        book = conversation.state.book
        names = [
            n for n in book.by_name if book.by_name[n] and COMMANDS[n].kind is not Kind.LIFECYCLE
        ]
        anything = book.sentence(chance.choice(book.by_name[chance.choice(names)]))
        conversation.answer(anything)
        reply = conversation.answer("undo" if conversation.state.question else "status")
        assert reply.offers or reply.view.quest["ending"], anything
        if chance.random() < 0.4:
            say(conversation, chance.choice(reply.offers or ["same as last time"]))


@pytest.mark.parametrize("game", ["junior", "cards"])
def test_a_familys_quest_is_asked_for_by_its_title(home, game):
    path = home / "quests/picnic.toml"
    path.write_text(
        re.sub('title = ".*"', 'title = "Grandma\'s Lost Cat"', path.read_text(), count=1)
    )
    conversation, _ = start_game(home, game, "wizard")
    assert say(conversation, "tell me grandmas lost cat").view.quest["campaign"] == "picnic"
    assert "start tile" in say(conversation, "Play Grandma\u2019s Lost Cat").say
