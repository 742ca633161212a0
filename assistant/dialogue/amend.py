"""Corrections after the result: "no, it was two pluses", "sorry, he meant the ghoul"."""

from contextlib import suppress

from assistant.dialogue.state import DialogueState, Result
from assistant.game.moves import Command, Event, Refused
from assistant.game.rolls import split_roll
from assistant.language.commands import COMMANDS, TARGET_SLOTS, Commands

_MOST_STEPS_BACK = 2  # a move, and then its roll


def amend(state: DialogueState, meant: Commands) -> Result:
    """Plays the last move again as it was meant, in the place of what Raven took it for."""
    earlier, said, refusal = state.active, list[Command](), Refused("nothing_to_amend")
    for _ in range(_MOST_STEPS_BACK):
        if not (earlier and meant):
            break
        said[:0] = [part for command in earlier.last_commands() for part in split_roll(command)]
        if (earlier := earlier.before()) and (revised := _revised(said, meant)):
            try:
                step = earlier.decide(*revised)
            except Refused as reason:
                refusal = reason
            else:
                state.question = None
                return Result([Event.of("amended"), *step.events], step=step)
        if meant[0].name == "roll":  # an older roll has been acted on since
            break
    # "No, it's a seven" may come before Raven has taken any roll, and "I meant a wolf" is a swap.
    if (active := state.active) and meant:
        now = Command("swap", meant[0].slots) if meant[0].name == "pick" else meant[0]
        with suppress(Refused):
            if refusal.reason.name == "nothing_to_amend":
                step, state.question = active.decide(now, *meant[1:]), None
                return Result(step.events, step=step)
    raise refusal


def _revised(said: list[Command], meant: Commands) -> list[Command] | None:
    """A new roll, target or move takes the place of the old one, and the rest stays."""
    new, *more = meant
    places = [n for n, old in enumerate(said) if _replaces(new, old)]
    if not places:
        return None
    # Of "go to the hall and fight", another room replaces the going.
    place = ([n for n in places if new.has("room") and said[n].has("room")] or places)[-1]
    if new.name == "pick":
        new = said[place].but(**dict.fromkeys(TARGET_SLOTS) | dict(new.slots))
    elif not any(map(new.has, TARGET_SLOTS)) and "monster" in COMMANDS[new.name].slots:
        # "No, I meant my daily" is still aimed at the same monster.
        new = new.but(**{slot: said[place].every(slot) for slot in ("monster", "twin", "hurt")})
    rolls = [command for command in said[place + 1 :] if new.name != "roll"]
    return [*said[:place], new, *(more or rolls)]


def _replaces(new: Command, old: Command) -> bool:
    if new.name == "pick":
        return dict(new.slots).keys() <= {*COMMANDS[old.name].slots}
    if "roll" in (new.name, old.name):
        return new.name == old.name
    return old.name != "roll_for_me" and not COMMANDS[old.name].menu
