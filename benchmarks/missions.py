"""How long missions last and how often they are won, with simulated players and fair dice."""

import random
import statistics
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

from assistant.game.engine import AnyGame, Origin
from assistant.game.machine import Play
from assistant.game.moves import Command, Event
from assistant.game.rolls import as_fallen
from assistant.game.state import Hero
from assistant.progress.games import library_in
from assistant.quest.missions.loading import SAVES
from assistant.quest.missions.schema import BoardRule
from assistant.quest.missions.state import Legacy, Mission

RULES: tuple[str, ...] = get_args(BoardRule)
KINDS = ("fighter", "wizard", "cleric", "ranger", "rogue")
MOST_INPUTS = 500
Player = Callable[[AnyGame, Any, random.Random], Command]


def at_random(game: AnyGame, state: Any, rng: random.Random) -> Command:
    return rng.choice(game.offers(state))


def planning(game: AnyGame, state: Any, rng: random.Random) -> Command:
    """Takes Raven's own advice on the board, and any choice in a scene."""
    return game.advice(state) or at_random(game, state, rng)


def standing_still(game: AnyGame, state: Any, rng: random.Random) -> Command:
    """Plays well, but never says "go"."""
    if state.phase != "turn":
        return at_random(game, state, rng)
    offers = [command for command in game.offers(state) if command.name != "go"]
    order = ["task", "fight", "explore", "heal", "shoot", "search"]
    return min(offers, key=lambda c: order.index(c.name) if c.name in order else len(order))


@dataclass(frozen=True)
class Played:
    state: Any
    inputs: int
    events: list[Event]


def party(size: int, age: int | None) -> list[Hero]:
    return [Hero(kind=kind, age=age) for kind in KINDS[:size]]


def with_rule(game: AnyGame, rule: str) -> list[Play[Any, Any]]:
    """An earlier game after which this board rule is the one least recently seen."""
    seen = {f"rules.{other}": 1 for other in RULES if other != rule}
    return [Play(game.rules, Mission(phase="over", legacy=Legacy(episodes=1, seen=seen)))]


def play(game: AnyGame, heroes: Sequence[Hero], player: Player, origin: Origin) -> Played:
    rng, inputs = random.Random(origin.seed), 0
    state, events = game.start(heroes, {}, origin)
    while not state.outcome and inputs < MOST_INPUTS:
        if request := game.request(state):
            dice = request.dice
            command = as_fallen(dice, [rng.randint(1, dice.sides) for _ in range(dice.count)])
        else:
            command = player(game, state, rng)
        inputs += not (request and request.whose == "draw")
        state, told = game.step(state, command)
        events += told
    return Played(state, inputs, events)


def many(game: AnyGame, heroes: Sequence[Hero], player: Player, seeds: range) -> Iterator[Played]:
    """One mission for each board rule and seed."""
    for rule in RULES:
        for seed in seeds:
            yield play(game, heroes, player, Origin(seed, with_rule(game, rule)))


def _won(games: Sequence[Played]) -> str:
    return f"{100 * sum(each.state.outcome == 'won' for each in games) / len(games):.0f}"


def main(seeds: range) -> None:
    with tempfile.TemporaryDirectory() as home:
        game = library_in(Path(home)).content(SAVES["mission"]).game
    rows = [(planning, 9), (standing_still, 9), (at_random, 9), (planning, 6), (at_random, 6)]
    print("heroes, age, player: % won; median and most inputs; % won of", *RULES)
    for size in range(1, len(KINDS) + 1):
        for player, age in rows:
            few = seeds if (player, age) == rows[0] else seeds[: max(1, len(seeds) // 4)]
            games = list(many(game, party(size, age), player, few))
            inputs = [each.inputs for each in games]
            by_rule = [_won([g for g in games if g.state.parts["rule"] == r]) for r in RULES]
            lengths = f"{statistics.median(inputs):.0f} {max(inputs)}"
            print(f"{size}, {age}, {player.__name__}: {_won(games)}; {lengths};", *by_rule)


if __name__ == "__main__":
    main(range(1000, 1000 + (int(sys.argv[1]) if sys.argv[1:] else 40)))
