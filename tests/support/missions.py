"""Simulated players of missions and tales, with fair dice."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, get_args

from assistant.english import split_sentences
from assistant.game.engine import AnyGame, Origin
from assistant.game.machine import Play
from assistant.game.moves import Command, Event
from assistant.game.rolls import FATE_FACES, as_fallen
from assistant.game.state import Hero
from assistant.quest.missions.schema import BoardRule
from assistant.quest.missions.state import Legacy, Mission
from tests.support.play import say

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
    for number, rule in enumerate(RULES):
        for seed in seeds:
            origin = Origin(seed * len(RULES) + number, with_rule(game, rule))
            yield play(game, heroes, player, origin)


def won(games):
    """The percentage."""
    return 100 * sum(each.state.outcome == "won" for each in games) / len(games)


def in_a_row(game, heroes, player, count, seed):
    """Missions or tales, each of which remembers the last."""
    earlier = []
    for number in range(count):
        played = play(game, heroes, player, Origin(seed * 100 + number, earlier))
        earlier = [game.play(played.state)]
        yield played


def story_sentences(played):
    """Raven's routine lines are left out, and so are the names that fill a sentence."""
    passages = (event.wordings[0] for event in played.events if event.wordings)
    return [sentence for passage in passages for sentence in split_sentences(passage)]


def heard_before(games):
    """The percentage of the last one's story sentences that an earlier one had."""
    *earlier, last = map(story_sentences, games)
    heard = {sentence for sentences in earlier for sentence in sentences}
    return 100 * sum(sentence in heard for sentence in last) / len(last)


def next_line(conversation, reply, chance):
    """What a family says that rolls fair dice and takes Raven's advice."""
    active = conversation.state.active
    if reply.roll:
        return " ".join(chance.choices(FATE_FACES, k=int(reply.roll[0])))
    best = active.game.advice(active.state)
    return conversation.state.book.sentence(best) if best else chance.choice(reply.offers)


def play_until(conversation, reply, is_there, seed=1):
    """Returns the first reply for which `is_there(reply, state)` holds."""
    chance = random.Random(seed)
    for _ in range(MOST_INPUTS):
        if is_there(reply, conversation.state.active.state):
            return reply
        reply = say(conversation, next_line(conversation, reply, chance))
    raise AssertionError("The mission never got there.")


def play_to_the_end(conversation, reply):
    return play_until(conversation, reply, lambda reply, _: reply.outcome)
