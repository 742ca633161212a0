"""What goes into a game, and what comes out."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

Word = int | str
Value = Word | tuple[Word, ...]


@dataclass(frozen=True)
class Command:
    """What a player asked for, whatever words they used."""

    name: str
    slots: tuple[tuple[str, Value], ...] = ()

    @classmethod
    def of(cls, name: str, /, **slots: Value | None) -> Self:
        filled = [
            (slot, value[0] if isinstance(value, tuple) and len(value) == 1 else value)
            for slot, value in sorted(slots.items())
            if value is not None and value != ()
        ]
        return cls(name, tuple(filled))

    def but(self, **slots: Value | None) -> Self:
        """The same command with these slots changed; None empties one."""
        return self.of(self.name, **{**dict(self.slots), **slots})

    def every(self, slot: str) -> tuple[Word, ...]:
        for name, value in self.slots:
            if name == slot:
                return value if isinstance(value, tuple) else (value,)
        return ()

    def has(self, slot: str) -> bool:
        return bool(self.every(slot))

    def word(self, slot: str) -> str | None:
        return next(map(str, self.every(slot)), None)

    def number(self, slot: str = "number") -> int:
        return int(self.every(slot)[0])


@dataclass(frozen=True)
class Mention:
    """Someone or something that a story names: a hero or monster by id, or else in words."""

    id: str = ""
    words: str = ""  # an author's or a child's own
    is_name: bool = False  # those words never take "the"
    owner: str = ""  # the hero who thought of it, or has it


@dataclass(frozen=True)
class Event:
    """Something that happened. The narrator looks for `name.variant` first, then `name`."""

    name: str
    facts: Mapping[str, object]
    variant: str | None = None
    wordings: tuple[str, ...] = ()  # a story's own, in place of the script's
    featured: str | None = None  # a fact that the wording should use, if any can
    voice: tuple[float, float] | None = None  # the pitch and pace of a character who says it

    @classmethod
    def of(cls, name: str, variant: str | None = None, /, **facts: object) -> Self:
        return cls(name, facts, variant)


# Among a move's events: the players need time to do what they have been told so far.
STEP_DONE = Event.of("step_done")


class Refused(Exception):
    """A move that is not legal now, with the reason as an event."""

    def __init__(self, reason: str, variant: str | None = None, /, **facts: object) -> None:
        super().__init__(reason)
        self.reason = Event(reason, facts, variant)


class Unclear(Refused):
    """A move that needs one more word, such as its target. Each answer is a `pick` command."""

    def __init__(self, question: str, answers: list[Command], /, **facts: object) -> None:
        super().__init__(question, **facts)
        self.answers = answers
