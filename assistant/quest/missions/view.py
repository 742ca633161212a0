"""A mission's board, as the JSON and the screen show it."""

from dataclasses import replace

from assistant.game.machine import any_play
from assistant.game.view import Label, Room, View
from assistant.quest.missions import assembly, board, goals
from assistant.quest.missions.board_rule import goal_of
from assistant.quest.missions.rules import MissionPlay, for_party, has_stakes
from assistant.quest.missions.state import VILLAIN


def with_board(play: MissionPlay, view: View, *, in_a_scene: bool) -> View:
    state, numbers, rooms = play.state, play.rules.mission, _rooms(play)
    monsters: list[dict[str, object]] = []
    for monster in state.monsters:
        is_villain = monster.number == VILLAIN
        usual = for_party(play, numbers.villain_hits if is_villain else numbers.helper_hits)
        piece = {"monster": monster.kind, "hp": monster.hp, "max_hp": max(usual, monster.hp)}
        monsters.append(piece | ({"label": state.ideas["villain"]} if is_villain else {}))
    summary = {
        "boss": any(monster.number == VILLAIN for monster in state.monsters),
        "kind": state.parts["rule"],
        "villain": state.ideas.get("villain"),
        "rooms": [
            {
                "name": room.name,
                "joins": [rooms[other].name for other in room.joins],
                "heroes": room.heroes,
                "monsters": room.monsters,
            }
            for room in rooms
        ],
    }
    steps = {"steps": len(state.dealt), "done": max(0, len(rooms) - 1)}
    tallies = dict(view.tallies)
    if rooms and steps["done"] < steps["steps"] and not state.verdict:
        tallies["tiles"] = steps["steps"] - steps["done"]
    if state.task and has_stakes(play) and not state.verdict:
        tallies["rounds"] = state.task.rounds
    face = assembly.picture_of(any_play(play), "villain", assembly.villain_of(any_play(play)))
    return replace(
        view,
        monsters=monsters,
        faces={n: face for n, m in enumerate(state.monsters) if face and m.number == VILLAIN},
        tallies=tallies,
        scenery=view.scenery if in_a_scene else (),
        goal=view.goal and replace(view.goal, steps=steps["steps"], done=steps["done"]),
        rooms=rooms,
        quest={**(view.quest or {}), **summary},
    )


def _rooms(play: MissionPlay) -> list[Room]:
    state, mark = play.state, mark_of(play)
    seats = sorted(state.seats_after(state.turn))
    return [
        Room(
            name=tile.name,
            picture=tile.picture or tile.name,
            joins=tile.joins,
            heroes=[state.heroes[s].id for s in seats if board.room_of(state, s) == number],
            monsters=[monster.kind for monster in board.monsters_in(state, number)],
            foes=[n for n, m in enumerate(state.monsters) if board.lair(state, m) == number],
            rule=tile.rule,
            mark=mark if state.task and number in state.task.marks else None,
        )
        for number, tile in enumerate(state.tiles)
    ]


def mark_of(play: MissionPlay) -> Label | None:
    """What lies in the rooms that matter, unless it is a secret."""
    rule, ideas, episode = goals.rule_of(play), play.state.ideas, any_play(play)
    if not rule or play.state.verdict:
        return None
    pal, villain = assembly.pal_of(episode), assembly.villain_of(episode)
    marks = {
        "task": Label(goal_of(play).task[0], goal_of(play).task_picture),
        "prize": Label(ideas["prize"], pal.prize_picture or ideas["prize"]),
        "pal": Label(ideas["pal"], assembly.picture_of(episode, "pal", pal)),
        "villain": Label(ideas["villain"], assembly.picture_of(episode, "villain", villain)),
    }
    return marks.get(rule.marked_by)
