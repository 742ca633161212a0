"""What to do when the disk will not take a write."""

import errno
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from assistant.errors import UserError
from assistant.saves import files

_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class CannotSave(UserError):
    def __init__(self, folder: Path, fault: OSError) -> None:
        self.full = fault.errno in _FULL
        fix = "free some space" if self.full else "make it writable"
        super().__init__(
            f"Cannot save in {folder} ({fault.strerror}): {fix}, or give another --home."
        )


class Unreadable(UserError):
    """A file that this Raven must leave exactly as it is."""

    @classmethod
    def newer(cls, path: Path) -> "Unreadable":
        return cls(f"{path} was saved by a newer Raven: upgrade Raven, or move that file away.")

    @classmethod
    def by_a_bug(cls, path: Path) -> "Unreadable":
        return cls(
            f"A fault in Raven stopped it from opening {path}, which is unchanged: "
            "upgrade Raven, or move that file away to play on."
        )

    @classmethod
    def because(cls, path: Path, fault: OSError) -> "Unreadable":
        return cls(f"{path} cannot be read ({fault.strerror}): fix that, or move that file away.")


@dataclass
class Disk:
    folder: Path
    excused: bool = False  # the family chose to play on unsaved; lasts until a move is saved

    def write(self, write: Callable[[], object]) -> None:
        """Raises CannotSave. The voice's clips can be made again, so they give way to a save."""
        try:
            try:
                write()
            except OSError as fault:
                if fault.errno not in _FULL or not self._drop_clips():
                    raise
                write()
        except OSError as fault:
            raise CannotSave(self.folder, fault) from fault

    def replace(self, path: Path, content: bytes, *, damaged: bool) -> None:
        """Keeps a copy of the old file if it is `damaged`. Raises CannotSave."""
        if damaged:
            self.write(lambda: path.exists() and files.keep_damaged(path))
        self.write(lambda: files.replace_file(path, content))

    def _drop_clips(self) -> bool:
        clips = list(self.folder.glob("cache/*.clip"))
        for clip in clips:
            with suppress(OSError):
                clip.unlink()
        return bool(clips)
