"""Moments of real games, as the matcher is told about them."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from assistant.dialogue.understanding import context
from assistant.game.dice import Dice
from assistant.game.moves import Command
from assistant.models.places import matcher_folder
from tests.support.play import say, start_game

MODEL = matcher_folder()
NAMES = "call the fighter Theo|call the wizard Nora"
WOLF = f"{NAMES}|explore|make it a wolf"
TWO_KINDS = f"{WOLF}|explore|make it a ghoul"
DUEL = f"{NAMES}|fight|two|fifteen|three"

# Name: game, and typed lines.
PLAYED = {
    "turn": ("junior", NAMES),
    "turn with monsters": ("junior", TWO_KINDS),
    "which monster": ("junior", f"{TWO_KINDS}|fight"),
    "fate roll": ("junior", f"{TWO_KINDS}|fight the wolf"),
    "after a fate roll": ("junior", f"{WOLF}|fight|minus blank"),
    "reroll": ("junior", f"{NAMES}|rerolls on|the fighter has four treasure|search|blank minus"),
    "are you sure": ("junior", f"{WOLF}|flee"),
    "between duels": ("horrified", NAMES),
    "attack or special": ("horrified", DUEL),
    "hurt in a duel": ("horrified", f"{DUEL}|the fighter has five"),
    "attack roll": ("horrified", f"{DUEL}|attack"),
    "damage roll": ("horrified", f"{DUEL}|eighteen"),
    "two damage dice": ("horrified", f"{DUEL}|two|nineteen"),
    "placing tiles": ("cards", ""),
    "card": ("cards", f"{NAMES}|six"),
    "card roll": ("cards", f"{NAMES}|six|at will on the wolf"),
    "another card": ("cards", f"{NAMES}|six|at will on the wolf|two"),
    "which type": ("cards", f"{NAMES}|six|play the card cleave"),
    "did it reach you": ("cards", f"{NAMES}|six|end turn"),
}
SET_UP = {
    "which game": (None, ""),
    "which hero": ("junior", ""),
    "which name": ("junior", "wizard"),
    "another hero": ("junior", "wizard|no"),
    "which rules": ("junior", "wizard|no|that's everyone"),
    "which duellist": ("horrified", "bard"),
}
QUEST = {
    "an idea": "ask_idea",
    "a choice": "ask_choosing",
    "a riddle": "ask_riddle",
    "a quest's fight": "ask_first_move",
    "the shop": "ask_shop",
}


def _reach(game, heroes, lines):
    with TemporaryDirectory() as home:
        options = {"dice": "table", "settings": ["stories=none"]} if heroes else {}
        conversation, _ = start_game(Path(home), game, heroes, seed=4, **options)
        for line in filter(None, lines.split("|")):
            say(conversation, line)
        return context(conversation.state)


@cache
def _quest():
    """The first moment with each prompt, in a chapter played by taking the first offer."""
    with TemporaryDirectory() as home:
        conversation, reply = start_game(
            Path(home), "junior", "fighter,wizard", settings=["preset=quest"], seed=4
        )
        reply, found = say(conversation, *NAMES.split("|")), {}
        while not found.keys() >= set(QUEST.values()):
            now = context(conversation.state)
            found.setdefault(now.asked, now)
            reply = say(conversation, (reply.answers or reply.offers)[0])
        return found


@cache
def situation(name):
    if name in PLAYED:
        game, lines = PLAYED[name]
        return _reach(game, "fighter,wizard", lines)
    if name in SET_UP:
        return _reach(SET_UP[name][0], None, SET_UP[name][1])
    if name in QUEST:
        return _quest()[QUEST[name]]
    base, changes = VARIED[name]
    return replace(situation(base), **changes)


def _offering(*names):
    return tuple(map(Command, names))


def _asking(prompt):
    return {**_NO_OPTIONS, "asked": prompt, "offered": _offering("yes", "no")}


_NO_OPTIONS = {"offered": (), "choices": {}, "examples": {}}
VARIED = {
    "was that": ("attack roll", {"asked": "was_that", "offered": _offering("yes", "no")}),
    "was that, in a fight": ("turn with monsters", _asking("was_that")),
    "was that, in a story": ("a choice", _asking("was_that")),
    "sure, in a story": ("a choice", _asking("ask_sure")),
    "sure, in a duel": ("between duels", _asking("ask_sure")),
    "sure, with cards": ("card", _asking("ask_sure")),
    "is that your name": ("another hero", _asking("was_that")),
    "is that your idea": ("an idea", {"asked": "ask_sure", "offered": _offering("yes", "no")}),
    "yes or no, in a story": ("a choice", _asking("ask_chase")),
    "a story's roll": ("a choice", {"asked": "ask_try", "roll": Dice.of_fate(2), **_NO_OPTIONS}),
    "wave won": ("did it reach you", {"asked": "ask_wave_won", "monsters": ()}),
    "game over": ("turn", {"asked": "ask_over", "offered": _offering("new_game", "same")}),
}


# How much of an evening is spent at such a moment, beside any other.
_LIKELIHOODS = {
    ("story", "choice"): 11,
    ("story", "battle"): 6,
    ("story", "dice"): 2,
    ("junior", "battle"): 5,
    ("junior", "dice"): 3,
    ("junior", "turn"): 1.5,
    ("horrified", "number"): 1.5,
}


@cache
def situations():
    return [situation(name) for name in (*PLAYED, *SET_UP, *QUEST, *VARIED)]


def likelihood(moment):
    return _LIKELIHOODS.get(moment.cue, 0.5 if moment.cue[1] == "sure" else 1)
