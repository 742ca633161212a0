"""Reads names, ages and lengths of time out of plain words."""

import re
import tomllib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from assistant.builtin import GRAMMARS
from assistant.game.state import OLDEST
from assistant.language.matcher.entities import sound_of
from assistant.language.matcher.lexicon import words as matcher_words
from assistant.language.typed import as_name, plain_words

T = TypeVar("T")
ME = "me"  # stands for a speaker who gives no name
_YOUNGEST = 2  # "Mia is one..." goes on in other ways
_MOST_MINUTES = 240
_LONGEST_PHRASE = 6  # words
_ALIKE = (
    (r"(?<=.)(ere|eer|ear|ier|ir|ea)$", "ia"),
    (r"(?<=..)(er|or|ar)$", "a"),
    (r"(?<=..)(ei|ie|ee)$", "i"),
    (r"([^aeiou])\1", r"\1"),
)


@cache
def word_lists() -> dict[str, Any]:
    return tomllib.loads((GRAMMARS / "open_sentences.toml").read_text("utf-8"))


@cache
def _numbers() -> dict[str, int]:
    return {plain_words(str(number)): number for number in range(1, OLDEST + 1)}


@cache
def _everyday_words() -> frozenset[str]:
    lists = tomllib.loads((GRAMMARS / "listening.toml").read_text("utf-8"))
    things = [f"{thing}{ending}" for thing in lists["things"] for ending in ("", "s")]
    return frozenset([*lists["common"], *lists["adjectives"], *things])


def take(text: str, phrases: Mapping[str, T]) -> tuple[T | None, str]:
    """What the longest phrase at the start stands for, and the rest of the text."""
    words = text.split()
    for size in range(min(len(words), _LONGEST_PHRASE), 0, -1):
        if (phrase := " ".join(words[:size])) in phrases:
            return phrases[phrase], " ".join(words[size:])
    return None, text


def skip(text: str, listed: str) -> str:
    """The text without any phrases of that list at its start."""
    found, rest = take(text, dict.fromkeys(word_lists()[listed], True))
    return skip(rest, listed) if found else text


def age_in(text: str) -> int | None:
    age = _numbers().get(text)
    return age if age and age >= _YOUNGEST else None


def minutes_in(text: str) -> int | None:
    """The length of "half an hour", or of "one hour and ten minutes"."""
    total, rest = 0, skip(text, "before_a_time")
    while rest:
        minutes, rest = take(rest, word_lists()["times"])
        if not minutes:
            count, rest = take(rest, _numbers())
            unit, rest = take(rest, word_lists()["units"])
            if not (count and unit):
                return None
            minutes = count * unit
        total, rest = total + minutes, rest.removeprefix("and ").removesuffix("or so")
    return total if 0 < total <= _MOST_MINUTES else None


@dataclass(frozen=True)
class Person:
    name: str
    is_known: bool = False
    age: int | None = None
    hero: str | None = None


class NameReader:
    """Reads the people that one line names."""

    def __init__(
        self, line: str, known: Iterable[str], heroes: Mapping[str, str], not_names: Collection[str]
    ) -> None:
        """`heroes` gives the kind for each wording."""
        names = {plain_words(name): name for name in known}
        self._known = {_sounds(plain): name for plain, name in names.items()} | names
        self._heroes, self._not_names = heroes, not_names
        written = line.split()
        self._spellings = {plain_words(word): as_name(word.rstrip("?;:")) for word in written}
        self._before_comma = {plain_words(word) for word in written if word.endswith(",")}

    def people(self, text: str) -> list[Person]:
        """Nobody, unless the whole text is a list of people."""
        found: list[Person] = []
        while text:
            person, rest = self._known_at(text)
            if not person:
                person, rest = self._new_at(text, is_first=not found)
            if not person:
                return []
            person, rest = self._with_details(person, rest)
            found.append(person)
            text = skip(rest, "joiners")
            if rest and not text:
                return []
        strangers = [each.name.lower() for each in found if not each.is_known]
        is_everyday = _everyday_words().intersection(strangers) - {*word_lists()["titles"], ME}
        if is_everyday and len(strangers) == len(found):  # "cats and dogs are playing"
            return []
        return list({each.name: each for each in found}.values())

    def _known_at(self, text: str) -> tuple[Person | None, str]:
        name, rest = take(text, self._known)
        if not name:
            name, rest = take(_sounds(text), self._known)
            words = text.split()
            rest = " ".join(words[len(words) - len(rest.split()) :])
            name = None if self._is_no_name(words[0]) else name  # "I" only sounds like Y
        return Person(name, is_known=True) if name else None, rest

    def _new_at(self, text: str, *, is_first: bool) -> tuple[Person | None, str]:
        words, lists = text.split(), word_lists()
        ends = [
            not words[place + 1 :]
            or word in self._before_comma
            or self._is_no_name(words[place + 1])
            for place, word in enumerate(words[:2])
        ]
        if words[0] in lists["me"]:
            is_listed = not words[1:] or words[1] in lists["joiners"] or self._known_at(words[1])[0]
            return Person(ME) if is_listed else None, " ".join(words[1:])
        size = 2 if words[0] in lists["titles"] and not ends[0] else 1
        size = 1 if size == 2 and self._known_at(words[1])[0] else size
        # Speech has few commas, but a first word must stand apart, or any word would do for one.
        stands_apart = ends[size - 1] or not is_first or words[0] in lists["titles"]
        if self._is_no_name(words[0]) or not stands_apart:
            return None, text
        name = " ".join(self._spellings.get(word) or as_name(word) for word in words[:size])
        return Person(name), " ".join(words[size:])

    def _is_no_name(self, word: str) -> bool:
        lists = word_lists()
        ordinary = (matcher_words("function_words"), lists["not_names"], lists["before_an_age"])
        if word in lists["titles"]:
            return False
        return any(word in each for each in (*ordinary, self._not_names, _numbers(), ("as",)))

    def _with_details(self, person: Person, text: str) -> tuple[Person, str]:
        """Reads what follows a name in "Mia the wizard" or "Leo, who is six"."""
        hero, rest = take(skip(text, "before_a_hero"), self._heroes)
        text = rest if hero else text
        age, rest = take(skip(text, "before_an_age"), _numbers())
        text = skip(rest, "after_an_age") if age else text
        return Person(name=person.name, is_known=person.is_known, age=age, hero=hero), text


def _sounds(text: str) -> str:
    """Evens out the spellings that a recogniser gives to one name: Mia, Mya and Meer."""
    words = [sound_of(word) or word for word in text.split()]
    for spelling, sound in _ALIKE:
        words = [re.sub(spelling, sound, word) for word in words]
    return " ".join(words)


def outline(name: str) -> str:
    """A name's consonants, which mostly survive being misheard."""
    sounds = _sounds(plain_words(name))
    return sounds[:1] + re.sub("[aeiouw]", "", sounds[1:])
