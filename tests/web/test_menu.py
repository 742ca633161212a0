"""The buttons against the rules, on seeded walks through every game."""

import random
import shutil
import tomllib

import pytest

from assistant.builtin import GRAMMARS
from assistant.messages import Transcript
from assistant.progress.games import GAMES, built_in_game
from assistant.web.menu import Menu
from tests.quest.conftest import HOME
from tests.quest.test_playing import TO_FIGHT, TO_SHOP
from tests.support.play import ROOT, say, start_game
from tests.web.support import every_button

WORDS = tomllib.loads((GRAMMARS / "screen.toml").read_text("utf-8"))


def is_understood(conversation, sentence):
    return conversation.decide((Transcript(sentence, 1.0),)).reading.exact


def menu_of(reply):
    return Menu(reply, reply.options, WORDS).as_json()


@pytest.mark.parametrize("game", GAMES)
def test_every_move_has_a_button_and_every_button_is_understood(tmp_path, game):
    chance = random.Random(game)
    conversation, reply = start_game(
        tmp_path, game, "wizard,wizard,cleric", dice="table", screen=True
    )
    for _ in range(30):
        menu, book = menu_of(reply), conversation.state.book
        moves = [button["say"] for _, button in every_button(menu["moves"], menu["pad"])]
        # A die may be called out early, but its pad comes only once the move has been tapped.
        early = [] if reply.roll else [o for o in reply.offers if book.understand(o).name == "roll"]
        offered = set(reply.answers or reply.offers) - {*moves, *early}
        # With twins on the table, a move has a button for each of them.
        assert {book.understand(o).name for o in offered} <= {"fight", "shoot"} & {
            book.understand(move).name for move in moves if "second" in move or "third" in move
        }
        others = every_button(menu["extras"], menu["tools"], menu["more"])
        asides = [button["say"] + "Pip" * button.get("takes_name", 0) for _, button in others]
        assert [say for say in asides if not is_understood(conversation, say)] == []
        if chance.random() < 0.2:
            reply = conversation.answer(chance.choice(asides))
        else:
            sentence = chance.choice(moves)
            reply = conversation.answer(f"{sentence}Pip" if sentence.endswith(" ") else sentence)
            assert reply.ok, (sentence, reply.say)


@pytest.mark.parametrize("game", GAMES)
def test_every_hero_and_monster_has_its_own_picture(game):
    drawn = "".join(path.read_text() for path in ROOT.glob("assistant/web/page/*.svg"))
    rules = built_in_game(game).game.rules
    wanted = [*(f"hero-{k}" for k in rules.heroes), *(f"monster-{k}" for k in rules.monsters)]
    assert [name for name in wanted if f'<symbol id="{name}"' not in drawn] == []


def test_the_screen_asks_before_the_last_hero_who_is_in_leaves(tmp_path):
    conversation, _ = start_game(tmp_path, "cards", "rogue,wizard", screen=True)
    reply = say(conversation, "the wizard has no surges", "the wizard has zero")
    ways = {b["say"]: way for way, b in every_button(menu_of(reply)["more"])}
    assert len(ways["the rogue leaves"]) == len(ways["the wizard leaves"]) + 1


@pytest.mark.parametrize(
    ("game", "verb"), [("junior", "Heal"), ("horrified", "fight"), ("cards", "Heal")]
)
def test_a_heros_button_has_the_childs_name_health_and_verb(tmp_path, game, verb):
    conversation, _ = start_game(tmp_path, game, "rogue,rogue", screen=True)
    say(conversation, "call the red rogue Mia", "the red rogue has two")
    reply = say(conversation, "the blue rogue has two")
    while reply.answers == ["next"]:
        reply = say(conversation, "next")
    menu = menu_of(reply)
    buttons = [*menu["moves"], *menu["more"]]
    for button in buttons:
        buttons += button.get("buttons", [])
    hers = [b for b in buttons if b.get("colour") == "red"]
    health = 18 if game == "horrified" else 2  # every duel starts at full health
    assert {(b["label"], b["hero"], b["health"]) for b in hers} == {("Mia", "rogue", health)}
    notes = {b["note"].lower() for b in hers}
    assert notes == {verb.lower(), "fix", "a hero leaves", "type a name"}


def test_a_level_shows_its_price(tmp_path):
    conversation, _ = start_game(tmp_path, "junior", "rogue", settings=["levels=many"], screen=True)
    beat_one = ["explore", "fight", "plus plus"]
    reply = say(conversation, *beat_one, *beat_one, "the rogue has five treasure")
    costs = {b["label"]: b["cost"] for b in menu_of(reply)["moves"] if "cost" in b}
    assert costs == {"level up": {"treasure": 2}}


def test_a_swap_in_cards_chooses_both_monsters(tmp_path):
    conversation, _ = start_game(tmp_path, "cards", "rogue", screen=True)
    reply = say(conversation, "gentle monsters")
    before = [monster["monster"] for monster in reply.view.monsters]
    [swap] = menu_of(reply)["extras"]
    assert [button["monster"] for button in swap["buttons"]] == before
    new = swap["buttons"][-1]["buttons"][-1]
    after = [monster["monster"] for monster in say(conversation, new["say"]).view.monsters]
    assert after == [*before[:-1], new["monster"]] != before


@pytest.mark.parametrize("game", ["junior", "cards"])
def test_the_ending_can_be_heard_again_after_a_restart(tmp_path, game):
    conversation, _ = start_game(tmp_path, game, "rogue")
    say(conversation, "explore" if game == "junior" else "boost", "call the rogue Mia")
    say(conversation, "flee", "yes")
    conversation, _ = start_game(tmp_path, game, new=False, screen=True)
    [again] = menu_of(say(conversation, "louder"))["extras"]
    assert "Mia" in say(conversation, again["say"]).say


def test_a_duellist_can_leave_without_a_warning_that_the_game_ends(tmp_path):
    conversation, _ = start_game(tmp_path, "horrified", "fighter,wizard", screen=True)
    assert conversation.answer("fight").options.ending == set()
    assert conversation.answer("the fighter leaves").offers == ["fight"]


def labels(buttons):
    return [button["label"] for button in buttons]


def start_quest(home, *settings, heroes="fighter,wizard"):
    home = shutil.copytree(HOME, home / "home")
    return start_game(home, "junior", heroes, settings=settings, screen=True)


def test_the_rules_screen_has_only_rules(tmp_path):
    conversation, _ = start_game(tmp_path, "junior", screen=True)
    reply = say(conversation, "wizard", "no", "that's everyone")
    assert {command.name for command in reply.options.moves} == {"quest", "preset"}


def test_a_present_cannot_be_skipped_and_a_shop_comes_before_the_next_chapter(tmp_path):
    conversation, _ = start_quest(tmp_path / "dice", "quest=picnic")
    assert labels(menu_of(say(conversation, *TO_SHOP))["moves"])[0] == "buy the whistle"
    conversation, reply = start_quest(tmp_path / "story", "preset=story")
    while not reply.outcome:
        reply = conversation.answer(reply.offers[0])
    assert {command.name for command in reply.options.moves} == {"buy"}
    reply = conversation.tap(reply.options.moves[0])
    assert labels(menu_of(reply)["moves"]) == ["next chapter"]


def test_a_quests_fight_has_its_own_choices_first_and_either_monster_can_be_hit(tmp_path):
    conversation, _ = start_quest(tmp_path, "quest=picnic")
    reply = say(conversation, *TO_FIGHT)
    moves = menu_of(reply)["moves"]
    assert moves[0]["label"] == "share a sandwich"
    targets = next(button for button in moves if button["label"] == "fight")["buttons"]
    assert [button["aims_at"] for button in targets] == [["monsters/0"], ["monsters/1"]]
    assert conversation.tap(reply.options.command_for(targets[1]["say"])).view.foe == 1


def test_an_item_stays_when_its_hero_leaves(tmp_path):
    conversation, _ = start_quest(tmp_path, "quest=picnic")
    reply = say(conversation, *TO_SHOP, "buy the whistle")
    [owner] = [hero["hero"] for hero in reply.view.heroes if hero["items"]]
    reply = say(conversation, f"the {owner} leaves")
    [other] = reply.view.heroes
    assert "whistle" in [thing.title for thing in reply.view.kits[other["hero"]]]


def test_heals_buttons_are_in_seating_order_on_every_turn(tmp_path):
    heroes = ["rogue", "wizard", "cleric"]
    conversation, _ = start_game(tmp_path, "junior", ",".join(heroes), screen=True)
    say(conversation, *(f"the {hero} has two" for hero in heroes))
    reply = say(conversation, "explore")
    [heal] = [button for button in menu_of(reply)["moves"] if button["label"] == "heal"]
    assert (reply.turn, labels(heal["buttons"])) == ("wizard", heroes)


def test_between_duels_every_hero_shows_full_health(tmp_path):
    conversation, _ = start_game(tmp_path, "horrified", "fighter,wizard", dice="table", screen=True)
    reply = say(conversation, "fight", "one", "fifteen", "three", "the fighter has zero")
    while reply.answers == ["next"]:
        reply = say(conversation, "next")
    assert reply.view.heroes[0]["hp"] == 0
    assert menu_of(reply)["moves"][0]["health"] == reply.view.heroes[0]["max_hp"]
