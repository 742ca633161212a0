"""A game as Raven ships it."""

import tomllib
from collections.abc import Sequence
from functools import reduce
from pathlib import Path

from assistant.builtin import GRAMMARS, RULES
from assistant.content.game_content import GameContent
from assistant.content.overrides.discover import COMMON
from assistant.content.tables import Tables, merged
from assistant.game.engine import AnyGame
from assistant.language.grammar import Grammar
from assistant.language.script import Script


def load_built_in(game: type[AnyGame], library: Sequence[str]) -> GameContent:
    rules = _read(RULES, game.name)
    grammar = Grammar.model_validate(_read(GRAMMARS / "heard", game.name))
    script = Script.model_validate(_read(GRAMMARS / "spoken", "ideas", "players", game.name))
    return GameContent(game(rules), grammar, script, library, rules)


def _read(folder: Path, *names: str) -> Tables:
    files = (folder / f"{name}.toml" for name in (COMMON, *names))
    return reduce(merged, (tomllib.loads(file.read_text("utf-8")) for file in files))
