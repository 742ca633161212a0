"""`raven story`: the tale of the saved game, as a page to print."""

from pathlib import Path

from assistant.errors import UserError
from assistant.progress.library import GameLibrary
from assistant.progress.printing import storybook_of
from assistant.progress.selection import saved_game


def story(library: GameLibrary, game: str | None, out: Path | None) -> None:
    active = saved_game(library, game, to_print=True)
    html, paragraphs = storybook_of(active)
    page = out or library.home.folder / f"story-{active.content.id}.html"
    try:
        page.write_text(html, "utf-8")
    except OSError as fault:
        raise UserError(f"Cannot write {page}: {fault.strerror}. Give another --out.") from None
    print(*paragraphs, f"To print it, open {page}", sep="\n\n")
