"""The table of every command. Dispatch, help, buttons and the listener all read it."""

from dataclasses import dataclass
from enum import Enum, auto

from assistant.game.moves import Command

Commands = tuple[Command, ...]  # what was said in one breath


class Kind(Enum):
    MOVE = auto()  # changes the game, or the set-up before it
    ANSWER = auto()  # means something only after Raven has asked
    QUESTION = auto()  # changes nothing
    PREFERENCE = auto()  # changes how Raven talks
    LIFECYCLE = auto()  # starts, stops or takes back
    SERVICE = auto()  # is carried out outside the game, if this machine can


@dataclass(frozen=True)
class CommandSpec:
    kind: Kind
    slots: tuple[str, ...] = ()
    confirm: bool = False  # Raven first asks "are you sure?"
    anytime: bool = False  # as easily heard out of turn as in turn
    menu: str | None = None  # its place under "More" on the screen, unless it is with the moves


_HERO = ("hero", "colour")
_MONSTER = ("monster", "twin", "hurt")
_ROLL = ("number", "face", "fate", "pluses", "minuses", "blanks")
TARGET_SLOTS = (*_HERO, *_MONSTER)

COMMANDS: dict[str, CommandSpec] = {
    # Moves of every game.
    "roll": CommandSpec(Kind.MOVE, _ROLL),
    "roll_for_me": CommandSpec(Kind.MOVE),
    "end_turn": CommandSpec(Kind.MOVE),
    "correct": CommandSpec(Kind.MOVE, (*TARGET_SLOTS, "hp", "treasure", "surges"), menu="correct"),
    "join": CommandSpec(Kind.MOVE, ("hero", "fresh"), menu="heroes"),
    "leave": CommandSpec(Kind.MOVE, _HERO, menu="heroes"),
    "name": CommandSpec(Kind.MOVE, (*_HERO, "name"), menu="heroes"),
    "preset": CommandSpec(Kind.MOVE, ("preset",), menu="rules"),
    "set": CommandSpec(Kind.MOVE, ("setting", "value"), menu="rules"),
    "dice": CommandSpec(Kind.MOVE, ("mode",), menu="dice"),
    "flee": CommandSpec(Kind.MOVE, confirm=True, menu="games"),
    # Moves of some games.
    "fight": CommandSpec(Kind.MOVE, TARGET_SLOTS),
    "shoot": CommandSpec(Kind.MOVE, TARGET_SLOTS),
    "explore": CommandSpec(Kind.MOVE, _HERO),
    "search": CommandSpec(Kind.MOVE, _HERO),
    "heal": CommandSpec(Kind.MOVE, _HERO),
    "level_up": CommandSpec(Kind.MOVE),
    "reroll": CommandSpec(Kind.MOVE, ("die",)),
    "keep": CommandSpec(Kind.MOVE),
    "swap": CommandSpec(Kind.MOVE, (*_MONSTER, "figure")),
    "no_doors": CommandSpec(Kind.MOVE),
    "boss_now": CommandSpec(Kind.MOVE, menu="games"),
    "attack": CommandSpec(Kind.MOVE, _MONSTER),
    "special": CommandSpec(Kind.MOVE, ("special",)),
    "finish": CommandSpec(Kind.MOVE, ("result",), menu="games"),
    "at_will": CommandSpec(Kind.MOVE, (*_MONSTER, "number")),
    "daily": CommandSpec(Kind.MOVE, (*_MONSTER, "number")),
    "common_attack": CommandSpec(Kind.MOVE, (*_MONSTER, "number")),
    "boost": CommandSpec(Kind.MOVE),
    "weaken": CommandSpec(Kind.MOVE, _MONSTER),
    "card": CommandSpec(
        Kind.MOVE, (*TARGET_SLOTS, "number", "name", "type")
    ),  # by its printed name
    "another_wave": CommandSpec(Kind.MOVE),
    "trick": CommandSpec(Kind.MOVE, ("trick",)),
    # Moves of a quest.
    "choose": CommandSpec(Kind.MOVE, ("option",)),
    "guess": CommandSpec(Kind.MOVE, ("name",)),
    "hint": CommandSpec(Kind.MOVE),
    "suggestion": CommandSpec(Kind.MOVE, ("option",)),
    "idea": CommandSpec(Kind.MOVE, ("name",), confirm=True),
    "together": CommandSpec(Kind.MOVE),
    "power": CommandSpec(Kind.MOVE),
    "use": CommandSpec(Kind.MOVE, ("item",)),
    "buy": CommandSpec(Kind.MOVE, ("item",)),
    "next_chapter": CommandSpec(Kind.MOVE),
    "chapter": CommandSpec(Kind.MOVE, ("chapter",), confirm=True, menu="games"),
    "hurry": CommandSpec(Kind.MOVE, menu="more"),
    # Answers.
    "yes": CommandSpec(Kind.ANSWER),
    "no": CommandSpec(Kind.ANSWER),
    "pick": CommandSpec(Kind.ANSWER, (*TARGET_SLOTS, "name", "number")),
    "next": CommandSpec(Kind.ANSWER),
    "party": CommandSpec(Kind.ANSWER, ("hero",)),
    "other_names": CommandSpec(Kind.ANSWER),
    # Questions.
    "repeat": CommandSpec(Kind.QUESTION, anytime=True, menu="tools"),
    "help": CommandSpec(Kind.QUESTION, anytime=True, menu="more"),
    "more_help": CommandSpec(Kind.QUESTION),
    "status": CommandSpec(Kind.QUESTION, anytime=True, menu="more"),
    "retell": CommandSpec(Kind.QUESTION),
    "whose_turn": CommandSpec(Kind.QUESTION, anytime=True),
    "ask": CommandSpec(Kind.QUESTION, (*TARGET_SLOTS, "topic", "sides", "special")),
    "scared": CommandSpec(Kind.QUESTION),
    "thanks": CommandSpec(Kind.QUESTION),
    "stop": CommandSpec(Kind.QUESTION, anytime=True),
    # Preferences.
    "forget_cards": CommandSpec(Kind.PREFERENCE),
    "adjust": CommandSpec(Kind.PREFERENCE, ("what", "by"), menu="voice"),
    "prefer": CommandSpec(Kind.PREFERENCE, ("setting", "value"), menu="voice"),
    # Starting, stopping and taking back.
    "start": CommandSpec(Kind.LIFECYCLE),  # nobody says this: it is how `raven play` begins
    "undo": CommandSpec(Kind.LIFECYCLE, anytime=True, menu="tools"),
    "amend": CommandSpec(Kind.LIFECYCLE),  # goes before what was really meant
    "pause": CommandSpec(Kind.LIFECYCLE, anytime=True, menu="more"),
    "wake": CommandSpec(Kind.LIFECYCLE, anytime=True),
    "carry_on": CommandSpec(Kind.LIFECYCLE),
    "begin": CommandSpec(Kind.LIFECYCLE),
    "quit": CommandSpec(Kind.LIFECYCLE, confirm=True),
    "new_game": CommandSpec(Kind.LIFECYCLE, confirm=True, menu="games"),
    "same": CommandSpec(Kind.LIFECYCLE, confirm=True),
    "earlier_game": CommandSpec(Kind.LIFECYCLE, ("place", "which", "skip"), menu="games"),
    "quest": CommandSpec(Kind.LIFECYCLE, ("mode", "quest"), menu="games"),
    "game": CommandSpec(Kind.LIFECYCLE, ("game",), menu="games"),
    # Looking after the box.
    "sound_check": CommandSpec(Kind.SERVICE, menu="box"),
    "turn_screen": CommandSpec(Kind.SERVICE, menu="box"),
    "stick": CommandSpec(Kind.SERVICE, ("job",), menu="box"),
}
