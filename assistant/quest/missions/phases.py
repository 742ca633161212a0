"""The order of a mission: which move leads from which phase to which."""

from typing import Any

from assistant.game import seats
from assistant.game.junior import actions
from assistant.game.machine import THEN, MoveRule, Phases, Row, tells
from assistant.game.moves import Command
from assistant.quest.engine import scenes
from assistant.quest.missions import combat, corrections, director, effects, telling, turns
from assistant.quest.missions.assembly import KEEPSAKE
from assistant.quest.missions.rules import MissionPlay

ROLLING = ["attacking", "rolling", "grabbing"]
_IN_A_ROOM = ["choosing", "trying", "riddle"]
_PLAYING = ["turn", *ROLLING, *telling.ASKING]
_WAITING = [*_PLAYING, "resting", "over"]


def _spend_speed(play: MissionPlay) -> None:
    """What was gained or lost in this turn is for the next."""
    play.state.extra_rooms.pop(play.state.turn, None)


def _hand_over(play: MissionPlay) -> None:
    """A turn that was begun counts, or handing it to and fro would give free moves."""
    state = play.state
    if state.moved or state.fought:
        _spend_speed(play)
        director.pass_turn(play)
    state.mover = play.command.number("seat")
    play.tell("turn_passed", hero=state.heroes[state.mover].id)


PHASES: Phases[Any, Any] = Phases(
    [
        Row(THEN, "moving", None, [effects.apply_next], effects.are_due),
        *telling.rows(read_roll=turns.read_roll),
        # Between two moves, whatever is due first.
        Row(THEN, "moving", None, [director.begin_story], telling.is_undealt),
        Row(THEN, "moving", None, [director.set_out], director.has_no_board),
        Row(THEN, "moving", None, [director.furnish], director.has_new_room),
        Row(THEN, "moving", None, [director.start_task], director.is_task_due),
        Row(THEN, "moving", None, [director.win], director.is_won),
        Row(THEN, "moving", None, [director.pass_turn], director.is_turn_over),
        Row(THEN, "moving", None, [director.end_round], director.is_round_over),
        Row(THEN, "moving", "resting", [director.stop], director.is_time_to_stop),
        Row(THEN, "moving", None, [director.open_a_door], director.is_stalled),
        Row(THEN, "moving", "turn", [director.face_the_board]),
        Row(THEN, "acted", "moving", [_spend_speed]),
        # Move, fight, and then one action.
        Row("go", "turn", "acted", [turns.go]),
        Row("fight", "turn", "attacking", [combat.aim]),
        Row("shoot", "turn", "attacking", [combat.aim]),
        Row("try", "turn", "attacking", [combat.react, combat.aim_idea], combat.can_charm),
        Row("roll", "attacking", "moving", [turns.read_roll, combat.trade_blows]),
        Row("power", "turn", "moving", [combat.use_power]),
        Row("bribe", "turn", "moving", [combat.bribe]),
        Row("use", "turn", "moving", [combat.use_keepsake]),
        Row("task", "turn", "grabbing", when=turns.task_needs_roll),
        Row("task", "turn", "acted", [turns.do_task]),
        Row("roll", "grabbing", "acted", [turns.read_roll, turns.do_task]),
        Row("explore", "turn", "acted", [turns.explore]),
        Row("search", "turn", "rolling", [actions.begin_search]),
        Row("heal", "turn", "rolling", [actions.begin_healing]),
        Row("roll", "rolling", "acted", [turns.read_roll, turns.finish_action]),
        Row("end_turn", "turn", "acted", [turns.end]),
        # Asides.
        Row("try", ["turn", *ROLLING, "resting"], None, [combat.react]),
        Row("pass_turn", "turn", "moving", [_hand_over]),
        *(
            Row(trigger, source, dest, [action])
            for trigger, action in [
                ("place", corrections.place),
                ("door", corrections.open_door),
                ("wall", corrections.close_door),
            ]
            for source, dest in [(["turn"], "moving"), ([*_IN_A_ROOM, *ROLLING, "resting"], None)]
        ),
        Row("no_doors", ["turn", *_IN_A_ROOM], None, [tells("lay_it_anywhere")]),
        Row("correct", "turn", "moving", [corrections.correct_count]),
        Row("correct", _WAITING, None, [corrections.correct_count]),
        Row("hurry", _PLAYING, None, [scenes.hurry]),
        Row("boss_now", _PLAYING, None, [scenes.hurry]),
        Row("carry_on", "resting", "moving", [scenes.resume]),
        Row("leave", ["turn", *ROLLING], "moving", [seats.leave], seats.leaver_has_turn),
        Row("leave", _WAITING, None, [seats.leave_in_turn], seats.leaver_has_turn),
        *seats.rows(_WAITING, actions.new_hero),
    ]
)

MOVES: dict[str, MoveRule[Any, Any]] = {
    **telling.MOVES,
    "go": MoveRule(turns.check_go, turns.each_room),
    "fight": MoveRule(combat.check_fight, combat.if_one_is_here),
    "shoot": MoveRule(combat.check_shot),
    "power": MoveRule(combat.check_power),
    "bribe": MoveRule(combat.check_bribe),
    "use": MoveRule(combat.check_keepsake, lambda _: [Command.of("use", item=KEEPSAKE)]),
    "task": MoveRule(turns.check_task),
    "explore": MoveRule(turns.check_explore),
    "search": MoveRule(actions.check_hero_is_able),
    "heal": MoveRule(turns.check_heal, seats.each_hero),
    "correct": MoveRule(corrections.check_count, seats.unlisted, aside=True),
    "place": MoveRule(corrections.check_place, seats.unlisted, aside=True),
    "door": MoveRule(choices=seats.unlisted, aside=True),
    "wall": MoveRule(corrections.check_wall, seats.unlisted, aside=True),
    "no_doors": MoveRule(choices=seats.unlisted, aside=True),
}
