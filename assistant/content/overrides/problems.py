"""What is wrong with a file, in words that let a parent fix it."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

from assistant.content.tables import Key
from assistant.language.typed import printable

# Takes the place of what cannot be read, so that the rest of a file can be checked.
STAND_IN = "unreadable_stand_in"
_MOST_LISTED = 25
_SIMILAR = 0.7  # any lower, and "lines" is taken for "tiles"


@dataclass(frozen=True)
class Problem:
    place: Key  # a key or a line number; empty for the whole file
    message: str  # the cause, then the fix

    def __str__(self) -> str:
        place = ".".join(map(shown, self.place))
        return f"{place}: {self.message}" if place else self.message


class InvalidFile(Exception):
    """A file cannot be used."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        echoes = {each for each in problems if STAND_IN in f"{each.place} {each.message}"}
        self.problems = tuple(each for each in problems if each not in echoes) or problems


def raise_if_any(problems: Iterable[Problem]) -> None:
    if found := list(problems):
        raise InvalidFile(*found)


def shown(text: object) -> str:
    """A family's text, safe and short enough for a message."""
    safe = printable(str(text))
    return safe if len(safe) <= 70 else f"{safe[:67]}..."


def closest(wrong: str, known: Iterable[str]) -> str | None:
    return next(iter(get_close_matches(wrong.casefold(), known, n=1, cutoff=_SIMILAR)), None)


def suggestion(wrong: str, known: Iterable[str], otherwise: str | None = None) -> str:
    """The most similar known name. Failing that, `otherwise`, or a list of the names."""
    names = sorted(set(known))
    if similar := closest(wrong, names):
        return f"Did you mean {similar}?"
    if otherwise is not None:
        return otherwise
    more = " and others" if len(names) > _MOST_LISTED else ""
    return f"Choose from {', '.join(names[:_MOST_LISTED])}{more}." if names else "Take it out."
