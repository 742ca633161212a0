"""The facts that answer a player's question, from the state and from the rules in force."""

from collections.abc import Iterator, Mapping
from typing import Any

from assistant.game import seats
from assistant.game.engine import AnyGame
from assistant.game.moves import Command, Refused
from assistant.game.rules import Entry
from assistant.game.state import State

Facts = dict[str, object]
_NO_NUMBERS = ("heroes", "monsters", "specials", "text")


def facts_for(game: AnyGame, state: State[Any], question: Command) -> list[Facts]:
    """One set for each monster that the question may be about, or one set without a monster."""
    view, hero = game.view(state), state.heroes[seats.find_seat(state.heroes, question, state.turn)]
    shown = next(piece for piece in view.heroes if piece["hero"] == hero.id)
    rules = {name: getattr(game.rules, name) for name in type(game.rules).model_fields}  # no caches
    shared: Facts = {**dict(_numbers(rules, "rule")), **view.tallies, **shown}
    if request := game.request(state):
        shared["wanted"] = request.dice
    monsters = view.monsters if view.foe is None else [view.monsters[view.foe]]
    if kind := question.word("monster"):
        monsters = [piece for piece in view.monsters if piece["monster"] == kind]
        if not monsters:
            raise Refused("no_such_monster", monster=kind)
    if not monsters:
        return [shared | game.facts(state, hero, None)]
    return [
        shared
        | {"monster": piece["monster"], "monster_hp": piece["hp"]}
        | game.facts(state, hero, str(piece["monster"]))
        for piece in monsters
    ]


def _numbers(table: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, int]]:
    """`hits.boss` in the rules is the fact `rule_hits_boss`."""
    for key, value in table.items():
        if isinstance(value, int):
            yield f"{prefix}_{key}", value
        elif isinstance(value, dict | Entry) and key not in _NO_NUMBERS:
            yield from _numbers(dict(value), f"{prefix}_{key}")
