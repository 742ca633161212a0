"""The shape of a file of storylets. docs/families/writing-missions.md explains every key."""

from typing import Annotated, Literal

from pydantic import Field

from assistant.game.rules import Entry
from assistant.quest.schema import (
    Answer,
    AnyCase,
    Character,
    Conditional,
    Effect,
    Id,
    Item,
    OneOrMore,
    Passage,
    Scene,
    Term,
    Text,
)

BoardRule = Literal[
    "carry", "escort", "hold", "chase", "levers", "collect", "spread", "seek", "boss"
]  # fmt: skip
RoomRule = Literal["lucky", "cosy", "safe", "rich", "sticky", "speedy"]
Name = Annotated[Text, Field(max_length=40)]


class Named(Entry):
    name: Name  # as it is said in mid-sentence: "the kitchen"
    also: OneOrMore[Text] = []  # what else a child may call it
    about: Text | None = None


class Room(Named, Scene, Conditional):
    places: OneOrMore[Id] = []  # with none, it can be anywhere
    rule: AnyCase[RoomRule] | None = None


class Twist(Scene, Conditional):
    pass


class Pick(Named):
    """One of the three things that the children choose. What it leaves out, a stand-in has."""

    picture: Id | None = None
    stand_in: bool = False  # never offered: it plays the part of what a child invents
    intro: Passage = []


class Place(Pick):
    start: Name = "the doorway"  # the start tile
    sleepy: Passage = []


class Pal(Pick, Character):
    """Who needs help."""

    prize: Name = "the lucky star"  # what they treasure
    prize_about: Text | None = None
    prize_picture: Id | None = None
    again: Passage = []  # in place of the intro, once they have been helped
    thanks: Passage = []
    comfort: Passage = []  # when a mission is lost
    sleepy: Passage = []
    gift: Item | None = None


class Villain(Pick, Character):
    figure: Id = "kobold_sorcerer"
    helpers: Id = "kobold"  # the figures that stand for them
    habit: AnyCase[Effect] = "monster"
    again: Passage = []  # in place of the intro, once they have been met
    sends: OneOrMore[Passage] = []  # each brings in a helper
    acts: OneOrMore[Passage] = []  # each goes before the habit
    gloat: Passage = []
    finale: Scene | None = None


class Plot(Entry):
    """What goes wrong, and how it is put right."""

    title: Text
    goal: Text
    opening: Passage
    clues: OneOrMore[Passage] = []
    found: Passage
    memory: Text
    answers: dict[Id, Answer] = {}


class Goal(Plot):
    rule: AnyCase[BoardRule]
    task: OneOrMore[Text] = []  # the ways to say the rule's own move, the plainest first
    task_picture: Id | None = None
    steps: OneOrMore[Passage] = []
    setbacks: OneOrMore[Passage] = []
    won: Passage
    helped: Passage  # when time runs out for young children
    lost: Passage
    won_memory: Text
    lost_memory: Text


class Storylets(Entry):
    format: Literal[1] = 1
    pals: dict[Id, Pal] = {}
    villains: dict[Id, Villain] = {}
    places: dict[Id, Place] = {}
    rooms: Annotated[dict[Id, Room], Field(max_length=500)] = {}
    twists: dict[Id, Twist] = {}
    goals: dict[Id, Goal] = {}
    tales: dict[Id, Plot] = {}
    characters: dict[Id, Character] = {}
    glossary: dict[Id, Term] = {}
