"""Sentences whose slots are too open for the phrasebook to list: any name, age or time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import permutations

from hassil import Intents, recognize_all

from assistant.english import without_article
from assistant.game.moves import Command, Value
from assistant.language.commands import Commands
from assistant.language.grammar import command_of
from assistant.language.people import (
    ME,
    NameReader,
    Person,
    age_in,
    minutes_in,
    skip,
    word_lists,
)
from assistant.language.phrasebook import Phrasebook
from assistant.language.typed import LONGEST_LINE, plain_words

Slots = dict[str, Value] | None  # None if the words do not fit
_MOST_WORDS = 30
_SHORTEST_CLAUSE = 2  # words
# The slots that take people: the fewest, the most, and whether Raven must know one of them.
_PEOPLE = {
    "people": (2, 9, False),
    "person": (1, 1, False),
    "anyone": (1, 9, False),
    "friends": (2, 9, True),
    "friend": (1, 1, True),
}
_FILLS = {"name": "player", "seat": "player", "time": "minutes", "extra": "minutes"}


@dataclass(frozen=True)
class Table:
    """What the sentences may speak of just now."""

    book: Phrasebook
    known: Sequence[str]  # the names of remembered players, and of those at the table
    seats: Sequence[str]  # the heroes' ids
    sections: Sequence[str]  # of open_sentences.toml, that apply
    cast: Sequence[str] = ()  # a story's characters
    takes_strangers: bool = True  # whether "Sam is nine" may be about someone new

    def wordings(self, slot: str) -> dict[str, str]:
        return {plain_words(words): str(value) for value, words in self.book.fillings.get(slot, ())}

    @cached_property
    def game_words(self) -> set[str]:
        slots = ("hero", "monster", "colour", "game")
        named = [*(words for slot in slots for words in self.wordings(slot)), *self.cast]
        words = {word for name in named for word in plain_words(name).split()}
        return words | {f"{word}s" for word in words}


@cache
def _intents(section: str) -> Intents:
    lists = word_lists()
    slots = [*_PEOPLE, "player", "name", "seat", "age", "time", "extra", "picture", "hero"]
    return Intents.from_dict(
        {
            "language": "en",
            "intents": {key: {"data": [{"sentences": s}]} for key, s in lists[section].items()},
            "expansion_rules": lists["parts"],
            "lists": {slot: {"wildcard": True} for slot in slots},
        }
    )


def commands_named() -> set[Command]:
    """Each command that has an open sentence, with its fixed slots."""
    return set(map(command_of, word_lists()["sentences"]))


@lru_cache(maxsize=2)
def with_names(names: frozenset[str], *, in_set_up: bool) -> tuple[str, ...]:
    """The plainest sentences about these players. A recogniser that expects a name hears it."""
    frames = word_lists()["listened_for"]
    spoken = sorted(filter(None, map(plain_words, names)))
    return tuple(
        frame.format(*some)
        for frame in frames["always"] + frames["in_set_up"] * in_set_up
        for some in permutations(spoken, frame.count("{}"))
    )


def parse(line: str, table: Table) -> Commands:
    """The commands of a line that holds only open sentences."""
    words = plain_words(line[:LONGEST_LINE]).split()
    if len(line) > LONGEST_LINE or len(words) > _MOST_WORDS:
        return ()
    said = _joined(_Line(line, table).clauses(" ".join(words)))
    about_a_stranger = any(
        command.name == "age" and not {*command.every("player")} <= {*table.known, *table.seats, ME}
        for command in said
    )
    return () if about_a_stranger and not table.takes_strangers else said


class _Line:
    def __init__(self, line: str, table: Table) -> None:
        self._table = table
        self._names = NameReader(line, table.known, table.wordings("hero"), table.game_words)
        self._known_words = {word for name in table.known for word in plain_words(name).split()}
        self._found: dict[str, list[Command]] = {}

    def clauses(self, text: str) -> list[Command]:
        if text not in self._found:
            self._found[text] = self._read(text)
        return self._found[text]

    def _read(self, text: str) -> list[Command]:
        if whole := self._sentence(text):
            return [whole]
        words = text.split()
        for cut in range(len(words) - _SHORTEST_CLAUSE, _SHORTEST_CLAUSE - 1, -1):
            # Most talk has no such sentence in it, so nothing is tried unless one could end it.
            ending = self._may_end(words[cut - 1])
            first = self._sentence(" ".join(words[:cut])) if ending else None
            if first and (rest := self.clauses(" ".join(words[cut:]))):
                return [first, *rest]
        return []

    def _may_end(self, word: str) -> bool:
        is_value = age_in(word) or word in self._table.game_words or word in self._known_words
        return bool(is_value) or word in word_lists()["last_words"]

    def _sentence(self, text: str) -> Command | None:
        for form in dict.fromkeys([text, _without_manners(text)]):
            for section in self._table.sections if form else ():
                if command := next(self._meanings(form, section), None):
                    return command
        return None

    def _meanings(self, text: str, section: str) -> Iterator[Command]:
        for match in recognize_all(text, _intents(section)):
            read = [self._slots(slot, found.text.strip()) for slot, found in match.entities.items()]
            if None not in read:
                slots = {slot: value for each in read for slot, value in (each or {}).items()}
                yield command_of(match.intent.name).but(**slots)

    def _slots(self, slot: str, text: str) -> Slots:
        if slot in _PEOPLE:
            fewest, most, needs_friend = _PEOPLE[slot]
            people = self._names.people(text)
            has_name = any(
                each.is_known or not (needs_friend or each.name == ME) for each in people
            )
            return as_slots(people) if has_name and fewest <= len(people) <= most else None
        value = self._value(slot, text)
        return {_FILLS.get(slot, slot): value} if value else None

    def _value(self, slot: str, text: str) -> Value | None:
        match slot:
            case "player" | "name":
                return self._one(text, must_be_known=slot == "player")
            case "seat":
                return without_article(text) if without_article(text) in self._table.seats else None
            case "age":
                return age_in(text)
            case "time":
                return minutes_in(text)
            case "extra":  # "ten more minutes"
                return minutes_in(text.replace(" more ", " ")) if " more " in text else None
        return self._table.wordings(slot).get(text)

    def _one(self, text: str, *, must_be_known: bool) -> str | None:
        match self._names.people(text):
            case [Person(name=name, is_known=is_known, age=None, hero=None)]:
                return name if is_known or name == ME or not must_be_known else None
        return None


def _without_manners(text: str) -> str:
    text, before = skip(text, "before"), ""
    while text != before:
        before = text
        for manner in word_lists()["after"]:
            text = text.removesuffix(f" {manner}")
    return text


def as_slots(people: Sequence[Person]) -> dict[str, Value]:
    """Slots that run side by side, one place to a person. Nought or "" is a gap."""
    ages, heroes = [each.age or 0 for each in people], [each.hero or "" for each in people]
    return {
        "player": tuple(each.name for each in people),
        **({"age": tuple(ages)} if any(ages) else {}),
        **({"hero": tuple(heroes)} if any(heroes) else {}),
    }


def people_of(command: Command) -> list[Person]:
    names = command.every("player") or ([ME] if command.has("age") else [])
    ages, heroes = (dict(enumerate(command.every(slot))) for slot in ("age", "hero"))
    return [
        Person(str(name), age=int(ages.get(n, 0)) or None, hero=str(heroes.get(n, "")) or None)
        for n, name in enumerate(names)
    ]


def _joined(said: Sequence[Command]) -> Commands:
    """All that was said of who plays and their ages becomes one command, which comes last."""
    about = [command for command in said if command.name in ("players", "age")]
    if len(about) < 2:
        return tuple(sorted(said, key=about.__contains__))
    people: dict[str, Person] = {}
    for person in (person for command in about for person in people_of(command)):
        before = people.get(person.name, person)
        people[person.name] = replace(
            person, age=person.age or before.age, hero=person.hero or before.hero
        )
    ways = {command.word("how") for command in about}
    how = next((way for way in ("all", "one", "too") if way in ways), None)
    whole = Command.of("players" if how else "age", how=how, **as_slots([*people.values()]))
    return (*(command for command in said if command not in about), whole)
