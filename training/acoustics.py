"""What a family does to a voice: shouts, whispers, rooms, noise and cheap microphones."""

import numpy as np
import soxr
from numpy import fft
from numpy.lib.stride_tricks import sliding_window_view

from assistant.hearing.frames import RATE

_BLOCK = 2048  # samples over which loudness is compared
_WINDOW, _SMOOTH = 400, 22  # a whisper's frames, and the cepstral terms that hold no pitch


def faster(sound, factor):
    """Returns it played faster, which raises pitch and formants as a smaller speaker does."""
    return soxr.resample(sound, RATE * factor, RATE, "MQ")


def shouted(sound, random):
    """Returns it clipped by the microphone, and half the time brighter."""
    bright = np.convolve(sound, [1, -max(0, random.uniform(-0.8, 0.8))])[:-1]
    return (bright / np.abs(bright).max() * random.uniform(2, 14)).clip(-1, 1)


def muffled(sound, random):
    """Returns it strong only in its lowest notes, like a breathy voice or one turned away."""
    size = _fast_size(len(sound))
    spectrum = fft.rfft(sound, size)
    hertz, corner = np.linspace(0, RATE / 2, len(spectrum)), random.uniform(250, 900)
    treble = 10 ** (-random.uniform(6, 20) / 20)
    return fft.irfft(spectrum * (treble + 1 / (1 + (hertz / corner) ** 4)), size)[: len(sound)]


def whispered(sound, random):
    """Returns breath with the same formants."""
    hop, window = _WINDOW // 4, np.hanning(_WINDOW)
    thin = np.pad(np.convolve(sound, [1, -0.9]), (_WINDOW, 2 * _WINDOW))
    voice, breath = (
        fft.rfft(sliding_window_view(each, _WINDOW)[::hop] * window)
        for each in (thin, random.normal(size=len(thin)))
    )
    cepstrum = fft.irfft(np.log(np.abs(voice) + 1e-4))
    cepstrum[:, _SMOOTH : 1 - _SMOOTH] = 0
    frames = fft.irfft(breath * np.exp(fft.rfft(cepstrum).real)) * window
    parts = frames.reshape(len(frames), -1, hop)
    whisper = sum(np.roll(parts[:, part], part, axis=0) for part in range(parts.shape[1]))
    return whisper.ravel()[_WINDOW : _WINDOW + len(sound)]


def simulated_room(seconds, strength, random):
    """Returns a response whose echo lasts `seconds`, at `strength` times the direct sound."""
    time = np.arange(1, round(seconds * RATE)) / RATE
    tail = random.normal(size=len(time)) * 1000 ** (-time / seconds)
    return np.r_[1, strength * tail / np.linalg.norm(tail)].astype(np.float32)


def in_room(sound, response):
    size = _fast_size(len(sound) + len(response))
    return fft.irfft(fft.rfft(sound, size) * fft.rfft(response, size))[: len(sound)]


def coloured(sound, decibels, random):
    """Returns it through a random smooth filter, which varies by about `decibels`."""
    size = _fast_size(len(sound))
    spectrum = fft.rfft(sound, size)
    bands = [0, 100, 250, 500, 1000, 2000, 3500, 5500, 8000]
    gains = 10 ** (random.normal(0, decibels, len(bands)) / 20)
    curve = np.interp(np.linspace(0, RATE / 2, len(spectrum)), bands, gains)
    return fft.irfft(spectrum * curve.astype(np.float32), size)[: len(sound)]


def excerpt(noise, length, random):
    start = random.integers(len(noise))
    return noise.take(np.arange(start, start + length), mode="wrap")


def with_noise(sound, noise, decibels_under, random):
    """Returns it with a part of `noise`, the two compared by their loudest moments."""
    noise = excerpt(noise, len(sound), random)
    ratio = loudness(sound, _BLOCK).max() / (loudness(noise, _BLOCK).max() + 1e-6)
    return sound + noise * ratio / 10 ** (decibels_under / 20)


def without_pauses(sentence):
    size = RATE // 10
    is_loud = loudness(sentence, size) > 0.03 * np.abs(sentence).max()
    return (
        sentence[: len(is_loud) * size].reshape(-1, size)[is_loud].ravel() / np.abs(sentence).max()
    )


def loudness(sound, size):
    """Returns the root mean square of each block of `size` samples."""
    return np.sqrt((sound[: len(sound) // size * size].reshape(-1, size) ** 2).mean(axis=1))


def _fast_size(length):
    return -(-length // 4096) * 4096
