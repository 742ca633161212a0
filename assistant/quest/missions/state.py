"""What a mission or a tale has to remember, and what it hands on to the next."""

import random
from typing import Literal

from assistant.game.state import SavedData
from assistant.quest.engine.state import Campaign
from assistant.quest.missions.schema import RoomRule
from assistant.quest.schema import CharacterVoice, Effect, Item

Part = Literal["pal", "villain", "place"]
PARTS: tuple[Part, ...] = ("pal", "villain", "place")  # in the order that they are picked
START = 0  # the room that is the start tile
VILLAIN = 0  # the number of the villain's own figure, among the monsters


class Acquaintance(SavedData):
    name: str
    voice: CharacterVoice = CharacterVoice()
    picture: str | None = None
    role: Literal["old_friend", "rival"] = "old_friend"
    since: int = 0  # the episode in which they became that


class Legacy(SavedData):
    """What every earlier mission and tale, and the campaign, has left behind."""

    episodes: int = 0
    seen: dict[str, int] = {}  # the episode in which each storylet or keepsake last came up
    people: dict[str, Acquaintance] = {}  # by name
    items: dict[str, Item] = {}  # by name
    inventions: list[str] = []


class Page(SavedData):
    """A finished episode in the storybook. It is plain text, so no later edit can spoil it."""

    episode: int
    seed: int
    title: str
    goal: str
    picture: str | None
    lines: list[tuple[str, str | None]]  # each with its picture


class Episode(Campaign):
    """One mission or tale."""

    seed: int = 0
    legacy: Legacy = Legacy()
    pages: list[Page] = []
    parts: dict[str, str] = {}  # the storylet for each pick, and for the plot. `ideas` has names.
    known: list[str] = []  # the picks that the players had met before
    guests: dict[str, Acquaintance] = {}  # by role
    keepsake: Item | None = None
    dealt: list[str] = []  # rooms
    queue: list[str] = []  # scenes that wait to be told
    verdict: Literal["won", "lost"] | None = None  # the outcome, once the queue has been told

    def lots(self, purpose: str) -> random.Random:
        """The same for as long as the turn lasts, so that undo is not a second try."""
        return random.Random(f"{self.seed}/{purpose}/{self.turns_taken}")


class Tile(SavedData):
    """A room on the board."""

    scene: str
    name: str
    picture: str | None = None
    rule: RoomRule | None = None
    joins: list[int] = []


class Task(SavedData):
    """How far the goal's board rule has got."""

    rule: str
    rounds: int = 0  # that are left
    marks: list[int] = []  # the rooms that matter
    done: int = 0
    setbacks: int = 0
    done_this_round: bool = False
    hindered: bool = False  # by the villain's mischief
    holders: dict[int, int] = {}  # the seat that holds each room's lever
    carrier: int | None = None  # a seat
    secret: int | None = None  # a room
    looked_in: list[int] = []


class Mission(Episode):
    # The board.
    tiles: list[Tile] = []
    rooms_of_heroes: dict[int, int] = {}  # by seat
    rooms_of_monsters: dict[int, int] = {}  # by number
    task: Task | None = None  # once the last room has been found
    # What waits for a hero's next roll or move.
    extra_dice: dict[int, int] = {}
    extra_rooms: dict[int, int] = {}
    shield: bool = False
    # The turn. Another hero may be asked something in the middle of it.
    mover: int = 0
    moved: bool = False
    fought: bool = False
    acted: bool = False
    has_rested: bool = True  # or has started the turn somewhere that is not cosy
    charming: bool = False  # the attack is a child's own idea
    # The pace of the story.
    turns_in_round: int = 0
    round: int = 1
    furnished: int = 1  # how many tiles have had their rule, clue or helper
    last_room_at: int = 0  # a turn
    last_interlude_at: int = 0
    interludes: list[str] = []
    helpers_sent: int = 0
    effects: list[Effect] = []  # that wait to be carried out

    def expect(self, effect: Effect) -> None:
        self.effects.append(effect)
