"""`--set ages`, in every game."""

import pytest

from assistant.errors import UserError
from tests.support.play import say, start_game


def ages(conversation):
    return [hero.age for hero in conversation.state.heroes]


@pytest.mark.parametrize(
    ("game", "preset"),
    [("junior", []), ("horrified", []), ("cards", []), ("junior", ["preset=quest"])],
)
def test_the_first_save_has_the_ages(tmp_path, game, preset):
    conversation, _ = start_game(tmp_path, game, "fighter,wizard", settings=["ages=9, 6", *preset])
    assert ages(conversation) == [9, 6]
    assert [hero.is_young for hero in conversation.state.heroes] == [False, True]
    assert not conversation.state.active.has_move
    assert ages(start_game(tmp_path, game, new=False)[0]) == [9, 6]


def test_a_player_with_no_age_is_young(tmp_path):
    conversation, _ = start_game(tmp_path, "junior", "fighter,rogue,wizard", settings=["ages=,8"])
    assert ages(conversation) == [None, 8, None]
    assert [hero.is_young for hero in conversation.state.heroes] == [True, False, True]


def test_ages_wait_for_heroes_who_are_chosen_aloud(tmp_path):
    conversation, _ = start_game(tmp_path, "junior", settings=["ages=9,6"])
    say(conversation, "fighter and wizard", "that's everyone", "classic")
    assert ages(conversation) == [9, 6]


@pytest.mark.parametrize(("game", "move"), [("junior", "search"), ("horrified", "fight")])
def test_ages_change_a_resumed_game_even_in_mid_roll(tmp_path, game, move):
    say(start_game(tmp_path, game, "wizard,wizard", dice="table")[0], move)
    conversation, _ = start_game(tmp_path, game, settings=["ages=9,6"], new=False)
    assert ages(conversation) == [9, 6]
    say(conversation, "undo")
    assert ages(conversation) == [None, None]


@pytest.mark.parametrize(
    ("pair", "message"),
    [
        ("ages", "like ages=9,6"),
        ("ages=,", "like ages=9,6"),
        ("ages=nine", '"nine" is not an age'),
        ("ages=9,0", '"0" is not an age'),
        ("ages=-3", "from 1 to 99"),
        ("ages=6.5", "whole numbers"),
        ("ages=9 6", "commas"),
        ("ages=9,6,4", "3 ages, but the table seats 2"),
    ],
)
def test_a_slip_is_named_and_saves_nothing(tmp_path, pair, message):
    with pytest.raises(UserError, match=message):
        start_game(tmp_path, "junior", "fighter,wizard", settings=[pair])
    assert not list(tmp_path.rglob("*.jsonl"))
