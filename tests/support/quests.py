"""Simulated families who play a quest through the pure engine."""

import random
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from assistant.game.moves import Command
from assistant.game.rolls import as_fallen
from assistant.game.state import Hero
from assistant.progress.games import built_in_game
from assistant.quest.loading import QuestLoader

CLASSES = ["fighter", "wizard", "cleric", "rogue", "ranger"]
MOST_INPUTS = 400
_REAL_CHOICES = ("choose", "guess", "suggestion", "power", "use", "together")


@cache
def load(name="castle", home=Path("/nonexistent"), *, story_only=False):
    return QuestLoader(home, lambda: built_in_game("junior")).load(name, story_only=story_only)


def sensible(offers, state, chance):
    """Picks freely among what the story offers, fights up close, and heals only when weak."""
    names = {"choose", "guess", "hint", "suggestion", "fight", "power", "use", "together", "buy"}
    if min(hero.hp for hero in state.party) <= 1:
        names.add("heal")
    return chance.choice([c for c in offers if c.name in names] or offers[:1])


def fighter(offers, state, chance):
    """Only ever attacks in a fight: the slowest sensible way to beat a boss."""
    return Command("fight") if Command("fight") in offers else sensible(offers, state, chance)


def anything(offers, state, chance):
    return chance.choice(offers)


def first(offers, state, chance):
    return offers[0]


def last(offers, state, chance):
    return ([c for c in offers if c.name == "choose"] or offers[:1])[-1]


PLAYERS = {player.__name__: player for player in (sensible, fighter, anything, first, last)}


@dataclass
class ChapterPlayed:
    inputs: int = 0
    boss_inputs: int = 0
    longest_without_choice: int = 0  # turns
    scenes: set = field(default_factory=set)  # those that asked something
    steps: list = field(default_factory=list)  # each input, its events and the state after it

    @property
    def state(self):
        return self.steps[-1][2]


def play_quest(content, heroes=2, seed=0, player=sensible, start=1, chapters=None):
    """Plays from a chapter to the end of the quest, or for so many chapters."""
    game, chance = content.game, random.Random(seed)
    state, events = game.start([Hero(kind=kind) for kind in CLASSES[:heroes]], {})
    command = None
    if start > 1:
        state, events = game.step(state, Command.of("chapter", chapter=start))
    played = []
    while True:
        played.append(_play_chapter(game, (command, events, state), player, chance))
        state = played[-1].state
        if state.ending or len(played) == chapters:
            return played
        while (command := player(game.offers(state), state, chance)).name != "next_chapter":
            state, events = game.step(state, command)
            played[-1].steps.append((command, events, state))
        state, events = game.step(state, command)


def _play_chapter(game, opening, player, chance):
    played, state, dull = ChapterPlayed(steps=[opening]), opening[2], 0
    while not state.outcome:
        assert played.inputs < MOST_INPUTS, f"stuck in {state.scene}"
        played.inputs += 1
        played.boss_inputs += game.view(state).quest["boss"] if state.battle else 0
        played.scenes.add(state.scene)
        if request := game.request(state):
            command = _roll(request, chance)
        else:
            offers = game.offers(state)
            command = player(offers, state, chance)
            dull = 0 if any(offer.name in _REAL_CHOICES for offer in offers) else dull + 1
            played.longest_without_choice = max(played.longest_without_choice, dull)
        state, events = game.step(state, command)
        while (request := game.request(state)) and request.whose == "draw":
            state, more = game.step(state, _roll(request, chance))
            events += more
        played.steps.append((command, events, state))
    return played


def _roll(request, chance):
    dice = request.dice
    return as_fallen(dice, [chance.randint(1, dice.sides) for _ in range(dice.count)])


def passages_heard(played):
    steps = [step for chapter in played for step in chapter.steps]
    told = [event for _, events, _ in steps for event in events if event.name == "passage"]
    return [(event.wordings, *event.facts.values()) for event in told]


def difference(one, other):
    """The share of one playthrough's scenes that the other never had."""
    mine, theirs = (set().union(*(chapter.scenes for chapter in run)) for run in (one, other))
    return len(mine - theirs) / len(mine)
