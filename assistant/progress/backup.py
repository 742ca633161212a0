"""A backup: the family's files as one zip. See docs/developers/save-format.md."""

import io
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Literal

from pydantic import BaseModel

from assistant.content.overrides.discover import ROOTS
from assistant.progress import players

FORMAT = 1
MOST_BYTES = 200_000_000  # unpacked
_MOST_FILES = 2000
_MANIFEST = "backup.json"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, OSError)

Part = Literal["saves", "house_files"]
EVERYTHING: tuple[Part, ...] = ("saves", "house_files")


class BadBackup(Exception):
    def __init__(self, why: Literal["damaged", "newer", "too_large"]) -> None:
        super().__init__(why)
        self.why = why


class _Manifest(BaseModel):
    format: int
    parts: tuple[str, ...] = ()


def part_of(name: str) -> Part | None:
    """None for whatever else a home holds, and for a name that leads out of it."""
    top, *inside = steps = name.split("/")
    if any(not step or step.startswith(".") or not step.isprintable() for step in steps):
        return None
    if name in ("settings.json", players.FILE) or (top == "saves" and inside):
        return "saves"
    in_folder = inside and top.casefold() in ROOTS
    return "house_files" if in_folder or (not inside and ".toml" in top.casefold()) else None


def names_in(home: Path, parts: tuple[Part, ...]) -> list[str]:
    tops = [top for top in home.glob("*") if part_of(top.name) or part_of(f"{top.name}/file")]
    paths = [path for top in tops for path in (top.rglob("*") if top.is_dir() else [top])]
    names = (path.relative_to(home).as_posix() for path in paths if path.is_file())
    return sorted(name for name in names if part_of(name) in parts)


@dataclass(frozen=True)
class Backup:
    """All the files of its parts: a file that it lacks is one that the home did not have."""

    parts: tuple[Part, ...]
    files: dict[str, bytes]

    @classmethod
    def of(cls, home: Path, parts: tuple[Part, ...] = EVERYTHING) -> "Backup":
        return cls(parts, {name: (home / name).read_bytes() for name in names_in(home, parts)})

    @classmethod
    def unzip(cls, content: bytes) -> "Backup":
        """Raises BadBackup."""
        try:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                return cls._from(archive)
        except _DAMAGE:
            raise BadBackup("damaged") from None

    @classmethod
    def _from(cls, archive: zipfile.ZipFile) -> "Backup":
        members = [member for member in archive.infolist() if not member.is_dir()]
        if len(members) > _MOST_FILES or sum(m.file_size for m in members) > MOST_BYTES:
            raise BadBackup("too_large")

        def read(member: zipfile.ZipInfo) -> bytes:
            with archive.open(member) as file:
                return file.read(member.file_size + 1)  # which reaches the checksum

        manifest = _Manifest.model_validate_json(read(archive.getinfo(_MANIFEST)))
        if manifest.format > FORMAT:
            raise BadBackup("newer")
        parts = tuple(part for part in EVERYTHING if part in manifest.parts)
        files = {m.filename: read(m) for m in members if part_of(m.filename) in parts}
        folders = {str(folder) for name in files for folder in PurePosixPath(name).parents}
        if not parts or folders & files.keys():
            raise BadBackup("damaged")
        return cls(parts, files)

    def zipped(self) -> bytes:
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            manifest = _Manifest(format=FORMAT, parts=self.parts).model_dump_json().encode()
            for name, file in {_MANIFEST: manifest, **self.files}.items():
                # A fixed date, as a Pi with no network does not know today's.
                archive.writestr(zipfile.ZipInfo(name), file, zipfile.ZIP_DEFLATED)
        return content.getvalue()

    def unpack(self, folder: Path) -> None:
        """Into a scratch folder, to be checked."""
        for name, content in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
