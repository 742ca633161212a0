"""What a game shows of itself, in the JSON and on a screen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from assistant.game.state import Hero


@dataclass(frozen=True)
class Label:
    """What a screen shows of something, where the game knows better than its sentence does."""

    title: str | None = None
    picture: str | None = None  # its id, or some words that name it
    icon: str | None = None
    note: str | None = None
    done: bool = False  # used up, or finished
    cost: Mapping[str, int] = field(default_factory=dict)  # by the view's names for those things


@dataclass(frozen=True)
class Goal:
    title: str
    steps: int
    done: int
    chapters: Sequence[Label]
    chapter: int


@dataclass(frozen=True)
class Room:
    """A tile of a board that Raven keeps track of."""

    name: str
    picture: str
    joins: Sequence[int]  # places in the view's rooms; the first of those is the start tile
    heroes: Sequence[str]
    monsters: Sequence[str]
    foes: Sequence[int] = ()  # the same monsters, by their places in the view's
    rule: str | None = None
    mark: Label | None = None  # what the goal has put there


@dataclass(frozen=True)
class View:
    """The pieces as the JSON and the screens show them. Each has `hp` and `max_hp`."""

    heroes: list[dict[str, object]]
    monsters: list[dict[str, object]]
    tallies: dict[str, int] = field(default_factory=dict)  # the table's own, such as tiles left
    foe: int | None = None  # the index in `monsters` of the one that a roll is about
    rested: bool = False  # every hero will start what comes next at full health
    sidekick: str | None = None  # the kind of pet
    counted: Sequence[str] | None = None  # which of a piece's numbers to show, if not all
    scenery: Sequence[Label] = ()  # where the heroes are; the first with a drawing is shown
    goal: Goal | None = None
    friends: Sequence[Label] = ()
    kits: Mapping[str, Sequence[Label]] = field(default_factory=dict)  # by hero
    rooms: Sequence[Room] = ()  # a screen maps them while there is no scenery
    backdrop: str | None = None  # the picture of the place that the scenery and rooms are in
    faces: Mapping[int, str] = field(default_factory=dict)  # of monsters that stand for someone
    quest: dict[str, object] | None = None  # the JSON's


def shown(hero: Hero, **values: object) -> dict[str, object]:
    return {"hero": hero.id, "kind": hero.kind, "colour": hero.colour, "name": hero.name, **values}
