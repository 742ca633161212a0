"""True answers to yes-or-no questions about the table. Nothing is played."""

from collections.abc import Callable
from contextlib import suppress

from assistant.dialogue import answers, help, players, winding_up
from assistant.dialogue.listening import lore_of
from assistant.dialogue.options import in_force
from assistant.dialogue.state import DialogueState, Result
from assistant.game import queries, seats
from assistant.game.moves import Command, Event, Refused, Unclear
from assistant.game.rolls import DiceMissing
from assistant.language.board_sentences import question_about
from assistant.language.commands import COMMANDS, Kind

_TOPICS = {"hp": "health", "treasure": "treasure", "surges": "surges"}  # by a correction's slot
_DISCOVERIES = ("search", "explore")
_UNKNOWN = [Event.of("dont_know")]


def whether(state: DialogueState, command: Command) -> Result:
    """Whether what the command says is so, or else whether it could be played."""
    try:
        events = _ANSWERS.get(command.name, _could_play)(state, command)
    except (Unclear, DiceMissing):
        return Result(_UNKNOWN)
    except Refused as refusal:
        return Result([refusal.reason])
    return Result(events, then="wait" if events[-1].name == "whose_turn" else "prompt")


def _truly(is_so: bool) -> Event:
    return Event.of("answer", "yes" if is_so else "no")


def _has_count(state: DialogueState, claim: Command) -> list[Event]:
    slot = next((slot for slot in _TOPICS if claim.has(slot)), "hp")
    question = Command.of("ask", **dict(claim.slots), topic=_TOPICS[slot])
    facts = list(answers.answer(state, question).events)
    if not (state.active and claim.has(slot)):
        return facts
    key = "monster_hp" if claim.has("monster") else slot
    counts = {f.get(key) for f in queries.facts_for(state.active.game, state.active.state, claim)}
    is_clear = len(counts) == 1 and None not in counts  # twins may differ
    return [_truly(counts == {claim.number(slot)}), *facts] if is_clear else facts


def _is_playing(state: DialogueState, command: Command) -> list[Event]:
    kind, colour = command.word("hero"), command.word("colour")
    if not (kind or colour):
        return _could_play(state, command)
    named = [h for h in state.heroes if kind in (None, h.kind) and colour in (None, h.colour)]
    if playing := [Event.of("answer", "playing", hero=h.id) for h in named if h.playing]:
        return [_truly(command.name == "join"), *playing]
    absent = Event.of("not_playing", who=" ".join(filter(None, (colour, kind))))
    return [_truly(bool(named) and command.name == "leave"), absent]


def _has_turn(state: DialogueState, question: Command) -> list[Event]:
    events = list(help.whose_turn(state, question).events)
    if state.active and question.slots and events[0].name == "whose_turn":
        turn = state.active.state.turn
        events.insert(0, _truly(seats.find_seat(state.heroes, question, turn) == turn))
    return events


def _is_enough(state: DialogueState, roll: Command) -> list[Event]:
    active = state.active
    if not (active and roll.slots and (state.roll or active.game.early_roll(active.state))):
        return _UNKNOWN
    game = active.game
    is_enough = game.is_enough(game.play(active.state.clone(), game.check(active.state, roll)))
    if is_enough is None:
        return _UNKNOWN
    return [Event.of("answer", "enough" if is_enough else "not_enough")]


def _is_in_force(state: DialogueState, choice: Command) -> list[Event]:
    chosen = set(in_force(state))
    if choice in chosen:
        return [Event.of("answer", "in_force")]
    # A setting may have several ways of being on.
    instead = [c for c in chosen if c.name == "set" and c.word("setting") == choice.word("setting")]
    how = seats.explain({}, {str(c.word("setting")): str(c.word("value")) for c in instead})
    return [Event.of("answer", "not_in_force"), *how]


def _on_the_board(state: DialogueState, claim: Command) -> list[Event]:
    return list(answers.about_the_board(state, question_about(claim)).events)


def _could_play(state: DialogueState, move: Command) -> list[Event]:
    """Raises Refused, with the reason why not."""
    if not (active := state.active) or COMMANDS[move.name].kind is not Kind.MOVE:
        return _UNKNOWN
    if hint := lore_of(state).hints.get(move):
        return [hint]
    with suppress(Unclear):  # it would only need its target
        active.decide(move)
    # "Is there any treasure in here?" asks about a search, too.
    return [Event.of("answer", f"allowed_{move.name}" if move.name in _DISCOVERIES else "allowed")]


_ANSWERS: dict[str, Callable[[DialogueState, Command], list[Event]]] = {
    **dict.fromkeys(("go", "place", "door", "wall"), _on_the_board),
    "correct": _has_count,
    "join": _is_playing,
    "leave": _is_playing,
    "whose_turn": _has_turn,
    "roll": _is_enough,
    "preset": _is_in_force,
    "set": _is_in_force,
    "dice": _is_in_force,
    "prefer": _is_in_force,
    "age": lambda state, claim: list(players.known_players(state, claim).events),
    "players": lambda state, claim: list(help.status(state, claim).events),
    "timer": lambda state, claim: list(winding_up.time_left(state, claim).events),
    "ask": lambda state, question: list(answers.answer(state, question).events),
}
