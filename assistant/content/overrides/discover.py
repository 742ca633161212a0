"""Which of the files in a home are house rules or quests, and why the others are not read."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Literal

from assistant.content.overrides import limits
from assistant.language.typed import printable

FileKind = Literal["rules", "heard", "spoken"]
KINDS: tuple[FileKind, ...] = ("rules", "heard", "spoken")
COMMON = "common"
QUEST_ROOTS = ("quests", "quest")
MISSION_ROOTS = ("missions", "mission")
ROOTS = ("rules", "rule", "grammars", "grammar", "heard", "spoken", *QUEST_ROOTS, *MISSION_ROOTS)
# Notepad and TextEdit add .txt unasked, and then hide it.
TOML = re.compile(r"\.toml(\.txt)?$", re.IGNORECASE)
OFF = re.compile(r"\.off(\.txt)?$", re.IGNORECASE)
# What editors and file managers leave behind.
LITTER = re.compile(r"(^|/)(\.|~\$|thumbs\.db$|desktop\.ini$)|(~|\.(bak|orig|swp))$", re.IGNORECASE)
NOT_TOML = "only .toml files are read. Save it as plain text, with a name that ends in .toml."
_MISPLACED = (
    "Raven does not read files here. "
    "Move it to rules/, quests/, missions/, grammars/en/heard/ or grammars/en/spoken/."
)
_MOST_LOOKED_AT = 1000  # in each folder of ROOTS


@dataclass(frozen=True)
class HouseFile:
    path: Path
    name: str  # within the home
    kind: FileKind
    game: str  # or COMMON


@dataclass(frozen=True)
class UnreadFile:
    name: str
    reason: str | None  # None if it was set aside on purpose


def find(home: Path, games: Sequence[str]) -> tuple[list[HouseFile], list[UnreadFile]]:
    """The files in the order that they are merged: common ones first, then a game's plain name."""
    found = [_identify(path, path.relative_to(home), games) for path in _candidates(home)]
    files = [file for file in found if isinstance(file, HouseFile)]
    unread = [file for file in found if isinstance(file, UnreadFile)]
    files.sort(key=lambda f: (KINDS.index(f.kind), f.game != COMMON, f.path.stem.casefold()))
    too_many = f"there are more than {limits.FILES} house files. Join some together."
    unread += [UnreadFile(file.name, too_many) for file in files[limits.FILES :]]
    return files[: limits.FILES], unread


def quest_files(home: Path) -> list[Path]:
    return [path for path in _candidates(home) if _is_in(QUEST_ROOTS, path.relative_to(home))]


def storylet_files(home: Path) -> list[Path]:
    return [path for path in _candidates(home) if _is_in(MISSION_ROOTS, path.relative_to(home))]


def _is_in(roots: Sequence[str], within: Path) -> bool:
    """Whether it is a file in one of these folders, or in a folder of files there."""
    top, *rest = within.parts
    is_read = TOML.search(within.name) and not any(map(OFF.search, rest))
    return top.casefold() in roots and len(rest) <= 2 and bool(is_read)


def _candidates(home: Path) -> Iterator[Path]:
    for top in _inside(home) or ():
        if top.name.casefold() in ROOTS:
            yield from islice(_walk(top, 0), _MOST_LOOKED_AT)
        elif ".toml" in top.name.casefold():
            yield top


def _inside(folder: Path) -> list[Path] | None:
    try:
        return sorted(path for path in folder.iterdir() if not LITTER.search(path.name))
    except OSError:
        return None


def _walk(path: Path, depth: int) -> Iterator[Path]:
    """Files, and any folder that cannot be looked into."""
    inside = _inside(path) if depth < limits.NESTING else None
    if inside is None:
        yield path
    for inner in inside or ():
        yield from _walk(inner, depth + 1)


def _identify(path: Path, within: Path, games: Sequence[str]) -> HouseFile | UnreadFile | None:
    """None for a file of a quest or of storylets."""
    name = printable(within.as_posix())
    *folders, file = (part.casefold() for part in within.parts)
    if any(map(OFF.search, within.parts)):
        return UnreadFile(name, None)
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir can raise)
        return UnreadFile(name, "Raven cannot look into this folder. Make it readable.")
    if not TOML.search(file):
        return UnreadFile(name, f"{NOT_TOML} To keep it here unread, end its name in .off.")
    if _is_in((*QUEST_ROOTS, *MISSION_ROOTS), within):
        return None
    kind = next((kind for kind in KINDS if kind in folders), None)
    if kind is None or not set(folders) <= {*ROOTS, "en", COMMON, *games}:
        return UnreadFile(name, _MISPLACED)
    words = {*re.findall(r"[a-z]+", file), *folders}
    named = [game for game in games if game in words] or [COMMON] * (COMMON in words)
    if len(named) != 1:
        choices = ", ".join(f"{game}.toml" for game in games)
        return UnreadFile(name, f"Raven cannot tell its game. Name it {choices} or {COMMON}.toml.")
    return HouseFile(path, name, kind, named[0])
