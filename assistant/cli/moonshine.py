"""Which size of Moonshine this machine uses."""

import contextlib
import os
from pathlib import Path

from assistant.errors import UserError
from assistant.hearing.recognizers.moonshine_model import ENCODER, is_slow_here
from assistant.models import places

_SIZES = ("base", "tiny")
_STORED = "moonshine-size.txt"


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
        if is_slow_here(places.moonshine_folder("tiny") / ENCODER):
            size = "tiny"
        stored.write_text(f"{size}\n")
    return size


def _read(path: Path) -> str:
    try:
        return path.read_text(errors="replace").strip()
    except OSError:
        return ""
