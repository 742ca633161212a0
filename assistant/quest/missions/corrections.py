"""The family puts Raven right about the board. None of it takes a turn."""

from assistant.game import seats
from assistant.game.corrections import tell as tell_count
from assistant.game.junior import corrections as counts
from assistant.game.machine import any_play
from assistant.game.moves import Command, Refused
from assistant.quest.missions import board, goals, helpers
from assistant.quest.missions.rules import MissionPlay


def check_place(play: MissionPlay) -> Command:
    if not (kind := play.command.word("monster")):
        return seats.with_seat(play)
    if all(monster.kind != kind for monster in play.state.monsters):
        raise Refused("no_such_monster", monster=kind)
    return play.command


def place(play: MissionPlay) -> None:
    """Of several monsters of one kind, the nearest that is not there yet."""
    state, room = play.state, play.command.number("room")
    if kind := play.command.word("monster"):
        ways = board.ways_from(state, room)
        alike = [monster for monster in state.monsters if monster.kind == kind]
        monster = min(alike, key=lambda m: len(ways[board.lair(state, m)]) or len(ways))
        state.rooms_of_monsters[monster.number] = room
        who: object = helpers.mention(play, monster)
    else:
        state.rooms_of_heroes[play.command.number("seat")] = room
        who = state.heroes[play.command.number("seat")].id
    play.tell("place_corrected", who=who, room=board.name_of(state, room))


def check_count(play: MissionPlay) -> Command:
    """Of several monsters of one kind, the nearest to the hero is meant."""
    if not play.command.has("monster"):
        return counts.check(any_play(play))
    state, kind = play.state, check_place(play).word("monster")
    if state.phase == "attacking":
        raise Refused("roll_first")
    ways = board.ways_from(state, board.here(state))
    alike = [monster for monster in state.monsters if monster.kind == kind]
    monster = min(alike, key=lambda monster: len(ways[board.lair(state, monster)]))
    if goals.is_shielded(play, monster):
        raise Refused("villain_shielded", foe=helpers.mention(play, monster))
    return play.command.but(target=state.monsters.index(monster), who=kind)


def correct_count(play: MissionPlay) -> None:
    if not play.command.has("target"):
        counts.correct(any_play(play))
        return
    monsters, target = play.state.monsters, play.command.number("target")
    monsters[target].hp = tell_count(play, None if play.command.number("hp") else "removed")
    if not monsters[target].hp:
        del monsters[target]


def _rooms(play: MissionPlay) -> tuple[int, int]:
    return play.command.number("room"), play.command.number("beside")


def open_door(play: MissionPlay) -> None:
    """A room at a dead end was laid somewhere else. Any other has one more door."""
    state, (room, beside) = play.state, _rooms(play)
    newer, older = max(room, beside), min(room, beside)
    if len(old := state.tiles[newer].joins) == 1:
        board.part(state, newer, old[0])
    board.join(state, newer, older)
    _tell_joins(play, newer)


def check_wall(play: MissionPlay) -> Command:
    state, (room, beside) = play.state.clone(), _rooms(play)
    if beside in state.tiles[room].joins:
        board.part(state, room, beside)
    if beside not in board.ways_from(state, room):
        raise Refused("would_cut_off", room=board.name_of(state, max(room, beside)))
    return play.command


def close_door(play: MissionPlay) -> None:
    room, beside = _rooms(play)
    if beside in play.state.tiles[room].joins:
        board.part(play.state, room, beside)
    _tell_joins(play, room)


def _tell_joins(play: MissionPlay, room: int) -> None:
    joins = board.names_of(play.state, play.state.tiles[room].joins)
    play.tell("joins_corrected", room=board.name_of(play.state, room), rooms=joins)
