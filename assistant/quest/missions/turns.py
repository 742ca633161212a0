"""A hero's turn on the board, apart from fighting: moving, and then one action."""

from assistant.game import seats
from assistant.game.junior import actions, fate
from assistant.game.machine import any_play
from assistant.game.moves import Command, Refused
from assistant.quest.missions import board, goals, helpers
from assistant.quest.missions.rules import MissionPlay
from assistant.quest.missions.state import START, Tile


def walking_reach(play: MissionPlay) -> int:
    """How many rooms the hero can move, and still fight and act."""
    state = play.state
    if state.moved or not state.hero.hp:
        return 0
    is_speedy = state.tiles[board.here(state)].rule == "speedy"
    usual = max(0, 1 + is_speedy + state.extra_rooms.get(state.turn, 0))
    rule = goals.rule_of(play)
    return rule.reach(usual) if rule else usual


def running_reach(play: MissionPlay) -> int:
    """A fit hero can give up the turn's action for one room more. A tile is four squares across."""
    state, rule = play.state, goals.rule_of(play)
    is_fit = fate.steps(any_play(play), state.hero) >= play.rules.mission.squares_to_run
    is_held = state.tiles[board.here(state)].rule == "sticky" or _is_stuck(play)
    is_laden = rule is not None and rule.task.carrier == state.turn
    return walking_reach(play) + (is_fit and not (is_held or is_laden))


def _is_stuck(play: MissionPlay) -> bool:
    return play.state.extra_rooms.get(play.state.turn, 0) < 0


def each_room(play: MissionPlay) -> list[Command]:
    ways = board.ways_from(play.state, board.here(play.state))
    return [Command.of("go", room=room) for room in ways]


def check_go(play: MissionPlay) -> Command:
    state, room = play.state, play.command.number("room")
    actions.check_hero_is_able(any_play(play))
    if room == board.here(state):
        raise Refused("there_already", room=board.name_of(state, room))
    if not running_reach(play):
        why = None if state.moved else "stuck" if _is_stuck(play) else "blocked"
        raise Refused("cannot_move", why)
    if state.moved and not state.fought and (met := board.monsters_in(state, board.here(state))):
        raise Refused("in_the_way", foe=helpers.mention(play, met[0]))
    return play.command


def walk_to(play: MissionPlay, wanted: int) -> None:
    """As far as the hero can get. Running, or moving after a fight, ends the turn."""
    state = play.state
    room = board.walk(state, wanted, running_reach(play))
    has_run = board.walk(state, wanted, walking_reach(play)) != room
    state.rooms_of_heroes[state.turn], state.moved = room, True
    state.acted = has_run or state.fought
    met = board.monsters_in(state, room)
    why = "ran" if has_run else None
    why = why if room == wanted else "stopped" if met else "short"
    foe = {"foe": helpers.mention(play, met[0])} if met else {}
    play.tell("hero_goes", why, room=board.name_of(state, room), **foe)


def go(play: MissionPlay) -> None:
    walk_to(play, play.command.number("room"))


def _check_room_is_clear(play: MissionPlay) -> None:
    actions.check_hero_is_able(any_play(play))
    if met := board.monsters_in(play.state, board.here(play.state)):
        raise Refused("in_the_way", foe=helpers.mention(play, met[0]))


def has_door(play: MissionPlay, room: int) -> bool:
    """Whether a new tile may go beside this one. The newest always has room for one."""
    tiles = play.state.tiles
    doors = play.rules.mission.doors - (room == START)
    return room == len(tiles) - 1 or len(tiles[room].joins) < doors


def is_explored(play: MissionPlay) -> bool:
    return len(play.state.tiles) > len(play.state.dealt)


def check_explore(play: MissionPlay) -> Command:
    if is_explored(play):
        raise Refused("all_explored")
    _check_room_is_clear(play)
    if not has_door(play, board.here(play.state)):
        raise Refused("no_door_left")
    return Command("explore")


def lay_tile(play: MissionPlay, beside: int) -> None:
    """The hero steps onto it, and its scene waits to be told."""
    state, new = play.state, len(play.state.tiles)
    name = state.dealt[new - 1]
    room = play.rules.stock.storylets.rooms.get(name)
    tile = Tile(scene=f"room_{name}", name=room.name if room else f"the {name.replace('_', ' ')}")
    tile.picture, tile.rule = (room.picture, room.rule) if room else (None, None)
    state.tiles.append(tile)
    board.join(state, beside, new)
    state.rooms_of_heroes[state.turn], state.last_room_at = new, state.turns_taken
    state.queue.append(tile.scene)
    play.tell("tile_laid", beside=board.name_of(state, beside), room=board.name_of(state, new))


def explore(play: MissionPlay) -> None:
    lay_tile(play, board.here(play.state))
    play.state.acted = True


def check_task(play: MissionPlay) -> Command:
    if not (rule := goals.rule_of(play)):
        raise Refused("explore_first")
    rule.check()
    _check_room_is_clear(play)
    return play.command


def task_needs_roll(play: MissionPlay) -> bool:
    rule = goals.rule_of(play)
    return bool(rule and rule.needs_roll)


def do_task(play: MissionPlay) -> None:
    rule = goals.rule_of(play)
    assert rule
    rule.perform()
    play.state.acted = True


def check_heal(play: MissionPlay) -> Command:
    """As in the source, a friend must be on the same tile."""
    state, command = play.state, seats.with_seat(play)
    patient = state.heroes[command.number("seat")]
    if patient.hp >= play.rules.hero_hp:
        raise Refused("not_hurt", hero=patient.id)
    if (room := board.room_of(state, command.number("seat"))) != board.here(state):
        raise Refused("too_far_to_heal", friend=patient.id, room=board.name_of(state, room))
    return command


def extra_dice(play: MissionPlay) -> int:
    state = play.state
    is_lucky = bool(state.tiles) and state.tiles[board.here(state)].rule == "lucky"
    extra = state.extra_dice.get(state.turn, 0) + is_lucky
    return max(extra, 1 - fate.dice_of(any_play(play), state.hero))


def read_roll(play: MissionPlay) -> None:
    fate.read(any_play(play), extra_dice(play))
    play.state.extra_dice.pop(play.state.turn, None)


def finish_action(play: MissionPlay) -> None:
    """What a search or a healing comes to."""
    state, junior = play.state, any_play(play)
    if not actions.is_search(junior):
        actions.heal(junior)
    elif actions.wakes_monster(junior) and helpers.has_spare(play):
        helpers.send(play, board.here(state), with_story=True)
    else:
        is_rich = state.tiles[board.here(state)].rule == "rich"
        state.faces = [face for face in state.faces if face == "plus"] + ["plus"] * is_rich
        actions.find_treasure(junior)
    state.acted = True


def end(play: MissionPlay) -> None:
    play.state.acted = True
