"""A phrasebook for one scene of a quest."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Self

from assistant.game.moves import Command
from assistant.language.commands import COMMANDS
from assistant.language.phrasebook import Phrasebook
from assistant.language.typed import LONGEST_LINE, plain_words

# A mission's board has hundreds of sentences, and most carry over from one scene to the next.
_plain = lru_cache(maxsize=2048)(plain_words)


class SceneBook(Phrasebook):
    """A phrasebook with one scene's own sentences, which come before the game's."""

    def __init__(
        self, base: Phrasebook, choices: Mapping[Command, Sequence[str]], *, dictating: bool
    ) -> None:
        self.base, self._dictating = base, dictating
        self.grammar, self.fillings = base.grammar, base.fillings
        self._meanings, self._openers = base._meanings, base._openers
        self._choices = {command: list(said) for command, said in choices.items()}
        self._own = {_plain(s): c for c, said in reversed(self._choices.items()) for s in said}
        self.wordings = base.wordings | self._choices

    def whole(self) -> Self:
        self.base.whole()
        return self

    def understand(self, text: str) -> Command | None:
        words = plain_words(text[:LONGEST_LINE])
        for manner in ["", *self.grammar.manners]:
            words = words.removeprefix(f"{manner} ").removesuffix(f" {manner}")
            if command := self._own.get(words):
                return command
        command = self.base.understand(text)
        if command is None:
            return None
        # Here "the second one" is a choice, not a twin, and "seven" can be an answer in words.
        is_target = command.name == "pick" and any(map(command.has, ("monster", "twin", "hurt")))
        return None if is_target or (self._dictating and COMMANDS[command.name].bare) else command

    @cached_property
    def audible(self) -> dict[str, str]:
        return self.base.audible | {
            sound: wordings[0]
            for wordings in self._choices.values()
            for sentence in wordings
            for sound in self.grammar.sounds(as_spoken(sentence))
        }


@lru_cache(maxsize=2048)
def as_spoken(sentence: str) -> str:
    """In the words of the speech model, which keep their apostrophes."""
    words = re.split(r"[\s-]+", sentence.replace("\u2019", "'").strip())
    return " ".join("'".join(filter(None, map(plain_words, word.split("'")))) for word in words)
