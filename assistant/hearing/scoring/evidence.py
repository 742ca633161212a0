"""All that is known of an utterance when it is scored."""

from dataclasses import dataclass

from assistant.hearing.capture.utterance import Utterance
from assistant.hearing.recognizers.roles import FreeHypothesis, GrammarHypothesis


@dataclass(frozen=True)
class Acoustics:
    voice: float  # the detector's highest chance of speech
    seconds: float  # for which the voice sounded
    pause: float  # seconds since then
    signal_to_noise: float  # decibels
    over_talk: bool  # it rose out of other talk
    talk_before: int  # words of table talk that came just before it

    @classmethod
    def of(cls, utterance: Utterance, talk_before: int) -> "Acoustics":
        return cls(
            voice=utterance.surest,
            seconds=utterance.seconds,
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
