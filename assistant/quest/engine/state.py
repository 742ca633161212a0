"""What a quest has to remember. It names scenes by id, so their wording can change."""

from typing import Any

from assistant.game.junior.state import Dungeon
from assistant.game.machine import Play
from assistant.game.state import SavedData
from assistant.quest.engine.rules import QuestRules
from assistant.quest.schema import Chapter, Fight, Scene


class Memory(SavedData):
    """An outcome that the storybook retells."""

    chapter: int
    scene: str
    outcome: str  # its key within the scene
    seat: int
    picture: str | None = None  # the one on the screen at the time


class Battle(SavedData):
    """The fight in progress."""

    turns: int = 0
    acts: int = 0
    victim: int | None = None  # the seat that the boss last acted on
    weaker: int = 0  # how many of the boss's `weaker` passages have been told
    landed: bool = False  # whether this turn has dealt a hit
    extra_dice: int = 0
    shield: bool = False
    together: bool = False
    helped: bool = False


class Campaign(Dungeon):
    # For the whole campaign.
    chapter: int = 1
    begun: list[int] = []
    finished: list[int] = []
    has: dict[str, int] = {}  # each flag, item, ally and title, and the seat that gained it
    ideas: dict[str, str] = {}
    helps: dict[str, int] = {}  # how often each ally has helped
    memories: list[Memory] = []
    ending: str | None = None
    # For this chapter.
    scene: str = ""
    picture: str | None = None
    progress: int = 0
    visited: list[str] = []
    chosen: list[str] = []  # as "scene.choice"
    used: list[str] = []  # items and allies
    powers_used: list[int] = []  # seats
    stop_at: int | None = None  # the turn from which to stop for the day
    shopped: bool = False
    fights: int = 0
    # For this scene.
    heading: str | None = None  # the scene that comes next
    hops: int = 0  # scenes entered since the last turn
    choice: str | None = None  # the one that is waiting for a roll
    hints: int = 0
    battle: Battle | None = None


# Junior's functions take a `Play` of its own types, and `Play` is invariant.
QuestPlay = Play[QuestRules, Campaign]
AnyPlay = Play[Any, Any]


def as_junior(play: QuestPlay) -> AnyPlay:
    return play


def chapter_of(play: QuestPlay) -> Chapter:
    return play.rules.text.chapters[play.state.chapter - 1]


def scene_of(play: QuestPlay) -> Scene:
    return play.rules.text.scenes[play.state.scene]


def fight_of(play: QuestPlay) -> Fight | None:
    return scene_of(play).fight if play.state.battle else None


def current_fight(play: QuestPlay) -> Fight:
    fight = scene_of(play).fight
    assert fight
    return fight


def current_battle(play: QuestPlay) -> Battle:
    assert play.state.battle
    return play.state.battle


def is_true(play: QuestPlay, name: str) -> bool:
    """Whether a name in an `if` or `unless` holds."""
    state = play.state
    return (
        name in state.has
        or name in state.ideas
        or any(hero.kind == name for hero in state.party)
        or (name == "story" and play.rules.story_only)
        or (name == "alone" and len(state.party) == 1)
    )
