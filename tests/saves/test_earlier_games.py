"""A new game never destroys the last."""

import random

import pytest

from assistant.progress.games import GAMES
from tests.support.homes import play_on, resume, table_of
from tests.support.play import say, start_game

BACK = "bring back the last game"


def a_few_moves(home, game, heroes):
    return play_on(*start_game(home, game, heroes), 5, random.Random(1))


@pytest.mark.parametrize("game", GAMES)
def test_the_last_game_comes_back_with_its_undo_and_asking_again_swaps_back(tmp_path, game):
    old, new = a_few_moves(tmp_path, game, "fighter"), a_few_moves(tmp_path, game, "rogue")
    conversation, _ = resume(tmp_path, game)
    assert table_of(say(conversation, BACK)) == table_of(old[-1])
    conversation, _ = resume(tmp_path, game)
    assert table_of(say(conversation, "undo")) == table_of(old[-2])
    assert table_of(resume(tmp_path, game)[1]) == table_of(old[-2])
    assert table_of(say(conversation, "go back to the last game")) == table_of(new[-1])


def test_during_set_up_the_last_game_is_the_one_just_left(tmp_path):
    a_few_moves(tmp_path, "horrified", "fighter")
    last = a_few_moves(tmp_path, "horrified", "rogue")[-1]
    reply = say(resume(tmp_path, "horrified")[0], "new game", "yes", BACK)
    assert table_of(reply) == table_of(last)


def test_undo_at_the_very_start_tells_the_way_back_only_if_there_is_one(tmp_path):
    first, _ = start_game(tmp_path, "horrified", "fighter")
    assert BACK not in first.answer("undo").say
    assert not first.answer(BACK).ok
    assert BACK not in start_game(tmp_path, "horrified", "bard")[0].answer("undo").say
    a_few_moves(tmp_path, "horrified", "fighter")
    assert BACK in start_game(tmp_path, "horrified", "rogue")[0].answer("undo").say


def test_each_game_keeps_its_own_table(tmp_path):
    last = {game: a_few_moves(tmp_path, game, "wizard")[-1] for game in GAMES}
    conversation, _ = resume(tmp_path, GAMES[-1])
    for game in GAMES:
        assert table_of(say(conversation, f"play {game}")) == table_of(last[game])
