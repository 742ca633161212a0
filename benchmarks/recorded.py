"""Recorded people through `raven hear`, beside plain Vosk on the same sound.

The game awaits a d20. A clip of a set named *_numbers must be taken, and any other ignored.
"""

import json
import statistics
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
import vosk

from assistant.speaking.mixing import to_pcm
from benchmarks.size import some
from tests.support import recordings
from tests.support.hearing import awaiting_a_d20
from tests.support.play import RAVEN, ROOT, say, start_game
from tests.support.players import RATE, model_folder, silence
from training.listener.rooms import LEAD, Rooms

TAKEN = {"close": 90, "table": 83, "chatter": 75}  # percent of numbers, at least
_BLOCK = RATE // 50


@dataclass(frozen=True)
class Decision:
    act: str | None = None
    ask: str | None = None
    at: float = 0.0  # seconds into the sound


def by_raven(sounds):
    """Returns what the real command decides on each sound."""
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder, "home")
        conversation, _ = start_game(home, "horrified", "fighter", dice="table")
        say(conversation, "fight", "one", "fifteen", "three", "attack")
        files = [Path(folder, f"{number}.wav") for number in range(len(sounds))]
        for file, sound in zip(files, sounds, strict=True):
            soundfile.write(file, sound, RATE)
        printed = subprocess.check_output([*RAVEN, "hear", *files, "--home", home], cwd=ROOT)
    lines = map(json.loads, printed.splitlines())
    return [Decision(line["act"], line["ask"], line["at"]) for line in lines]


def by_plain_vosk(sounds):
    """Yields the first legal command that stock Vosk, given only those, finds in each sound."""
    d20 = awaiting_a_d20()
    legal = {words: command for words, command in d20.sentences.items() if command in d20.offered}
    vosk.SetLogLevel(-2)
    model = vosk.Model(str(model_folder()))
    recogniser = vosk.KaldiRecognizer(model, RATE, json.dumps([*legal, "[unk]"]))
    for sound in sounds:
        found = [Decision(legal[t], at=at) for t, at in _results(recogniser, sound) if t in legal]
        yield found[0] if found else Decision()


def _results(recogniser, sound):
    for end in range(_BLOCK, len(sound), _BLOCK):
        if recogniser.AcceptWaveform(to_pcm(sound[end - _BLOCK : end])):
            yield json.loads(recogniser.Result())["text"], end / RATE
    yield json.loads(recogniser.FinalResult())["text"], len(sound) / RATE


def score(decisions, wanted, ends):
    """Returns percentages by outcome, and the median delay of the right moves.

    `wanted` has each clip's command, or None if it must be ignored. `ends` is when its voice ends.
    """
    trials = list(zip(decisions, wanted, ends, strict=True))
    delays = [got.at - end for got, command, end in trials if command and got.act == command]
    wrong = sum(got.act not in (None, command) for got, command, _ in trials)
    asked = sum(bool(got.ask) and command in (None, got.ask) for got, command, _ in trials)
    return {
        "taken": 100 * len(delays) / len(trials),
        "wrong": 100 * wrong / len(trials),
        "asked": 100 * asked / len(trials),
        "delay": statistics.median(delays or [float("nan")]),
    }


def _voice_ends(speech):
    """Returns the last moment within 20 dB of the loudest, in seconds."""
    energy = np.convolve(speech**2, np.ones(RATE // 100), "same")
    return np.flatnonzero(energy > energy.max() / 100)[-1] / RATE


def _rows(name, room, ours, plain):
    what = f"{name}, {room}"
    if name.endswith("numbers"):
        yield f"{what}: taken, %", ours["taken"], plain["taken"], str(TAKEN[room])
        yield f"{what}: wrong, %", ours["wrong"], plain["wrong"], "1.5"
        yield f"{what}: delay, s", ours["delay"], plain["delay"], "0.4"
    else:
        target = "5" if name.endswith("words") else "0.4"
        yield f"{what}: acted on, %", ours["wrong"], plain["wrong"], target
    yield f"{what}: asked about, %", ours["asked"], 0, ""


def recorded():
    clips = recordings.clips(fitted=False)
    talk = [recordings.read(clip["file"]) for clip in recordings.clips("adult_talk")]
    rooms = Rooms(recordings.kitchen_noise(), talk)
    for name in some(sorted({clip["set"] for clip in clips}), small=2):
        chosen = some((clip for clip in clips if clip["set"] == name), small=3)
        speeches = [recordings.read(clip["file"]) for clip in chosen]
        has_numbers = name.endswith("numbers")
        wanted = [clip["words"] if has_numbers else None for clip in chosen]
        yield f"{name}: clips", len(chosen), 0, ""
        for room in some(TAKEN if has_numbers else ["close", "table"], small=1):
            chance = np.random.default_rng(0)
            # Plain Vosk needs the longer silence to find the end of a word.
            sounds = [np.r_[rooms.carry(each, room, chance), silence(1)] for each in speeches]
            ends = [LEAD[room] + _voice_ends(speech) for speech in speeches]
            ours = score(by_raven(sounds), wanted, ends)
            plain = score(by_plain_vosk(sounds), wanted, ends)
            yield from _rows(name, room, ours, plain)


PARTS = {"recorded": recorded}
