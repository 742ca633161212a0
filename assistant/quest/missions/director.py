"""Paces a mission between the heroes' moves: clues, helpers, mischief, twists and the countdown."""

from assistant.game.machine import any_play
from assistant.game.moves import Mention
from assistant.quest.engine import passages
from assistant.quest.engine.state import chapter_of
from assistant.quest.missions import assembly, board, dealing, goals, helpers, telling, turns
from assistant.quest.missions.board_rule import goal_of
from assistant.quest.missions.rules import MissionPlay, for_party, has_stakes
from assistant.quest.missions.state import START, Task, Tile

_ROOMS_BEFORE = {"twist": 3, "guest": 2}


def begin_story(play: MissionPlay) -> None:
    dealing.deal_rooms(any_play(play), for_party(play, play.rules.mission.rooms))
    telling.announce(any_play(play))
    play.state.queue.append("opening")


def has_no_board(play: MissionPlay) -> bool:
    return not play.state.tiles


def set_out(play: MissionPlay) -> None:
    state, place = play.state, assembly.place_of(any_play(play))
    state.tiles = [Tile(scene="opening", name=place.start, picture=state.picture)]
    state.mover = state.turn
    state.last_room_at = state.last_interlude_at = state.turns_taken
    play.tell("start_laid", room=board.name_of(state, START))
    play.tell("goal_set", goal=chapter_of(any_play(play)).goal)
    for name in dealing.in_order(any_play(play), "items", state.legacy.items)[:1]:
        dealing.mark_seen(any_play(play), "items", name)
        state.keepsake, state.has[assembly.KEEPSAKE] = state.legacy.items[name], state.turn
        assembly.rebind(any_play(play))
        play.tell("keepsake_packed", item=name)


def has_new_room(play: MissionPlay) -> bool:
    return play.state.furnished < len(play.state.tiles)


def furnish(play: MissionPlay) -> None:
    """After a room's own scene: its rule, and by turns a clue or a helper."""
    state, room = play.state, play.state.furnished
    state.furnished += 1
    if rule := state.tiles[room].rule:
        play.tell("room_rule", rule, room=board.name_of(state, room))
    if turns.is_explored(play):
        _gather(play, room)
        state.queue.append("found")
    elif room % 2 and room // 2 < len(goal_of(play).clues):
        state.queue.append(f"clue_{room // 2}")
    elif helpers.has_spare(play):
        helpers.send(play, room, with_story=True)


def _gather(play: MissionPlay, room: int) -> None:
    """Everyone sees the turn of the story, and sets out from the same room."""
    state = play.state
    if board.occupied(state) != {room}:
        state.rooms_of_heroes = dict.fromkeys(state.seats_after(state.turn), room)
        play.tell("heroes_gather", room=board.name_of(state, room))


def is_task_due(play: MissionPlay) -> bool:
    return turns.is_explored(play) and not play.state.task


def start_task(play: MissionPlay) -> None:
    """The countdown starts with a whole round."""
    state, numbers, goal = play.state, play.rules.mission, goal_of(play)
    task = state.task = Task(rule=goal.rule)
    rule = goals.rule_of(play)
    assert rule
    rule.begin()
    task.rounds = for_party(play, numbers.rounds[goal.rule]) + rule.extra_rounds()
    play.events.append(rule.told("task_set"))
    helpers.post(play, rule.guarded())
    if has_stakes(play):
        play.tell("countdown_begins", rounds=task.rounds)
    else:
        task.rounds += numbers.extra_rounds_for_the_young
    state.turns_in_round = -1 if state.acted else 0
    state.last_interlude_at = state.turns_taken


def is_won(play: MissionPlay) -> bool:
    rule = goals.rule_of(play)
    return rule is not None and rule.is_met()


def _conclude(play: MissionPlay, scene: str) -> None:
    """The last choice goes to the next hero, so that the big moments are shared."""
    state = play.state
    state.verdict, state.monsters = "lost" if scene == "lost" else "won", []
    state.queue = ["lost"] if scene == "lost" else [scene, "finale", "thanks"]
    state.turn = state.seats_after(state.mover)[0] if state.acted or state.fought else state.turn


def win(play: MissionPlay) -> None:
    _conclude(play, "won")


def is_turn_over(play: MissionPlay) -> bool:
    return play.state.acted or not play.state.heroes[play.state.mover].playing


def pass_turn(play: MissionPlay) -> None:
    state = play.state
    state.turn = state.mover
    state.pass_turn()
    state.mover, state.turns_in_round = state.turn, state.turns_in_round + 1
    state.moved = state.fought = state.acted = False
    state.tried = 0
    state.has_rested = False


def is_round_over(play: MissionPlay) -> bool:
    return play.state.turns_in_round >= len(play.state.party)


def end_round(play: MissionPlay) -> None:
    state, numbers = play.state, play.rules.mission
    state.turns_in_round = 0
    state.round += 1
    if rule := goals.rule_of(play):
        rule.task.rounds -= 1
        if rule.task.rounds <= 0:
            _conclude(play, "lost" if has_stakes(play) else "helped")
            return
        rule.keep_up()
        rule.end_round()
        rule.task.done_this_round = False
        if has_stakes(play):
            left = rule.task.rounds
            play.tell("rounds_left", "last" if left == 1 else None, rounds=left)
    if state.turns_taken - state.last_interlude_at >= numbers.turns_between_interludes:
        _interlude(play)


def _interlude(play: MissionPlay) -> None:
    """The villain's mischief, with a guest or a twist between each two for as long as they last."""
    state = play.state
    state.last_interlude_at = state.turns_taken
    surprises = [kind for kind, rooms in _ROOMS_BEFORE.items() if len(state.tiles) > rooms]
    surprises += ["late twist"] if state.task else []
    due = [kind for kind in surprises if kind not in state.interludes]
    # More than one in the countdown, and some villains would make some goals hopeless.
    is_spent = state.task is not None and state.task.hindered
    for kind in due if is_spent or state.interludes[-1:] == ["mischief"] else ():
        deal = dealing.deal_guest if kind == "guest" else dealing.deal_twist
        if scene := deal(any_play(play)):
            state.queue += scene
            state.interludes.append(kind)
            return
    if not is_spent:
        _make_mischief(play)


def _make_mischief(play: MissionPlay) -> None:
    """It falls on each hero in turn."""
    state, villain = play.state, assembly.villain_of(any_play(play))
    count, seats = state.interludes.count("mischief"), sorted(state.seats_after(state.turn))
    state.interludes.append("mischief")
    state.turn = seats[count % len(seats)]
    if count < len(villain.acts):
        passages.tell(any_play(play), villain.acts[count])
    else:
        play.tell("villain_acts", villain=Mention(words=state.ideas["villain"], is_name=True))
    state.effects.append(villain.habit)
    if state.task:
        state.task.hindered = True


def is_stalled(play: MissionPlay) -> bool:
    """Whether a turn is about to start, and nobody has explored for too long."""
    state = play.state
    is_late = state.turns_taken - state.last_room_at > play.rules.mission.turns_until_a_door_opens
    return is_late and not (turns.is_explored(play) or state.moved or state.fought)


def open_a_door(play: MissionPlay) -> None:
    state = play.state
    state.turn = state.mover
    ways = board.ways_from(state, board.here(state))
    play.tell("door_opens")
    turns.lay_tile(play, next(room for room in ways if turns.has_door(play, room)))
    state.acted = True


def is_time_to_stop(play: MissionPlay) -> bool:
    state = play.state
    return state.stop_at is not None and state.turns_taken >= state.stop_at


def stop(play: MissionPlay) -> None:
    play.state.stop_at, play.state.turn = None, play.state.mover
    play.tell("stopped_for_today")


def face_the_board(play: MissionPlay) -> None:
    """The mover is asked next, and questions are about the room that they are in."""
    state = play.state
    state.turn, state.doing, state.choice = state.mover, None, None
    if rule := goals.rule_of(play):
        rule.keep_up()
    tile = state.tiles[board.here(state)]
    state.scene, state.picture = tile.scene, tile.picture or state.tiles[START].picture
    if tile.rule == "cosy" and not state.has_rested and state.hero.hp < play.rules.hero_hp:
        state.hero.hp += 1
        play.tell("rested", room=board.name_of(state, board.here(state)), hp=state.hero.hp)
    state.has_rested = True
