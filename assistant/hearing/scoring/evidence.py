"""All that is known of an utterance when it is scored."""

import math
from dataclasses import dataclass

import numpy as np

from assistant.hearing.capture.utterance import Utterance
from assistant.hearing.frames import FRAME, FRAME_SECONDS, Samples
from assistant.hearing.recognizers.roles import FreeHypothesis, GrammarHypothesis

_NEARLY_AS_LOUD = 10 ** (-12 / 20)


@dataclass(frozen=True)
class Acoustics:
    voice: float  # the detector's highest chance of speech
    seconds: float  # for which the voice sounded
    loud_seconds: float  # from its first loud moment to its last, so without softer talk round it
    pause: float  # seconds since the voice
    signal_to_noise: float  # decibels
    over_talk: bool  # it rose out of other talk
    talk_before: int  # words of table talk that came just before it

    @classmethod
    def of(cls, utterance: Utterance, talk_before: int) -> "Acoustics":
        return cls(
            voice=utterance.surest,
            seconds=utterance.seconds,
            loud_seconds=_loud_seconds(utterance.speech()),
            pause=utterance.pause,
            signal_to_noise=utterance.signal_to_noise,
            over_talk=utterance.background is not None,
            talk_before=talk_before,
        )


@dataclass(frozen=True)
class Evidence:
    """A recogniser that has not heard the whole utterance gives None."""

    acoustics: Acoustics
    grammar: list[GrammarHypothesis] | None
    free: list[FreeHypothesis] | None = None

    @property
    def wordless(self) -> float:
        """The free recogniser's chance that it was only a noise."""
        return sum(math.exp(each.log_probability) for each in self.free or [] if not each.words)


def _loud_seconds(speech: Samples) -> float:
    levels = speech.reshape(-1, FRAME).std(axis=1)
    loud = np.flatnonzero(levels >= levels.max() * _NEARLY_AS_LOUD)
    return float(loud[-1] - loud[0] + 1) * FRAME_SECONDS
