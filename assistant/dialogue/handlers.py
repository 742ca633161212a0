"""Passes each command to its handler, after any question about it has been settled."""

from collections.abc import Callable
from dataclasses import replace

from assistant.dialogue import (
    answers,
    choosing,
    help,
    lifecycle,
    listening,
    moves,
    players,
    preferences,
    quests,
    seating,
    shelf,
    winding_up,
)
from assistant.dialogue.amend import amend
from assistant.dialogue.question import Choice, Doubt, MoreDice, PlayUnsaved, ServiceQuestion
from assistant.dialogue.state import DialogueState, Result
from assistant.dialogue.whether import whether
from assistant.game.moves import STEP_DONE, Command, Event, Refused, Unclear
from assistant.game.rolls import DiceMissing
from assistant.language.commands import AMEND, COMMANDS, NO, UNDO, WHETHER, YES, Commands, Kind
from assistant.language.rude import is_rude
from assistant.language.typed import name_and_age

CommandHandler = Callable[[DialogueState, Command], Result]


def _call_service(state: DialogueState, command: Command) -> Result:
    if command.name not in state.services:
        raise Refused("no_service", command.name)
    state.library.store.write_if_changed()  # a backup must have the settings as they stand
    return state.take_from_service(state.services[command.name](command))


# Any other command is a move.
HANDLERS: dict[str, CommandHandler] = {
    "name": moves.name_hero,
    "other_names": moves.name_hero,
    "card": moves.play_named_card,
    "carry_on": moves.carry_on,
    "begin": moves.carry_on,
    "next": moves.carry_on,
    "repeat": lambda *_: Result(then="repeat"),
    "help": help.what_to_say,
    "more_help": help.more_help,
    "status": help.status,
    "retell": lifecycle.retell,
    "whose_turn": help.whose_turn,
    "ask": answers.answer,
    "about": answers.about_the_board,
    "story_question": listening.story_question,
    "talk_to": listening.talk_to,
    "try": listening.try_idea,
    "hint": choosing.help_choose,
    "help_choose": choosing.help_choose,
    "you_choose": choosing.you_choose,
    "goodnight": winding_up.goodnight,
    "timer": winding_up.set_timer,
    "time_left": winding_up.time_left,
    "players": seating.seat_players,
    "age": seating.set_ages,
    "portrait": players.set_portrait,
    "forget": players.forget,
    "known_players": players.known_players,
    "cap_volume": preferences.cap_volume,
    "scared": answers.reassure,
    "thanks": lambda *_: Result([Event.of("thanked")]),
    "stop": lambda *_: Result([Event.of("stopped")], then="wait"),
    "adjust": preferences.adjust,
    "prefer": preferences.prefer,
    "forget_cards": preferences.forget_cards,
    "start": lifecycle.start,
    "undo": lifecycle.undo,
    "pause": lambda *_: Result([Event.of("paused")], then="doze"),
    "wake": lambda *_: Result([Event.of("awake")]),
    "quit": lambda *_: Result([Event.of("goodbye")], then="quit"),
    "new_game": lifecycle.new_game,
    "same": lifecycle.same_again,
    "earlier_game": shelf.earlier_game,
    "quest": quests.play_quest,
    "another": quests.another,
    "game": lifecycle.switch_game,
    **{name: _call_service for name, spec in COMMANDS.items() if spec.kind is Kind.SERVICE},
}


def resolve(state: DialogueState, said: Commands) -> Commands:
    """What was meant, given the pending question. Empty if it only says no to that."""
    question = state.question
    if question is None or not said:
        return said
    if isinstance(question, ServiceQuestion):
        if answered := question.complete(said[0]):
            return (answered, *said[1:])
        if _changes_no_game(said[0]) or said[0].name in (question.about.name, "wake"):
            return said
        _call_service(state, question.about.but(declined=1))  # the players have moved on
        return resolve(state, said)
    if question.is_declined_by(said):
        state.question = question.interrupted
        return resolve(state, said[1:])
    first, *more = (YES,) if question.is_repeated_by(said) else said
    answered = question.complete(first)
    meant = (answered, *(more or question.rest)) if answered else said
    if isinstance(question, Doubt):
        if not answered and (first == UNDO or _changes_no_game(first)):
            return said
        state.question = question.interrupted
        return resolve(state, meant)
    if answered and YES in question.answers:
        state.question = None
        state.library.home.disk.excused |= isinstance(question, PlayUnsaved)
    return meant


def _changes_no_game(command: Command) -> bool:
    return COMMANDS[command.name].kind in (Kind.QUESTION, Kind.PREFERENCE)


def handle(state: DialogueState, commands: Commands) -> Result:
    """Carries out what was said in one breath, as far as it can be, to be undone as one.

    Raises Refused if not even the first can be, and CannotSave or Unreadable.
    """
    stage, untold = state.stage, state.untold
    if commands[0] == WHETHER:
        return whether(state, commands[-1])
    commands = _tidied(state, commands)
    if untold and not state.question and COMMANDS[commands[0].name].goes_on:
        result = Result(untold)
    elif commands[0] == AMEND and state.active and not state.can_return_to_setup:
        result = amend(state, commands[1:])
    elif commands[0] == AMEND:  # set-up has no dice to keep, so a step back will do
        result = _in_order(state, (UNDO, *commands[1:]))
    else:
        result = _in_order(state, commands)
        if result.step and result.step.active is stage:  # the players did not wait
            skipped = [event for event in untold if event != STEP_DONE]
            result = replace(result, events=[*skipped, *result.events])
        elif not result.step and state.stage is stage:
            return result
    events = list(result.events)
    cut = events.index(STEP_DONE) if STEP_DONE in events else len(events)
    state.untold = events[cut + 1 :]
    return replace(result, events=events[:cut])


def _tidied(state: DialogueState, commands: Commands) -> Commands:
    """The commands as the handlers take them. Raises Refused for a rude name."""
    if any(is_rude(command.word("name") or "") for command in commands):
        raise Refused("rude_word")
    first, *rest = map(_with_age, commands)
    renames = rest and "age" in COMMANDS[rest[0].name].slots and rest[0].has("name")
    if first in (NO, AMEND) and renames and not state.active:  # "no, just Mia"
        return tuple(rest)
    if first == AMEND and any(COMMANDS[c.name].grave for c in rest):  # it must still be confirmed
        return tuple(rest)
    return (first, *rest)


def _with_age(command: Command) -> Command:
    if "age" not in COMMANDS[command.name].slots or not (said := command.word("name")):
        return command
    name, age = name_and_age(said)
    return command.but(name=name, age=age or command.every("age"))


def _in_order(state: DialogueState, commands: Commands) -> Result:
    result, changes = Result(), len(state.changes)
    for done, command in enumerate(commands, 1):
        asked = state.question
        try:
            result = _after(result, state, command)
        except Refused as refusal:
            if done == 1:
                raise
            result = replace(result, events=[*result.events, refusal.reason])
            break
        if state.question and state.question is not asked:
            state.question = replace(state.question, rest=commands[done:])
            break
    if commands[0] != UNDO:  # which may have brought back a whole set-up
        state.join_changes(changes)
    return result


def _after(before: Result, state: DialogueState, command: Command) -> Result:
    """What has come of the earlier commands and this one. Their moves make one step."""
    step = before.step
    try:
        if step and COMMANDS[command.name].kind is not Kind.PREFERENCE:
            # Until the step is saved, only another move can see what it did.
            if command.name in HANDLERS or COMMANDS[command.name].confirm:
                return before
            longer = step.active.decide(command, after=step)
            return replace(
                before, events=[*before.events, *longer.events[len(step.events) :]], step=longer
            )
        if not command.has("sure") and _needs_confirming(state, command):
            state.question = lifecycle.are_you_sure(state, command)
            return before
        if COMMANDS[command.name].kind is not Kind.SERVICE:
            command = command.but(sure=None)
        stage = state.stage
        result = HANDLERS.get(command.name, moves.move)(state, command)
        result = seating.after_choosing_a_game(state, stage, command, result)
        return replace(result, events=[*before.events, *result.events], step=result.step or step)
    except Unclear as unclear:
        state.question = Choice(unclear.reason, command, tuple(unclear.answers))
    except DiceMissing as missing:
        state.question = MoreDice(missing.reason, command, ())
    return before


def _needs_confirming(state: DialogueState, command: Command) -> bool:
    spec, active = COMMANDS[command.name], state.active
    if active and active.game.warning(active.state, command):
        return spec.kind is not Kind.MOVE or active.game.allows(active.state, command)
    if not spec.confirm or command.name == "quit":
        return spec.confirm
    if active and spec.kind is Kind.MOVE:
        return active.game.allows(active.state, command)
    return active is not None and not active.finished
