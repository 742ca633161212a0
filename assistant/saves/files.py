"""Writes that a pulled plug cannot tear, and reads that start from the end."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_BLOCK = 1 << 14
_MOST_DAMAGED = 5


def replace_file(path: Path, content: bytes) -> None:
    """Afterwards the file is wholly old or wholly new."""
    _make_folder(path.parent)
    draft = path.with_name(".draft")  # one name a folder, so that pulled plugs leave no litter
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        move_file(draft, path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise


def move_file(source: Path, path: Path) -> None:
    source.replace(path)
    _sync_folder(path.parent)


def remove_file(path: Path) -> None:
    path.unlink()
    _sync_folder(path.parent)


def append_lines(path: Path, lines: bytes) -> None:
    """Returns once the lines are on the disk. If it fails, none of them is left there."""
    with path.open("rb+", buffering=0) as file:
        end = file.seek(0, os.SEEK_END)
        if end and os.pread(file.fileno(), 1, end - 1) != b"\n":
            lines = b"\n" + lines  # a torn last line must not swallow these
        try:
            while lines:
                lines = lines[file.write(lines) :]
            os.fsync(file.fileno())
        except OSError:
            with suppress(OSError):
                file.truncate(end)
            raise


def lines_from_the_end(path: Path) -> Iterator[tuple[int, bytes]]:
    """Each line that is not blank, last first, with the offset at which it starts."""
    with path.open("rb") as file:
        start, rest = file.seek(0, os.SEEK_END), b""
        while start:
            size = min(start, max(_BLOCK, len(rest)))
            start = file.seek(start - size)
            text = file.read(size) + rest
            end, lines = start + len(text), text.split(b"\n")
            rest = lines.pop(0) if start else b""
            for line in reversed(lines):
                end -= len(line) + 1
                if line.strip():
                    yield end + 1, line.strip()


def copies_of(path: Path, folder: str) -> list[Path]:
    """What `keep_copy` has kept, oldest first."""
    found = (path.parent / folder).glob(f"{path.stem}-*{path.suffix}")
    return sorted((copy for copy in found if _number(copy)), key=_number)


def keep_copy(path: Path, folder: str, most: int | None, content: bytes | None = None) -> Path:
    """Copies `x.jsonl` to `folder/x-1.jsonl` and so on. Only the newest `most` copies stay."""
    copies, content = copies_of(path, folder), content or path.read_bytes()
    if copies and copies[-1].read_bytes() == content:
        return copies[-1]  # an earlier attempt got this far
    number = _number(copies[-1]) + 1 if copies else 1
    copies.append(path.parent / folder / f"{path.stem}-{number}{path.suffix}")
    replace_file(copies[-1], content)
    for oldest in copies[:-most] if most else ():
        oldest.unlink()
    return copies[-1]


def keep_damaged(path: Path) -> Path:
    return keep_copy(path, "damaged", _MOST_DAMAGED)


def _number(copy: Path) -> int:
    digits = copy.stem.rpartition("-")[2]
    return int(digits) if digits.isdecimal() else 0


def _make_folder(folder: Path) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent)
        folder.mkdir()
        _sync_folder(folder.parent)


def _sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
