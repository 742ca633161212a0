"""Handlers for how the family likes Raven to talk."""

from assistant.dialogue.state import DialogueState, Result
from assistant.game.moves import Command, Event, Refused
from assistant.progress.profile import MOST_STEPS


def adjust(state: DialogueState, command: Command) -> Result:
    """One step louder, softer, faster or slower."""
    what, by = str(command.word("what")), command.word("by")
    step = getattr(state.profile, what) + (1 if by == "up" else -1)
    if abs(step) > MOST_STEPS:
        raise Refused("at_the_limit")
    if what == "volume" and state.profile.loudest is not None and step > state.profile.loudest:
        raise Refused("at_the_cap")
    _change(state, command, {what: step})
    return Result([Event.of("adjusted", f"{what}_{by}")])


def cap_volume(state: DialogueState, command: Command) -> Result:
    is_capped = command.word("to") == "here"
    _change(state, command, {"loudest": state.profile.volume if is_capped else None})
    return Result([Event.of("volume_capped" if is_capped else "volume_uncapped")])


def prefer(state: DialogueState, command: Command) -> Result:
    setting, value = str(command.word("setting")), command.word("value")
    from_the_start = (setting, value) == ("tutorial", "on")
    _change(state, command, {setting: value, **({"taught": []} if from_the_start else {})})
    return Result([Event.of("preferred", f"{setting}_{value}")])


def forget_cards(state: DialogueState, command: Command) -> Result:
    _change(state, command, {"cards": {}})
    return Result([Event.of("cards_forgotten")])


def _change(state: DialogueState, command: Command, fields: dict[str, object]) -> None:
    before = {name: getattr(state.profile, name) for name in fields}
    state.remember(command, lambda: state.library.store.update(before))
    state.library.store.update(fields)
