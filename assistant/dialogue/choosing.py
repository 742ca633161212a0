"""Handlers for a child who cannot decide."""

from assistant.dialogue import help
from assistant.dialogue.listening import lore_of
from assistant.dialogue.moves import move
from assistant.dialogue.state import DialogueState, Result
from assistant.game.moves import Command, Event, Refused
from assistant.language.commands import COMMANDS, Kind

_HINT = Command("hint")


def help_choose(state: DialogueState, command: Command) -> Result:
    """Gives a riddle's hint, or suggests a move. Only the hint changes anything."""
    if _HINT in state.choices():
        return move(state, _HINT)
    if not (suggested := _suggestion(state)):
        return help.what_to_say(state, command)
    hint = lore_of(state).hints.get(suggested)
    said = Event.of("helps_choose", suggested.name, choice=state.book.sentence(suggested))
    return Result([said, *([hint] if hint else [])])


def you_choose(state: DialogueState, command: Command) -> Result:
    if state.roll:
        return move(state, Command("roll_for_me"))
    if _HINT in state.choices():
        return move(state, _HINT)
    if not (chosen := _suggestion(state)):
        raise Refused("your_choice")
    said = Event.of("raven_chooses", chosen.name, choice=state.book.sentence(chosen))
    result = move(state, chosen)
    return Result([said, *result.events], step=result.step)


def _suggestion(state: DialogueState) -> Command | None:
    """A move of the turn. The story's own come first, and the pick varies from turn to turn."""
    if not (active := state.active) or state.question or state.roll or active.state.outcome:
        return None
    if best := active.game.advice(active.state):
        return best
    moves = [c for c in active.offers() if COMMANDS[c.name].kind is Kind.MOVE]
    of_the_scene = active.game.choices(active.state)
    own = [c for c in moves if c in of_the_scene and c.name != "use"]
    among = own or moves[:1]
    return among[(active.save.seed + active.state.turns_taken) % len(among)] if among else None
