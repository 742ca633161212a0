"""Makes the downloaded Moonshine ready for use: its adapters, and the choice of its size.

`raven setup` does both. So does the first start after an upgrade without it. Neither downloads.
"""

import contextlib
import os
from pathlib import Path

from assistant.errors import UserError
from assistant.hearing.recognizers.moonshine_model import ENCODER, is_slow_here
from assistant.models import catalogue, fetching, places

_MERGED = "adapters.sha256"  # which adapters the encoder holds
_SIZES = ("base", "tiny")
_STORED = "moonshine-size.txt"


def moonshine_to_use() -> Path:
    """Returns the folder of the chosen size. If it is not ready, loading it will say so."""
    size = chosen_size()
    with contextlib.suppress(UserError):
        adapt(size)
    return places.moonshine_folder(size)


def adapt(size: str) -> None:
    """Merges this version's adapters into the encoder, unless that is done or it is not whole."""
    folder = places.moonshine_folder(size)
    if not is_adapted(size) and fetching.intact(folder):
        from assistant.models.moonshine_adapters import merged  # slow to import

        encoder = merged(folder / catalogue.MOONSHINE_ENCODER, places.adapters(size))
        stamp = str(places.checksum(places.adapters(size)))
        fetching.add_files(folder, {ENCODER: encoder, _MERGED: stamp.encode()})


def is_adapted(size: str) -> bool:
    return _read(places.moonshine_folder(size) / _MERGED) == places.checksum(places.adapters(size))


def chosen_size() -> str:
    """Returns the size that suits this machine, which is timed once, when both are here."""
    if size := os.environ.get("RAVEN_MOONSHINE"):
        if size not in _SIZES:
            raise UserError(f"RAVEN_MOONSHINE is {size!r}: set it to base or tiny, or unset it.")
        return size
    here = [size for size in _SIZES if os.access(places.moonshine_folder(size), os.R_OK)]
    if len(here) < 2:
        return here[0] if here else "base"
    stored, size = places.models_folder() / _STORED, "base"
    if (chosen := _read(stored)) in here:
        return chosen
    with contextlib.suppress(UserError, OSError):
        if is_slow_here(places.moonshine_folder("tiny") / catalogue.MOONSHINE_ENCODER):
            size = "tiny"
        stored.write_text(f"{size}\n")
    return size


def _read(path: Path) -> str:
    try:
        return path.read_text(errors="replace").strip()
    except OSError:
        return ""
