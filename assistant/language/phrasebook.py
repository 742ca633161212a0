"""One map from sentence to command. Its keys feed the listener, and look-up is the parser."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import product, starmap
from math import prod
from typing import Self
from weakref import WeakValueDictionary

from assistant.errors import UserError
from assistant.game.moves import Command, Word
from assistant.language.commands import Commands
from assistant.language.grammar import SLOT, Grammar, command_of
from assistant.language.typed import LONGEST_LINE, as_name, plain_words

_TEXT = "{text}"
_AMEND = Command("amend")
_THEN = re.compile(r",? then ", re.I)
_LARGEST_CROWD = 3000  # sentences


def _size(pattern: str, sizes: Mapping[str, int]) -> int:
    """How many sentences a pattern makes.

    Naming several heroes in one breath is a short cut, given up when there are very many heroes.
    """
    slots = SLOT.findall(pattern)
    size = prod(sizes.get(slot, 1) for slot in slots)
    return 0 if size > _LARGEST_CROWD and slots.count("hero") > 1 else size


def sentence_count(grammar: Grammar, slots: Mapping[str, Sequence[Word]]) -> int:
    """How large a phrasebook would be, without making it."""
    sizes, entries = grammar.sizes(slots), [*grammar.commands.values(), *grammar.typed.values()]
    return sum(_size(pattern, sizes) for entry in entries for pattern in grammar.patterns(entry))


def describe(command: Command) -> str:
    """A command as a grammar's key would give it."""
    slots = (f"{slot}={'+'.join(map(str, command.every(slot)))}" for slot, _ in command.slots)
    return " ".join([command.name, *slots])


class Phrasebook:
    def __init__(self, grammar: Grammar, slots: Mapping[str, Sequence[Word]]) -> None:
        """`slots` gives the values that come from the rules; the grammar lists the others."""
        self.grammar = grammar
        self.fillings = grammar.fillings(slots)
        self._sizes = {slot: len(fillings) for slot, fillings in self.fillings.items()}
        self._meanings: dict[str, Command] = {}
        self._openers: dict[str, Command] = {}
        self._is_whole = False
        self.wordings: dict[Command, list[str]] = {}
        for entry, templates in grammar.commands.items():
            for sentence, command in self.expand(entry, templates):
                if self._add(sentence, command):
                    self.wordings.setdefault(command, []).append(sentence)

    def whole(self) -> Self:
        """Adds the sentences that can only be typed, which most tables never need."""
        for entry, templates in () if self._is_whole else self.grammar.typed.items():
            for sentence, command in self.expand(entry, templates):
                if sentence.endswith(_TEXT):
                    self._openers[plain_words(sentence.removesuffix(_TEXT))] = command
                else:
                    self._add(sentence, command)
        self._is_whole = True
        return self

    @property
    def commands(self) -> set[Command]:
        return {*self.whole()._meanings.values(), *self._openers.values()}

    def expand(self, entry: str, templates: list[str]) -> Iterator[tuple[str, Command]]:
        """Every sentence of one entry of the grammar."""
        claimed = self.grammar.claimed
        for pattern in self.grammar.patterns(templates):
            for sentence, command in self._fill(pattern, entry):
                if not claimed or claimed.get(sentence.replace("'", ""), entry) == entry:
                    yield sentence, command

    def _fill(self, pattern: str, entry: str) -> Iterator[tuple[str, Command]]:
        slots = tuple(slot for slot in SLOT.findall(pattern) if slot != "text")
        if unknown := [slot for slot in slots if slot not in self.fillings]:
            known = ", ".join(sorted(self.fillings))
            raise UserError(
                f'"{entry}" uses {{{unknown[0]}}}, which is no slot; use one of {known}'
            )
        if not _size(pattern, self._sizes):
            return iter(())
        frame = SLOT.sub(lambda slot: "{" + _TEXT + "}" if slot[0] == _TEXT else "{}", pattern)
        values = tuple(tuple(value for value, _ in self.fillings[slot]) for slot in slots)
        wordings = product(*([words for _, words in self.fillings[slot]] for slot in slots))
        return zip(starmap(frame.format, wordings), _commands(entry, slots, values), strict=True)

    def _add(self, sentence: str, command: Command) -> bool:
        key = sentence.replace("'", "")
        if not (key.isascii() and key.replace(" ", "").isalpha() and key.islower()):
            key = plain_words(key)
        if key not in self._meanings:
            self._meanings[key] = command
            return True
        if (other := self._meanings[key]) != command:
            both = f"{describe(other)} and {describe(command)}"
            raise UserError(f'"{sentence}" would mean two things, {both}; reword one of them')
        return False

    def sentence(self, command: Command) -> str:
        """The plainest way to say a command."""
        return self.wordings[command][0]

    def wording(self, command: Command) -> str | None:
        """The plainest way to say or type a command, if there is one."""
        if command in self.wordings:
            return self.sentence(command)
        if name := command.word("name"):
            bare = Command("name") if command.name == "pick" else command.but(name=None)
            return f"{self.name_openers[bare]}{name}" if bare in self.name_openers else None
        return self._typed_wordings.get(command)

    def line(self, commands: Sequence[Command]) -> str | None:
        """Several commands as one line, which `parse` reads back."""
        wordings = [wording for command in commands if (wording := self.wording(command))]
        if not wordings or len(wordings) < len(commands):
            return None
        if commands[0] == _AMEND:
            wordings[:2] = [" ".join(wordings[:2])]
        return ", then ".join(wordings)

    def parse(self, line: str) -> Commands:
        """The commands of a line that holds only exact sentences, joined by "then"."""
        parts = _THEN.split(line)
        amended = self._after_amend(parts[0])
        said = [self.understand(part) for part in (amended or parts[0], *parts[1:])]
        if all(said):
            return (*([_AMEND] if amended else []), *filter(None, said))
        whole = self.understand(line)  # a name may have "then" in it
        return (whole,) if whole else ()

    def _after_amend(self, text: str) -> str | None:
        leads = [f"{lead} " for lead in self.grammar.patterns(self.grammar.typed.get("amend", []))]
        return next((text[len(lead) :] for lead in leads if text.lower().startswith(lead)), None)

    @cached_property
    def _typed_wordings(self) -> dict[Command, str]:
        return {command: words for words, command in reversed(self.whole()._meanings.items())}

    @cached_property
    def name_openers(self) -> dict[Command, str]:
        """How each sentence that ends in a typed name begins."""
        return {command: f"{words} " for words, command in reversed(self.whole()._openers.items())}

    @cached_property
    def by_name(self) -> dict[str, list[Command]]:
        named: dict[str, list[Command]] = defaultdict(list)
        for command in self.wordings:
            named[command.name].append(command)
        return named

    def understand(self, text: str) -> Command | None:
        if len(text) > LONGEST_LINE:
            return None
        words = plain_words(text)
        for manner in ["", *self.grammar.manners]:
            words = words.removeprefix(f"{manner} ").removesuffix(f" {manner}")
            if command := self._meanings.get(words) or self.whole()._meanings.get(words):
                return command
        # A grammar cannot know whether a family's own monster takes "a" or "an".
        if command := self._meanings.get(f" {words} ".replace(" an ", " a ").strip()):
            return command
        return self._with_free_text(text.split())

    def _with_free_text(self, words: list[str]) -> Command | None:
        for cut in range(min(len(words) - 1, 8), 0, -1):
            command = self._openers.get(plain_words(" ".join(words[:cut])))
            if command and (name := as_name(" ".join(words[cut:]))):
                return command.but(name=name)
        return None

    @cached_property
    def audible(self) -> dict[str, str]:
        """Every sentence, spelled as it sounds, to the plainest sentence for its command."""
        return {
            sound: wordings[0]
            for wordings in self.wordings.values()
            for sentence in wordings
            for sound in self.grammar.sounds(sentence)
        }


_in_use: WeakValueDictionary[object, Phrasebook] = WeakValueDictionary()


def shared_book(grammar: Grammar, slots: Mapping[str, Sequence[Word]]) -> Phrasebook:
    """An equal book that is still in use, or else a new one. Most house rules change no word."""
    key = (grammar.model_dump_json(), *((slot, *values) for slot, values in slots.items()))
    return _in_use.get(key) or _in_use.setdefault(key, Phrasebook(grammar, slots))


# Most patterns only reword the same commands, and most books differ in only a few slots.
@lru_cache(maxsize=1024)
def _commands(
    entry: str, slots: tuple[str, ...], values: tuple[tuple[Word, ...], ...]
) -> tuple[Command, ...]:
    """An entry's command for each way to fill its slots, in the order of `product`."""
    fixed = command_of(entry)
    return tuple(_filled(fixed, slots, filling) for filling in product(*values))


def _filled(fixed: Command, slots: Sequence[str], values: Sequence[Word]) -> Command:
    said: dict[str, tuple[Word, ...]] = defaultdict(tuple)
    for slot, value in zip(slots, values, strict=True):
        said[slot.rpartition("_")[2]] += (value,)  # `small_face` fills `face` from a shorter list
    return fixed.but(**said) if said else fixed
