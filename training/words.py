"""The game's own sentences, and the everyday words that sound most like its shortest ones."""

import functools
import tempfile
from difflib import SequenceMatcher
from pathlib import Path

from pocketsphinx import Decoder

from assistant.builtin import read_words
from assistant.hearing.spellings import sound_key
from assistant.language.numbers import number_words
from assistant.progress.games import GAMES
from tests.support.play import start_game

NUMBERS = [number_words(number) for number in range(1, 21)]
_ALIKE = 2 / 3


@functools.cache
def game_sentences():
    """Returns the plainest wording of every command in every game."""
    found = set()
    for game in GAMES:
        with tempfile.TemporaryDirectory() as home:
            conversation, _ = start_game(Path(home), game, "fighter,wizard")
            found.update(conversation.expecting().sentences.values())
    return sorted(found)


def lone_commands():
    """Returns the commands of one word, other than numbers."""
    return [each for each in game_sentences() if " " not in each and each not in NUMBERS]


@functools.cache
def near_misses():
    """Returns the decoys that share most of their sounds with a number or a lone command."""
    dictionary = Decoder(lm=None, loglevel="FATAL")

    def sounds(words):
        return {word: found.split() for word in words if (found := dictionary.lookup_word(word))}

    commands = sounds([*NUMBERS, *lone_commands()])
    likeness = {
        word: max(SequenceMatcher(a=own, b=each).ratio() for each in commands.values())
        for word, own in sounds(read_words("decoys.txt")).items()
        if sound_key(word) not in commands
    }
    return [word for word, share in likeness.items() if _ALIKE <= share < 1]
