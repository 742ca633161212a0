"""The handler that brings back a game that was put away."""

from assistant.dialogue.lifecycle import recap
from assistant.dialogue.question import Choice
from assistant.dialogue.state import DialogueState, Result
from assistant.game.moves import Command, Event, Refused
from assistant.language.commands import NO
from assistant.progress.active_game import ActiveGame

_AT_A_TIME = 3  # games named in one question


def earlier_game(state: DialogueState, command: Command) -> Result:
    """Brings back the last game, but asks which if an older one has a finished chapter."""
    game = state.content.id
    # During set-up, the last game is still the saved one, and Junior's may be a quest.
    game = game if state.active else state.library.last_game(game) or game
    saved = state.library.saved(game)
    kept = state.library.shelved(game) if state.active else state.library.kept(game)
    kept = [each for each in kept if each.has_move] or kept[:1]
    if not kept:
        raise Refused("no_earlier_game")
    if not command.slots and not any(older.milestones for older in kept[1:]):
        return _bring_back(state, command, kept[0], saved)
    kept.sort(key=lambda each: -each.milestones)
    skip = command.number("skip") if command.has("skip") else 0
    if not (command.has("place") and command.has("skip")):  # a place answers only the question
        skip += _AT_A_TIME if command.has("skip") else 0
        return _ask_which(state, kept, skip if skip < len(kept) else 0)
    if (place := skip + command.number("place")) > len(kept):
        raise Refused("no_earlier_game")
    return _bring_back(state, command.but(skip=None), kept[place - 1], saved)


def _ask_which(state: DialogueState, kept: list[ActiveGame], skip: int) -> Result:
    named = list(enumerate(kept[skip : skip + _AT_A_TIME], 1))
    answers = [Command.of("earlier_game", place=place) for place, _ in named]
    has_more = len(kept) > _AT_A_TIME
    answers += [Command.of("earlier_game", which="older")] if has_more else []
    prompt = Event.of("ask_kept_game", "more" if has_more else None)
    about = Command.of("earlier_game", skip=skip)
    state.question = Choice(prompt, about, (*answers, NO))
    return Result([Event.of("kept_game", place=n, summary=each.summary()) for n, each in named])


def _bring_back(
    state: DialogueState, command: Command, chosen: ActiveGame, saved: ActiveGame | None
) -> Result:
    game, before = chosen.content.id, state.stage
    journal = state.library.home.journal(game)
    swaps = chosen.journal is not journal

    def revert() -> None:
        if swaps and saved:
            journal.swap_with(journal.shelf()[0])
        state.stage = before

    if swaps:
        journal.swap_with(chosen.journal)
    state.remember(command, revert)
    state.stage = active = state.library.saved(game) or chosen
    state.question = None
    return Result([Event.of("game_back", summary=active.summary()), *recap(active)])
