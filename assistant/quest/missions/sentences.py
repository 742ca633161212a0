"""What can be said about a mission's board. grammars/en/board.toml has the wordings."""

import tomllib
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import permutations

from assistant.builtin import GRAMMARS
from assistant.game.moves import Command
from assistant.quest.missions.assembly import KEEPSAKE
from assistant.quest.missions.board_rule import goal_of
from assistant.quest.missions.rules import MissionPlay

Wordings = dict[Command, list[str]]
Names = tuple[str, ...]


@cache
def _words() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads((GRAMMARS / "board.toml").read_text("utf-8"))


def _said(key: str, **values: Sequence[str]) -> list[str]:
    """Every wording, with each of the first slot's values and the plainest of the others'."""
    (slot, firsts), *others = values.items()
    plainest = {name: given[0] for name, given in others}
    wordings = _words()["sentences"][key]
    return [wording.format(**{slot: first}, **plainest) for first in firsts for wording in wordings]


def wordings(play: MissionPlay) -> Wordings:
    """They change only with a new tile, as the listener is slow to take new ones."""
    state = play.state
    names = [(tile.name,) for tile in state.tiles]
    rooms = ((*names[0], *_words()["names"]["start"]), *names[1:])
    figures = [(f"the {hero.id}", hero.named_in("place")) for hero in state.party]
    for kind in dict.fromkeys(monster.kind for monster in state.monsters):
        figures.append((f"the {kind.replace('_', ' ')}", Command.of("place", monster=kind)))
    own: Wordings = {Command(name): said for name, said in _words()["moves"].items()}
    if state.task:
        own[Command("task")] = goal_of(play).task
    if state.keepsake:
        own[Command.of("use", item=KEEPSAKE)] = _said("use", item=[state.keepsake.name])
    return own | _about_rooms(rooms, tuple(figures))


@lru_cache(maxsize=4)
def _about_rooms(rooms: tuple[Names, ...], figures: tuple[tuple[str, Command], ...]) -> Wordings:
    return dict(_each(rooms, figures))


def _each(
    rooms: Sequence[Names], figures: Sequence[tuple[str, Command]]
) -> Iterator[tuple[Command, list[str]]]:
    for number, room in enumerate(rooms):
        yield Command.of("go", room=number), _said("go", room=room)
        yield Command.of("place", room=number), _said("i_am_in", room=room)
        for who, command in figures:
            yield command.but(room=number), _said("is_in", room=room, who=[who])
    for one, other in permutations(range(len(rooms)), 2):
        for name in ("door", "wall"):
            said = _said(name, beside=rooms[other], room=rooms[one])
            yield Command.of(name, room=one, beside=other), said


def another(kind: str) -> Wordings:
    """After the end, "play again" means the next mission or tale, and not a new set-up."""
    return {Command.of("another", kind=kind): _said("another", kind=[kind])}


def examples(play: MissionPlay) -> Wordings:
    """What free wording is compared with."""
    own = {Command(name): said for name, said in _words()["like"].items()}
    for number, tile in enumerate(play.state.tiles):
        room = play.rules.stock.storylets.rooms.get(tile.scene.removeprefix("room_"))
        names = [tile.name, *(room.also if room else ())]
        own[Command.of("go", room=number)] = _said("like_go", room=names)
    return own
