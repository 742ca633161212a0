"""A game's sentences, indexed for the questions that the listener asks."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise

from assistant.builtin import read_words
from assistant.hearing.spellings import sound_key

TEEN = "teen"
_TEENS = {
    "four": "fourteen",
    "six": "sixteen",
    "seven": "seventeen",
    "eight": "eighteen",
    "nine": "nineteen",
}


def word_pairs(sentence: str) -> Iterator[tuple[str, str]]:
    """Each word with the next; "" stands before the first and after the last."""
    return pairwise(["", *sentence.split(), ""])


class Sentences:
    def __init__(self, given: Mapping[str, str], wake: str, known: Callable[[str], bool]) -> None:
        """`known` tells whether Vosk has a word."""
        self.given = given
        self.wake = wake
        self.fillers = [word for word in read_words("fillers.txt") if known(word)]
        # A command's own sentence has the true spelling, such as "kobold", which Moonshine may use.
        self.commands = {c: c for c in given.values()} | {s: c for s, c in given.items() if s}
        self.wordings: dict[str, list[str]] = defaultdict(list)
        self.pairs: set[tuple[str, str]] = set()
        # Vosk learns only word pairs, so a few sentences that hold them all stand for the lot.
        self.cover: list[str] = []
        self._alphabetical = sorted(self.commands)
        self._by_sound: dict[str, str] = {}
        unknown = {
            word for word in {w for s in self.commands for w in s.split()} if not known(word)
        }
        for sentence in sorted(self._alphabetical, key=lambda s: s.count(" ")):
            self._add(sentence, self.commands[sentence])
            # Vosk would drop an unknown word and hear the rest as the whole sentence.
            if sentence in given and unknown.isdisjoint(sentence.split()):
                self._cover(sentence)

    def _cover(self, sentence: str) -> None:
        if not self.pairs.issuperset(word_pairs(sentence)):
            self.pairs.update(word_pairs(sentence))
            self.cover.append(sentence)

    def _add(self, sentence: str, command: str) -> None:
        self.wordings[command].append(sentence)
        if (key := sound_key(sentence)) != sentence:
            self._by_sound.setdefault(key, sentence)

    def respelled(self, words: str) -> str:
        """A transcript in the grammar's spelling: "i got a 4" is "i got a four"."""
        key = sound_key(words)
        return words if words in self.commands else self._by_sound.get(key, key)

    def without_fillers(self, words: str) -> tuple[str, int]:
        """`words` as the grammar would have them, and the number of fillers left out."""
        for stem, whole in _TEENS.items():
            words = words.replace(f"{stem} {TEEN}", whole)
        rest, kept = self.after_wake(words), words.split()
        if words in self.commands or rest in self.commands:
            return words, 0
        lead = 0 if rest is None else len(kept) - len(rest.split())  # "hey raven" stays whole
        kept[lead:] = [word for word in kept[lead:] if word not in self.fillers]
        return " ".join(kept), len(words.split()) - len(kept)

    def teen(self, words: str) -> str | None:
        """The command that `words` would be if "teen" came next."""
        start, space, last = words.rpartition(" ")
        return self.commands.get(start + space + _TEENS[last]) if last in _TEENS else None

    def after_wake(self, words: str) -> str | None:
        """What follows the wake phrase, or None if `words` does not begin with it."""
        for phrase in reversed(self.wordings.get(self.wake, [])):
            if f"{words} ".startswith(f"{phrase} "):
                return words[len(phrase) :].strip()
        return None

    def could_begin(self, words: str) -> bool:
        """Whether all but the last of `words`, which may be half heard, begin a sentence."""
        start = self.without_fillers(words.rpartition(" ")[0])[0]
        rest = self.after_wake(start)
        return any(each == "" or self._longer(each) for each in (start, rest) if each is not None)

    def onward(self, words: str) -> set[str]:
        """The commands that `words` could still become."""
        return {self.commands[sentence] for sentence in self._longer(words)}

    def _longer(self, words: str) -> list[str]:
        """The sentences that begin with `words` and go on."""
        first, end = (bisect_left(self._alphabetical, words + after) for after in " !")
        return self._alphabetical[first:end]
