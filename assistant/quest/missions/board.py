"""How the rooms join, and who is in which."""

from collections.abc import Collection, Iterable

from assistant.game.junior.state import Monster
from assistant.game.moves import Mention
from assistant.quest.missions.state import START, Mission


def name_of(state: Mission, room: int) -> Mention:
    return Mention(words=state.tiles[room].name, is_name=True)


def names_of(state: Mission, rooms: Iterable[int]) -> tuple[Mention, ...]:
    return tuple(name_of(state, room) for room in rooms)


def room_of(state: Mission, seat: int) -> int:
    """A hero who joins late comes in at the start tile."""
    return state.rooms_of_heroes.get(seat, START)


def here(state: Mission) -> int:
    return room_of(state, state.turn)


def occupied(state: Mission) -> set[int]:
    return {room_of(state, seat) for seat in state.seats_after(state.turn)}


def lair(state: Mission, monster: Monster) -> int:
    return state.rooms_of_monsters[monster.number]


def monsters_in(state: Mission, room: int) -> list[Monster]:
    return [monster for monster in state.monsters if lair(state, monster) == room]


def ways_from(state: Mission, start: int, stops: Collection[int] = ()) -> dict[int, list[int]]:
    """The shortest way to each room, the nearest first. None leads on through one of `stops`."""
    ways: dict[int, list[int]] = {start: []}
    for room in (rooms := [start]):
        for onward in state.tiles[room].joins if room == start or room not in stops else ():
            if onward not in ways:
                ways[onward] = [*ways[room], onward]
                rooms.append(onward)
    return ways


def distance(state: Mission, start: int, end: int) -> int:
    return len(ways_from(state, start)[end])


def by_remoteness(state: Mission, rooms: Collection[int]) -> list[int]:
    """Every room, starting with the one that is furthest from all of these."""
    ways = [ways_from(state, room) for room in rooms]
    return sorted(range(len(state.tiles)), key=lambda room: -min(len(way[room]) for way in ways))


def walk(state: Mission, end: int, reach: int) -> int:
    """The room that the hero gets to, on the way to `end`. A monster stops them."""
    start, guarded = here(state), {lair(state, monster) for monster in state.monsters}
    clear = ways_from(state, start, guarded).get(end)
    way = clear if clear is not None and len(clear) <= reach else ways_from(state, start)[end]
    return next((room for room in way[:reach] if room in guarded), [start, *way[:reach]][-1])


def join(state: Mission, one: int, other: int) -> None:
    if other not in state.tiles[one].joins:
        state.tiles[one].joins.append(other)
        state.tiles[other].joins.append(one)


def part(state: Mission, one: int, other: int) -> None:
    state.tiles[one].joins.remove(other)
    state.tiles[other].joins.remove(one)
