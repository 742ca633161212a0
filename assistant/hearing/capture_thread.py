"""Carries sound from the microphone, through the echo canceller, to the listener."""

import math
import queue
import threading
import time
from collections.abc import Callable
from functools import partial

import numpy as np

from assistant.audio.device_stream import Wanted
from assistant.hearing.capture.levels import LevelMeter
from assistant.hearing.capture.microphone import Microphone
from assistant.hearing.echo.duplex import Duplex, Interruption, Notice
from assistant.hearing.frames import RATE, Samples
from assistant.hearing.listener import Listener
from assistant.messages import Expecting, MicrophoneChange

_A_WORD = 0.3  # seconds; a busy machine often loses less, and the sentence survives that
_BACKLOG = 2000  # blocks, at least ten seconds; beyond it sound is dropped
_TOO_LATE = 1.5  # seconds behind the microphone, at which lowering Raven's voice helps nobody
_METER_RANGE = 60  # decibels


class CaptureThread:
    """Posts each notice with the number of the reply that it follows. Any thread may call."""

    def __init__(
        self,
        listener: Listener,
        mic: Wanted,
        post: Callable[[Notice | MicrophoneChange, int], None],
        strict: bool = True,
    ) -> None:
        self.level = 0.0  # 0 to 1, for a meter
        self.beat = time.monotonic()  # the worker's last turn, for a watchdog
        self._duplex = Duplex(listener)
        self._post = post
        self._reply_number = 0
        self._chores: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._closed = False
        self._has_gap = False  # sound was lost after the last block
        self._heard_until = -math.inf  # the end of that block
        self._thread = threading.Thread(target=self._work, name="capture", daemon=True)
        self._microphone = Microphone(mic, self._enqueue, self._change, strict, self._lose)
        self.input = self._microphone.input
        self.meter: LevelMeter | None = None  # during a sound check

    @property
    def has_microphone(self) -> bool:
        return self.input.device is not None

    @property
    def hears_over_speech(self) -> bool:
        return self.has_microphone and self._duplex.hears_over_speech

    def start(self) -> None:
        self._thread.start()
        self._microphone.start()

    def begin_reply(self, number: int, expecting: Expecting, urgent: frozenset[str]) -> None:
        """Drop what is half heard, and listen while this reply is spoken."""
        self._chores.put(partial(self._begin_reply, number, expecting, urgent))

    def end_reply(self, expecting: Expecting) -> None:
        self._chores.put(partial(self._duplex.end_reply, expecting))

    def add_reference(self, samples: Samples, rate: int, at: float) -> None:
        """What the loudspeaker played, from `Loudspeaker.on_played`."""
        if self._chores.qsize() < _BACKLOG:
            self._chores.put(partial(self._duplex.canceller.reference.add, samples, rate, at))

    def close(self) -> None:
        self._closed = True
        self._microphone.close()
        self._chores.put(lambda: None)
        if self._thread.is_alive():
            self._thread.join()

    def _enqueue(self, block: Samples, at: float) -> None:
        if self._chores.qsize() < _BACKLOG:
            lost = at - len(block) / RATE - self._heard_until if self._has_gap else 0
            self._chores.put(partial(self._hear, block, at, after_gap=lost > _A_WORD))
            self._has_gap, self._heard_until = False, at
        else:
            self._lose()

    def _lose(self) -> None:
        self._has_gap = True

    def _change(self, fault: str | None) -> None:
        self._chores.put(partial(self._tell, MicrophoneChange(fault is None, fault or "")))

    def _work(self) -> None:
        while not self._closed:
            self.beat = time.monotonic()
            try:
                chore = self._chores.get(timeout=0.5)
            except queue.Empty:
                self.level = 0.0
            else:
                chore()

    def _begin_reply(self, number: int, expecting: Expecting, urgent: frozenset[str]) -> None:
        self._reply_number = number
        self._duplex.begin_reply(expecting, urgent)

    def _tell(self, change: MicrophoneChange) -> None:
        self._duplex.forget()
        self._post(change, self._reply_number)

    def _hear(self, block: Samples, at: float, *, after_gap: bool) -> None:
        if after_gap:
            self._duplex.note_gap()
        for notice in self._duplex.feed(block, at):
            too_late = notice == Interruption() and time.monotonic() - at > _TOO_LATE
            if not too_late:
                self._post(notice, self._reply_number)
        cleaned = self._duplex.canceller.cleaned  # so that the meter shows players, not Raven
        latest = cleaned.read(cleaned.end - len(block), len(block))
        if meter := self.meter:
            since_speech = cleaned.end - self._duplex.canceller.last_speech
            meter.add(block, latest, raven_speaks=since_speech < RATE / 10)
        decibels = 10 * math.log10(float(np.dot(latest, latest)) / len(latest) + 1e-12)
        self.level = max(min(1 + decibels / _METER_RANGE, 1), self.level * 0.93)
