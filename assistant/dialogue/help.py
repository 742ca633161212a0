"""Handlers for questions about what to say and how the game stands. They change nothing."""

from assistant.dialogue.state import DialogueState, Result
from assistant.game.moves import Command, Event
from assistant.quest.missions.loading import SAVES

_MOST_EXAMPLES = 6


def examples(state: DialogueState) -> tuple[str, ...]:
    """Every move if there are few, else one of each kind."""
    moves = [command for command in state.choices() if command.name != "roll"]
    if len(moves) > _MOST_EXAMPLES:
        first: dict[str, Command] = {}
        for move in moves:
            first.setdefault(move.name, move)
        moves = list(first.values())
    return tuple(map(state.book.sentence, moves))


def what_to_say(state: DialogueState, _: Command) -> Result:
    events = []
    if roll := state.roll:
        kind = "fate" if roll.dice.fate else "several" if roll.dice.count > 1 else None
        events.append(Event.of("help_roll", kind))
    if sentences := examples(state):
        events.append(Event.of("help_moves", choices=sentences))
    return Result([*events, Event.of("help_anytime")])


def more_help(state: DialogueState, _: Command) -> Result:
    return Result(
        [Event.of("more_help"), Event.of("game_help", "tale" if is_tale(state) else None)]
    )


def is_tale(state: DialogueState) -> bool:
    return state.content.id == SAVES["tale"]


def simpler_way(state: DialogueState, *, typed: bool) -> Event:
    """A few short things to say. Typed input gets no advice on speaking up."""
    variant = "typed" if typed else None
    if state.roll:
        return Event.of("simpler_roll", variant)
    shortest = sorted(examples(state), key=lambda sentence: len(sentence.split()))
    return Event.of("simpler_move", variant, choices=tuple(shortest[:3]) or ("help",))


def status(state: DialogueState, _: Command) -> Result:
    if active := state.active:
        return Result(active.game.status(active.state))
    party = tuple(hero.id for hero in state.heroes)
    return Result([Event.of("party_so_far", heroes=party) if party else Event.of("setup_first")])


def whose_turn(state: DialogueState, command: Command) -> Result:
    if not (active := state.active):
        return status(state, command)
    if (active.state.outcome and not active.game.dozes(active.state)) or active.finished:
        return Result([Event.of("nobodys_turn")])
    return Result(
        [Event.of("whose_turn", hero=active.state.hero.id)], then="wait"
    )  # the prompt would say it again
