"""Puts a backup in place of a home's files, so that a pulled plug loses neither."""

import logging
import os
import re
from contextlib import suppress
from functools import partial
from pathlib import Path

from assistant.progress import players
from assistant.progress.backup import Backup, BadBackup, names_in, part_of
from assistant.saves import files
from assistant.saves.disk import CannotSave
from assistant.saves.home import Home
from assistant.saves.snapshot import Snapshot

_log = logging.getLogger(__name__)
_REPLACED = "replaced"
_MOST_REPLACED = 20
_UNFINISHED = "restoring.zip"
_JOURNAL = re.compile(r"saves/([^/]+)\.jsonl|saves/earlier/([^/]+)-([0-9]{1,9})\.jsonl")


def replaced(home: Home) -> list[Path]:
    """The backups of what `restore` has replaced, oldest first."""
    return files.copies_of(home.folder / "backup.zip", _REPLACED)


def to_put_back(home: Home) -> Backup | None:
    """Returns the newest of those backups that would change anything."""
    now = Backup.of(home.folder)
    for copy in reversed(replaced(home)):
        with suppress(BadBackup):
            backup = Backup.unzip(copy.read_bytes())
            if _differ(now, restored(now, backup)):
                return backup
    return None


def restored(before: Backup, backup: Backup) -> Backup:
    """Returns the files as a restore would leave them: a game that it lacks goes on the shelf."""
    after = {name: file for name, file in before.files.items() if part_of(name) not in backup.parts}
    # A backup from before Raven knew anybody is no reason to forget them.
    after |= {name: file for name, file in before.files.items() if name == players.FILE}
    after |= backup.files
    for game, _, journal in _journals(before.files):
        present = [(place, other) for name, place, other in _journals(after) if name == game]
        last = _last_of(journal)
        if (last and not last.has_move) or any(_goes_on(other, journal) for _, other in present):
            continue
        place = max((place for place, _ in present), default=0) + 1
        after[f"saves/earlier/{game}-{place}.jsonl"] = journal
    return Backup(before.parts, after)


def restore(home: Home, backup: Backup) -> None:
    """Raises OSError or CannotSave, and then the home is as it was."""
    before, unfinished = Backup.of(home.folder, backup.parts), home.folder / _UNFINISHED
    after = restored(before, backup)
    undo_point = None
    if _differ(before, after):
        keep = partial(files.keep_copy, home.folder / "backup.zip", _REPLACED, _MOST_REPLACED)
        home.disk.write(partial(keep, before.zipped()))
        undo_point = replaced(home)[-1]
    try:
        home.disk.write(lambda: files.replace_file(unfinished, after.zipped()))
        _make_like(home.folder, after)
    except (OSError, CannotSave):
        with suppress(OSError):
            if unfinished.exists():
                files.remove_file(unfinished)  # first, as that makes room
            _make_like(home.folder, before)
            if undo_point:  # only now, as it was the one copy of the old files
                files.remove_file(undo_point)
        raise
    files.remove_file(unfinished)


def finish_restoring(folder: Path) -> None:
    """After a pulled plug, before any of the home's files is read."""
    unfinished = folder / _UNFINISHED
    if not os.path.isfile(unfinished):  # noqa: PTH113 (Path.is_file can raise)
        return
    with Home(folder).claimed():
        try:
            _make_like(folder, Backup.unzip(unfinished.read_bytes()))
        except (OSError, BadBackup) as fault:
            _log.warning(f"Could not finish taking the stick's files ({fault}). Take them again.")
        with suppress(OSError):
            files.remove_file(unfinished)


def _differ(one: Backup, other: Backup) -> bool:
    """Leaves out the settings, which change whenever Raven speaks."""
    return one.files | {"settings.json": b""} != other.files | {"settings.json": b""}


def _journals(named: dict[str, bytes]) -> list[tuple[str, int, bytes]]:
    """Returns each one's game, place on the shelf and lines. Those in play, at 0, come last."""
    found = filter(None, map(_JOURNAL.fullmatch, named))
    journals = [(m[1] or m[2], int(m[3] or 0), named[m[0]]) for m in found]
    return sorted(journals, key=lambda each: (not each[1], each[1]))


def _goes_on(later: bytes, journal: bytes) -> bool:
    """Whether it is the same game, with no finished chapter undone since."""
    if not later.startswith(journal):
        return False
    was, now = _last_of(journal), _last_of(later)
    return not (was and now) or now.milestones >= was.milestones


def _last_of(journal: bytes) -> Snapshot | None:
    return next(filter(None, map(Snapshot.read, reversed(journal.splitlines()))), None)


def _make_like(folder: Path, backup: Backup) -> None:
    present = names_in(folder, backup.parts)
    for name in present:
        if name not in backup.files:
            files.remove_file(folder / name)
    for name, content in backup.files.items():
        if name not in present or (folder / name).read_bytes() != content:
            files.replace_file(folder / name, content)
