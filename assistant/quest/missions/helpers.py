"""Brings the villain's helpers onto the board."""

from assistant.game.junior.state import Monster
from assistant.game.machine import any_play
from assistant.game.moves import Mention
from assistant.quest.engine import passages
from assistant.quest.missions import assembly, board
from assistant.quest.missions.rules import MissionPlay, for_party
from assistant.quest.missions.state import VILLAIN

_TOUGHEST = 3  # hits


def on_the_board(play: MissionPlay) -> list[Monster]:
    """The helpers, the nearest to the hero first."""
    state = play.state
    ways = board.ways_from(state, board.here(state))
    helpers = (monster for monster in state.monsters if monster.number != VILLAIN)
    return sorted(helpers, key=lambda monster: len(ways[board.lair(state, monster)]))


def mention(play: MissionPlay, monster: Monster) -> Mention:
    if monster.number == VILLAIN:
        return Mention(words=play.state.ideas["villain"], is_name=True)
    return Mention(monster.kind)


def _kind(play: MissionPlay) -> str:
    """A family's rules may have taken that figure out of the box."""
    wanted, figures = assembly.villain_of(any_play(play)).helpers, play.rules.monsters
    return wanted if wanted in figures else next(iter(figures))


def has_spare(play: MissionPlay) -> bool:
    return len(on_the_board(play)) < play.rules.monsters[_kind(play)].figures


def _stand(play: MissionPlay, room: int) -> None:
    state = play.state
    number = max([VILLAIN, *state.rooms_of_monsters]) + 1
    hits = for_party(play, play.rules.mission.helper_hits)
    state.monsters.append(Monster(kind=_kind(play), number=number, hp=hits))
    state.rooms_of_monsters[number] = room


def send(play: MissionPlay, room: int, *, with_story: bool = False) -> None:
    """With no figure left in the box, one on the board gets tougher instead."""
    state, sends = play.state, assembly.villain_of(any_play(play)).sends
    if not has_spare(play):
        toughen(play)
        return
    if with_story and state.helpers_sent < len(sends):
        passages.tell(any_play(play), sends[state.helpers_sent])
        state.helpers_sent += 1
    _stand(play, room)
    play.tell("helper_placed", monster=_kind(play), room=board.name_of(state, room))


def post(play: MissionPlay, rooms: list[int]) -> None:
    """Puts a guard in each of these rooms that has none, for as long as the figures last."""
    posted = []
    for room in rooms:
        if has_spare(play) and not board.monsters_in(play.state, room):
            _stand(play, room)
            posted.append(room)
    if posted:
        names = board.names_of(play.state, posted)
        play.tell(
            "guards_posted", "several" if posted[1:] else None, monster=_kind(play), rooms=names
        )


def toughen(play: MissionPlay) -> None:
    for monster in [m for m in on_the_board(play) if m.hp < _TOUGHEST][:1]:
        monster.hp += 1
        room = board.name_of(play.state, board.lair(play.state, monster))
        play.tell("helper_toughened", monster=monster.kind, room=room, hp=monster.hp)
