"""Brings a live stream to the listener's rate.

soxr's streams either hold back up to 40 ms or cut at 6.5 kHz, below much of a child's "s".
"""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from assistant.hearing.frames import RATE, Samples

_REACH = 32  # samples at RATE on each side, which is also the delay: 2 ms
_CUTOFF, _KAISER = 0.945, 5.5  # flat to 7.1 kHz, and 55 dB down from 8 kHz


class Resampler:
    """A polyphase windowed sinc. Its output is in step with its input, but a little shorter."""

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._phases = RATE // math.gcd(rate, RATE)
        stretch = max(1.0, rate / RATE)
        reach = math.ceil(_REACH * stretch)
        offsets = np.arange(1 - reach, reach + 1) - np.arange(self._phases)[:, None] / self._phases
        window = np.i0(_KAISER * np.sqrt(1 - (offsets / reach) ** 2))
        kernels = np.sinc(offsets * _CUTOFF / stretch) * window
        self._kernels = (kernels / kernels.sum(axis=1, keepdims=True)).astype(np.float32)
        self._reach = reach
        self._held: Samples = np.zeros(2 * reach, np.float32)  # the end of the input so far
        self._taken = self._given = 0

    @property
    def delay(self) -> float:
        """Samples at RATE that it has taken and not yet given."""
        return self._taken * RATE / self._rate - self._given

    def convert(self, block: Samples) -> Samples:
        """Takes the next block, and returns all that can now be worked out."""
        if self._rate == RATE:
            return block
        sound = np.concatenate([self._held, block], dtype=np.float32)
        first = self._taken - len(self._held)
        self._taken += len(block)
        self._held = sound[-len(self._held) :]
        end = max(self._given, -((self._reach - self._taken) * RATE // self._rate))
        times, self._given = np.arange(self._given, end) * self._rate, end
        if not sound.any():
            return np.zeros(len(times), np.float32)
        windows = sliding_window_view(sound, 2 * self._reach)
        starts = times // RATE + 1 - self._reach - first
        kernels = self._kernels[times % RATE * self._phases // RATE]
        return np.asarray(np.einsum("ij,ij->i", windows[starts], kernels), np.float32)
