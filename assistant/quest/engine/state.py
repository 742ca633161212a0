"""What a quest has to remember. It names scenes by id, so their wording can change."""

from assistant.game.junior.state import Dungeon
from assistant.game.machine import Play
from assistant.game.state import SavedData
from assistant.quest.engine.rules import QuestRules
from assistant.quest.schema import Chapter, Effect, Fight, Scene

_ALL_PAID = 1_000_000


class Memory(SavedData):
    """An outcome that the storybook retells."""

    chapter: int
    scene: str
    outcome: str  # its key within the scene
    seat: int
    picture: str | None = None  # the one on the screen at the time
    # Of a child's own idea: what was done, with what, and to which character.
    deed: str | None = None
    thing: str | None = None
    who: str | None = None


class Record(SavedData):
    """What one chapter has changed, so that a replay can take its place."""

    before: dict[str, int | None] = {}  # each id that it gave or took, and the seat that had it
    paid: int = 0  # treasure
    told: list[str] = []  # scenes, once it is finished


class Replaced(SavedData):
    """How things stood when the replay of a finished chapter began."""

    has: dict[str, int]
    ideas: dict[str, str]
    before: dict[str, int | None]
    memories: list[Memory]  # of that chapter


class Battle(SavedData):
    """The fight in progress."""

    turns: int = 0
    acts: int = 0
    victim: int | None = None  # the seat that the boss last acted on
    finisher: int | None = None  # the seat that gave it the last blow
    weaker: int = 0  # how many of the boss's `weaker` passages have been told
    landed: bool = False  # whether this turn has dealt a hit
    extra_dice: int = 0
    shield: bool = False
    together: bool = False
    helped: bool = False


class Campaign(Dungeon):
    # For the whole campaign.
    chapter: int = 1
    starts: list[str] = []  # each chapter's first scene, by which it is known after an edit
    records: dict[str, Record] = {}  # by first scene
    begun: list[int] = []
    finished: list[int] = []
    has: dict[str, int] = {}  # each flag, item, ally and title, and the seat that gained it
    ideas: dict[str, str] = {}
    helps: dict[str, int] = {}  # how often each ally has helped
    memories: list[Memory] = []
    finishers: list[int] = []  # the seat that had the last word with each boss
    ending: str | None = None
    # For this chapter.
    replaced: Replaced | None = None
    found: int = 0  # treasure, whether or not it was paid before
    scene: str = ""
    picture: str | None = None
    progress: int = 0
    visited: list[str] = []
    chosen: list[str] = []  # as "scene.choice"
    used: list[str] = []  # items and allies
    powers_used: list[int] = []  # seats
    stop_at: int | None = None  # the turn from which to stop for the day
    shopped: bool = False
    hook_due: bool = False  # the last words wait until the shopping is done
    coming_back: tuple[str, int] | None = None  # the thing in an idea, and from which turn
    fights: int = 0
    # For this scene.
    heading: str | None = None  # the scene that comes next
    hops: int = 0  # scenes entered since the last turn, from the last new one
    choice: str | None = None  # the one that is waiting for a roll
    hints: int = 0
    tried: int = 0  # ideas in this turn
    thing: str | None = None  # in the idea that is being tried
    battle: Battle | None = None

    def expect(self, effect: Effect) -> None:
        """Only a mission has a board for an effect to work on."""


QuestPlay = Play[QuestRules, Campaign]


def chapter_of(play: QuestPlay) -> Chapter:
    return play.rules.text.chapters[play.state.chapter - 1]


def record_of(play: QuestPlay, chapter: int | None = None) -> Record:
    """This chapter's record, or another's. Where a save has none, it is worked out."""
    state, quest = play.state, play.rules.text
    number = chapter or state.chapter
    start = (state.starts or [each.start for each in quest.chapters])[number - 1]
    if start not in state.records:
        given = quest.only_from(start) if number in state.begun else ()
        paid = _ALL_PAID if number in state.finished else 0
        state.records[start] = Record(before=dict.fromkeys(given), paid=paid)
    return state.records[start]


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
        or (name == "young" and state.hero.is_young and not _is_gained(play, name))
    )


def _is_gained(play: QuestPlay, name: str) -> bool:
    """Whether the quest has its own use for this id."""
    return any(
        name in scene.gives or any(name in outcome.gain for _, outcome in scene.outcomes())
        for scene in play.rules.text.scenes.values()
    )
