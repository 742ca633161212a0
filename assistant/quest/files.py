"""Finds quest files and reads them. A quest is one file, or a folder of files."""

import tomllib
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import count, groupby
from pathlib import Path
from typing import Any

from assistant.builtin import QUESTS
from assistant.content.overrides.discover import TOML, quest_files
from assistant.content.overrides.problems import InvalidFile, Problem, raise_if_any, shown
from assistant.content.overrides.reading import read_past_slips
from assistant.content.overrides.validation import validated_past_slips
from assistant.content.tables import Key, Tables, as_list, merged
from assistant.errors import UserError
from assistant.language.typed import plain_words
from assistant.quest.schema import Quest, quest_key

_ADDED_TO = ("chapters", "also", "answers", "wrong")  # lists that a later file can lengthen


class InvalidQuest(UserError):
    """A quest cannot be played until its file is fixed."""


@dataclass(frozen=True)
class QuestSource:
    id: str
    name: str  # as a message shows it
    paths: tuple[Path, ...]
    built_in: bool = False
    namesake: str | None = None  # the other quest that has the id which this one would have had


def find_quests(home: Path) -> dict[str, QuestSource]:
    """The built-in quests, then the family's, by id."""
    ours = _by_id(_sources(QUESTS.parent, sorted(QUESTS.glob("castle/*.toml")), built_in=True))
    theirs = _sources(home, quest_files(home), built_in=False)
    # An id names a save, so a family's quest never takes one of ours.
    renamed = [replace(each, id=f"our_{each.id}") if each.id in ours else each for each in theirs]
    return ours | _by_id(renamed)


def _by_id(sources: list[QuestSource]) -> dict[str, QuestSource]:
    """Of several with one id the last keeps it, and so its save. The others get a number."""
    found = {source.id: source for source in sources}
    for source in sources:
        if (keeper := found[source.id]) is not source:
            numbered = (plain_words(f"{source.id} {n}").replace(" ", "_") for n in count(2))
            free = next(name for name in numbered if name not in found)
            found[free] = replace(source, id=free, namesake=keeper.name)
    return found


def _sources(home: Path, files: list[Path], *, built_in: bool) -> list[QuestSource]:
    sources = []
    for (folder, entry), group in groupby(files, lambda path: path.relative_to(home).parts[:2]):
        name = plain_words(TOML.sub("", entry)).replace(" ", "_") or "quest"
        # Without the ending, so that 01-rescue comes before 01-rescue-replies.
        paths = sorted(group, key=lambda path: TOML.sub("", path.name))
        sources.append(QuestSource(name, shown(f"{folder}/{entry}"), tuple(paths), built_in))
    return sources


def read_quest(source: QuestSource) -> tuple[Quest, list[Problem]]:
    """The quest that was probably meant, and what is wrong with its shape. Raises InvalidFile."""
    if source.built_in:
        return _built_in(source.paths), []
    tables: Tables = {}
    problems: list[Problem] = []
    unreadable = False
    for path in source.paths:
        try:
            file, found = read_past_slips(path)
            tables = merged(tables, with_plain_keys(file, found), partial(_join, found))
        except InvalidFile as invalid:
            found, unreadable = list(invalid.problems), True
        in_folder = len(source.paths) > 1
        problems += [Problem((path.name,), str(each)) for each in found] if in_folder else found
    if unreadable:
        raise InvalidFile(*problems)
    return validated_past_slips(Quest, tables, problems), problems


def title_of(source: QuestSource) -> str:
    """Empty if it cannot be read. The rest of the quest is not checked."""
    with suppress(InvalidFile):
        for path in source.paths:
            for key, title in read_past_slips(path)[0].items():
                if quest_key(key) == "title" and isinstance(title, str):
                    return title
    return ""


@cache
def _built_in(paths: tuple[Path, ...]) -> Quest:
    """Our own files need none of the care that a family's get, and the campaign is long."""
    tables: Tables = {}
    clashes: list[Problem] = []
    for path in paths:
        tables = merged(tables, tomllib.loads(path.read_text("utf-8")), partial(_join, clashes))
    raise_if_any(clashes)
    return Quest.model_validate(tables)


def with_plain_keys(value: Any, clashes: list[Problem], key: Key = ()) -> Any:
    """`Say` becomes `say`, and `"Tree House"` becomes `tree_house`."""
    if isinstance(value, list):
        return [with_plain_keys(item, clashes, key) for item in value]
    if not isinstance(value, dict):
        return value
    table: Tables = {}
    for given, entry in value.items():
        name = quest_key(given)
        plain = {name: with_plain_keys(entry, clashes, (*key, name))}
        table |= merged(table, plain, partial(_join, clashes), key) if name in table else plain
    return table


def _join(clashes: list[Problem], key: Key, first: Any, second: Any) -> Any:
    if key[-1] in _ADDED_TO and (first != second or key == ("chapters",)):
        return [*as_list(first), *as_list(second)]
    if first != second:
        clashes.append(Problem(key, "this is given twice. Rename one, or take it out."))
    return first
