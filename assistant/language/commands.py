"""The table of every command. Dispatch, help, buttons and the listener all read it."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from assistant.game.moves import Command

Commands = tuple[Command, ...]  # what was said in one breath
YES, NO = Command("yes"), Command("no")
AMEND, WHETHER = Command("amend"), Command("whether")
STOP, UNDO = Command("stop"), Command("undo")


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
    grave: bool = False  # it ends, replaces or leaves a game
    confirm: bool = False  # Raven first asks "are you sure?"
    anytime: bool = False  # as easily heard out of turn as in turn
    menu: str | None = None  # its place under "More" on the screen, unless it is with the moves
    leads: bool = False  # it goes before another command, and changes what that one means
    bare: bool = False  # it can be a lone word, which a child may mean as an idea or a guess
    goes_on: bool = False  # it tells Raven that the players are ready for the next instruction
    declines: bool = False  # it turns down what a service has offered
    taken_as: Literal["answer", "idea"] | None = None  # the kind of thing said, if not its own


_HERO = ("hero", "colour")
_MONSTER = ("monster", "twin", "hurt")
_ROLL = ("number", "face", "fate", "pluses", "minuses", "blanks")
TARGET_SLOTS = (*_HERO, *_MONSTER)

# The slot `words` holds a player's own words, which are never saved or logged.
# From the screen, they come with `typed`, or with `tapped` if they are a button's own.
COMMANDS: dict[str, CommandSpec] = {
    # Moves of every game.
    "roll": CommandSpec(Kind.MOVE, _ROLL, bare=True),
    "roll_for_me": CommandSpec(Kind.MOVE),
    "end_turn": CommandSpec(Kind.MOVE),
    "correct": CommandSpec(Kind.MOVE, (*TARGET_SLOTS, "hp", "treasure", "surges"), menu="correct"),
    "join": CommandSpec(Kind.MOVE, ("hero", "fresh", "name", "age"), menu="heroes"),
    "leave": CommandSpec(Kind.MOVE, _HERO, menu="heroes"),
    "name": CommandSpec(Kind.MOVE, (*_HERO, "name", "age"), menu="heroes"),
    "preset": CommandSpec(Kind.MOVE, ("preset",), menu="rules"),
    "set": CommandSpec(Kind.MOVE, ("setting", "value"), menu="rules"),
    "dice": CommandSpec(Kind.MOVE, ("mode",), menu="dice"),
    "flee": CommandSpec(Kind.MOVE, confirm=True, menu="games", grave=True),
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
    "finish": CommandSpec(Kind.MOVE, ("result",), menu="games", grave=True),
    "at_will": CommandSpec(Kind.MOVE, (*_MONSTER, "number")),
    "daily": CommandSpec(Kind.MOVE, (*_MONSTER, "number")),
    "common_attack": CommandSpec(Kind.MOVE, (*_MONSTER, "number")),
    "boost": CommandSpec(Kind.MOVE),
    "weaken": CommandSpec(Kind.MOVE, _MONSTER),
    "card": CommandSpec(
        Kind.MOVE, (*TARGET_SLOTS, "number", "name", "type")
    ),  # by its printed name
    "another_wave": CommandSpec(Kind.MOVE),
    "trick": CommandSpec(Kind.MOVE, ("trick",), bare=True),
    # Moves of a quest.
    "choose": CommandSpec(Kind.MOVE, ("option",)),
    "guess": CommandSpec(Kind.MOVE, ("name",), taken_as="answer"),
    "hint": CommandSpec(Kind.MOVE),
    "suggestion": CommandSpec(Kind.MOVE, ("option",)),
    "idea": CommandSpec(Kind.MOVE, ("name",), confirm=True, taken_as="answer"),
    "together": CommandSpec(Kind.MOVE),
    "power": CommandSpec(Kind.MOVE),
    "use": CommandSpec(Kind.MOVE, ("item",)),
    "buy": CommandSpec(Kind.MOVE, ("item",)),
    "next_chapter": CommandSpec(Kind.MOVE),
    "chapter": CommandSpec(Kind.MOVE, ("chapter",), confirm=True, menu="games", grave=True),
    "hurry": CommandSpec(Kind.MOVE, menu="more"),
    "try": CommandSpec(Kind.MOVE, ("deed", "words", "thing", "who", "way"), taken_as="idea"),
    "you_choose": CommandSpec(Kind.MOVE),
    "pass_turn": CommandSpec(Kind.MOVE, _HERO),  # to that hero, or else to the next
    # Moves of a mission.
    "go": CommandSpec(Kind.MOVE, ("room",)),
    "task": CommandSpec(Kind.MOVE),
    "bribe": CommandSpec(Kind.MOVE),
    "place": CommandSpec(Kind.MOVE, (*_HERO, "monster", "room")),  # these three correct the map
    "door": CommandSpec(Kind.MOVE, ("room", "beside")),
    "wall": CommandSpec(Kind.MOVE, ("room", "beside")),
    # Answers.
    "yes": CommandSpec(Kind.ANSWER, goes_on=True),
    "no": CommandSpec(Kind.ANSWER, declines=True),
    "pick": CommandSpec(Kind.ANSWER, (*TARGET_SLOTS, "name", "age", "number"), bare=True),
    "next": CommandSpec(Kind.ANSWER, goes_on=True),
    "party": CommandSpec(Kind.ANSWER, ("hero",), bare=True),
    "other_names": CommandSpec(Kind.ANSWER),
    # Questions.
    "repeat": CommandSpec(Kind.QUESTION, anytime=True, menu="tools"),
    "help": CommandSpec(Kind.QUESTION, anytime=True, menu="more"),
    "more_help": CommandSpec(Kind.QUESTION),
    "status": CommandSpec(Kind.QUESTION, anytime=True, menu="more"),
    "retell": CommandSpec(Kind.QUESTION),
    "whose_turn": CommandSpec(Kind.QUESTION, anytime=True),
    "ask": CommandSpec(Kind.QUESTION, (*TARGET_SLOTS, "topic", "sides", "special")),
    "about": CommandSpec(Kind.QUESTION, (*_HERO, "monster", "who", "topic", "room", "beside")),
    "whether": CommandSpec(Kind.QUESTION, leads=True),  # asks about the command after it
    "story_question": CommandSpec(Kind.QUESTION, ("words",)),
    "talk_to": CommandSpec(Kind.QUESTION, ("words",)),  # a character in the story
    "help_choose": CommandSpec(Kind.QUESTION),
    "scared": CommandSpec(Kind.QUESTION),
    "known_players": CommandSpec(Kind.QUESTION, ("player", "age")),
    "time_left": CommandSpec(Kind.QUESTION),
    "thanks": CommandSpec(Kind.QUESTION),
    "stop": CommandSpec(Kind.QUESTION, anytime=True, declines=True),
    # Preferences.
    "forget_cards": CommandSpec(Kind.PREFERENCE),
    "adjust": CommandSpec(Kind.PREFERENCE, ("what", "by"), menu="voice"),
    "prefer": CommandSpec(Kind.PREFERENCE, ("setting", "value"), menu="voice"),
    "cap_volume": CommandSpec(Kind.PREFERENCE, ("to",)),
    "timer": CommandSpec(Kind.PREFERENCE, ("minutes", "more")),
    # The people at the table. `player`, `age` and `hero` run side by side, a place to a person.
    "players": CommandSpec(Kind.LIFECYCLE, ("how", "player", "age", "hero")),
    "age": CommandSpec(Kind.LIFECYCLE, ("player", "age")),
    "portrait": CommandSpec(Kind.PREFERENCE, ("player", "picture")),
    "forget": CommandSpec(Kind.LIFECYCLE, ("player", "everyone"), grave=True),
    # Starting, stopping and taking back.
    "start": CommandSpec(Kind.LIFECYCLE),  # nobody says this: it is how `raven play` begins
    "undo": CommandSpec(Kind.LIFECYCLE, anytime=True, menu="tools", declines=True),
    "amend": CommandSpec(Kind.LIFECYCLE, leads=True),  # goes before what was really meant
    "pause": CommandSpec(Kind.LIFECYCLE, anytime=True, menu="more"),
    "goodnight": CommandSpec(Kind.LIFECYCLE),
    "wake": CommandSpec(Kind.LIFECYCLE, anytime=True),
    "carry_on": CommandSpec(Kind.LIFECYCLE, goes_on=True, declines=True),
    "begin": CommandSpec(Kind.LIFECYCLE, goes_on=True),
    "quit": CommandSpec(Kind.LIFECYCLE, confirm=True, grave=True),
    "new_game": CommandSpec(Kind.LIFECYCLE, confirm=True, menu="games", grave=True),
    "same": CommandSpec(Kind.LIFECYCLE, confirm=True, grave=True),
    "earlier_game": CommandSpec(
        Kind.LIFECYCLE, ("place", "which", "skip"), menu="games", grave=True
    ),
    "quest": CommandSpec(Kind.LIFECYCLE, ("mode", "quest"), menu="games", grave=True),
    "another": CommandSpec(Kind.LIFECYCLE, ("kind", "rematch")),
    "game": CommandSpec(Kind.LIFECYCLE, ("game",), menu="games", grave=True),
    # Looking after the box.
    "sound_check": CommandSpec(Kind.SERVICE, menu="box"),
    "turn_screen": CommandSpec(Kind.SERVICE, menu="box"),
    "stick": CommandSpec(Kind.SERVICE, ("job",), menu="box"),
}
