"""Reads the built-in storylets, and adds those of the family's files that have no fault."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from assistant.builtin import QUESTS
from assistant.content.game_content import GameContent
from assistant.content.overrides import limits
from assistant.content.overrides.discover import storylet_files
from assistant.content.overrides.problems import InvalidFile, Problem, shown
from assistant.content.overrides.reading import read_past_slips
from assistant.content.overrides.validation import validated_past_slips
from assistant.content.tables import Tables, merged
from assistant.quest.files import with_plain_keys
from assistant.quest.missions import checks
from assistant.quest.missions.schema import Pick, Storylets

TABLES = [name for name in Storylets.model_fields if name != "format"]
_TOO_MANY = Problem((), f"there are more than {limits.FILES} files here. Join some together.")


@dataclass(frozen=True)
class OwnFile:
    name: str  # as a message shows it
    path: Path
    storylets: Storylets = field(default_factory=Storylets)  # empty if it has a fault
    problems: tuple[Problem, ...] = ()

    @property
    def keys(self) -> list[str]:
        return [f"{table}.{name}" for table in TABLES for name in getattr(self.storylets, table)]


@cache
def built_in() -> Storylets:
    """The tests check these, so that play starts sooner."""
    tables: Tables = {}
    for path in sorted((QUESTS / "storylets").glob("*.toml")):
        tables = merged(tables, tomllib.loads(path.read_text("utf-8")))
    return Storylets.model_validate(tables)


def own_files(home: Path, junior: GameContent) -> list[OwnFile]:
    """A file may name the places and characters of any other that can be read."""
    named = [(path, shown(path.relative_to(home).as_posix())) for path in storylet_files(home)]
    files = [_read(*each) for each in named[: limits.FILES]]
    files += [OwnFile(name, path, problems=(_TOO_MANY,)) for path, name in named[limits.FILES :]]
    if not files:
        return []
    everything, checked = with_own(files), list[OwnFile]()
    for file in files:
        problems = [*file.problems, *checks.errors(file.storylets, everything, junior.game.rules)]
        for earlier in checked:
            problems += [
                Problem(tuple(key.split(".")), f"{earlier.name} has this too. Rename one.")
                for key in file.keys
                if key in earlier.keys
            ]
        checked.append(OwnFile(file.name, file.path, problems=(*problems,)) if problems else file)
    return checked


def _read(path: Path, name: str) -> OwnFile:
    try:
        tables, problems = read_past_slips(path)
        storylets = validated_past_slips(Storylets, with_plain_keys(tables, problems), problems)
    except InvalidFile as invalid:
        return OwnFile(name, path, problems=invalid.problems)
    return OwnFile(name, path, storylets, InvalidFile(*problems).problems)


def with_own(files: list[OwnFile]) -> Storylets:
    """A family's storylet takes the place of one of ours with the same id."""
    ours = built_in()
    tables: dict[str, dict[str, Any]] = {table: dict(getattr(ours, table)) for table in TABLES}
    for file in files:
        for table in TABLES:
            for name, entry in getattr(file.storylets, table).items():
                is_pick = isinstance(entry, Pick)
                tables[table][name] = _completed(entry, getattr(ours, table)) if is_pick else entry
    return ours.model_copy(update=tables)


def _completed(own: Pick, ours: dict[str, Pick]) -> Pick:
    """What a family's pal, villain or place leaves out is taken from a stand-in."""
    stand_ins: list[Pick] = [pick for pick in ours.values() if pick.stand_in]
    given = {name: getattr(own, name) for name in own.model_fields_set}
    alike = [each for each in stand_ins if getattr(each, "habit", None) == given.get("habit")]
    if "habit" in given and not alike:  # the stand-in's mischief would tell of another habit
        given.setdefault("acts", [])
    unsaid: dict[str, object] = {"stand_in": False, "also": [], "picture": None}
    unsaid |= {"again": []} if "intro" in given else {}
    unsaid |= {"prize_about": None, "prize_picture": None} if "prize" in given else {}
    known = {name: value for name, value in unsaid.items() if name in type(own).model_fields}
    return (alike or stand_ins)[0].model_copy(update=known | given)
