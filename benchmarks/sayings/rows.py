"""Reads a file of sayings. README.md describes its columns."""

import csv
from dataclasses import dataclass
from pathlib import Path

HELD_OUT = sorted(Path(__file__).parent.glob("*.tsv"))
COLUMNS = ("id", "game", "flags", "prelude", "saying", "means", "kind")


class BadRow(Exception):
    """A row lacks a column, or Raven refuses its prelude or its plain sentences."""


@dataclass(frozen=True)
class Situation:
    arguments: str  # of `raven play`
    prelude: tuple[str, ...]  # lines typed before the saying


@dataclass(frozen=True)
class Row:
    id: str
    situation: Situation
    saying: str
    means: str
    kind: str


def lines_in(cell):
    return tuple(filter(None, cell.split("|")))


def read_rows(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(map(_row, csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)))


def _row(cells):
    if any(cells.get(column) is None for column in COLUMNS):
        raise BadRow(f"Each row needs these columns, with tabs between: {', '.join(COLUMNS)}.")
    return Row(
        id=cells["id"],
        situation=Situation(f"{cells['game']} {cells['flags']}", lines_in(cells["prelude"])),
        saying=cells["saying"],
        means=cells["means"],
        kind=cells["kind"],
    )
