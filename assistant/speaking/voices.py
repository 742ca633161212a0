"""Voices turn a sentence into samples. When one fails, the next takes over."""

import contextlib
import ctypes.util
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from time import monotonic
from typing import Any

import soxr

from assistant.audio.worker import Worker, WorkerHung, WorkerLost
from assistant.errors import UserError
from assistant.messages import voice_of
from assistant.speaking.mixing import RATE, Samples, from_pcm, silence, tidy

_SCRIPT = Path(__file__).with_name("engines.py")
_FIXES = {
    "piper": "install Raven with its `piper` extra and run `raven setup`",
    "pyttsx3": "run `sudo apt install espeak-ng`",
}
_PACE_A_STEP = 1.13
_REST = 60.0  # seconds until an engine that ran out of time is tried again; doubled each time
_LONGEST = 1000  # characters of a sentence; about a minute


@dataclass(frozen=True)
class Engine:
    name: str
    model: Path | None = None
    # Seconds to load, and for fifty characters. Several times what a Pi 4 should need.
    loading_limit: float = 45
    saying_limit: float = 15


class Voice:
    """Speaks with the first engine that works. Only one thread may `render`."""

    def __init__(self, engines: Sequence[Engine], warn: Callable[[str], None]) -> None:
        self._engines = list(engines)
        self._warn = warn
        self._closed = False
        self._resting: list[Engine] = []  # they ran out of time; the best first
        self._rest, self._rested_at = _REST, 0.0
        self._start()

    @property
    def name(self) -> str | None:
        """Who speaks now, or None when every engine has failed."""
        return next((e.model.stem if e.model else e.name for e in self._engines), None)

    def render(self, sentence: str, speed: int = 0) -> Samples | None:
        """The sentence as sound, empty if there is no voice left, or None after `drop`."""
        text, (pitch, pace) = plain(sentence), voice_of(sentence)
        # A character speaks more slowly and is played faster, or the reverse, to change the pitch.
        higher = 2 ** (pitch / 12)
        if self._resting and monotonic() >= self._rested_at and not self._closed:
            self._try_again()
        while text and self._engines and not self._closed:
            try:
                speech = self._ask(self._engines[0], text, _PACE_A_STEP**speed * pace / higher)
            except WorkerLost as fault:
                self._fall_back(fault)
            else:
                changed = higher != 1 and speech is not None and len(speech)
                return soxr.resample(speech, RATE * higher, RATE) if changed else speech
        return silence(0)

    def drop(self) -> None:
        """From another thread: give up the sentence in hand, if that saves time."""
        self._worker.send("drop")

    def close(self) -> None:
        self._closed = True
        self._worker.end()

    def _start(self) -> None:
        engine = self._engines[0]
        self._worker = Worker(_SCRIPT, engine.name, *([str(engine.model)] if engine.model else []))
        self._loaded = False

    def _ask(self, engine: Engine, text: str, pace: float) -> Samples | None:
        self._worker.send("say", text, pace)
        if not self._loaded:
            self._answer(engine.loading_limit)
            self._loaded = True
        sound = self._answer(engine.saying_limit * max(1, len(text) / 50))
        if not sound:
            return None
        pcm, rate = sound
        return tidy(from_pcm(pcm) if rate == RATE else soxr.resample(from_pcm(pcm), rate, RATE))

    def _answer(self, limit: float) -> list[Any]:
        answer, *details = self._worker.receive(limit)
        if answer == "failed":
            raise WorkerLost(details[0])
        return details

    def _try_again(self) -> None:
        self._worker.end()
        self._engines, self._resting = [*self._resting, *self._engines], []
        self._rest *= 2
        with contextlib.suppress(OSError):  # then it fails in turn
            self._start()

    def _fall_back(self, why: WorkerLost) -> None:
        self._worker.end()
        if self._closed:
            return
        failed = self._engines.pop(0)
        if isinstance(why, WorkerHung):
            self._resting.append(failed)
            self._rested_at = monotonic() + self._rest
        instead = f"speaks with {self._engines[0].name}" if self._engines else "shows captions only"
        fix = f"If it fails after a restart too, {_FIXES[failed.name]}."
        self._warn(f"The {failed.name} voice failed ({why}), so Raven {instead}. {fix}")
        if self._engines:
            with contextlib.suppress(OSError):  # out of memory, say: then this one fails in turn
                self._start()


def choose_voice(name: str | None, piper: Path | None, warn: Callable[[str], None]) -> Voice:
    """The voice named, else the best one here. It loads in the background."""
    engines = [Engine("piper", piper)] if piper else []
    if ctypes.util.find_library("espeak-ng") or ctypes.util.find_library("espeak"):
        engines.append(Engine("pyttsx3", loading_limit=20, saying_limit=8))
    if name and name not in _FIXES:
        raise UserError(f"There is no voice called {name!r}: choose piper or pyttsx3.")
    if name and not any(engine.name == name for engine in engines):
        raise UserError(f"The {name} voice is not installed: {_FIXES[name]}.")
    if not engines:
        raise UserError(f"Raven has no voice: {_FIXES['pyttsx3']}.")
    return Voice(sorted(engines, key=lambda engine: engine.name != name), warn)


def plain(sentence: str) -> str:
    """Only words and punctuation: brackets, tags and control codes are orders to an engine."""
    text = unicodedata.normalize("NFKC", sentence).replace("\u2019", "'")
    text = " ".join(re.sub(r"[^\w.,!?;:'&+%-]|_", " ", text).split())[:_LONGEST]
    return text if any(letter.isalnum() for letter in text) else ""
