"""Mia and Leo at fixed moments of a mission, whatever the storylets would have dealt.

    toffee pool - candy gate - tasting room - ship's kitchen - jelly stairs
                    (Leo)         (Mia)          (a wolf)

Once there is a task, the map cabin, the crow's nest and the wrapping room follow the stairs.
"""

from functools import cache
from pathlib import Path

from assistant.game.junior.state import Monster
from assistant.game.moves import Command
from assistant.progress.active_game import Step
from assistant.progress.games import library_in
from assistant.quest.missions import board
from assistant.quest.missions.state import PARTS, Task, Tile
from tests.support.play import say, start_game

GATE, TASTING, KITCHEN, TOFFEE, STAIRS, CABIN, NEST, WRAPPING = range(8)
_DEALT = {
    "tasting_room": "the tasting room",
    "ships_kitchen": "the ship's kitchen",
    "toffee_pool": "the toffee pool",
    "jelly_stairs": "the jelly stairs",
    "map_cabin": "the map cabin",
    "crows_nest": "the crow's nest",
    "wrapping_room": "the wrapping room",
}
_BESIDE = [GATE, TASTING, GATE, KITCHEN, STAIRS, CABIN, NEST]
_OFFERED = {
    "pals": ("Pip the penguin", "Hugo the hippo", "Bolt the robot"),
    "villains": ("Captain Peep", "Queen Bossy Boots", "Doctor Goo"),
    "places": ("the sweet factory", "the pirate ship", "the moon base"),
}
_TASKS = {
    "chase": Task(rule="chase", rounds=4, marks=[TOFFEE]),
    "grab": Task(rule="chase", rounds=4, marks=[TASTING]),
    "lever": Task(rule="levers", rounds=4, marks=[TASTING, NEST]),
    "carry": Task(rule="carry", rounds=4, marks=[TASTING]),
    "seek": Task(rule="seek", rounds=4, marks=[*range(8)], secret=NEST),
}
# What is said on the open board to reach each of these.
_AFTER = {"went": ["go to the candy gate"], "rolling": ["search"], "room": ["explore"]}


@cache
def _content():
    return library_in(Path("/nonexistent")).content


def at(moment, home, matcher=None, preset="mission"):
    """A conversation at a pick, on the "open" board, beside a "wolf", at a task or "over"."""
    settings = [f"preset={preset}", "ages=9,8"]
    conversation, _ = start_game(
        home, "junior", "fighter,wizard", settings=settings, matcher=matcher, content=_content()
    )
    _change(conversation, _seat)
    for part in PARTS:
        if part == moment:
            return conversation
        say(conversation, _OFFERED[f"{part}s"][0])
        if conversation.state.question:  # a tale offers only two of the three
            say(conversation, "yes")
    if preset == "mission":
        _change(conversation, lambda state, storylets: _lay_out(state, storylets, moment))
    for line in _AFTER.get(moment, ()):
        say(conversation, line)
    return conversation


def _change(conversation, change):
    active = conversation.state.active
    state, save = active.state.clone(), active.save.clone()
    change(state, active.game.rules.stock.storylets)
    save.table = state.model_dump()
    active.commit(Step(active, save, state, [Command("begin")], []))
    conversation.state.untold = ()
    conversation.answer("status")


def _seat(state, storylets):
    state.heroes[0].name, state.heroes[1].name = "Mia", "Leo"
    for table, offered in _OFFERED.items():
        picks = getattr(storylets, table).items()
        state.legacy.seen |= {f"{table}.{n}": 1 for n, pick in picks if pick.name not in offered}


def _lay_out(state, storylets, moment):
    task = _TASKS.get(moment)
    state.task, state.dealt = task and task.clone(), [*_DEALT]
    state.parts["plot"] = state.parts["rule"] = task.rule if task else "chase"
    for name, beside in zip([*_DEALT][: 7 if task else 4], _BESIDE, strict=False):
        room = storylets.rooms[name]
        state.tiles.append(Tile(scene=f"room_{name}", name=_DEALT[name], rule=room.rule))
        state.visited.append(f"room_{name}")
        board.join(state, beside, len(state.tiles) - 1)
    state.tiles[GATE].name = "the candy gate"
    state.furnished, state.scene = len(state.tiles), "room_tasting_room"
    state.turn = state.mover = 0
    state.rooms_of_heroes = {0: TASTING, 1: GATE}
    state.monsters = [Monster(kind="wolf", number=1, hp=1)]
    state.rooms_of_monsters = {1: TASTING if moment == "wolf" else KITCHEN}
    state.hero.hp, state.hero.treasure = 5, 3
    if moment == "over":
        state.phase, state.monsters, state.verdict, state.outcome = "over", [], "won", "won"
        state.scene = state.ending = "thanks"
        state.visited.append("finale")
