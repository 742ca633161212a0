"""Simulated rooms for the fitting clips. Each clip gets its own echo, noise and level."""

import numpy as np

from assistant.hearing.frames import RATE

ROOMS = ("close", "table", "chatter")
LEAD = {"close": 0.5, "kitchen": 0.5, "table": 0.5, "chatter": 1.6}  # seconds before the voice
_TAIL = 1.2


class Rooms:
    def __init__(self, kitchen, talk):
        """`talk` is a list of recorded sentences, which are joined without their pauses."""
        self._kitchen = kitchen
        self._talk = np.concatenate([_without_pauses(sentence) for sentence in talk])

    def carry(self, speech, room, random):
        sound = np.pad(speech, (round(LEAD[room] * RATE), round(_TAIL * RATE)))
        if room == "table":
            sound = _with_echo(sound, random.uniform(0.3, 0.5), random.uniform(0.4, 0.6), random)
        if room in ("table", "kitchen"):
            sound = _with_noise(sound, self._kitchen, random.uniform(10, 14), random)
        elif room == "chatter":
            sound = _with_noise(sound, self._talk, random.uniform(17, 23), random)
        sound = sound / np.abs(sound).max() * 10 ** (random.uniform(-22, -6) / 20)
        return (sound + random.normal(0, 2e-4, len(sound))).astype(np.float32)


def _with_echo(sound, seconds, strength, random):
    time = np.arange(1, round(seconds * RATE)) / RATE
    tail = random.normal(size=len(time)) * 1000 ** (-time / seconds)
    response = np.r_[1, strength * tail / np.linalg.norm(tail)]
    size = 1 << (len(sound) + len(response)).bit_length()
    return np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(response, size))[: len(sound)]


def _with_noise(sound, noise, decibels_under, random):
    noise = noise[random.integers(len(noise) - len(sound)) :][: len(sound)]
    return sound + noise * _blocks(sound, 2048)[1].max() / _blocks(noise, 2048)[1].max() / 10 ** (
        decibels_under / 20
    )


def _without_pauses(sentence):
    blocks, loudness = _blocks(sentence / np.abs(sentence).max(), RATE // 10)
    return blocks[loudness > 0.03].ravel()


def _blocks(sound, size):
    """The sound in blocks, and the root mean square of each."""
    blocks = sound[: len(sound) // size * size].reshape(-1, size)
    return blocks, np.sqrt((blocks**2).mean(axis=1))
