"""Handlers for questions about the table and the rules. They change nothing."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from assistant.dialogue import help
from assistant.dialogue.listening import lore_of
from assistant.dialogue.state import DialogueState, Result
from assistant.game import queries
from assistant.game.engine import AnyGame
from assistant.game.moves import Command, Event
from assistant.game.rules import Entry
from assistant.game.state import Hero, State
from assistant.language.narrator import can_fill
from assistant.story.answering import definition

_MOST_MONSTERS = 3  # in one answer
_IN_A_TALE = ("goal", "hero", "boss", "unknown")  # the rest are about dice, fights and the board
_ABOUT_A_CLASS = ("heroes", "best_hero", "special")


def answer(state: DialogueState, question: Command) -> Result:
    """The script has a line `answer.TOPIC`, or a more particular `answer.TOPIC_CASE`."""
    topic, game, lines = question.word("topic"), state.content.game, state.content.script.lines
    if topic == "last_roll":
        return Result([_last_roll(state)])
    if topic in ("monsters", "progress") and state.active:
        return help.status(state, question)
    if defined := _defined(state, question):
        return Result(defined)
    if help.is_tale(state) and topic not in _IN_A_TALE:
        return Result([Event.of("only_a_tale")])
    if kind := _class_meant(game, question):
        colour = next((hero.colour for hero in state.heroes if hero.kind == kind), None)
        question = question.but(hero=kind, colour=colour)
    table = _table(state, question)
    about = queries.facts_for(game, table, question)
    for variant in (*(f"{topic}_{case}" for case in _cases(table, question)), str(topic)):
        events = [Event("answer", facts, variant) for facts in about]
        wordings = lines.get(f"answer.{variant}", ())
        if any(can_fill(wording, events[0]) for wording in wordings):
            each_monster = any("{monster" in wording for wording in wordings)
            return Result(events[: _MOST_MONSTERS if each_monster else 1])
    return Result([Event.of("dont_know")])


def about_the_board(state: DialogueState, question: Command) -> Result:
    state.drop_doubt()
    events = state.active.game.about(state.active.state, question) if state.active else []
    return Result(events or [Event.of("dont_know")])


def _defined(state: DialogueState, question: Command) -> Sequence[Event]:
    """What a monster is, if the question is about no number of one that is in play."""
    kind, active = question.word("monster"), state.active
    if not kind or question.word("topic") != "monster":
        return []
    monsters = active.game.view(active.state).monsters if active else []
    meaning = definition(f"a {state.content.script.names.get(kind, kind)}", lore_of(state))
    return [] if any(piece["monster"] == kind for piece in monsters) else meaning


def _class_meant(game: AnyGame, question: Command) -> str | None:
    """The hero who has a special, or the sturdiest one for "which hero is best?"."""
    heroes: Mapping[str, Entry] = game.rules.heroes
    if special := question.word("special"):
        return next((kind for kind in heroes if dict(heroes[kind]).get("special") == special), None)
    if question.word("topic") != "best_hero":
        return None
    views = {kind: game.view(game.start([Hero(kind=kind)], {})[0]) for kind in heroes}
    return max(views, key=lambda kind: int(str(views[kind].heroes[0]["max_hp"])))


def _table(state: DialogueState, question: Command) -> State[Any]:
    """The game, or else one that could start: rules hold for heroes who are not playing too."""
    game, kind = state.content.game, question.word("hero")
    party = [hero for hero in state.heroes if hero.playing]
    if question.word("topic") in _ABOUT_A_CLASS and kind and all(h.kind != kind for h in party):
        party = [Hero(kind=kind)]
    elif state.active:
        return state.active.state
    party = party or [Hero(kind=next(iter(game.rules.heroes)))]
    table: State[Any] = game.start(party, state.stage.state.settings)[0]
    return table


def _cases(table: State[Any], question: Command) -> Iterator[str]:
    """What may make an answer differ, the most particular first."""
    yield from (slot for slot in ("monster", "hero") if question.has(slot))
    yield from (f"d{sides}" for sides in question.every("sides"))
    yield from (f"{setting}_{value}" for setting, value in table.settings.items())
    yield from filter(None, [getattr(table, "doing", None), table.phase, "now"])


def _last_roll(state: DialogueState) -> Event:
    rolls = [c for c in state.active.last_commands() if c.name == "roll"] if state.active else []
    sentence = state.book.line(rolls[-1:])
    return Event.of("last_roll", sentence=sentence) if sentence else Event.of("no_last_roll")


def reassure(state: DialogueState, _: Command) -> Result:
    active = state.active
    return Result(
        [Event.of("reassured"), *(active.game.made_silly(active.state) if active else [])]
    )
