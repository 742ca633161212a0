"""Handlers for the time limit, and what it adds to a reply as the end draws near."""

from contextlib import suppress
from dataclasses import replace

from assistant.dialogue.state import DialogueState, Result
from assistant.game.moves import Command, Event, Refused

_HURRY = Command("hurry")
_COUNTDOWN = Command.of("about", topic="countdown")
_GOODNIGHT = Event.of("goodnight")


def set_timer(state: DialogueState, command: Command) -> Result:
    timer, before = state.timer, state.timer.limit
    state.remember(command, lambda: setattr(timer, "limit", before))
    if not (minutes := command.number("minutes")):
        timer.limit = None
        return Result([Event.of("timer_off")])
    timer.set(minutes, more=command.has("more"))
    return Result([Event.of("timer_set", minutes=timer.minutes_left)])


def time_left(state: DialogueState, _: Command) -> Result:
    timer = state.timer
    variant = "none" if not timer.limit else "up" if timer.is_up else None
    timer.note(warned=timer.is_near)  # they know now
    minutes = [Event.of("time_left", variant, minutes=timer.minutes_left)]
    rounds = state.active.game.about(state.active.state, _COUNTDOWN) if state.active else []
    return Result([*rounds, *minutes] if timer.limit else rounds or minutes)


def goodnight(state: DialogueState, _: Command) -> Result:
    state.timer.limit = None
    return Result([_GOODNIGHT], then="doze")


def warning(state: DialogueState) -> list[Event]:
    """The one warning, if it is due."""
    timer = state.timer
    if not (timer.limit and timer.is_near) or timer.limit.warned or timer.is_up:
        return []
    timer.note(warned=True)
    return [Event.of("time_nearly_up", minutes=timer.minutes_left)]


def in_time(state: DialogueState, result: Result) -> Result:
    """A move near the end also hurries the story. The first lull after it ends the evening."""
    timer, step = state.timer, result.step
    if not (timer.limit and timer.is_near and step) or state.question or state.untold:
        return result
    has_stopped = any(event.name == "stopped_for_today" for event in result.events)
    game = step.active.game
    if has_stopped or (timer.is_up and not game.request(step.state)):
        ending = [_GOODNIGHT] if has_stopped else [Event.of("time_is_up"), _GOODNIGHT]
        return replace(result, events=[*result.events, *ending], then="doze")
    with suppress(Refused):
        if not timer.limit.hurried and _HURRY.name in game.moves:
            hurried = step.active.decide(_HURRY, after=step)
            timer.note(hurried=True)
            # Undo names only what the players said.
            return replace(result, step=replace(hurried, commands=step.commands))
    return result
