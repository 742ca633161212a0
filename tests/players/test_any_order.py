"""Whoever comes and goes, in whatever order, the table and the list of players stay sound."""

import random

import pytest

from tests.players.conftest import stored

NAMES = ["Mia", "Leo", "Zoe", "Sam", "Leon", "Ada", "me"]
LINES = [
    "{} and {} are playing",
    "{}, {} and {} are playing",
    "{} the wizard and {} the wizard are playing",
    "{} is playing",
    "{} is playing too",
    "{} is nine and {} is five",
    "{} wants to be the rogue",
    "{}",
    "forget {}",
    "change {}'s picture",
    "how old is {}",
    "call the wizard {}",
    "I'm seven",
    "the wizard leaves",
    "wizard",
    "undo",
    "undo",
    "new game",
    "same as last time",
    "play the picnic quest",
]


@pytest.mark.parametrize("game", [None, "junior", "cards", "horrified"])
def test_anything_said_in_any_order(play, home, game):
    chance = random.Random(str(game))
    conversation, reply = play(game, screen=True)
    for _ in range(80):
        line = chance.choice(LINES).format(*chance.sample(NAMES, 3))
        if chance.random() < (0.8 if reply.answers else 0.2):
            line = chance.choice(reply.answers or reply.offers)
        reply, state = conversation.answer(line), conversation.state
        playing = state.stage.state.party
        names = [hero.name.lower() for hero in playing if hero.name]
        assert reply.say, line
        assert len(names) == len(set(names)), line
        assert len({hero.id for hero in playing}) == len(playing) <= 5, line
    assert list(stored(home).values()) == state.library.players.everyone
