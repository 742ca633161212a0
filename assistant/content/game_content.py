"""All of one game that comes from files: its rules, the words it hears and the words it says."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from assistant.game.engine import AnyGame
from assistant.game.moves import Word
from assistant.game.state import Hero, State
from assistant.language.grammar import Grammar
from assistant.language.phrasebook import Phrasebook, shared_book
from assistant.language.scene_book import SceneBook
from assistant.language.script import Script

_MOST_BOOKS = 6  # each takes megabytes


@dataclass
class GameContent:
    game: AnyGame
    grammar: Grammar
    script: Script
    games: Sequence[str]  # every game that can be asked for
    rules: Mapping[str, Any] = field(default_factory=dict)  # as the files gave them to `game`
    built_in: "GameContent | None" = None  # the same game without house rules, if this one has any
    house_files: Sequence[str] = ()
    left_out: Sequence[str] = ()  # the family's files that could not be used
    quests: Sequence[str] = ()  # the family's own, which can be asked for
    quest_id: str | None = None  # if this is a quest
    recalls: Sequence[str] = ()  # the saves that a new game draws on
    # The same game with removed entries put back, for a save that still names them.
    restored: dict[str, "GameContent"] = field(default_factory=dict, init=False)
    _books: dict[tuple[frozenset[str], bool], Phrasebook] = field(default_factory=dict, init=False)
    _scene: tuple[object, SceneBook] | None = field(default=None, init=False)

    @property
    def id(self) -> str:
        """What its save is called. A quest is a game of Junior with a save of its own."""
        return self.quest_id or self.game.name

    def with_rules(self, rules: Mapping[str, Any]) -> "GameContent":
        game = type(self.game)(rules)
        return replace(self, game=game, rules=rules, built_in=self.built_in or self)

    @property
    def own_adventures(self) -> list[str]:
        ours = (self.built_in or self).script.adventures
        return [adventure for adventure in self.script.adventures if adventure not in ours]

    def phrasebook(self, heroes: Sequence[Hero] = (), *, naming: bool = False) -> Phrasebook:
        """Colours and names are listened for only while they can mean something."""
        key = (frozenset(hero.colour for hero in heroes if hero.colour), naming)
        if key not in self._books:
            if len(self._books) == _MOST_BOOKS:
                del self._books[next(iter(self._books))]
            self._books[key] = shared_book(self.grammar, self.slots(sorted(key[0]), naming=naming))
        return self._books[key]

    def for_scene(self, book: Phrasebook, state: State[Any]) -> Phrasebook:
        """The book with a quest scene's sentences. It is the same object until they change."""
        choices = self.game.choices(state)
        dictating = self.game.dictation(state) is not None
        if not (choices or dictating):
            return book
        key = (book, choices, dictating)
        if self._scene is None or self._scene[0] != key:
            self._scene = key, SceneBook(book, choices, dictating=dictating)
        return self._scene[1]

    def slots(self, colours: Sequence[str], *, naming: bool) -> dict[str, Sequence[Word]]:
        slots: dict[str, Sequence[Word]] = {
            "game": self.games,
            "quest": self.quests,
            "hero": list(self.game.rules.heroes),
            "preset": list(self.game.rules.presets),
            "colour": colours,
            "name": self.grammar.suggested_names if naming else [],
            "typed_number": range(101),
        }
        return slots | self.game.slots()
