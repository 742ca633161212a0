"""The shape of a file in grammars/en/heard/, and the expansion of its templates."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import product
from typing import Literal

from hassil import parse_sentence
from hassil.expression import Sentence
from hassil.sample import sample_expression
from pydantic import Field

from assistant.game.moves import Command, Word
from assistant.game.rules import Entry
from assistant.language.numbers import number_words

SLOT = re.compile(r"\{(\w+)\}")


class Grammar(Entry):
    format: Literal[1]
    parts: dict[str, str] = {}  # <name> in a template
    words: dict[str, dict[str, list[str]]] = {}  # slot -> value -> its wordings
    sounds_like: dict[str, list[str]] = {}  # spellings for a word that the model lacks
    commands: dict[str, list[str]] = {}  # "name slot=value" -> templates, the plainest first
    typed: dict[str, list[str]] = {}  # never listened for; each may end in {text}
    suggested_names: list[str] = []
    manners: list[str] = []  # may stand before or after any typed sentence
    # Each of a family's sentences, less its apostrophes, and the only entry that may have it.
    claimed: dict[str, str] = Field({}, repr=False)

    def wordings(self, slot: str, value: Word) -> list[str]:
        if listed := self.words.get(slot, {}).get(str(value)):
            return listed
        plain = number_words(value) if isinstance(value, int) else value.lower()
        return [plain.replace("_", " ").replace("-", " ")]

    def fillings(self, slots: Mapping[str, Sequence[Word]]) -> dict[str, list[tuple[Word, str]]]:
        """Each slot's values and wordings. `slots` gives those that come from the rules."""
        listed = {slot: list(words) for slot, words in self.words.items()}
        return {
            slot: [(value, words) for value in values for words in self.wordings(slot, value)]
            for slot, values in {**listed, **slots}.items()
        }

    def sizes(self, slots: Mapping[str, Sequence[Word]]) -> dict[str, int]:
        return {slot: len(fillings) for slot, fillings in self.fillings(slots).items()}

    def patterns(self, templates: list[str]) -> Iterator[str]:
        """Each word order that the templates allow, with its slots still in braces."""
        for template in templates:
            yield from _patterns(template, self._parts)

    def spellings(self, word: str) -> list[str]:
        alike = self.sounds_like
        return alike.get(word) or alike.get(word.replace("'", "")) or [word]

    def sounds(self, sentence: str) -> Iterator[str]:
        """Each way that the listener may spell a sentence."""
        return map(" ".join, product(*map(self.spellings, sentence.split())))

    def vocabulary(self, slots: Mapping[str, Sequence[Word]]) -> set[str]:
        """Every word that the listener needs to know."""
        text = " ".join(p for entry in self.commands.values() for p in self.patterns(entry))
        fillings = self.fillings(slots)
        filled = [words for slot in set(SLOT.findall(text)) for _, words in fillings.get(slot, ())]
        words = set(" ".join([SLOT.sub(" ", text), *filled]).split())
        return {part for word in words for alike in self.spellings(word) for part in alike.split()}

    @cached_property
    def _parts(self) -> frozenset[tuple[str, str]]:
        return frozenset(self.parts.items())


# Games and house rules have most of their templates in common, so each is expanded once for all.
@lru_cache(maxsize=4096)
def _patterns(template: str, parts: frozenset[tuple[str, str]]) -> tuple[str, ...]:
    expression = parse_sentence(template).expression
    texts = sample_expression(expression, {}, _parsed(parts), expand_lists=False)
    return tuple(" ".join(text.split()) for text in texts)


@lru_cache(maxsize=8)
def _parsed(parts: frozenset[tuple[str, str]]) -> dict[str, Sentence]:
    return {name: parse_sentence(part) for name, part in parts}


def command_of(entry: str) -> Command:
    """The command that a key such as `roll number=20` stands for."""
    name, *fixed = entry.split()
    pairs = (pair.partition("=") for pair in fixed)
    return Command.of(name, **{k: int(v) if v.isdecimal() else v for k, _, v in pairs})
