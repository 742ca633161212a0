"""Every grammar against the real model: its words, and its commands from audio."""

from dataclasses import replace

import pytest

from assistant.progress.games import GAMES
from tests.support.hearing import HEROES, acts, framed, new_listener, wanted
from tests.support.play import start_game
from tests.support.players import speak

pytestmark = pytest.mark.slow

# The other voices are left to the benchmarks.
PLAYERS = ["slt", "rms", "espeak", "john", "slt-child", "rms-child", "john-child", "kal"]


@pytest.fixture
def listener():
    """Vosk alone, so that Moonshine cannot hide a sentence that the fast path misses."""
    return new_listener(moonshine=None)


@pytest.mark.parametrize("game", GAMES)
def test_the_model_knows_every_word(game, listener, tmp_path):
    conversation, _ = start_game(tmp_path, game, HEROES)
    words = {word for sentence in wanted(conversation).sentences for word in sentence.split()}
    assert len(words) > 100
    assert listener.unknown_words(words) == set()


def one_of_each(book):
    """A command of each kind, and enough more to use every hero, monster, number and setting."""
    seen = set()
    for command in book.wordings:
        parts = {
            command.name,
            *((slot, value) for slot, _ in command.slots for value in command.every(slot)),
        }
        if not parts <= seen:
            seen |= parts
            yield book.sentence(command)


@pytest.mark.parametrize("game", GAMES)
def test_every_command_is_taken_in_three_voices(game, listener, tmp_path):
    conversation, _ = start_game(tmp_path, game, HEROES)
    expected, unheard = wanted(conversation), {}
    sentences = list(one_of_each(conversation.state.book))
    if game != GAMES[0]:  # what all games share is tried once
        first, _ = start_game(tmp_path / "first", GAMES[0], HEROES)
        tried = set(one_of_each(first.state.book))
        sentences = [sentence for sentence in sentences if sentence not in tried]
    kinds = set()
    for sentence in sentences:
        # Once a kind of command has had three voices, one will do for its other slot values.
        kind = conversation.state.book.understand(sentence).name
        voices = 1 if kind in kinds else 3
        kinds.add(kind)
        offered = replace(expected, offered=expected.offered | {sentence})
        heard = {}
        for player in PLAYERS:
            heard[player] = acts(listener, offered, framed(speak(sentence, player), tail=0.3))
            if list(heard.values()).count([sentence]) == voices:
                break
        else:
            unheard[sentence] = heard
    assert unheard == {}
