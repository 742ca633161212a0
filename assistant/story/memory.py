"""What has been told already, so that Raven does not repeat itself."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from assistant.game.state import SavedData
from assistant.language.script import Script


class Tale(SavedData):
    """The story of one game. Undo takes it back along with the move."""

    adventure: str | None = None
    told: list[str] = []  # ids of the texts heard in this game
    asked: list[int] = []  # the seat that each recent story prompt went to
    due: float = 0  # the turn from which the next story prompt may be asked


class Audience(SavedData):
    """How a family likes to be talked to, and what it has heard in any game."""

    length: Literal["full", "short"] = "full"
    stories: Literal["some", "more", "fewer", "none"] = "some"
    tutorial: Literal["on", "off"] = "on"
    taught: list[str] = []
    questions_spent: list[str] = []  # ids of story prompts
    adventures_begun: list[str] = []  # of the family's own; a new one is told at once
    turns: dict[str, dict[str, int]] = {}  # by game, how far each list of wordings has got


@dataclass(frozen=True)
class StoryText:
    """A beat, a vignette or a story prompt. Its id stays the same when its wording is edited."""

    id: str
    wording: str


def beat(key: str, wording: str) -> StoryText:
    return StoryText(f"beat.{key}", wording)


def numbered(kind: str, key: str, wordings: Sequence[str]) -> list[StoryText]:
    """Numbered from the end of the list, because a family's own wordings go in front."""
    count = len(wordings)
    return [StoryText(f"{kind}.{key}.{count - n}", wording) for n, wording in enumerate(wordings)]


def all_numbered(kind: str, pools: Mapping[str, Sequence[str]]) -> list[StoryText]:
    return [text for key, pool in pools.items() for text in numbered(kind, key, pool)]


def migrated(ids: list[str], scripts: Iterable[Script]) -> list[str]:
    """Today's ids, where the first release saved the checksums of the wordings."""
    if all("." in name for name in ids):
        return ids
    by_checksum: dict[str, str] = {}
    for script in scripts:
        texts = [beat(*each) for beats in script.adventures.values() for each in beats.items()]
        texts += all_numbered("scene", script.scenes) + all_numbered("question", script.questions)
        by_checksum |= {f"{zlib.crc32(text.wording.encode()):08x}": text.id for text in texts}
    return [new for name in ids if "." in (new := by_checksum.get(name, name))]
