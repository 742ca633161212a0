"""What is wrong with the saves, for `raven doctor`."""

import os
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from assistant.errors import UserError
from assistant.progress.games import library_in
from assistant.progress.library import GameLibrary
from assistant.saves.journal import MOST_BYTES


def check_saves(home: Path) -> list[str]:
    """What is wrong with the saves, each with its fix. Writes nothing."""
    library, faults = library_in(home), list(_disk_faults(home))
    looks = [partial(_save_fault, library, game) for game in library.played()]
    for look in [partial(_settings_fault, library), partial(_players_fault, library), *looks]:
        try:
            faults += filter(None, [look()])
        except UserError as fault:
            faults.append(str(fault))
    return faults


def _disk_faults(home: Path) -> Iterator[str]:
    saves = home.absolute() / "saves"
    nearest = next(folder for folder in (saves, *saves.parents) if os.path.exists(folder))  # noqa: PTH110
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        yield f"Raven cannot save in {nearest}: make it a writable folder, or give another --home."
    elif shutil.disk_usage(nearest).free < MOST_BYTES:
        yield f"The disk that holds {nearest} is nearly full: free some space."


def _settings_fault(library: GameLibrary) -> str | None:
    if library.store.damaged:
        return f"{library.home.settings} is damaged: `raven play` keeps a copy and repairs it."
    return None


def _players_fault(library: GameLibrary) -> str | None:
    return library.players.fault


def _save_fault(library: GameLibrary, game: str) -> str | None:
    journal = library.home.journal(game)
    opens = library.saved(game) is not None
    if journal.torn_at() is None and (opens or journal.last() is None):
        return None
    name = library.content(game).game.name
    then = "goes on from the last good move" if opens else "starts afresh"
    return f"{journal.path} is damaged: `raven play {name}` keeps a copy and {then}."
