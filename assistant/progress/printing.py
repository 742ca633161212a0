"""A saved game's storybook, as a page to print and as plain paragraphs."""

import logging
from collections.abc import Sequence
from string import Template
from typing import cast

from assistant.builtin import GRAMMARS
from assistant.errors import UserError
from assistant.progress.active_game import ActiveGame
from assistant.progress.library import GameLibrary
from assistant.quest.chronicle import chronicle
from assistant.quest.engine.state import Campaign
from assistant.quest.missions.book import book
from assistant.quest.missions.state import Episode
from assistant.quest.pages import quest_page, quest_text
from assistant.story import pages
from assistant.story.storybook import storybook

_log = logging.getLogger(__name__)


def kept_games(library: GameLibrary) -> dict[str, list[ActiveGame]]:
    """Returns each game's save and shelf, less those that cannot be opened just now."""
    kept = {}
    for game in (*library.games, *library.quests):
        try:
            kept[game] = library.kept(game)
        except UserError as fault:
            _log.warning(f"Cannot open {game}: {fault}")
    return kept


def storybook_of(active: ActiveGame) -> tuple[str, Sequence[str]]:
    if active.content.quest_id:
        is_episode = isinstance(active.state, Episode)
        state = cast(Campaign, active.state)
        quest = book(active.game.play(state)) if is_episode else chronicle(active.content, state)
        return quest_page(quest, _template("quest.html")), quest_text(quest)
    told = storybook(active.content, active.state, active.save.tale)
    return pages.game_page(told, _template("story.html")), pages.game_text(told)


def _template(name: str) -> Template:
    return Template((GRAMMARS / name).read_text("utf-8"))
