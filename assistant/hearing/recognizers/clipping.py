"""Restores the peaks that a microphone cut off a shout.

Speech has few strong frequencies, and clipping adds many weak ones. So the weak ones are dropped,
what was not clipped is put back, and the two steps are repeated with ever less dropped. This is
known as declipping by social sparsity.
"""

import numpy as np
from numpy import fft
from numpy.lib.stride_tricks import sliding_window_view

from assistant.hearing.frames import Samples

_LIMIT, _BELOW = 0.85, 0.55  # shares of the top
_RIPPLES = 0.01  # share of the samples over the top, where resampling may have put them
_PILED = 0.6  # of the samples over the lower share, the part that is over the higher
_HOP, _OVERLAP = 256, 4
_WINDOW = np.hanning(_HOP * _OVERLAP).astype(np.float32)
_THRESHOLDS = np.geomspace(0.3, 0.002, 40).tolist()  # shares of a frame's strongest frequency
_MOMENTUM = 0.9


def is_clipped(sound: Samples) -> bool:
    """Whether samples pile up at the peak. In a voice, the larger they are the rarer."""
    size = np.abs(sound)
    top = _top(sound)
    return bool(np.mean(size > _LIMIT * top) > _PILED * np.mean(size > _BELOW * top))


def declipped(sound: Samples) -> Samples:
    """Returns the sound with its peaks restored, no louder than it was."""
    if not is_clipped(sound):
        return sound
    limit, margin = _LIMIT * _top(sound), len(_WINDOW)
    padded = np.pad(sound, (margin, margin + -len(sound) % _HOP))
    lowest = np.where(padded < -limit, -np.inf, padded)
    highest = np.where(padded > limit, np.inf, padded)
    restored = before = padded
    for threshold in _THRESHOLDS:
        ahead = restored + _MOMENTUM * (restored - before)
        before, restored = restored, _strongest(ahead, threshold).clip(lowest, highest)
    restored = restored[margin : margin + len(sound)]
    return np.asarray(restored * np.abs(sound).max() / np.abs(restored).max(), np.float32)


def _top(sound: Samples) -> float:
    return float(np.quantile(np.abs(sound), 1 - _RIPPLES))


def _strongest(sound: Samples, threshold: float) -> Samples:
    """Returns the sound without the frequencies that are weak in three frames together."""
    spectra = fft.rfft(sliding_window_view(sound, len(_WINDOW))[::_HOP] * _WINDOW)
    power = np.abs(spectra) ** 2 + 1e-12
    power += np.roll(power, 1, axis=0) + np.roll(power, -1, axis=0)
    floor = threshold**2 * power.max(axis=1, keepdims=True)
    frames = fft.irfft(spectra * np.maximum(0, 1 - floor / power)) * _WINDOW
    hops = np.zeros((len(sound) // _HOP, _HOP), np.float32)
    for part in range(_OVERLAP):
        hops[part : part + len(frames)] += frames[:, part * _HOP : (part + 1) * _HOP]
    return np.asarray(hops.ravel() * _HOP / (_WINDOW @ _WINDOW), np.float32)
