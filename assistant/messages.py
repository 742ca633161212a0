"""The few types that pass between the conversation and the code that hears and speaks."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

AttentionLevel = Literal["awake", "story", "dozing"]


@dataclass(frozen=True)
class Sound:
    cue: str


class Voiced(str):
    """A sentence that one of the story's characters says."""

    pitch: float  # semitones above Raven's own voice
    pace: float  # times Raven's own speed

    def __new__(cls, sentence: str, pitch: float = 0, pace: float = 1) -> "Voiced":
        voiced = super().__new__(cls, sentence)
        voiced.pitch, voiced.pace = pitch, pace
        return voiced


def voice_of(sentence: str) -> tuple[float, float]:
    """Its pitch and pace."""
    return (sentence.pitch, sentence.pace) if isinstance(sentence, Voiced) else (0, 1)


Speech = list[str | Sound]


def sentences(speech: Iterable[str | Sound]) -> list[str]:
    return [part for part in speech if isinstance(part, str)]


class Transcript(NamedTuple):
    words: str
    probability: float  # that these were the words


Transcripts = tuple[Transcript, ...]  # of one utterance, the likeliest first
# Whether some words are enough to act on, only enough to ask about, or not meant for Raven.
Completeness = Literal["complete", "doubtful", "talk"]


@dataclass(frozen=True, eq=False)
class Expecting:
    """A command is known here by its plainest sentence: a roll of 7 is "seven"."""

    # Every wording in the game, spelled as it sounds, to its command. The same object is passed
    # from move to move until the game or its heroes change.
    sentences: Mapping[str, str]
    # The commands that answer what Raven just asked.
    offered: frozenset[str]
    # Everyday commands that are welcome at any time, such as undo and help.
    anytime: frozenset[str]
    # The command that wakes Raven. Any of its wordings may also lead another sentence.
    wake: str
    # Dozing, only a sentence led by the wake phrase counts. During a story, so does `offered`.
    attention: AttentionLevel = "awake"
    # Seconds until one `Quiet`: without speech during a story, else without a command.
    patience: float | None = None
    # The commands that mean something only in answer to a question, such as yes and a name.
    answers: frozenset[str] = frozenset()
    # The listener waits less long after words that are complete.
    completeness: Callable[[Transcripts], Completeness] = lambda _: "talk"
    # How far to favour some words, in natural logs, given whether the sentence ends with them.
    bias: Callable[[str, bool], float] | None = None


@dataclass(frozen=True)
class Heard:
    """One utterance. What it means is for the conversation to say."""

    words: str  # as a recogniser wrote them
    at: float  # seconds of sound fed to the listener so far
    transcripts: Transcripts = ()  # a sentence of the grammar comes in its plainest wording
    completeness: Completeness = "talk"
    like_an_answer: bool = False  # it sounded a little like something on offer
    addressed: bool = False  # it was free wording, led by the wake phrase
    too_loud: bool = False  # talk in the room would drown a player; reported once
    began: float = 0.0  # on the same clock as `at`

    @property
    def sentence(self) -> str | None:
        """The likeliest transcript, if the words were complete."""
        return self.transcripts[0].words if self.completeness == "complete" else None


@dataclass(frozen=True)
class Quiet:
    """Nobody has given a command for as long as Raven was prepared to wait."""

    at: float


@dataclass(frozen=True)
class MicrophoneChange:
    """The microphone is missing at the start, lost, or back."""

    present: bool
    fix: str
