"""Measures the echo's delay, and the drift between the two devices' clocks.

A linear filter needs the reference to within a tenth of a sample. Clocks 50 ppm apart slip that
far in an eighth of a second, and a device that drops a buffer moves the echo by hundreds.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from assistant.hearing.echo.bands import Spectrum
from assistant.hearing.frames import RATE, Samples

WINDOW = 4096  # samples compared at a time
_BAND = (200, 6000)  # hertz
_FREQUENCIES = np.fft.rfftfreq(WINDOW, 1 / RATE)
_IN_BAND = _FREQUENCIES.clip(*_BAND) == _FREQUENCIES
_RADIANS = (2 * np.pi * _FREQUENCIES / RATE).astype(np.float32)  # for each sample of delay
# Standard deviations, by `_spread`. In simulated rooms, chance stays under 7 and an echo over 11.
_SPREAD_OUT = 8.0
_FADE = np.hanning(256)[:128].astype(np.float32)


@dataclass(frozen=True)
class Match:
    lag: float  # samples
    strength: float  # in standard deviations above chance


def search(heard: Samples, played: Samples) -> Match:
    """Where in the longer `played` the sound `heard` begins, by GCC-PHAT."""
    size = 1 << (len(played) + len(heard) // 2).bit_length()
    low, high = (hertz * size // RATE for hertz in _BAND)
    of_heard, of_played = (_whitened(sound, size, low, high) for sound in (heard, played))
    correlation = np.abs(np.fft.irfft(of_played * of_heard.conj()))
    correlation = correlation[: len(played) - len(heard) + 1]
    lag = int(np.argmax(correlation))
    # Chance is higher where two loud syllables meet, so it is taken from the lags nearby.
    nearby = correlation[max(0, lag - 512) : lag + 512]
    chance = max(1.48 * np.median(nearby), np.sqrt(2 * (high - low)) / size)
    strength = float(correlation[lag] / chance)
    if strength > _SPREAD_OUT:
        products = (
            np.fft.irfft(of_heard)[: len(heard)] * np.fft.irfft(of_played)[lag:][: len(heard)]
        )
        if (spread := _spread(products)) < _SPREAD_OUT:
            return Match(lag, spread)
    return Match(lag, strength)


def _whitened(sound: Samples, size: int, low: int, high: int) -> Spectrum:
    """The phases of the bins from `low` to `high`, all at one strength."""
    spectrum = np.fft.rfft(_faded(sound), size)
    spectrum[:low] = spectrum[high:] = 0
    return np.asarray(spectrum / (np.abs(spectrum) + 1e-9), np.complex64)


def _spread(products: NDArray[np.float64]) -> float:
    """A match's strength by its own terms, which is high only if many of them agree.

    A click, or the first instant of a word, matches some one pulse of Raven's voice very well.
    """
    return float(abs(products.sum()) / (np.linalg.norm(products) + 1e-12))


class EchoPath:
    """The phase that the room gives each frequency, averaged. A later echo shows as a slope."""

    def __init__(self, heard: Samples, played: Samples) -> None:
        self._latest = _phases(heard, played)
        self._phases = self._latest.copy()
        self._count = 1

    def match(self, heard: Samples, played: Samples) -> Match:
        """How much later in the reference `played` should have been read."""
        self._latest = _phases(heard, played)
        cross = self._latest * self._phases.conj()
        correlation = np.fft.irfft(cross)
        peak = int(np.argmax(correlation))
        lag = float((peak + WINDOW // 2) % WINDOW - WINDOW // 2)
        for _ in range(3):  # Newton's method, for the fraction of a sample
            turned = cross * _turn(lag)
            curve = max(float(turned.real @ _RADIANS**2), 1e-9)
            lag -= float(np.clip(turned.imag @ _RADIANS / curve, -0.5, 0.5))
        chance = np.sqrt(np.sum(np.abs(cross) ** 2) / 2) + 1e-9
        return Match(lag, float(turned.real.sum() / chance))

    def learn(self, lag: float) -> None:
        """Add the sound that was last matched to the average."""
        self._count = min(self._count + 1, 64)
        self._phases += (self._latest * _turn(lag) - self._phases) / self._count


class Clock:
    """Maps the microphone's positions to the reference's: a Kalman filter on offset and drift."""

    _DRIFT = 100e-6  # the standard deviation between two sound cards
    _WANDER = 0.3e-6  # and how far that moves in a second

    def __init__(self, position: int, offset: float) -> None:
        self._position = position
        self._state = np.array([offset, 0.0])  # samples, and samples a second
        self._covariance = np.diag([0.01, (self._DRIFT * RATE) ** 2])

    @property
    def drift(self) -> float:
        return float(self._state[1] / RATE)

    def reference_at(self, position: int) -> float:
        return float(position + self._state[0] + self.drift * (position - self._position))

    def correct(self, position: int, compared: float, match: Match) -> bool:
        """`position` was matched with the reference at `compared`. True if the delay has jumped."""
        error = 0.04 * (50 / match.strength) ** 2  # samples, as seen in simulated rooms
        miss = compared + match.lag - self.reference_at(position)
        seconds = (position - self._position) / RATE
        step = np.array([[1, seconds], [0, 1]])
        wander = np.diag([1e-4, (self._WANDER * RATE) ** 2]) * abs(seconds)
        self._position, self._state = position, step @ self._state
        self._covariance = step @ self._covariance @ step.T + wander
        variance = self._covariance[0, 0] + error**2
        if jumped := abs(miss) > 0.7 + 4 * np.sqrt(variance):
            self._covariance += np.diag([miss**2 * 1e3, 1e-4])
            variance = self._covariance[0, 0] + error**2
        gain = self._covariance[0] / variance
        self._state += gain * miss
        self._covariance -= np.outer(gain, self._covariance[0])
        return bool(jumped)


def _phases(heard: Samples, played: Samples) -> Spectrum:
    cross = np.fft.rfft(_faded(_sharpened(played))) * np.fft.rfft(_faded(_sharpened(heard))).conj()
    return np.asarray(_IN_BAND * cross / (np.abs(cross) + 1e-12), np.complex64)


def _turn(lag: float) -> Spectrum:
    angles = _RADIANS * np.float32(lag)
    return np.asarray(np.cos(angles) + 1j * np.sin(angles), np.complex64)


def _sharpened(samples: Samples) -> Samples:
    """Pre-emphasis, so that loud low notes do not leak into the higher bins."""
    return np.diff(samples, prepend=samples[0])


def _faded(samples: Samples) -> Samples:
    """Abrupt edges would match each other."""
    samples = samples.copy()
    samples[: len(_FADE)] *= _FADE
    samples[-len(_FADE) :] *= _FADE[::-1]
    return samples
