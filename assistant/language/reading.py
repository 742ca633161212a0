"""What an utterance was taken to mean, whether it was spoken or typed."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from assistant.language.commands import COMMANDS, Commands, Kind

ReadingKind = Literal["move", "answer", "question", "idea", "withdrawal", "talk"]


class Cost(Enum):
    """What it costs to act on a reading that is wrong."""

    NONE = auto()  # less than the question "was that...?" would
    SLIGHT = auto()  # a needless answer
    IDEA = auto()  # a needless joke, after which the choice is mostly still open
    MOVE = auto()  # something to undo
    CONSENT = auto()  # a yes to Raven's question about ending, replacing or leaving the game
    GAME = auto()  # the game is ended, replaced or left, with no question first


@dataclass(frozen=True)
class Reading:
    kind: ReadingKind
    commands: Commands  # in order; none for talk, or for a move that was taken back unplayed
    probability: float  # that these were the words, and that this is what they meant
    words: str = ""  # the transcript that does most for this reading
    exact: bool = False  # those words are a sentence of the phrasebook, so nothing was guessed
    cost: Cost = Cost.MOVE


def kind_of(commands: Commands) -> ReadingKind:
    """The kind of thing that was said, judged by its first command."""
    if not commands:
        return "talk"
    spec = COMMANDS[commands[0].name]
    by_table: dict[Kind, ReadingKind] = {Kind.QUESTION: "question", Kind.ANSWER: "answer"}
    return spec.taken_as or by_table.get(spec.kind, "move")
