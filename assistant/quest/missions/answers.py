"""True answers about a mission's board. None gives away where something is hidden."""

from collections.abc import Callable

from assistant.game import seats
from assistant.game.atlas import ABOUT, Piece
from assistant.game.moves import Event, Mention, Refused
from assistant.quest.missions import board, goals, helpers, pieces, turns
from assistant.quest.missions.rules import MissionPlay, has_stakes

Answer = Callable[[MissionPlay], list[Event]]


def still_to_do(play: MissionPlay) -> list[Event]:
    """What the goal needs now."""
    if play.state.verdict or not play.state.tiles:
        return []
    rule = goals.rule_of(play)
    return [rule.told(), *_countdown(play)] if rule else _rooms_left(play)


def whereabouts(play: MissionPlay) -> list[Event]:
    """Who is in each room that has anybody in it."""
    rooms = range(0 if play.state.verdict else len(play.state.tiles))
    return [event for room in rooms for event in _occupants(play, room)]


def _occupants(play: MissionPlay, room: int) -> list[Event]:
    state = play.state
    seats = sorted(state.seats_after(state.turn))
    who: list[object] = [state.heroes[s].id for s in seats if board.room_of(state, s) == room]
    who += [helpers.mention(play, monster) for monster in board.monsters_in(state, room)]
    rule = goals.rule_of(play)
    if rule and rule.marked_by in state.ideas and room in rule.task.marks:
        who.append(Mention(words=state.ideas[rule.marked_by], is_name=True))
    return [Event.of("in_room", room=board.name_of(state, room), who=(*who,))] if who else []


def _room(play: MissionPlay) -> int:
    return play.command.number("room") if play.command.has("room") else board.here(play.state)


def _truly(is_so: bool) -> Event:
    return Event.of("answer", "yes" if is_so else "no")


def _piece(play: MissionPlay) -> Piece:
    """The one that is asked about: by default, the hero whose turn it is."""
    state, asked = play.state, play.command
    about = ABOUT.but(who=asked.word("who"), monster=asked.word("monster"))
    if about == ABOUT:
        about = state.heroes[seats.find_seat(state.heroes, asked, state.turn)].named_in(ABOUT.name)
    if found := [piece for piece in pieces.with_board(play).pieces if piece.about == about]:
        return found[0]
    raise Refused("not_now")


def _where(play: MissionPlay) -> list[Event]:
    state, piece = play.state, _piece(play)
    part, kind = piece.about.word("who"), piece.about.word("monster")
    if part == "heroes":
        return whereabouts(play)
    if _is_hidden(play, piece):
        return [Event.of("its_hidden")]
    if part == "task":
        return still_to_do(play)[:1]
    if part:
        who = Mention(words=state.ideas[part], is_name=True)
    else:
        who = Mention(kind or state.heroes[seats.find_seat(state.heroes, piece.about, 0)].id)
    if not piece.rooms:
        return [Event.of("not_on_the_board", None if part else "monster", who=who, monster=kind)]
    rooms = board.names_of(state, piece.rooms)
    if piece.rooms[1:]:
        return [Event.of("is_in", "several", monster=kind, rooms=rooms)]
    return [Event.of("is_in", who=who, room=rooms[0])]


def _is_hidden(play: MissionPlay, piece: Piece) -> bool:
    task = play.state.task
    is_sought = piece.about.word("who") in ("task", "pal", "prize")
    return is_sought and task is not None and task.secret is not None


def _is_in(play: MissionPlay) -> list[Event]:
    piece, room = _piece(play), _room(play)
    if _is_hidden(play, piece) or not (piece.rooms or piece.about.has("monster")):
        return _where(play)
    is_so = [*piece.rooms] == [room] if piece.about.word("who") == "heroes" else room in piece.rooms
    return [_truly(is_so), *_where(play)]


def _denied(play: MissionPlay) -> list[Event]:
    """For "I'm not in the hall", which does not say where instead."""
    piece = _piece(play)
    is_figure = piece.about.has("hero") or piece.about.has("monster")
    disagrees = (
        is_figure and piece.rooms and (_room(play) in piece.rooms or not play.command.has("room"))
    )
    return [*_where(play), *([Event.of("tell_me_where")] if disagrees else [])]


def _contents(play: MissionPlay) -> list[Event]:
    room, rule = _room(play), goals.rule_of(play)
    told = _occupants(play, room)
    if rule and rule.marked_by == "task" and room in rule.task.marks:
        told.append(rule.told())
    # In a search, "nobody" could be untrue, and anything else a give-away.
    return told or [Event.of("no_figures_in", room=board.name_of(play.state, room))]


def _exits(play: MissionPlay) -> list[Event]:
    state, room = play.state, _room(play)
    if not (joins := state.tiles[room].joins):
        return _rooms_left(play)
    return [
        Event.of("room_joins", room=board.name_of(state, room), rooms=board.names_of(state, joins))
    ]


def _joins(play: MissionPlay) -> list[Event]:
    is_joined = play.command.number("beside") in play.state.tiles[_room(play)].joins
    return [_truly(is_joined), *_exits(play)]


def _way(play: MissionPlay) -> list[Event]:
    """How far it is, who is there, and whether the hero can get there in this turn."""
    state, room = play.state, _room(play)
    way, name = board.ways_from(state, board.here(state))[room], board.name_of(state, room)
    if not way:
        return [Event.of("there_already", room=name)]
    through = board.names_of(state, way[:-1])
    told = [
        Event.of(
            "way_to", None if through else "next_door", room=name, away=len(way), rooms=through
        )
    ]
    if state.phase == "turn" and board.walk(state, room, turns.running_reach(play)) != room:
        told.append(Event.of("out_of_reach"))
    return [*told, *_occupants(play, room)]


def _reach(play: MissionPlay) -> list[Event]:
    walk, run = turns.walking_reach(play), turns.running_reach(play)
    variant = (
        "none" if not run else "no_running" if run == walk else None if walk else "only_running"
    )
    return [Event.of("your_reach", variant, walk=walk, run=run)]


def _rule(play: MissionPlay) -> list[Event]:
    rule, name = play.state.tiles[_room(play)].rule, board.name_of(play.state, _room(play))
    return [Event.of("room_rule", rule, room=name) if rule else Event.of("no_room_rule", room=name)]


def _countdown(play: MissionPlay) -> list[Event]:
    task = play.state.task
    return [Event.of("rounds_left", rounds=task.rounds)] if task and has_stakes(play) else []


def _rounds(play: MissionPlay) -> list[Event]:
    return _countdown(play) or [Event.of("no_countdown", "yet" if has_stakes(play) else None)]


def _rooms_left(play: MissionPlay) -> list[Event]:
    left = len(play.state.dealt) + 1 - len(play.state.tiles)
    return [Event.of("rooms_to_find", left=left) if left else Event.of("all_explored")]


TOPICS: dict[str, Answer] = {
    "where": _where,
    "is_in": _is_in,
    "denied": _denied,
    "contents": _contents,
    "exits": _exits,
    "joins": _joins,
    "way": _way,
    "reach": _reach,
    "rule": _rule,
    "aim": still_to_do,
    "countdown": _countdown,
    "rounds": _rounds,
    "rooms_left": _rooms_left,
}
