"""Raven's folder on a stick. Nothing outside it is read or written, and no link is followed."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import Literal

NAME = "Raven"
MOST_ENTRIES = 2000
_DEEPEST = 8
_FOLDER = os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW
_DRAFT = ".draft"


class NotAFile(OSError):
    """A link, a pipe or the like, where a file or folder should be."""


class TooMuch(OSError):
    """A file or a folder is past its limit."""


class StickFolder:
    """Names are relative to the folder, with "/" between their parts. Methods raise OSError."""

    def __init__(self, stick: Path) -> None:
        self._stick = stick

    @property
    def needs_repair(self) -> bool:
        return self._pipe("repair").exists()

    def request(self, what: Literal["unlock", "repair"]) -> None:
        """Has the box make the stick writable, and waits. See deploy/box/stick."""
        with suppress(FileNotFoundError):  # done already, or this is no box
            descriptor = os.open(self._pipe(what), os.O_RDONLY | os.O_NONBLOCK)
            os.set_blocking(descriptor, True)  # an open that blocked could wait for ever
            with os.fdopen(descriptor, "rb") as pipe:
                pipe.read()

    def _pipe(self, what: str) -> Path:
        return self._stick.with_name(f".{self._stick.name}.{what}")

    def entries(self, folder: str = "") -> dict[str, bool]:
        """What is not hidden in a folder, and whether each is a folder itself."""
        try:
            with self._opened(folder) as descriptor, os.scandir(descriptor) as found:
                entries: dict[str, bool] = {}
                for count, entry in enumerate(found):
                    if count == MOST_ENTRIES:
                        raise TooMuch(errno.EFBIG, "too many files", folder or NAME)
                    if not entry.name.startswith("."):
                        entries[entry.name] = entry.is_dir(follow_symlinks=False)
                return dict(sorted(entries.items()))
        except FileNotFoundError:
            self._stick.stat()  # only the folder may be missing, not the stick
            return {}

    def files_under(self, folder: str) -> Iterator[str]:
        for name, is_folder in self.entries(folder).items():
            if is_folder and folder.count("/") < _DEEPEST:
                yield from self.files_under(f"{folder}/{name}")
            else:
                yield f"{folder}/{name}"

    def read(self, name: str, limit: int) -> bytes:
        path = PurePosixPath(name)
        with self._opened(str(path.parent)) as folder:
            found = os.stat(path.name, dir_fd=folder, follow_symlinks=False)
            if not stat.S_ISREG(found.st_mode):
                raise NotAFile(errno.EINVAL, "not a file", name)
            if found.st_size > limit:
                raise TooMuch(errno.EFBIG, "too large", name)
            descriptor = os.open(path.name, os.O_RDONLY | os.O_NOFOLLOW, dir_fd=folder)
            with os.fdopen(descriptor, "rb") as file:
                # So that what was just written comes from the stick, and not from memory.
                os.posix_fadvise(descriptor, 0, 0, os.POSIX_FADV_DONTNEED)
                return file.read(limit)

    def write(self, name: str, content: bytes) -> None:
        """Returns once the file is on the stick, and reads back the same."""
        path = PurePosixPath(name)
        with self._opened(str(path.parent), create=True) as folder:
            with suppress(FileNotFoundError):
                os.unlink(_DRAFT, dir_fd=folder)
            descriptor = os.open(_DRAFT, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o666, dir_fd=folder)
            try:
                with os.fdopen(descriptor, "wb") as file:
                    file.write(content)
                    file.flush()
                    os.fsync(descriptor)
                os.replace(_DRAFT, path.name, src_dir_fd=folder, dst_dir_fd=folder)
            except OSError:
                with suppress(OSError):
                    os.unlink(_DRAFT, dir_fd=folder)
                raise
            os.fsync(folder)
        if self.read(name, len(content)) != content:
            raise OSError(errno.EIO, "it reads back differently", name)

    def make_folder(self, folder: str) -> None:
        with self._opened(folder, create=True):
            pass

    @contextmanager
    def _opened(self, folder: str, *, create: bool = False) -> Iterator[int]:
        """Each part is opened from the one before, so no part can be a link."""
        if create:
            self.request("unlock")
        with ExitStack() as stack:
            descriptor = os.open(self._stick, os.O_RDONLY | os.O_DIRECTORY)
            stack.callback(os.close, descriptor)
            for wanted in (NAME, *PurePosixPath(folder).parts):
                present = os.listdir(descriptor)  # noqa: PTH208 (Path takes no descriptor)
                alike = (name for name in present if name.casefold() == wanted.casefold())
                part = wanted if wanted in present else next(alike, wanted)
                if create and part not in present:
                    os.mkdir(part, dir_fd=descriptor)
                    os.fsync(descriptor)
                try:
                    descriptor = os.open(part, _FOLDER, dir_fd=descriptor)
                except NotADirectoryError:
                    raise NotAFile(errno.ENOTDIR, "not a folder", part) from None
                stack.callback(os.close, descriptor)
            yield descriptor
