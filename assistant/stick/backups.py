"""Finds the backups on a stick that are worth bringing back."""

import re
from collections.abc import Iterator

from assistant.game.moves import Event
from assistant.progress.backup import MOST_BYTES, Backup, BadBackup, part_of
from assistant.saves.disk import Unreadable
from assistant.stick.folder import NotAFile, StickFolder, TooMuch
from assistant.stick.progress import Contents, contents_of

FOLDER = "backups"
_NAME = re.compile(r"backup-(\d{1,6})\b.*\.zip", re.IGNORECASE)  # a copy may be "backup-2 (1).zip"
_MOST_SAID = 3  # of those passed over

Shortlist = Iterator[tuple[Contents | None, list[Event]]]


def numbered(stick: StickFolder) -> dict[int, str]:
    """Numbers stand in for dates, which a Pi with no network does not know."""
    found = filter(None, map(_NAME.fullmatch, stick.entries(FOLDER)))
    return {int(match[1]): f"{FOLDER}/{match[0]}" for match in found}


def shortlist(stick: StickFolder) -> Shortlist:
    """Yields each backup with what to say of it, and last None with any that remain to be told.

    Whole ones come first, newest first. Those with a damaged save or no game follow.
    """
    names = numbered(stick)
    passed: list[Event] = []
    second_best = []
    for number in sorted(names, reverse=True):
        try:
            contents = _opened(stick, names[number])
        except BadBackup as bad:
            passed.append(Event.of("stick_bad_backup", bad.why, number=number))
            continue
        if flaw := _flaw(contents):
            passed.append(Event.of("stick_bad_backup", flaw, number=number))
            if contents.games or "house_files" in map(part_of, contents.backup.files):
                second_best.append(number)
        else:
            yield contents, [*passed[:_MOST_SAID], _holds(contents, number)]
            passed = []
    passed = [event for event in passed if event.facts["number"] not in second_best]
    for number in second_best:
        contents = _opened(stick, names[number])
        yield contents, [*passed[:_MOST_SAID], _holds(contents, number)]
        passed = []
    yield None, [*passed[:_MOST_SAID], Event.of("stick_no_backup", "other" if names else None)]


def _opened(stick: StickFolder, name: str) -> Contents:
    """Raises BadBackup."""
    try:
        backup = Backup.unzip(stick.read(name, MOST_BYTES))
    except (NotAFile, TooMuch) as fault:
        raise BadBackup("too_large" if isinstance(fault, TooMuch) else "damaged") from None
    try:
        return contents_of(backup)
    except Unreadable:
        raise BadBackup("newer") from None


def _flaw(contents: Contents) -> str | None:
    if contents.damaged:
        return "torn"
    return "no_games" if "saves" in contents.backup.parts and not contents.games else None


def _holds(contents: Contents, number: int) -> Event:
    games = tuple(dict.fromkeys(progress.title for progress in contents.games.values()))
    variant = _flaw(contents) if games else "house_files"
    return Event.of("stick_backup", variant, number=number, games=games)
