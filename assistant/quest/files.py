"""Finds quest files and reads them. A quest is one file, or a folder of files."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from assistant.builtin import QUESTS
from assistant.content.overrides import limits
from assistant.content.overrides.problems import InvalidFile, Problem, shown, suggestion
from assistant.content.overrides.reading import read
from assistant.content.tables import Key, Tables, merged
from assistant.errors import UserError
from assistant.language.typed import plain_words
from assistant.quest import schema
from assistant.quest.schema import Quest

QUEST_ROOTS = ("quests", "quest")
# Notepad and TextEdit add the second ending unasked, and then hide it.
_ENDING = re.compile(r"\.toml(\.txt)?$", re.IGNORECASE)
_KEYS = {
    field.alias or name
    for model in vars(schema).values()
    if isinstance(model, type) and issubclass(model, BaseModel)
    for name, field in model.model_fields.items()
}


class InvalidQuest(UserError):
    """A quest cannot be played until its file is fixed."""


@dataclass(frozen=True)
class QuestSource:
    id: str
    name: str  # as a message shows it
    paths: tuple[Path, ...]
    built_in: bool = False


def find_quests(home: Path) -> dict[str, QuestSource]:
    """The built-in quests, then the family's. One of theirs with the same name replaces ours."""
    sources = [*_sources(QUESTS, built_in=True)]
    for folder in _inside(home):
        if folder.name.casefold() in QUEST_ROOTS:
            sources += _sources(folder)
    return {source.id: source for source in sources}


def _inside(folder: Path) -> list[Path]:
    try:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError:
        return []
    return paths[: limits.FILES]


def _sources(folder: Path, *, built_in: bool = False) -> Iterator[QuestSource]:
    for entry in _inside(folder):
        if paths := [path for path in _inside(entry) or [entry] if _ENDING.search(path.name)]:
            name = plain_words(_ENDING.sub("", entry.name)).replace(" ", "_") or "quest"
            yield QuestSource(name, shown(f"{folder.name}/{entry.name}"), (*paths,), built_in)


def read_quest(source: QuestSource) -> Quest:
    """Raises InvalidFile if it has the wrong shape. `checks` looks at whether it can be played."""
    if source.built_in:
        return _built_in(source.paths)
    tables: Tables = {}
    for path in source.paths:
        try:
            tables = merged(tables, read(path), _join)
        except InvalidFile as invalid:
            if len(source.paths) == 1:
                raise
            problems = (Problem((path.name,), str(problem)) for problem in invalid.problems)
            raise InvalidFile(*problems) from None
    try:
        return Quest.model_validate(tables)
    except ValidationError as invalid:
        raise InvalidFile(*(_problem(error) for error in invalid.errors())) from None


@cache
def _built_in(paths: tuple[Path, ...]) -> Quest:
    """Our own files need none of the care that a family's get, and the campaign is long."""
    tables: Tables = {}
    for path in paths:
        tables = merged(tables, tomllib.loads(path.read_text("utf-8")), _join)
    return Quest.model_validate(tables)


def _join(key: Key, first: Any, second: Any) -> Any:
    if key == ("chapters",) and isinstance(first, list) and isinstance(second, list):
        return [*first, *second]
    if first != second:
        raise InvalidFile(Problem(key, "an earlier file has this too. Rename one of them."))
    return first


def _problem(error: ErrorDetails) -> Problem:
    # Pydantic numbers the items of a list from 0. Only chapters are known by their number.
    steps = [step for step in error["loc"] if step != "[key]"]
    place = tuple(
        str(step + 1) if isinstance(step, int) else step
        for before, step in zip([None, *steps], steps, strict=False)
        if isinstance(step, str) or before == "chapters"
    )
    match error["type"]:
        case "extra_forbidden":
            top = set(Quest.model_fields)
            keys = top if len(place) == 1 else _KEYS - top | {"title"}
            fix = suggestion(place[-1], keys - {place[-1]}, "Move it or take it out.")
            return Problem(place, f"there is no such key here. {fix}")
        case "missing":
            return Problem(place, "this is missing. Add it.")
        case "string_pattern_mismatch":
            name = plain_words(str(error["input"])).replace(" ", "_")
            fix = f"Write it as {shown(name)}, here and wherever it is used."
            return Problem(place, f"an id has only small letters, digits and _. {fix}")
        case "model_type" | "dict_type":
            return Problem(place, 'this should be a table, like { say = "..." }. Rewrite it.')
    cause = error["msg"].replace("Input", "it", 1)
    return Problem(place, f"{cause[0].lower()}{cause[1:]}. Change `{shown(error['input'])}`.")
