"""What the matcher is told about the table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from assistant.game.dice import Dice
from assistant.game.moves import Command
from assistant.game.state import Hero
from assistant.language.phrasebook import Phrasebook

# The first of these that is on offer says what Raven is waiting for.
_AWAITED = {
    "pick a monster": "which",
    "pick": "hero",
    "keep": "again",
    "fight": "battle",
    "choose": "choice",
    "next_chapter": "shop",
    "preset": "rules",
}


@dataclass(frozen=True)
class Context:
    """Immutable, because the capture thread reads it too."""

    game: str
    book: Phrasebook
    asked: str  # the name of the prompt's event, such as ask_turn or was_that
    offered: tuple[Command, ...]  # the legal moves, or the answers to the pending question
    roll: Dice | None = None  # awaited now, or allowed early
    last_roll: Dice | None = None  # just announced, so it can still be corrected
    heroes: tuple[Hero, ...] = ()
    turn: Hero | None = None
    monsters: tuple[str, ...] = ()  # the kinds in play
    # One-off choices with their wordings, in the order that Raven named them.
    choices: Mapping[Command, Sequence[str]] = field(default_factory=dict)
    named: Sequence[Command] = ()  # those of them that Raven said, if it was only some
    dictation: Command | None = None  # Raven asked for free words, to fill this command's `name`
    # More ways to put each choice. They are only compared with, never matched exactly.
    examples: Mapping[Command, Sequence[str]] = field(default_factory=dict)
    players: tuple[str, ...] = ()  # the names of those whom Raven remembers
    scene: str = ""  # what Raven has just told of the story
    cast: tuple[str, ...] = ()  # the names of the characters who are there

    @cached_property
    def ranked(self) -> Mapping[Command, Sequence[str]]:
        """The choices, and then the ideas that the scene has examples of, with a wording each."""
        ideas = {c: like[:1] for c, like in self.examples.items() if c.name == "try"}
        return {**self.choices, **ideas}

    @property
    def in_story(self) -> bool:
        return self.turn is not None and "hint" in self.book.by_name

    @cached_property
    def cue(self) -> tuple[str, str]:
        """Two words that tell the network where the players are, and what Raven waits for."""
        setting = "story" if self.in_story else self.game if self.turn else "start"
        return setting, self._awaited()

    def _awaited(self) -> str:
        offered = set(map(_kind, self.offered))
        if self.dictation:
            return "check" if "yes" in offered else self.dictation.name
        if "yes" in offered:
            return "sure" if self.asked in ("ask_sure", "was_that") else "yes"
        if self.roll:
            return "dice" if self.roll.fate else "number"
        return next((word for kind, word in _AWAITED.items() if kind in offered), "turn")

    def offers(self, command: Command) -> bool:
        """Whether Raven is waiting for this kind of command."""
        if command.name == "roll":
            return self.roll is not None
        if command in self.choices or command.but(name=None) == self.dictation:
            return True
        return any(_kind(offer) == _kind(command) for offer in self.offered)


def _kind(command: Command) -> str:
    if command.name not in ("pick", "party"):
        return command.name
    return "pick a monster" if any(map(command.has, ("monster", "twin", "hurt"))) else "pick"
