"""What players may call the things of a mission or a tale, and where each is known to be."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from assistant.game.moves import Command

Names = tuple[str, ...]  # the proper one first
ABOUT = Command("about")  # a question that the game answers from its board


@dataclass(frozen=True)
class Piece:
    """Someone or something that can be in a room."""

    about: Command  # its slots say which: a hero, a monster, or `who` for a part in the story
    names: Names = ()  # besides those that the phrasebook has for a hero or a monster
    rooms: Sequence[int] = ()  # the nearest first; none while it is a secret


@dataclass(frozen=True)
class Atlas:
    pieces: Sequence[Piece] = ()  # of two with one name, the first is meant
    rooms: Sequence[Names] = ()
    here: int = 0
    is_turn: bool = False  # a hero's turn on the board, and not a scene or a roll
    walkable: Sequence[int] = ()  # the rooms that the hero can get to, and still have the turn
    task: Names = ()  # the wordings of the goal's own move, once it has been set
    task_objects: Names = ()  # what else it may be said to be done to
    is_laden: bool = False  # the hero is carrying the prize
    picks: Mapping[Command, Sequence[str]] = field(default_factory=dict)  # that are on offer
