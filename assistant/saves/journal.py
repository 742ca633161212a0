"""One game's save: a line for each move, and the games that came before it."""

import os
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from assistant.saves import files
from assistant.saves.disk import CannotSave, Disk, Unreadable
from assistant.saves.snapshot import Snapshot, comes_after, is_newer

MOST_BYTES = 4_000_000  # beyond this, the newest moves that fill half of it are kept
MOST_EARLIER = 10  # games on the shelf, besides those with a milestone
_SHELF = "earlier"
_MOST_UNSAVED = 1000


class Journal:
    def __init__(self, path: Path, disk: Disk | None = None, limit: int = MOST_BYTES) -> None:
        self.path, self._disk, self._limit = path, disk or Disk(path.parent), limit
        self._unsaved: deque[Snapshot] = deque(maxlen=_MOST_UNSAVED)
        self._afresh = False  # the unsaved moves are of a new game

    @property
    def behind(self) -> bool:
        """Whether moves have been played that the disk has not taken."""
        return bool(self._unsaved)

    def last(self) -> Snapshot | None:
        return next(self.history(), None)

    def history(self, revision: int | None = None) -> Iterator[Snapshot]:
        """A move, by default the last, and then those that undo goes back through.

        Where one is damaged, the good move before it stands in.
        """
        for line in self._newest_first():
            if revision is not None and comes_after(line, revision):
                continue
            if snapshot := Snapshot.read(line):
                yield snapshot
                if (revision := snapshot.parent) is None:
                    return

    def torn_at(self) -> int | None:
        """Where the damage starts, if the file does not end in a good move."""
        torn = None
        for start, line in self._lines():
            if Snapshot.read(line):
                return torn
            torn = start
        return 0 if self.path.is_file() else None

    def repair(self) -> Path | None:
        """Cuts off a damaged end, or removes a file with no good move, once a copy is kept."""
        with suppress(OSError):  # the damage then stays where it is, and does no harm
            if (torn := self.torn_at()) is not None:
                copy = files.keep_damaged(self.path)
                os.truncate(self.path, torn)
                if not torn:
                    self.path.unlink()
                return copy
        return None

    def begin(self, snapshot: Snapshot) -> None:
        """Start a new game, keeping the last one. Raises as `append` does."""
        self.last()  # a newer Raven's game is not ours to put away
        if self._try([snapshot], afresh=True):
            return
        self._unsaved.clear()
        self._unsaved.append(snapshot)
        self._afresh = True

    def append(self, snapshot: Snapshot) -> None:
        """Returns once the move is on the disk, unless the disk is excused. Raises CannotSave."""
        if not self._try([*self._unsaved, snapshot], afresh=self._afresh):
            self._unsaved.append(snapshot)

    def shelf(self) -> list["Journal"]:
        """The games that were put away, the newest first."""
        return [Journal(copy) for copy in reversed(files.copies_of(self.path, _SHELF))]

    def swap_with(self, earlier: "Journal") -> None:
        """Brings a game back from the shelf, and puts this one there as the newest."""

        def swap() -> None:
            if self._unsaved:
                self._write(list(self._unsaved), afresh=self._afresh)
            if self._put_away() != earlier.path:
                files.move_file(earlier.path, self.path)

        self._disk.write(swap)

    def discard(self) -> None:
        """Removes a game that has no move."""
        self._disk.write(lambda: self.path.unlink(missing_ok=True))

    def _try(self, snapshots: list[Snapshot], *, afresh: bool) -> bool:
        try:
            self._disk.write(lambda: self._write(snapshots, afresh=afresh))
        except CannotSave:
            if not self._disk.excused:
                raise
            return False
        self._disk.excused = False
        return True

    def _write(self, snapshots: list[Snapshot], *, afresh: bool) -> None:
        lines = b"".join(snapshot.encoded() for snapshot in snapshots)
        if afresh or not self.path.exists():
            if (old := Journal(self.path).last()) is None or old.has_move:
                self._put_away()
            files.replace_file(self.path, lines)
            self._tidy_shelf()
        else:
            files.append_lines(self.path, lines)
        self._unsaved.clear()
        self._afresh = False
        with suppress(OSError, Unreadable):  # the move is safe, and the next one tries again
            if self.path.stat().st_size > self._limit:
                self._shorten()

    def _put_away(self) -> Path | None:
        if self.path.exists() and self.path.stat().st_size:
            return files.keep_copy(self.path, _SHELF, None)
        return None

    def _tidy_shelf(self) -> None:
        """The one place where play deletes a game, and it never deletes one with a milestone."""
        room = MOST_EARLIER
        for journal in self.shelf():
            with suppress(OSError, Unreadable):
                last = journal.last()
                if last and last.milestones:
                    continue
                if room and (last is None or last.has_move):
                    room -= 1
                else:
                    journal.path.unlink()

    def _shorten(self) -> None:
        """Drops the moves that were undone, and the oldest."""
        kept: list[bytes] = []
        room, wanted = self._limit // 2, None
        for snapshot in self.history():
            if wanted not in (None, snapshot.revision):
                files.keep_damaged(self.path)
            kept.append(snapshot.encoded())
            room, wanted = room - len(kept[-1]), snapshot.parent
            if room <= 0:
                break
        files.replace_file(self.path, b"".join(reversed(kept)))

    def _newest_first(self) -> Iterator[bytes]:
        yield from (snapshot.encoded().strip() for snapshot in reversed(self._unsaved))
        if not self._afresh:
            yield from (line for _, line in self._lines())

    def _lines(self) -> Iterator[tuple[int, bytes]]:
        try:
            for start, line in files.lines_from_the_end(self.path):
                if is_newer(line):
                    raise Unreadable.newer(self.path)
                yield start, line
        except FileNotFoundError:
            return
        except OSError as fault:
            raise Unreadable.because(self.path, fault) from None
