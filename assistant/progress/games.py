"""The games that Raven knows, each loaded from its rules and grammars when first wanted."""

import tomllib
from functools import cache
from importlib import import_module
from pathlib import Path

from assistant.builtin import RULES
from assistant.content.built_in import load_built_in
from assistant.content.game_content import GameContent
from assistant.content.overrides.loader import OverrideLoader
from assistant.game.engine import AnyGame
from assistant.game.junior.game import Junior
from assistant.progress.library import GameLibrary
from assistant.progress.own_castle import move_saves
from assistant.quest.loading import QuestLoader
from assistant.quest.missions import loading as missions
from assistant.saves.home import Home

GAMES: list[str] = tomllib.loads((RULES / "games.toml").read_text("utf-8"))["games"]


def _game_type(game: str) -> type[AnyGame]:
    """The class `Horrified` in assistant/game/horrified/game.py, and likewise for each game."""
    found: type[AnyGame] = getattr(import_module(f"assistant.game.{game}.game"), game.title())
    return found


@cache
def built_in_game(game: str) -> GameContent:
    """A game with the built-in rules and words."""
    return load_built_in(_game_type(game), list(GAMES))


def library_in(home: Path) -> GameLibrary:
    """The games with this family's house rules, and its saves."""
    overrides = OverrideLoader(home, list(GAMES), built_in_game)
    quests = QuestLoader(home, lambda: library.content(Junior.name))

    def load(game: str) -> GameContent:
        if game in missions.SAVES.values():
            return missions.load(game, home, library.content(Junior.name))
        if game in quests.ids:
            return quests.content(game)
        return quests.listed_in(overrides.content(game))

    library = GameLibrary(Home(home), list(GAMES), load, [*quests.ids, *missions.SAVES.values()])
    move_saves(library.home, quests.sources)
    return library
