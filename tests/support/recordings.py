"""Recorded people, who are not in the project: see docs/developers/figures.md."""

import csv
import os
from pathlib import Path

import soundfile

_CACHE = Path(os.environ.get("RAVEN_TEST_CACHE") or Path.home() / ".cache" / "raven-tests")
FOLDER = Path(os.environ.get("RAVEN_VOICES") or _CACHE / "voices")


class NoRecordings(Exception):
    """Says what is missing, and how to get it."""

    def __init__(self, missing):
        super().__init__(
            f"It needs public recordings, and {missing} is not in {FOLDER}. To get them, "
            'follow "Recordings" in docs/developers/figures.md.'
        )


def read(name):
    """Returns the samples of a file in FOLDER."""
    return soundfile.read(_find(name), dtype="float32")[0]


def clips(*sets, fitted=True):
    """Returns the rows of clips.tsv in those sets, or in all. `fitted=False` omits training's."""
    with _find("clips.tsv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    rows = [row for row in rows if fitted or row.get("split") != "fit"]
    rows = [row for row in rows if row["set"] in sets or not sets]
    if not rows:
        raise NoRecordings(f"a clip of {' or '.join(sets) or 'any set'}")
    return rows


def kitchen_noise():
    return read("kitchen.flac")


def _find(name):
    if not (FOLDER / name).is_file():
        raise NoRecordings(name)
    return FOLDER / name
