"""What a villain, a twist or a room's outcome does on the board, to the hero whose turn it is."""

from collections.abc import Callable

from assistant.game.machine import any_play
from assistant.quest.engine.styles import style
from assistant.quest.missions import board, helpers, turns
from assistant.quest.missions.rules import MissionPlay
from assistant.quest.missions.state import START
from assistant.quest.schema import Effect

_STUCK = -9  # more rooms than anything else can add


def are_due(play: MissionPlay) -> bool:
    return bool(play.state.effects)


def apply_next(play: MissionPlay) -> None:
    state, effect = play.state, play.state.effects.pop(0)
    will_gather = turns.is_explored(play) and not state.task
    is_moot = state.verdict or (will_gather and effect in ("push", "whisk", "swap"))
    if state.tiles and not is_moot:
        EFFECTS[effect](play)


def _put(play: MissionPlay, room: int) -> None:
    play.state.rooms_of_heroes[play.state.turn] = room
    play.tell("hero_put", room=board.name_of(play.state, room))


def _monster(play: MissionPlay) -> None:
    helpers.send(play, board.here(play.state))


def _guard(play: MissionPlay) -> None:
    state = play.state
    wanted = state.task.marks if state.task and state.task.secret is None else []
    empty = [room for room in wanted if not board.monsters_in(state, room)]
    helpers.send(play, empty[0] if empty else len(state.tiles) - 1)


def _prowl(play: MissionPlay) -> None:
    """The nearest helper who is somewhere else comes a room closer."""
    state, here = play.state, board.here(play.state)
    away = [m for m in helpers.on_the_board(play) if board.lair(state, m) != here]
    if not away:
        helpers.send(play, [*state.tiles[here].joins, here][0])
        return
    room = board.lair(state, away[0])
    onward = state.rooms_of_monsters[away[0].number] = board.ways_from(state, room)[here][0]
    rooms = {"room": board.name_of(state, room), "onward": board.name_of(state, onward)}
    play.tell("helper_prowls", monster=away[0].kind, **rooms)


def _toughen(play: MissionPlay) -> None:
    if helpers.on_the_board(play):
        helpers.toughen(play)
    else:
        _monster(play)


def _bump(play: MissionPlay) -> None:
    before = play.state.hero.hp
    style(any_play(play)).hurt()
    if play.state.hero.hp == before:
        play.tell("no_harm_done")


def _steal(play: MissionPlay) -> None:
    hero = play.state.hero
    play.tell("treasure_stolen", None if hero.treasure else "none", left=max(0, hero.treasure - 1))
    hero.treasure = max(0, hero.treasure - 1)


def _push(play: MissionPlay) -> None:
    """Towards the start tile; but once there is a task, away from it."""
    state, here = play.state, board.here(play.state)
    joins = state.tiles[here].joins
    if not joins:
        play.tell("no_harm_done")
    elif state.task:
        aims = state.task.marks or [START]
        _put(play, next(room for room in board.by_remoteness(state, aims) if room in joins))
    else:
        _put(play, min(joins, key=lambda room: board.distance(state, room, START)))


def _whisk(play: MissionPlay) -> None:
    """Two rooms away, if the board is big enough."""
    ways = board.ways_from(play.state, board.here(play.state))
    near = [room for room, way in ways.items() if len(way) <= 2 and room != START]
    _put(play, [START, *near][-1])


def _swap(play: MissionPlay) -> None:
    state, here = play.state, board.here(play.state)
    others = [s for s in state.seats_after(state.turn) if board.room_of(state, s) != here]
    if not others:
        _push(play)
        return
    there = board.room_of(state, others[0])
    state.rooms_of_heroes |= {state.turn: there, others[0]: here}
    play.tell("heroes_swapped", friend=state.heroes[others[0]].id)


def _huddle(play: MissionPlay) -> None:
    state, here = play.state, board.here(play.state)
    if board.occupied(state) == {here}:
        _stick(play)
        return
    state.rooms_of_heroes = dict.fromkeys(state.seats_after(state.turn), here)
    play.tell("heroes_huddled", room=board.name_of(state, here))


def _stick(play: MissionPlay) -> None:
    play.state.extra_rooms[play.state.turn] = _STUCK
    play.tell("hero_stuck")


def _speed(play: MissionPlay) -> None:
    play.state.extra_rooms[play.state.turn] = 1
    play.tell("hero_sped")


def _jinx(play: MissionPlay) -> None:
    play.state.extra_dice[play.state.turn] = -1
    play.tell("hero_jinxed")


def _luck(play: MissionPlay) -> None:
    play.state.extra_dice[play.state.turn] = 1
    play.tell("hero_lucky")


def _calm(play: MissionPlay) -> None:
    state, near = play.state, helpers.on_the_board(play)
    if not near:
        _luck(play)
        return
    state.monsters.remove(near[0])
    room = board.name_of(state, board.lair(state, near[0]))
    play.tell("helper_leaves", monster=near[0].kind, room=room)


def _shortcut(play: MissionPlay) -> None:
    state, here = play.state, board.here(play.state)
    if board.distance(state, here, START) < 2:
        _speed(play)
        return
    board.join(state, here, START)
    play.tell("shortcut_found", room=board.name_of(state, here), start=board.name_of(state, START))


def _time(play: MissionPlay) -> None:
    if task := play.state.task:
        task.rounds += 1
        play.tell("time_won", rounds=task.rounds)
    else:
        _speed(play)


EFFECTS: dict[Effect, Callable[[MissionPlay], None]] = {
    "monster": _monster,
    "guard": _guard,
    "prowl": _prowl,
    "toughen": _toughen,
    "bump": _bump,
    "steal": _steal,
    "push": _push,
    "whisk": _whisk,
    "swap": _swap,
    "stick": _stick,
    "jinx": _jinx,
    "huddle": _huddle,
    "luck": _luck,
    "speed": _speed,
    "calm": _calm,
    "shortcut": _shortcut,
    "time": _time,
}
