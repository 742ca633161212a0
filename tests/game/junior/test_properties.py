"""Random legal play, under every mix of a preset's settings, shared among the sizes of party."""

import random
from collections import Counter
from itertools import product

import pytest

from assistant.game.engine import Origin
from assistant.game.moves import Command
from assistant.game.state import Hero
from assistant.progress.active_game import ActiveGame, Lineup
from assistant.progress.games import built_in_game
from assistant.saves.home import Home

content = built_in_game("junior")
game, rules = content.game, content.game.rules
IN_PRESETS = {k: v for k, v in rules.settings.items() if k not in rules.outside_presets}
# The other settings would multiply these by forty, so each combination draws them by lot.
COMBINATIONS = [
    {name: lot.choice(rules.settings[name]) for name in rules.outside_presets}
    | dict(zip(IN_PRESETS, values, strict=True))
    for lot in [random.Random(0)]
    for values in product(*IN_PRESETS.values())
]


def size(kind):
    return rules.monsters[kind].size


def sizes_allowed(state):
    """The gates, worked out afresh from the source's words."""
    beaten = [kind for hero in state.heroes for kind in hero.trophies]
    fewest = min(len(hero.trophies) for hero in state.party)
    big, boss = {
        "standard": (len(beaten) >= 4, len(beaten) >= 6),
        "quick": (len(beaten) >= len(state.party), "big" in map(size, beaten)),
        "long": (fewest >= 2, fewest >= 3),
    }[state.settings["gates"]]
    return {"small", *["big"] * big, *["boss"] * boss}


def check(before, after, events):
    assert all(0 <= hero.hp <= 6 and hero.treasure >= 0 for hero in after.heroes)
    assert all(1 <= monster.hp <= rules.most_hp(monster.kind) for monster in after.monsters)
    for kind, standing in Counter(monster.kind for monster in after.monsters).items():
        assert standing <= rules.monsters[kind].figures
    for event in events:
        if event.name in ("monster_appears", "boss_appears"):
            assert size(event.facts["monster"]) in sizes_allowed(before)
    assert after.hero.playing


def choose(state, chance):
    """Any legal move. Dice lean to pluses, and heroes to fighting, so that games get somewhere."""
    offers = game.offers(state)
    assert offers, f"a dead end in {state}"
    if chance.random() < 0.1:
        asides = [c for c in game.asides(state) if c.name not in ("flee", "boss_now")]
        return chance.choice(asides or offers)
    eager = [c for c in offers if c.name in ("fight", "level_up") or c.word("fate") == "plus"]
    return chance.choice(eager if eager and chance.random() < 0.6 else offers)


def party(count, chance):
    return [Hero(kind=chance.choice(list(rules.heroes))) for _ in range(count)]


def test_no_dead_end_no_impossible_health_and_no_invalid_monster():
    chance, seen = random.Random(0), Counter()
    for number, settings in enumerate(COMBINATIONS):
        state, _ = game.start(party(number % 5 + 1, chance), settings)
        # A head start, or short games would never reach the gates, levels and re-rolls.
        for hero in state.heroes:
            hero.treasure, hero.trophies = chance.randint(0, 6), ["wolf"] * chance.randint(0, 3)
        for _ in range(30):
            if state.outcome:
                break
            before, (state, events) = state, game.step(state, choose(state, chance))
            check(before, state, events)
            seen.update(event.name for event in events)
    rare = ["boss_appears", "levelled_up", "reroll_paid", "leader_meddles", "explore_taken_back"]
    assert all(seen[event] for event in rare), seen


def test_undo_restores_each_state_exactly(tmp_path):
    chance = random.Random(0)
    for number, settings in enumerate(chance.sample(COMBINATIONS, 40)):
        journal = Home(tmp_path / str(number)).journal("junior")
        heroes = party(number % 5 + 1, chance)
        step = ActiveGame.start(
            content, journal, Lineup(heroes, settings, "heroes"), Origin(number)
        )
        (active := step.active).commit(step)
        history = []
        while len(history) < 15 and not active.state.outcome:
            history.append(active.save.model_dump())
            active.commit(active.decide(choose(active.state, chance)))
        for earlier in reversed(history):
            active.undo()
            assert active.save.model_dump() == earlier


@pytest.mark.parametrize("variety", ["off", "alternate", "cycle"])
def test_exploring_for_ever_runs_through_every_tile_and_figure(variety):
    chance, told = random.Random(1), Counter()
    state, _ = game.start([Hero(kind="rogue")], {"variety": variety})
    for _ in range(45):
        state, events = game.step(state, Command("explore"))
        if game.request(state):
            state, _ = game.step(state, chance.choice(game.offers(state)))
        told.update(event.name for event in events)
    assert (told["explored"], told["no_tiles_left"], told["nobody_comes"]) == (40, 5, 11)
    colours = [rules.monsters[monster.kind].colour for monster in state.monsters]
    assert Counter(colours) == {"bone": 9, "brown": 15, "blue": 6, "grey": 4}
    if variety == "cycle":
        # Four full rounds, then the grey pile is empty and is skipped.
        rounds = [colours[0:4], colours[4:8], colours[8:12], colours[12:16], colours[16:19]]
        assert all(len(set(each)) == len(each) for each in rounds)
