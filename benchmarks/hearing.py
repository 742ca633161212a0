"""How well Raven hears recorded people and synthetic players, and what listening costs."""

import csv
import json
import shlex
import subprocess
import sys
import time
from collections import Counter
from dataclasses import replace

import numpy as np
import soundfile
import vosk

from assistant.cli.matcher import open_matcher
from assistant.progress.games import GAMES
from tests.support.hearing import acts, awaiting_a_d20, framed, moves, new_listener
from tests.support.play import RAVEN
from tests.support.players import RATE, VOICES, model_folder, silence, speak
from tests.support.recordings import FOLDER, SCORER, kitchen_noise

TAKEN = {"close": 90, "table": 83, "chatter": 75}  # percent of numbers, at least
MOVES = 30  # for each game and voice
UNITS = ["three", "four", "five", "six", "seven", "eight", "nine"]
TEENS = ["thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"]
ASIDES = ["undo", "repeat that", "help", "status", "pause", "whose turn is it", "louder", "slower"]
ASIDES += ["the fighter has four", "no stories"]
UNDOINGS = ["undo", "undo!", "undo?", "undo that", "undo, please"]
WAKINGS = ["hey raven", "hey, raven", "hey raven!", "hey raven, help", "hey raven, twelve"]


def recorded():
    command = [sys.executable, SCORER, "--voices", FOLDER, "--raven", shlex.join(RAVEN)]
    lines = subprocess.check_output([*command, "--plain", model_folder()], text=True).splitlines()
    scores = {(row["listener"], row["set"]): row for row in map(json.loads, lines)}
    for name in sorted({name for _, name in scores}):
        ours, plain = scores["raven", name], scores["plain", name]
        if "numbers" in name:
            target = str(TAKEN[name.partition("/")[2]])
            yield f"{name}: taken, %", ours["right"], plain["right"], target
            yield f"{name}: asked about, %", ours["asked_right"], 0, ""
            yield f"{name}: wrong, %", ours["wrong"], plain["wrong"], "1.5"
            yield f"{name}: delay, s", ours["delay_p50"], plain.get("delay_p50", 0), "0.4"
        else:
            acted = "5" if "words" in name else "0.4"
            yield f"{name}: acted on, %", ours["wrong"], plain["wrong"], acted
            yield f"{name}: asked about, %", ours["asked_wrong"], 0, ""


class Kitchen:
    def __init__(self):
        self._noise = kitchen_noise()
        self._chance = np.random.default_rng(0)

    def __call__(self, sound):
        """Adds noise whose loudest eighth of a second is 12 dB under the voice's."""
        noise = self._noise[self._chance.integers(len(self._noise) - len(sound)) :][: len(sound)]
        return sound + noise * np.float32(_loudest(sound) / _loudest(noise) / 10 ** (12 / 20))


def _loudest(sound):
    return np.linalg.norm(sound[: len(sound) // 2048 * 2048].reshape(-1, 2048), axis=1).max()


def taken(trials_for):
    """Percent taken by (room, held out). Each voice in each room has a listener of its own."""
    right, tried = Counter(), Counter()
    for seed, (voice, player) in enumerate(VOICES.items()):
        trials = list(trials_for(seed))
        for room, add_noise in {"quiet": np.asarray, "kitchen": Kitchen()}.items():
            listener = new_listener()
            for expected, command, wording in trials:
                heard = acts(listener, expected, add_noise(framed(speak(wording, voice))))
                tried[room, player.held_out] += 1
                right[room, player.held_out] += heard == [command]
    return {key: 100 * right[key] / tried[key] for key in sorted(tried, key=str)}


def _rows(what, shares, quiet, kitchen):
    for (room, held_out), share in shares.items():
        voices = "held-out" if held_out else "tuning"
        target = quiet if room == "quiet" else kitchen
        yield f"{what}, {room}, {voices} voices: taken, %", share, target, "at least the limit"


def synthetic():
    for game in GAMES:
        yield from _rows(game, taken(lambda seed, game=game: moves(game, MOVES, seed)), 97, 93)
    d20 = awaiting_a_d20()
    trials = [(d20, number, number) for number in UNITS + TEENS]
    yield from _rows("3 to 9 and 13 to 19", taken(lambda _: trials), 97, 93)
    asides = [(d20, d20.sentences[aside], aside) for aside in ASIDES]
    undo = [(d20, "undo", wording) for wording in UNDOINGS]
    yield from _rows("Undo", taken(lambda _: undo), 95, 95)
    yield from _rows("Asides in mid-roll", taken(lambda _: asides), 97, 93)


def _people(*sets):
    with (FOLDER / "clips.tsv").open() as file:
        for clip in csv.DictReader(file, delimiter="\t"):
            if not sets or clip["set"] in sets:
                yield soundfile.read(FOLDER / clip["file"], dtype="float32")[0]


def waking():
    dozing = replace(awaiting_a_d20(), attention="dozing")
    trials = [(dozing, w.partition("raven, ")[2] or dozing.wake, w) for w in WAKINGS]
    yield from _rows("Hey Raven", taken(lambda _: trials), 95, 95)
    listener = new_listener()
    sounds = [*_people(), kitchen_noise()]
    woken = sum(len(acts(listener, dozing, framed(sound))) for sound in sounds)
    yield f"Woken by {len(sounds)} recordings, times", woken, 1, "at most the limit"


def cost():
    """Talk with no gaps but the recordings' own, in the blocks that a microphone gives."""
    talk = np.concatenate(list(_people("child_talk", "adult_talk"))[::3])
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
    yield "Listening, core-seconds a second of talk", *spent.values(), "0.12"

    quiet, began = silence(60), time.process_time()
    for block in np.array_split(quiet, len(quiet) // 512):
        listener.feed(block)
    yield "The same, a second of silence", (time.process_time() - began) / 60, 0.02, "the limit"


PARTS = {"recorded": recorded, "synthetic": synthetic, "waking": waking, "cost": cost}
