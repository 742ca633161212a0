"""Reads house rules and quests from a stick, and checks them beside those that the home has."""

import errno
import tempfile
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from assistant.content.lint import FileReport, UnknownWords
from assistant.content.overrides import limits
from assistant.content.overrides.discover import LITTER, NOT_TOML, OFF, TOML
from assistant.language.typed import printable
from assistant.progress.backup import Backup, part_of
from assistant.progress.house_check import HouseCheck
from assistant.stick.folder import NAME, NotAFile, StickFolder, TooMuch

MOST_FILES = 200
_MISPLACED = "move it into the rules, quests, missions or grammars folder."


@dataclass
class Update:
    """The home's house files as they would be with the stick's."""

    files: dict[str, bytes]
    taken: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # any of these, and nothing is taken
    warnings: list[str] = field(default_factory=list)
    quests: list[str] = field(default_factory=list)  # those among the files taken

    @property
    def is_empty(self) -> bool:
        return not (self.taken or self.removed or self.faults or self.warnings)


def identity(name: str) -> str:
    """The same for a file that a computer has renamed, or that is marked for removal."""
    return TOML.sub(".toml", OFF.sub("", name)).casefold()


def names_on(stick: StickFolder) -> list[str]:
    names: list[str] = []
    for top, is_folder in stick.entries().items():
        if is_folder and part_of(f"{top}/file") == "house_files":
            names += islice(stick.files_under(top), MOST_FILES + 1)
        elif not is_folder and "house_files" in (part_of(top), part_of(f"{top}/file")):
            names.append(top)
    if len(names) > MOST_FILES:
        raise TooMuch(errno.EFBIG, "too many files", NAME)
    return [name for name in names if not LITTER.search(name)]


def read_update(stick: StickFolder, home: Path) -> Update:
    update = Update(Backup.of(home, ("house_files",)).files)
    names = names_on(stick)
    # Beside the file itself, a name that ends in .off is only a spare copy.
    wanted = {identity(name) for name in names if TOML.search(name)}
    for name in names:
        alike = [own for own in update.files if identity(own) == identity(name)]
        if TOML.search(name) and part_of(name):
            _take(update, stick, name, alike)
        elif not OFF.search(name):
            update.warnings.append(f"{printable(name)}: {NOT_TOML}")
        elif identity(name) not in wanted:
            for own in filter(TOML.search, alike):
                del update.files[own]
                update.removed.append(own)
    return update


def _take(update: Update, stick: StickFolder, name: str, alike: list[str]) -> None:
    try:
        content = stick.read(name, limits.FILE_BYTES)
    except NotAFile:
        update.faults.append(f"{name}: it is a link, not a file. Copy the file itself.")
        return
    except TooMuch:
        size = f"{limits.FILE_BYTES // 1000} kilobytes"
        update.faults.append(
            f"{name}: it is larger than {size}. Save it as plain text, or split it."
        )
        return
    own = next(filter(TOML.search, alike), name)
    if update.files.get(own) == content:
        return
    if own in update.taken:
        update.faults.append(f"{name}: the stick has this file twice. Delete one of them.")
    elif "/" not in name:
        update.faults.append(f"{name}: {_MISPLACED}")
    else:
        update.files[own] = content
        update.taken.append(own)


def check(update: Update, home: Path, unknown_words: UnknownWords | None) -> None:
    """Adds what is wrong with the new files, and what they would break in the old."""
    if not (update.taken or update.removed):
        return
    with tempfile.TemporaryDirectory(prefix="raven-stick-") as folder:
        Backup(("house_files",), update.files).unpack(Path(folder))
        checked = HouseCheck(Path(folder))
        reports = checked.reports(unknown_words)

    def is_new(name: str) -> bool:
        return any(taken == name or taken.startswith(f"{name}/") for taken in update.taken)

    update.quests = [quest.id for quest in checked.quests if is_new(quest.name)]
    before: dict[str, FileReport] = {}
    if any(report.left_out and not is_new(name) for name, report in reports.items()):
        before = HouseCheck(home).reports(None)
    for name, report in reports.items():
        problems = [f"{name}: {problem}" for problem in report.problems]
        if report.left_out and (is_new(name) or not before.get(name, report).left_out):
            update.faults += problems
        elif is_new(name):
            update.warnings += [*problems, *(f"{name}: {doubt}" for doubt in report.doubts)]
