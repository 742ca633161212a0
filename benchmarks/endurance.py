"""Pulled plugs, long journals and long evenings."""

import multiprocessing
import os
import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from unittest import mock

import numpy as np
import psutil

from assistant.cli import play
from assistant.dialogue.state import StartOptions
from assistant.progress.games import GAMES, library_in
from assistant.saves.journal import Journal
from benchmarks.size import sized
from tests.support import recordings
from tests.support.autoplay import next_sentence
from tests.support.homes import any_move, play_on, resume
from tests.support.kills import cut_and_resume, kill_and_resume
from tests.support.play import start_game
from tests.support.players import RATE, model_folder, speak

KILLS = 500
HOURS = float(os.environ.get("RAVEN_SOAK_HOURS", 4))
_PLAYERS = ["slt", "rms", "slt-child"]
_TALK = ["adult_talk", "child_talk", "child_words"]
_BLOCK = 512


def kills():
    count = sized(KILLS, small=2)
    with tempfile.TemporaryDirectory() as folder:
        tally = kill_and_resume(Path(folder), count)
    yield "Kills that lost an announced move, of all", tally.pop("lost", 0), count, "none"
    for verdict, times in tally.items():
        yield f"Kills with the last move {verdict}, of all", times, count, ""


def cuts():
    tally = Counter()
    for game in GAMES:
        with (
            tempfile.TemporaryDirectory() as folder,
            mock.patch("os.fsync"),
            mock.patch("sys.stderr"),
        ):
            tally += cut_and_resume(Path(folder), game, sized(None, small=10))
    yield "Cut journals that did not resume rightly, of all", tally["lost"], tally.total(), "none"


def resume_times():
    """The long journal is left whole here; in play it would have been shortened as it grew."""
    with tempfile.TemporaryDirectory() as folder:
        homes = {moves: Path(folder, str(moves)) for moves in (100, 10_000)}
        play_on(*start_game(homes[100], "horrified", "fighter,wizard"), 99, random.Random(1))
        played = list(Journal(homes[100] / "saves/horrified.jsonl").history())[::-1]
        lines = (
            replace(snapshot, revision=number, parent=number - 1 or None).encoded()
            for number, snapshot in enumerate(played * 100, 1)
        )
        (homes[10_000] / "saves").mkdir(parents=True)
        (homes[10_000] / "saves/horrified.jsonl").write_bytes(b"".join(lines))
        (homes[10_000] / "settings.json").write_bytes((homes[100] / "settings.json").read_bytes())
        times = {moves: [] for moves in homes}
        for _ in range(sized(200, small=3)):
            for moves, home in homes.items():
                began = time.process_time()
                resume(home)
                times[moves].append(1000 * (time.process_time() - began))
    short, long = (statistics.median(times[moves]) for moves in homes)
    yield "Resuming 10,000 moves and 100, CPU ms", long, short, "at most 1.5 of the baseline"


class _Evening:
    """What the microphone hears: a move, then people talking, with the kitchen behind it all."""

    def __init__(self, minutes, period):
        self._talk = sorted(clip["file"] for clip in recordings.clips(*_TALK))
        self._kitchen = recordings.kitchen_noise()
        self._kitchen *= 0.01 / self._kitchen.std()
        self._seconds = minutes * 60
        self._period = period
        self._chance = random.Random(1)
        self.reply, self.moves = None, 0
        self.memory, self.peaks = {}, Counter()  # by the minute at which each period begins

    def __call__(self, reply):
        self.moves += bool(self.reply and (reply.view, reply.roll) != self._standing)
        self.reply, self._standing = reply, (reply.view, reply.roll)

    def blocks(self):
        heard = 0
        for sound in self._sounds():
            sound = sound + self._kitchen.take(range(heard, heard + len(sound)), mode="wrap")
            yield from np.array_split(sound, len(sound) // _BLOCK)
            heard += len(sound)
            minutes = heard / RATE / 60 // self._period * self._period
            memory = _memory()
            self.peaks[minutes] = max(self.peaks[minutes], sum(memory))
            if minutes not in self.memory:
                self.memory[minutes] = memory
                print(minutes, "min:", self.memory[minutes], self.moves, "moves", file=sys.stderr)
            if heard >= self._seconds * RATE:
                return

    def _next_sentence(self):
        """Sensible play, so that games are won and begun again."""
        reply = self.reply
        if reply.attention == "dozing":
            return "hey raven"
        if "same as last time" in reply.answers:
            return "same as last time"
        if reply.answers:
            return reply.answers[0]
        if reply.game == "junior" and reply.turn:
            return next_sentence(reply, self._chance)
        return any_move(reply, self._chance)  # talk was misheard, and has led elsewhere

    def _sounds(self):
        chance = self._chance
        while True:
            for _ in range(3):
                yield speak(self._next_sentence(), chance.choice(_PLAYERS))
                yield np.zeros(2 * RATE, np.float32)
            for _ in range(chance.randint(2, 5)):
                yield recordings.read(chance.choice(self._talk))
                yield np.zeros(round(chance.uniform(0.3, 6) * RATE), np.float32)


def _memory():
    """Megabytes resident in Raven itself, and in its voice."""
    raven = psutil.Process()
    voice = sum(child.memory_info().rss for child in raven.children(recursive=True))
    return round(raven.memory_info().rss / 1e6, 1), round(voice / 1e6, 1)


def _play_an_evening(minutes, period):
    evening = _Evening(minutes, period)
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.object(play, "read_recording", return_value=evening.blocks()),
        mock.patch.object(play, "JsonLines", return_value=evening),
    ):
        home = Path(folder)
        wiring = play.Wiring(
            model=model_folder(),
            text=False,
            audio=home / "evening",
            json=True,
            speak_to=home / "narration.wav",
            voice="piper",
            mic=None,
            speaker=None,
            kiosk=0,
            sticks=None,
        )
        play.play(
            library_in(home), StartOptions("junior", heroes=["fighter", "wizard"], seed=1), wiring
        )
    return evening.memory, evening.peaks, evening.moves


def soak():
    minutes = sized(HOURS * 60, small=0.5)
    period = sized(10, small=0.25)  # minutes
    assert minutes >= period, "the soak compares with its first ten minutes"
    _Evening(minutes, period)  # a missing recording is named here, and not in the child
    # In a process of its own, whose memory holds nothing of the other measurements.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        memory, peaks, moves = fresh.submit(_play_an_evening, minutes, period).result()
    last = max(memory)
    early, late = memory[period], memory[last]
    what = f"Memory after {last:g} min and {moves} moves, and after {period} min, MB"
    yield what, sum(late), sum(early), "at most 1.1 of the baseline"
    yield "The same without the voice's process, MB", late[0], early[0], ""
    # The voice's share swings with the length of its last sentence.
    yield f"Peak in the last {period} min and the first, MB", peaks[last - period], peaks[0], ""


PARTS = {"resume": resume_times, "cuts": cuts, "kills": kills, "soak": soak}
