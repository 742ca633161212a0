"""The last few seconds of a stream of sound, in memory only."""

import functools
import math

import numpy as np

from assistant.hearing.frames import RATE, Samples
from assistant.hearing.resampler import Resampler

_KEPT = 10 * RATE
_KERNEL = np.arange(-16, 17)
_STEPS = 256  # between two samples


class History:
    """A position counts samples from the start of the stream. What is not kept reads as silence."""

    def __init__(self) -> None:
        self.end = 0
        self._start = 0
        self._samples = np.zeros(2 * _KEPT, np.float32)

    def append(self, samples: Samples) -> None:
        if self.end + len(samples) - self._start > len(self._samples):
            start = self.end + len(samples) - _KEPT
            self._samples[:_KEPT] = self.read(start, _KEPT)
            self._start = start
        kept = samples[max(0, self._start - self.end) :]
        self.end += len(samples)
        self._samples[self.end - self._start - len(kept) : self.end - self._start] = kept

    def read(self, start: int, length: int) -> Samples:
        samples = np.zeros(length, np.float32)
        first, last = max(start, self._start), min(start + length, self.end)
        if first < last:
            kept = self._samples[first - self._start : last - self._start]
            samples[first - start : last - start] = kept
        return samples

    def interpolate(self, start: float, length: int) -> Samples:
        """Read from a position between two samples, through a windowed sinc."""
        whole = math.floor(start)
        samples = self.read(whole + _KERNEL[0], length + len(_KERNEL) - 1)
        if not samples.any():
            return samples[:length]
        return np.correlate(samples, _kernel(round((start - whole) * _STEPS)))


@functools.cache
def _kernel(step: int) -> Samples:
    taps = _KERNEL - step / _STEPS
    return np.asarray(np.sinc(taps) * np.cos(taps * np.pi / (len(taps) + 1)) ** 2, np.float32)


class Reference(History):
    """What the loudspeaker played, on the loudspeaker's clock."""

    def __init__(self) -> None:
        super().__init__()
        self.sound_end = -math.inf  # the position at which it last fell silent
        self._rate, self._resampler = RATE, Resampler(RATE)
        self._end_time = 0.0

    def add(self, samples: Samples, rate: int, at: float) -> None:
        """`at` is the time.monotonic() at which the device expects the last sample to sound."""
        if rate != self._rate:
            self._rate, self._resampler = rate, Resampler(rate)
        self.append(self._resampler.convert(samples))
        self._end_time = at - self._resampler.delay / RATE
        if samples.any():
            self.sound_end = self.end + self._resampler.delay

    def position_at(self, time: float) -> int:
        """Only as exact as the device's own estimate of its latency."""
        return self.end + round((time - self._end_time) * RATE)
