"""Makes a playable mission or tale from the storylets and Junior's rules and words."""

import logging
from dataclasses import replace
from pathlib import Path

from assistant.content.game_content import GameContent
from assistant.content.tables import merged
from assistant.quest.loading import CAMPAIGN, layered, quest_id
from assistant.quest.missions import files
from assistant.quest.missions.mission import MissionGame
from assistant.quest.missions.rules import Stock
from assistant.quest.missions.schema import Storylets
from assistant.quest.missions.tale import TaleGame
from assistant.quest.schema import Quest

_log = logging.getLogger(__name__)
SAVES = {"mission": "junior-mission", "tale": "junior-tale"}  # by preset
_RECALLED = (*SAVES.values(), *(quest_id(CAMPAIGN, story_only=each) for each in (False, True)))


def load(game: str, home: Path, junior: GameContent) -> GameContent:
    """A file with a fault is left out, and the rest are played."""
    own = files.own_files(home, junior)
    broken = [file for file in own if file.problems]
    for file in broken:
        _log.warning("Playing without %s: %s", file.name, file.problems[0])
    keys = frozenset(key for file in own for key in file.keys)
    kind = next(kind for kind in SAVES if SAVES[kind] == game)
    content = _content(junior, kind, files.with_own(own), keys)
    return replace(content, left_out=[*content.left_out, *(file.name for file in broken)])


def _content(
    junior: GameContent, kind: str, storylets: Storylets, own: frozenset[str]
) -> GameContent:
    is_tale = kind == "tale"
    rules, grammar, script = layered(junior, ("quest", "mission"))
    rules = merged(rules, {"quest": {"choices_offered": 2}} if is_tale else {}) | {
        "quest_id": kind,
        "text": Quest.model_construct(
            title=script.names[f"book_of_{kind}s"], chapters=[], scenes={}
        ),
        "story_only": is_tale,
        "stock": Stock(storylets, own, script),
    }
    return replace(
        junior,
        game=TaleGame(rules) if is_tale else MissionGame(rules),
        grammar=grammar,
        script=script,
        rules=rules,
        built_in=junior.built_in and _content(junior.built_in, kind, storylets, own),
        quest_id=SAVES[kind],
        recalls=_RECALLED,
    )
