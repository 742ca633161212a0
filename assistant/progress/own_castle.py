"""Gives a family's quest called castle the saves that it once shared with the campaign."""

import logging
from collections.abc import Collection
from functools import cache

from assistant.content.overrides.problems import InvalidFile
from assistant.quest.files import QuestSource, read_quest
from assistant.quest.loading import CAMPAIGN, OWN_CASTLE, quest_id
from assistant.saves import files
from assistant.saves.disk import CannotSave, Unreadable
from assistant.saves.home import Home
from assistant.saves.journal import Journal

_log = logging.getLogger(__name__)


def move_saves(home: Home, sources: dict[str, QuestSource]) -> None:
    """Moves them. If it is cut short, nothing is lost, and the next start goes on."""
    if OWN_CASTLE not in sources:
        return
    scenes = cache(lambda name: _scenes_of(sources[name]))

    def is_theirs(journal: Journal) -> bool:
        last = journal.last()
        table = last.state.get("table", {}) if last else {}
        played = {table.get("scene"), *table.get("visited", ())} - {None, ""}
        own = scenes(OWN_CASTLE)
        shared = played.intersection(own) if own else played  # theirs may be broken just now
        return bool(shared and shared.difference(scenes(CAMPAIGN)))

    for story_only in (False, True):
        ids = [quest_id(name, story_only=story_only) for name in (CAMPAIGN, OWN_CASTLE)]
        old, new = map(home.journal, ids)
        try:
            for journal in filter(is_theirs, [*reversed(old.shelf()), old]):
                if journal is old and not new.path.exists():
                    settings = home.read_settings() or {}
                    if settings.get("last_game") == ids[0]:
                        home.write_settings(settings | {"last_game": ids[1]})
                    files.move_file(old.path, new.path)
                else:
                    files.keep_copy(new.path, "earlier", None, journal.path.read_bytes())
                    journal.path.unlink()
        except (OSError, CannotSave, Unreadable) as error:
            _log.warning("The saves of your own castle quest could not be moved: %s", error)


def _scenes_of(source: QuestSource) -> Collection[str]:
    try:
        return read_quest(source)[0].scenes
    except InvalidFile:
        return ()
