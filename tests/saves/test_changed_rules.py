"""A save opens after its house rules have changed or gone."""

import random
import shutil

import pytest

from assistant.progress.games import GAMES, built_in_game
from assistant.saves.journal import Journal
from tests.support.homes import play_on, resume, table_of, write
from tests.support.play import ROOT, say, start_game

SAMPLE = ROOT / "tests/saves/samples/format-1/house-rules"
TO_THE_TROLL = ["fight", "seven", "twenty", "one"]


def paladin_meets_troll(home):
    shutil.copytree(SAMPLE, home, dirs_exist_ok=True)
    conversation, _ = start_game(home, "horrified", "paladin,wizard", dice="table")
    return conversation, say(conversation, *TO_THE_TROLL)


def take_away_house_rules(home):
    for folder in ("rules", "grammars"):
        shutil.rmtree(home / folder)


@pytest.mark.parametrize(
    "gone", [take_away_house_rules, lambda h: write(h, "rules/horrified.toml", "[")]
)
def test_a_hero_a_special_and_a_monster_outlive_their_file(tmp_path, gone):
    _, before = paladin_meets_troll(tmp_path)
    gone(tmp_path)
    before.view.heroes[1]["max_hp"] = 15  # a changed number does go back to ours
    conversation, reply = resume(tmp_path, "horrified")
    assert table_of(reply) == table_of(before)
    assert say(conversation, "holy light", "twelve").view.monsters[0]["hp"] == 20 - 12
    assert table_of(say(conversation, "undo", "undo")) == table_of(before)
    assert say(conversation, "the troll has zero").outcome == "won"
    # The troll has gone back in the box, and the paladin plays on.
    assert say(conversation, "the paladin fights").roll == "1d6"
    assert resume(tmp_path, "horrified")[1].turn == "paladin"


def test_same_as_last_time_leaves_out_a_hero_who_has_gone(tmp_path):
    paladin_meets_troll(tmp_path)
    take_away_house_rules(tmp_path)
    reply = say(resume(tmp_path, "horrified")[0], "same as last time", "yes")
    assert [hero["hero"] for hero in reply.view.heroes] == ["wizard"]


def test_changed_dice_are_asked_for_in_mid_roll(tmp_path):
    conversation, _ = start_game(tmp_path, "horrified", "fighter", dice="table")
    assert say(conversation, "fight", "one", "twenty", "one", "fifteen").roll == "1d8"
    write(tmp_path, "rules/horrified.toml", 'heroes.fighter.damage = "3d4"')
    conversation, reply = resume(tmp_path, "horrified")
    assert reply.roll == "3d4"
    assert say(conversation, "twelve").view.monsters[0]["hp"] == 3


def test_a_roll_that_no_longer_exists_is_finished_first(tmp_path):
    conversation, _ = start_game(tmp_path, "horrified", "rogue", dice="table")
    before = say(
        conversation, "fight", "one", "twenty", "one", "the rogue has five", "sneak attack"
    )
    write(
        tmp_path,
        "rules/horrified.toml",
        'remove = ["specials.sneak_attack"]\nspecials.sneak_attack.heals = 4',
    )
    conversation, reply = resume(tmp_path, "horrified")
    assert "rules" in reply.say
    assert table_of(reply) == table_of(before)
    assert say(conversation, "six").view.monsters[0]["hp"] == 9
    assert table_of(say(conversation, "undo")) == table_of(before)
    assert say(conversation, "undo", "sneak attack").view.heroes[0]["hp"] == 9


def test_a_move_that_no_rules_fit_is_given_up_and_raven_says_so(tmp_path):
    *_, before, _ = play_on(*start_game(tmp_path, "horrified", "rogue"), 3, random.Random(1))
    journal = Journal(tmp_path / "saves/horrified.jsonl")
    *earlier, last = reversed(list(journal.history()))
    last.state["table"]["phase"] = "tea_break"
    journal.path.write_bytes(b"".join(snapshot.encoded() for snapshot in [*earlier, last]))
    conversation, reply = resume(tmp_path)
    assert "rules" in reply.say
    assert table_of(reply) == table_of(before)
    assert table_of(say(conversation, reply.offers[0], "undo")) == table_of(before)


def test_health_above_a_new_most_is_kept_until_it_is_lost(tmp_path):
    conversation, _ = start_game(tmp_path, "horrified", "fighter", dice="table")
    say(conversation, "fight", "one", "twenty", "one")
    write(tmp_path, "rules/horrified.toml", "heroes.fighter.hp = 5")
    conversation, reply = resume(tmp_path, "horrified")
    assert reply.view.heroes[0]["hp"] == 24
    assert not conversation.answer("second wind").ok
    assert say(conversation, "call it off", "yes", "fight").view.heroes[0]["hp"] == 5


def test_a_setting_that_no_longer_exists_falls_back_on_the_default(tmp_path):
    conversation, _ = start_game(tmp_path, "horrified", "fighter")
    active = conversation.state.active
    active.state.settings = {"overheal": "double", "dragons": "on"}
    say(conversation, "fight")
    assert resume(tmp_path, "horrified")[0].state.active.state.settings == {"overheal": "off"}


SMALLER = {
    "horrified": "[heroes]\nrogue.hp = 2\nfighter.hp = 2\n[monsters]\nkobold.hp = 1",
    "junior": "hero_hp = 1\ntiles = 1\ndice = 4\nhits = { big = 1, boss = 1 }",
    "cards": "deck = 5\ntiles = 1\nsurges = 0\n[heroes]\nrogue.hand = 2\nfighter.hand = 2",
}


@pytest.mark.parametrize("game", GAMES)
def test_every_game_plays_on_when_its_pieces_leave_the_rules_and_its_numbers_shrink(tmp_path, game):
    chance = random.Random(game)
    before = play_on(*start_game(tmp_path, game, "rogue,fighter,wizard"), 14, chance)[-1]
    in_play = {monster["monster"] for monster in before.view.monsters}
    assert in_play & built_in_game(game).game.rules.monsters.keys()
    gone = ["heroes.wizard", *(f"monsters.{kind}" for kind in in_play - {"kobold"})]
    write(tmp_path, f"rules/{game}.toml", f"remove = {gone}\n{SMALLER.get(game, '')}")
    conversation, reply = resume(tmp_path, game)
    assert not conversation.state.content.left_out
    for pieces in ("heroes", "monsters"):
        had, has = (getattr(each.view, pieces) for each in (before, reply))
        assert [piece["hp"] for piece in has] == [piece["hp"] for piece in had]
    replies = play_on(conversation, reply, 60, chance)
    assert len(replies) > 10
    assert not conversation.state.content.left_out
