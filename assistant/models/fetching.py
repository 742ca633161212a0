"""Downloads a model. It appears under its own name only once it is whole and verified."""

import contextlib
import fcntl
import json
import os
import shutil
import zipfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from urllib.parse import urlsplit

import pooch

from assistant.errors import UserError
from assistant.models.catalogue import Download
from assistant.models.places import checksum

Progress = Callable[[int, int], None]  # bytes so far, and bytes in all (0 if unknown)

_CHECKSUMS = "raven-checksums.json"
_TIME_LIMITS = (10, 30)  # seconds to connect, and of silence


def fetch_file(download: Download, folder: Path, progress: Progress) -> None:
    with _scratch(folder) as scratch:
        _retrieve(download, scratch, progress).replace(folder / download.name)


def fetch_folder(download: Download, folder: Path, progress: Progress) -> None:
    """Unpack an archive that holds one folder, in place of whatever `folder` holds."""
    folder = folder.resolve()
    with _scratch(folder.parent) as scratch:
        with zipfile.ZipFile(_retrieve(download, scratch, progress)) as archive:
            archive.extractall(scratch)
        unpacked = scratch / Path(download.name).stem
        _put_in_place(unpacked, folder, scratch)


def fetch_and_convert(
    downloads: Iterable[Download],
    folder: Path,
    progress: Callable[[Download], Progress],
    convert: Callable[[Path], None],
) -> None:
    """Gather files in a new folder, which takes the place of `folder` once `convert` has run."""
    folder = folder.resolve()
    with _scratch(folder.parent) as scratch:
        gathered = scratch / "gathered"
        gathered.mkdir()
        for download in downloads:
            _retrieve(download, gathered, progress(download))
        convert(gathered)
        _put_in_place(gathered, folder, scratch)


def add_files(folder: Path, files: dict[str, bytes]) -> None:
    """Swap a folder that Raven made for a copy that also holds `files`."""
    with _scratch(folder.resolve().parent) as scratch:
        made = scratch / "made"
        shutil.copytree(folder, made, ignore=shutil.ignore_patterns(_CHECKSUMS))
        for name, content in files.items():
            (made / name).write_bytes(content)
        _put_in_place(made, folder.resolve(), scratch)


def _put_in_place(made: Path, folder: Path, scratch: Path) -> None:
    files = [path for path in made.rglob("*") if path.is_file()]
    checksums = {str(path.relative_to(made)): checksum(path) for path in files}
    (made / _CHECKSUMS).write_text(json.dumps(checksums, indent=1))
    for path in [*files, made / _CHECKSUMS]:
        _flush(path)
    if folder.exists():
        folder.rename(scratch / "replaced")
    made.rename(folder)


def intact(folder: Path) -> bool:
    """True if Raven made this folder, and it has not changed since."""
    return os.access(folder / _CHECKSUMS, os.R_OK) and not damaged(folder)


def damaged(folder: Path) -> bool:
    """True if Raven made this folder, and it has changed since."""
    try:
        checksums = dict(json.loads((folder / _CHECKSUMS).read_bytes()))
    except OSError:
        return False
    except (TypeError, ValueError):
        return True
    return any(checksum(folder / name) != expected for name, expected in checksums.items())


@contextlib.contextmanager
def _scratch(folder: Path) -> Iterator[Path]:
    """One fixed place on the same disk, so that what a killed download left is cleared away."""
    scratch = folder / ".raven-download"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with contextlib.ExitStack() as cleanup:
            lock = os.open(folder, os.O_RDONLY)
            cleanup.callback(os.close, lock)
            fcntl.flock(lock, fcntl.LOCK_EX)
            cleanup.callback(shutil.rmtree, scratch, ignore_errors=True)
            shutil.rmtree(scratch, ignore_errors=True)
            scratch.mkdir()
            yield scratch
    except OSError as fault:
        raise UserError(
            f"Cannot write to {folder} ({fault.strerror}): free some space or choose another."
        ) from None


def _retrieve(download: Download, scratch: Path, progress: Progress) -> Path:
    pooch.get_logger().setLevel("ERROR")
    faults, changed = [], False
    for source in download.sources:
        downloader = pooch.HTTPDownloader(_Bar(progress), chunk_size=65536, timeout=_TIME_LIMITS)
        try:
            pooch.retrieve(source, download.sha256, download.name, scratch, downloader=downloader)
        except OSError as fault:
            if fault.errno:  # the disk's; the network's come wrapped, with no number
                raise
            faults.append(f"{urlsplit(source).hostname} did not deliver it")
        except ValueError:
            faults.append(f"{urlsplit(source).hostname} sent a file with the wrong checksum")
            changed = True
        else:
            (scratch / download.name).chmod(0o644)
            _flush(scratch / download.name)
            return scratch / download.name
    cure = "its publisher may have changed it, so upgrade Raven" if changed else "check the network"
    raise UserError(
        f"Cannot download {download.name} ({'; '.join(dict.fromkeys(faults))}): "
        f"{cure} and run `raven setup` again."
    )


def _flush(path: Path) -> None:
    with path.open("rb") as file:
        os.fsync(file.fileno())


class _Bar:
    """What pooch expects of a progress bar."""

    def __init__(self, progress: Progress) -> None:
        self.total = self._done = 0
        self._progress = progress

    def update(self, more: int) -> None:
        self._done += more
        self._progress(self._done, self.total)

    def reset(self) -> None:
        self._done = 0

    def close(self) -> None:
        """The caller owns the display."""
