"""A saved game's storybook, as a page to print and as plain paragraphs."""

from collections.abc import Sequence
from pathlib import Path
from string import Template
from typing import cast

from assistant.builtin import GRAMMARS
from assistant.progress.active_game import ActiveGame
from assistant.quest.chronicle import chronicle
from assistant.quest.engine.state import Campaign
from assistant.quest.pages import quest_page, quest_text
from assistant.story import pages
from assistant.story.storybook import storybook

_PICTURES = Path(__file__).parents[1] / "web" / "page"


def storybook_of(active: ActiveGame) -> tuple[str, Sequence[str]]:
    if active.content.quest_id:
        quest = chronicle(active.content, cast(Campaign, active.state))
        sheets = [path.read_text("utf-8") for path in sorted(_PICTURES.glob("*.svg"))]
        return quest_page(quest, _template("quest.html"), sheets), quest_text(quest)
    book = storybook(active.content, active.state, active.save.tale)
    return pages.game_page(book, _template("story.html")), pages.game_text(book)


def _template(name: str) -> Template:
    return Template((GRAMMARS / name).read_text("utf-8"))
