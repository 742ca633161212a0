"""The step before is kept in memory, and must be the one that the disk has."""

import random

import pytest

from assistant.progress.games import library_in
from tests.support.play import start_game


def step_before(active):
    if not (earlier := active.before()):
        return None
    return earlier.save.model_dump_json(), earlier.state, earlier.offers(), active.last_roll()


@pytest.mark.parametrize("game", ["junior", "cards", "horrified"])
def test_the_step_before_is_the_same_after_a_restart(tmp_path, game):
    conversation, reply = start_game(tmp_path, game, "fighter,wizard")
    reopened, chance, rolls = library_in(tmp_path), random.Random(0), 0
    for _ in range(30):
        reply = conversation.answer(
            "undo" if chance.random() < 0.2 else chance.choice(reply.offers)
        )
        if not (active := conversation.state.active):
            break
        assert step_before(active) == step_before(reopened.saved(game))
        rolls += active.last_roll() is not None
    assert rolls > 3
