"""How well Raven hears recorded people and synthetic players, and what listening costs."""

import json
import time
from collections import Counter
from dataclasses import replace
from functools import partial

import numpy as np
import vosk

from assistant.cli.matcher import open_matcher
from assistant.progress.games import GAMES
from benchmarks.size import some
from tests.support import recordings
from tests.support.hearing import acts, awaiting_a_d20, framed, moves, new_listener
from tests.support.players import RATE, VOICES, model_folder, silence, speak

USUAL = {"quiet": 97, "kitchen": 93}  # percent taken, at least
URGENT = {"quiet": 95, "kitchen": 95}
MOVES = 30  # for each game and voice
UNITS = ["three", "four", "five", "six", "seven", "eight", "nine"]
TEENS = ["thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"]
ASIDES = ["undo", "repeat that", "help", "status", "pause", "whose turn is it", "louder", "slower"]
ASIDES += ["the fighter has four", "no stories"]
UNDOINGS = ["undo", "undo!", "undo?", "undo that", "undo, please"]
WAKINGS = ["hey raven", "hey, raven", "hey raven!", "hey raven, help", "hey raven, twelve"]


class Kitchen:
    def __init__(self):
        self._noise = recordings.kitchen_noise()
        self._chance = np.random.default_rng(0)

    def __call__(self, sound):
        """Adds noise whose loudest eighth of a second is 12 dB under the voice's."""
        noise = self._noise[self._chance.integers(len(self._noise) - len(sound)) :][: len(sound)]
        return sound + noise * np.float32(_loudest(sound) / _loudest(noise) / 10 ** (12 / 20))


def _loudest(sound):
    return np.linalg.norm(sound[: len(sound) // 2048 * 2048].reshape(-1, 2048), axis=1).max()


def _taken_in(groups, add_noise, room):
    """Yields a row for each group of trials, for the tuning voices and for the held-out ones."""
    for what, trials_for, targets in groups:
        right, tried = Counter(), Counter()
        for seed, (voice, player) in some(enumerate(VOICES.items()), small=1):
            listener = new_listener()
            kind = "held-out" if player.held_out else "tuning"
            for expected, command, wording in some(trials_for(seed), small=2):
                heard = acts(listener, expected, add_noise(framed(speak(wording, voice))))
                tried[kind] += 1
                right[kind] += heard == [command]
        for kind in sorted(tried):
            share = 100 * right[kind] / tried[kind]
            yield f"{what}, {room}, {kind} voices: taken, %", share, targets[room], "at least"


def taken(*groups):
    """Each group is (what, the trials for a seed, the percent that each room must take)."""
    # The quiet room comes first, as it needs no recording.
    yield from _taken_in(groups, np.asarray, "quiet")
    yield from _taken_in(groups, Kitchen(), "kitchen")


def synthetic():
    d20 = awaiting_a_d20()
    numbers = [(d20, number, number) for number in UNITS + TEENS]
    asides = [(d20, d20.sentences[aside], aside) for aside in ASIDES]
    undo = [(d20, "undo", wording) for wording in UNDOINGS]
    yield from taken(
        *[(game, partial(moves, game, MOVES), USUAL) for game in GAMES],
        ("3 to 9 and 13 to 19", lambda _: numbers, USUAL),
        ("Undo", lambda _: undo, URGENT),
        ("Asides in mid-roll", lambda _: asides, USUAL),
    )


def _people(*sets):
    return [recordings.read(clip["file"]) for clip in some(recordings.clips(*sets), small=6)]


def waking():
    dozing = replace(awaiting_a_d20(), attention="dozing")
    trials = [(dozing, w.partition("raven, ")[2] or dozing.wake, w) for w in WAKINGS]
    yield from taken(("Hey Raven", lambda _: trials, URGENT))
    listener = new_listener()
    sounds = [*_people(), recordings.kitchen_noise()]
    woken = sum(len(acts(listener, dozing, framed(sound))) for sound in sounds)
    yield f"Woken by {len(sounds)} recordings, times", woken, 1, "at most the limit"


def cost():
    """Talk with no gaps but the recordings' own, in the blocks that a microphone gives."""
    talk = np.concatenate(_people("child_talk", "adult_talk")[::3])
    blocks, d20 = np.array_split(talk, len(talk) // 512), awaiting_a_d20(open_matcher())
    listener = new_listener()
    listener.expect(d20)
    phrases = [sentence for sentence, command in d20.sentences.items() if command in d20.offered]
    plain = vosk.KaldiRecognizer(
        vosk.Model(str(model_folder())), RATE, json.dumps([*phrases, "[unk]"])
    )

    def plainly(block):
        return plain.AcceptWaveform((block * 32767).astype(np.int16).tobytes()) and plain.Result()

    # Turn about, so that a change in the machine's speed falls on both alike.
    spent = dict.fromkeys([listener.feed, plainly], 0.0)
    for start in range(0, len(blocks), 100):
        for hear in spent:
            began = time.process_time()
            for block in blocks[start : start + 100]:
                hear(block)
            spent[hear] += (time.process_time() - began) * RATE / len(talk)
    yield "Listening, core-seconds a second of talk", *spent.values(), "0.09"

    quiet, began = silence(60), time.process_time()
    for block in np.array_split(quiet, len(quiet) // 512):
        listener.feed(block)
    yield "The same, a second of silence", (time.process_time() - began) / 60, 0.02, "the limit"


PARTS = {"synthetic": synthetic, "waking": waking, "cost": cost}
