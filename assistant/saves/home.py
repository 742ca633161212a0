"""The family's home folder."""

import errno
import fcntl
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from assistant.errors import UserError
from assistant.saves.disk import Disk, Unreadable
from assistant.saves.journal import Journal

SETTINGS_FORMAT = 1


class Home:
    def __init__(self, folder: Path) -> None:
        self.folder, self.disk = folder, Disk(folder)
        self.settings = folder / "settings.json"
        self._journals: dict[str, Journal] = {}

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Keeps a second Raven out. The kernel lets go of the lock however this one ends."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as fault:
            if fault.errno not in (errno.EROFS, errno.ENOSPC):
                raise
        if not self.folder.is_dir():  # nothing to guard, and the first move will say why
            yield
            return
        descriptor = os.open(self.folder, os.O_RDONLY)
        try:
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise UserError(
                    f"Another Raven is playing in {self.folder}: stop it, or give another --home."
                ) from None
            yield
        finally:
            os.close(descriptor)

    def journal(self, game: str) -> Journal:
        if game not in self._journals:
            self._journals[game] = Journal(self.folder / "saves" / f"{game}.jsonl", self.disk)
        return self._journals[game]

    def last_written(self, games: Iterable[str]) -> str | None:
        saved = [game for game in games if self.journal(game).path.is_file()]
        return max(saved, key=lambda game: self.journal(game).path.stat().st_mtime, default=None)

    def read_settings(self) -> dict[str, Any] | None:
        """None if the file is damaged."""
        try:
            settings = json.loads(self.settings.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (OSError, ValueError, RecursionError):
            return None
        match settings:
            case {"format": int(stored)} if stored > SETTINGS_FORMAT:
                raise Unreadable.newer(self.settings)
            case dict():
                return settings
        return None

    def write_settings(self, settings: dict[str, Any], *, damaged: bool = False) -> None:
        """Raises CannotSave."""
        self.disk.replace(self.settings, json.dumps(settings).encode(), damaged=damaged)
