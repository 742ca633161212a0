"""Typed text, reduced to the words that a player would have said."""

import re
import unicodedata

from assistant.game.state import OLDEST
from assistant.language.numbers import number_words

LONGEST_LINE = 500
LONGEST_IDEA = 40
_APOSTROPHES = re.compile("['`\u2018\u2019\u02bc]")
# A dash is a minus unless it joins words or numbers. A phone turns two dashes into a long one.
_MINUS = re.compile(r"(?<![a-z])(?!(?<=[0-9]).[0-9])[-\u2010-\u2013\u2212](?![a-z])")
_LONG_DASH = "\u2014"
_WORD = re.compile(r"[0-9]+|[^\W\d_]+")
_AGE = re.compile(r",? (?:and )?(?:i['\u2019]?m|i am|aged?) ", re.IGNORECASE)


def plain_words(text: str) -> str:
    """Lower case, with digits and signs spelled out and no accents or punctuation."""
    letters = unicodedata.normalize("NFKD", _APOSTROPHES.sub("", text)).casefold()
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    if bare.strip() == _LONG_DASH:
        return "minus minus"
    signed = _MINUS.sub(" minus ", bare).replace("+", " plus ").replace("&", " and ")
    return " ".join(map(_spell, _WORD.findall(signed)))


def _spell(word: str) -> str:
    if word.isascii() and word.isdigit() and len(word) < 7:
        return number_words(int(word)).replace("-", " ")
    return word


def printable(text: str) -> str:
    """One line, with nothing that a terminal or a file would take as an instruction."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def as_name(text: str) -> str:
    name = printable(text).strip(' .!,"\u201c\u201d')
    return name[:1].upper() + name[1:]


def name_and_age(text: str) -> tuple[str, int | None]:
    """The two parts of "Mia and I'm seven". Most names have no second part."""
    name, *more = _AGE.split(text, maxsplit=1)
    if not more:
        return text, None
    said = f"{plain_words(more[0])} "
    ages = (age for age in range(OLDEST, 0, -1) if said.startswith(f"{_spell(str(age))} "))
    return name, next(ages, None)
