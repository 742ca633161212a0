"""Where the models are kept."""

import hashlib
import os
from importlib.util import find_spec
from pathlib import Path

import platformdirs

from assistant.builtin import WEIGHTS
from assistant.models import catalogue


def models_folder() -> Path:
    """Apart from a family's home, so that a new home needs no new download."""
    if chosen := os.environ.get("RAVEN_MODELS"):
        return Path(chosen).expanduser()
    return platformdirs.user_data_path("raven-models")


def vosk_folder(chosen: Path | None) -> Path:
    return chosen or models_folder() / catalogue.VOSK_NAME


def moonshine_folder(size: str) -> Path:
    return models_folder() / f"moonshine-{size}"


def adapters(size: str) -> Path:
    return WEIGHTS / f"moonshine-{size}.npz"


def matcher_folder() -> Path | None:
    """The sentence model for free wording, if a verified copy is here."""
    folder = models_folder() / catalogue.MATCHER_NAME
    return folder if all(verified(folder, file) for file in catalogue.MATCHER) else None


def piper_installed() -> bool:
    return find_spec("piper") is not None


def piper_voice() -> Path | None:
    """The voice, if both Piper and a verified copy are here."""
    folder = models_folder()
    if piper_installed() and all(verified(folder, file) for file in catalogue.PIPER):
        return folder / catalogue.PIPER[0].name
    return None


def verified(folder: Path, file: catalogue.Download) -> bool:
    return checksum(folder / file.name) == file.sha256


def checksum(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None
