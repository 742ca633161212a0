"""Rooms for the fitting clips. Each clip gets its own echo, noise and level."""

import numpy as np

from assistant.hearing.frames import RATE
from training import acoustics

ROOMS = ("close", "table", "chatter", "home")
# Seconds before the voice.
LEAD = dict.fromkeys([*ROOMS, "kitchen", "shout", "whisper"], 0.5) | {"chatter": 1.6}
_TAIL = 1.2


class Rooms:
    def __init__(self, kitchen, talk, homes=()):
        """`talk` is a list of recorded sentences, and `homes` one of measured responses."""
        self._kitchen, self._homes = kitchen, homes
        self._talk = np.concatenate([acoustics.without_pauses(sentence) for sentence in talk])

    def carry(self, speech, room, random):
        peak = random.uniform(-22, -6)  # decibels
        if room == "whisper":
            speech, peak = acoustics.whispered(speech, random), peak - 12
        elif room == "shout":
            speech = acoustics.faster(speech, random.uniform(1, 1.15))
            speech, peak = acoustics.shouted(speech, random), -0.1
        sound = np.pad(speech, (round(LEAD[room] * RATE), round(_TAIL * RATE)))
        if room == "table":
            echo = random.uniform(0.3, 0.5), random.uniform(0.4, 0.6)
            sound = acoustics.in_room(sound, acoustics.simulated_room(*echo, random))
        if room in ("table", "kitchen"):
            sound = acoustics.with_noise(sound, self._kitchen, random.uniform(10, 14), random)
        elif room == "chatter":
            sound = acoustics.with_noise(sound, self._talk, random.uniform(17, 23), random)
        elif room == "home":
            sound = acoustics.in_room(sound, self._homes[random.integers(len(self._homes))])
            sound = acoustics.with_noise(sound, self._kitchen, random.uniform(15, 24), random)
        sound = sound / np.abs(sound).max() * 10 ** (peak / 20)
        return (sound + random.normal(0, 2e-4, len(sound))).astype(np.float32)
