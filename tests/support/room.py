"""A simulated room, in which the microphone hears Raven late, ringing and on another clock."""

from dataclasses import dataclass

import numpy as np
import soxr

from assistant.hearing.echo.duplex import Interruption
from assistant.messages import Heard

RATE = 16000
BLOCK = 320
PLAYER = 0.02  # the level of a player's loudest 20 ms
_SIZE = 8192
_LOWERED = 10 ** (-24 / 20)


@dataclass
class Room:
    delay: float = 0.25  # seconds beyond what the devices report
    echo: float = 0.42  # Raven's voice then stands about 10 dB over a player's
    ringing: float = 0.4  # seconds for the tail to fall by 60 dB; at most 0.49
    tail: float = 0.3  # its strength beside the direct sound
    drift: float = 0.0  # of the microphone's clock, in parts per million
    clipping: float = 1.0  # the most that the loudspeaker can give

    def __post_init__(self):
        self._random = np.random.default_rng(0)
        self._on_its_way = np.zeros(round(self.delay * RATE))
        self._ring = np.zeros(_SIZE)
        self._clock = soxr.ResampleStream(RATE, RATE * (1 + self.drift / 1e6), 1)
        self._played = self._heard = 0
        self.rearrange()

    def rearrange(self):
        """Something has moved, so the walls answer differently."""
        length = round(self.ringing * RATE)
        walls = self._random.normal(size=length) * 1000 ** (-np.arange(length) / length)
        self._walls = np.fft.rfft(np.r_[1, walls * self.tail / np.linalg.norm(walls)], _SIZE)

    def stall(self, samples):
        """The loudspeaker runs dry for a moment, so all that follows comes later."""
        self._on_its_way = np.r_[self._on_its_way, np.zeros(samples)]

    def carry(self, canceller, played, said):
        """One block: gives the canceller its reference. Returns what is heard, and when."""
        self._played += BLOCK
        canceller.reference.add(played, RATE, self._played / RATE)
        played, self._on_its_way = np.split(np.concatenate([self._on_its_way, played]), [BLOCK])
        if played.any():
            bent = np.tanh(played / self.clipping) * self.clipping
            self._ring += np.fft.irfft(np.fft.rfft(bent, _SIZE) * self._walls)
        heard = self.echo * self._ring[:BLOCK] + said + self._random.normal(0, 2e-4, BLOCK)
        self._ring = np.concatenate([self._ring[BLOCK:], np.zeros(BLOCK)])
        heard = self._clock.resample_chunk(heard.astype(np.float32))
        self._heard += len(heard)
        return heard, self._heard / RATE / (1 + self.drift / 1e6)

    def exchange(self, duplex, expecting, reply, answer=(), at=0.0, urgent=(), louder=1):
        """Raven says `reply`, and `answer` reaches the microphone `at` seconds after it begins.

        Raven lowers its voice and stops as it would in play. Returns all that it noticed.
        """
        said = np.r_[np.zeros(round(at * RATE)), louder * at_player_level(answer)]
        length = max(len(reply) + len(self._on_its_way) + RATE // 2, len(said) + 3 * RATE // 2)
        notices, gain = [], 1.0
        duplex.begin_reply(expecting, frozenset(urgent))
        for start in range(0, length, BLOCK):
            if start <= len(reply) < start + BLOCK:
                duplex.end_reply(expecting)
            sound = self.carry(duplex.canceller, gain * block(reply, start), block(said, start))
            for notice in duplex.feed(*sound):
                notices.append(notice)
                if isinstance(notice, Interruption):
                    gain = 1.0 if notice.ended else _LOWERED
                elif isinstance(notice, Heard) and notice.sentence:
                    reply = reply[:start]
        return notices


def block(sound, start):
    piece = np.zeros(BLOCK, np.float32)
    piece[: len(sound[start : start + BLOCK])] = sound[start : start + BLOCK]
    return piece


def at_player_level(sound):
    if not len(sound):
        return np.zeros(0)
    return sound * PLAYER / np.sqrt(np.convolve(sound**2, np.ones(BLOCK) / BLOCK).max())


def acts(notices):
    return [notice.sentence for notice in notices if isinstance(notice, Heard) and notice.sentence]
