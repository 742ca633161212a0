"""Writes a backup, the storybooks and the family's own files onto a stick."""

from pathlib import Path

from assistant.builtin import GRAMMARS
from assistant.game.moves import Event
from assistant.progress.backup import Backup, part_of
from assistant.progress.games import library_in
from assistant.progress.printing import kept_games, storybook_of
from assistant.progress.restore import replaced
from assistant.saves.home import Home
from assistant.stick import backups
from assistant.stick.folder import StickFolder
from assistant.stick.house_files import identity, names_on

_FOR_THE_PARENT = ("rules", "quests", "missions", "grammars/en/heard", "grammars/en/spoken")


def save(stick: StickFolder, home: Path) -> Event:
    """Only the storybooks and the instructions replace anything on the stick."""
    backup = Backup.of(home)
    number = max(backups.numbered(stick), default=0) + 1
    stick.write(f"{backups.FOLDER}/backup-{number}.zip", backup.zipped())
    books = _storybooks(home)
    for game, page in books.items():
        stick.write(f"storybooks/{game}.html", page.encode())
    for folder in _FOR_THE_PARENT:
        stick.make_folder(folder)
    present = set(map(identity, names_on(stick)))
    for name, content in backup.files.items():
        if part_of(name) == "house_files" and identity(name) not in present and _fits_fat(name):
            stick.write(name, content)
    for copy in replaced(Home(home)):
        if copy.name not in stick.entries("replaced"):
            stick.write(f"replaced/{copy.name}", copy.read_bytes())
    stick.write("Read me.txt", (GRAMMARS / "stick.txt").read_bytes())
    return Event.of("stick_saved", None if books else "no_story", number=number, count=len(books))


def _fits_fat(name: str) -> bool:
    """Any other is in the backup alone."""
    return set(name).isdisjoint('"*:<>?\\|')


def _storybooks(home: Path) -> dict[str, str]:
    """Returns a page for each game under way, and each on the shelf with a finished chapter."""
    library = library_in(home)  # the game's own belongs to another thread
    return {
        active.journal.path.stem: storybook_of(active)[0]
        for game, kept in kept_games(library).items()
        for active in kept
        if active.milestones or active.journal is library.home.journal(game)
    }
