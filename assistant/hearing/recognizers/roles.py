"""The two roles that a recogniser can have, and what each gives back."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol

from assistant.hearing.capture.utterance import Utterance
from assistant.hearing.frames import Samples
from assistant.hearing.sentences import Sentences

# From words, and whether the sentence ends with them, to natural logs.
Bias = Callable[[str, bool], float]


@dataclass(frozen=True)
class GrammarHypothesis:
    words: str
    fit: float  # a log likelihood; only differences within one utterance mean anything
    trailing_silence: float  # seconds since its last word ended


@dataclass(frozen=True)
class FreeHypothesis:
    text: str  # as the recogniser wrote it
    words: str  # in lower case, without punctuation
    log_probability: float
    bias: float = 0.0

    @property
    def score(self) -> float:
        return self.log_probability + self.bias


class GrammarRecognizer(Protocol):
    """Listens for the game's own sentences, while the voice sounds."""

    decoding: bool  # whether it will give a result for this utterance

    def knows(self, word: str) -> bool: ...
    def listen_for(self, sentences: Sentences) -> None: ...
    def start(self, utterance: Utterance) -> None: ...
    def feed(self, frame: Samples) -> None: ...
    def words_so_far(self) -> str: ...
    def stop(self) -> None: ...
    def hypotheses(self, utterance: Utterance) -> list[GrammarHypothesis] | None: ...


class FreeRecognizer(Protocol):
    """Writes down any words, once the voice has paused."""

    def transcribe(
        self, sound: Samples, phrases: Iterable[str], bias: Bias | None
    ) -> list[FreeHypothesis]:
        """The likeliest first, with those of `phrases` that are at all likely.

        They suppose that there were words. The last is empty, with the chance that there were none.
        """
