"""Whole missions and tales by simulated players. benchmarks/missions.py plays many more."""

import random
from statistics import median

import pytest

from assistant.game.engine import Origin
from assistant.game.moves import Command
from assistant.language.narrator import Narrator
from assistant.quest.missions import board
from tests.support.missions import (
    MOST_INPUTS,
    RULES,
    at_random,
    heard_before,
    in_a_row,
    many,
    party,
    planning,
    standing_still,
    story_sentences,
    with_rule,
    won,
)

SILENT = {"begins", "rolled", "scene_sound", "power_begins"}  # for the screen, or only a sound


def check_is_told(content, events):
    narrator = Narrator(content.script, {}, {})
    assert [
        event for event in events if event.name not in SILENT and not narrator.line(event)
    ] == []


@pytest.mark.slow
@pytest.mark.parametrize("size", [1, 2, 3, 4, 5])
def test_young_children_win_every_goal_however_they_play(mission, size):
    games = list(many(mission.game, party(size, 6), at_random, range(size, size + 1)))
    assert [each.state.parts["rule"] for each in games] == list(RULES)
    assert won(games) == 100
    assert max(each.inputs for each in games) < MOST_INPUTS
    for each in games:
        check_is_told(mission, each.events)
        assert not {"countdown_begins", "rounds_left"} & {event.name for event in each.events}
        assert all(hero.hp for hero in each.state.heroes)


@pytest.mark.slow
def test_older_children_need_a_plan(mission):
    heroes = party(2, 9)
    planned = list(many(mission.game, heroes, planning, range(12)))
    assert 75 <= won(planned) <= 90
    assert 45 <= median(each.inputs for each in planned) <= 80
    still = list(many(mission.game, heroes, standing_still, range(3)))
    for rule in RULES:
        moving, standing = (
            [g for g in games if g.state.parts["rule"] == rule] for games in (planned, still)
        )
        assert won(moving) > won(standing) + 30, rule
    lucky = list(many(mission.game, heroes, at_random, range(2)))
    assert won(lucky) <= 40
    for each in planned + lucky:
        check_is_told(mission, each.events)


def test_one_young_player_is_enough_to_take_the_stakes_away(mission):
    heroes = [*party(1, 10), party(2, None)[1]]
    assert won([*in_a_row(mission.game, heroes, standing_still, 2, seed=1)]) == 100


def test_ten_missions_keep_bringing_new_things(mission):
    run = list(in_a_row(mission.game, party(2, 6), planning, 10, seed=1))
    assert heard_before(run[:5]) <= 15
    assert len({each.state.parts["rule"] for each in run}) == len(RULES)
    assert len({each.state.parts["villain"] for each in run}) == 10
    assert len({tile.scene for each in run for tile in each.state.tiles[1:]}) >= 45


def test_tales_are_short_and_new_each_night(tale):
    run = list(in_a_row(tale.game, party(1, 4), at_random, 5, seed=1))
    assert heard_before(run) <= 15
    for each in run:
        check_is_told(tale, each.events)
        assert 500 < len(" ".join(story_sentences(each)).split()) < 1000
        assert each.state.scene == "sleepy"


def meddling(game, state, chance):
    """Any legal move or aside, with corrections of the board and ideas among them."""
    rooms = range(len(state.tiles))
    wild = [Command.of("try", deed="hug", who="creature"), Command("pass_turn"), Command("hurry")]
    wild += [Command.of("join", hero="cleric"), Command.of("leave", hero="wizard")]
    wild += [Command.of("correct", hero="fighter", hp=chance.randrange(7))]
    wild += [Command.of("correct", monster=m.kind, hp=chance.randrange(3)) for m in state.monsters]
    if len(rooms) > 1:
        one, other = chance.sample(rooms, 2)
        wild += [Command.of(name, room=one, beside=other) for name in ("door", "wall")]
        wild += [Command.of("place", room=one)]
        wild += [Command.of("place", room=one, monster=m.kind) for m in state.monsters]
    legal = [command for command in wild if game.allows(state, command)]
    return chance.choice(legal if legal and chance.random() < 0.35 else game.offers(state))


@pytest.mark.slow
@pytest.mark.parametrize("rule", RULES)
def test_no_meddling_breaks_the_board_or_keeps_a_mission_from_ending(mission, rule):
    game = mission.game
    for seed, settings in enumerate([{}, {"die": "d20", "movement": "speed"}]):
        chance = random.Random(seed)
        state, _ = game.start(party(2, 9), settings, Origin(seed, with_rule(game, rule)))
        for _ in range(MOST_INPUTS):
            state, events = game.step(state, meddling(game, state, chance))
            check_is_told(mission, [*events, game.prompt(state), *game.status(state)])
            assert len(game.view(state).rooms) == len(state.tiles)
            assert state.hero.playing
            assert not state.tiles or len(board.ways_from(state, 0)) == len(state.tiles)
            if state.outcome:
                break
        assert state.outcome
