"""A real microphone, as mono blocks at the listener's rate."""

from collections.abc import Callable
from typing import Any

import numpy as np

from assistant.audio.choice import channel_weights
from assistant.audio.device_stream import DeviceStream, OpenDevice, Wanted
from assistant.audio.no_swap import keep_in_memory
from assistant.hearing.frames import RATE, Samples
from assistant.hearing.resampler import Resampler


class Microphone:
    """Calls `hear` with each block and the time.monotonic() of its end, and `lose` at a gap."""

    def __init__(
        self,
        wanted: Wanted,
        hear: Callable[[Samples, float], None],
        change: Callable[[str | None], None],
        strict: bool = True,
        lose: Callable[[], None] = lambda: None,
    ) -> None:
        keep_in_memory()
        self._hear = hear
        self._lose = lose
        self._resampler: Resampler | None = None
        self.input = DeviceStream("input", wanted, self._receive, change, strict)

    def start(self) -> None:
        self.input.start()

    def close(self) -> None:
        self.input.close()

    def _receive(self, stream: OpenDevice, message: tuple[Any, ...]) -> None:
        if message[0] != "sound":  # a gap, or the end of the stream
            self._resampler = None if message[0] == "ended" else self._resampler
            self._lose()
            return
        _, pcm, at = message
        if self._resampler is None:
            self._resampler = Resampler(stream.rate)
        frames = np.frombuffer(pcm, np.int16).reshape(-1, stream.channels)
        weights = np.array(channel_weights(stream.device, stream.channels), np.float32) / 32768
        block = self._resampler.convert(np.matmul(frames, weights, dtype=np.float32))
        if len(block):
            self._hear(block, at - self._resampler.delay / RATE)
