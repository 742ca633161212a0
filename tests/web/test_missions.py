"""A mission in Chromium: its map, and a whole one by touch alone."""

import random
from itertools import combinations

import pytest

from assistant.quest.missions import dealing
from tests.support.missions import play_until
from tests.web.support import every_button
from tests.web.tours import FIVE, explorer_says

pytestmark = pytest.mark.slow

_MAP = """() => [...document.querySelectorAll(".room")].map((room, n) => ({
  name: room.querySelector(".label").textContent,
  heroes: room.querySelectorAll(".party .figure").length,
  monsters: room.querySelectorAll(".foes .figure").length,
  joins: [...document.querySelectorAll("#board [data-joins]")]
    .map((path) => path.dataset.joins.split(" ").map(Number))
    .flatMap(([one, other]) => (one === n ? [other] : other === n ? [one] : []))
    .sort(),
}))"""
_PLANS = "async (boards) => boards.map((await import('./floorplan.js')).floorplan)"


def check_map(finger):
    """The page against the JSON."""
    rooms = finger.raven.last["quest"]["rooms"]
    names = [room["name"] for room in rooms]
    drawn = finger.page.evaluate(_MAP)
    for room, shown in zip(rooms, drawn, strict=True):
        assert room["name"].lower().endswith(shown.pop("name").lower())
        assert shown == {
            "heroes": len(room["heroes"]),
            "monsters": len(room["monsters"]),
            "joins": sorted(map(names.index, room["joins"])),
        }


def test_a_whole_mission_by_touch_alone(play):
    finger = play(None)
    raven, rooms_tapped = finger.raven, 0
    for sentence in ["a mission", "wizard", "no", "fighter", "no", "that's everyone"]:
        finger.choose(sentence)
    finger.open("Type your own")
    for letter in "yeti":
        finger.touch(f'.keys [aria-label="{letter}"]')
    assert "Yeti" in finger.answer(".finish")["say"]
    finger.say("yes")
    while not raven.last["outcome"]:
        state = raven.conversation.state
        advised = state.active.game.advice(state.active.state)
        sentence = state.book.sentence(advised) if advised else raven.last["offers"][0]
        if advised:
            check_map(finger)
            assert finger.faults() == []
            assert finger.page.locator("#moves [data-say^='go to']").count() <= 2
        if sentence.startswith("go to"):
            rooms_tapped += 1
            assert finger.answer(f'.room[data-say="{sentence}"]')["ok"]
        else:
            finger.choose(sentence)
    assert (raven.last["outcome"], rooms_tapped > 2) == ("won", True)
    assert finger.say("another mission")["outcome"] is None


def explored(play, rooms):
    finger = play("junior", "fighter,wizard", settings=["preset=mission"])
    raven = finger.raven
    while len(raven.reply.view.rooms) < rooms or raven.reply.options.prompt.name != "ask_on_board":
        raven.type_unseen(explorer_says(raven.last))
    raven.show(raven.reply)
    finger.catch_up()
    return finger


def test_the_map_is_put_right_by_touch(play):
    finger = explored(play, 5)
    raven = finger.raven

    def tap(is_wanted):
        """A button of this kind changes the map, and does not take the turn."""
        before, command_for = raven.last, raven.reply.options.command_for
        said = [button["say"] for _, button in every_button(raven.display()["more"])]
        found = [say for say in said if (command := command_for(say)) and is_wanted(command)]
        for sentence in found:
            if finger.choose(sentence)["quest"]["rooms"] != before["quest"]["rooms"]:
                break
        assert raven.last["quest"]["rooms"] != before["quest"]["rooms"]
        assert raven.last["turn"] == before["turn"]
        check_map(finger)

    def makes_a_loop(command):
        rooms = raven.reply.view.rooms
        ends = [command.number("room"), command.number("beside")] if command.name == "door" else []
        return ends and len(rooms[max(ends)].joins) > 1

    tap(lambda command: command.name == "place" and command.has("hero"))
    tap(makes_a_loop)
    tap(lambda command: command.name == "wall")


def test_the_villain_or_a_helper_can_be_tapped_as_the_target(play, monkeypatch):
    """With everybody crowded into one room, which is the most that the map has to show."""
    deal = dealing.in_order
    monkeypatch.setattr(
        dealing, "in_order", lambda *what: ["boss"] if what[1] == "rules" else deal(*what)
    )
    finger = play("junior", FIVE, settings=["preset=mission", "ages=9,9,9,9,9"])
    raven = finger.raven

    def is_unshielded(reply, state):
        is_fresh = state.phase == "turn" and not state.fought and state.hero.hp
        return is_fresh and state.task and not state.task.marks and len(state.monsters) > 1

    raven.show(play_until(raven.conversation, raven.reply, is_unshielded))
    figures = [*FIVE.split(","), *(each["monster"] for each in raven.last["monsters"])]
    finger.type(*(f"the {figure.replace('_', ' ')} is in the start" for figure in figures))
    assert finger.faults() == []
    [fight] = [button for button in raven.display()["moves"] if button["label"] == "fight"]
    assert len(fight["buttons"]) == 2
    for button in fight["buttons"]:
        finger.open("Fight")
        assert finger.faults() == []
        aimed_at = raven.reply.options.command_for(button["say"]).word("monster")
        reply = finger.say(button["say"])
        assert reply["monsters"][raven.reply.view.foe]["monster"] == aimed_at
        assert finger.page.locator(".figure.foe").count() == 1
        finger.type("undo")


def test_a_room_that_is_held_or_cannot_be_gone_to_is_explained(play):
    finger = explored(play, 3)
    before = finger.raven.last
    here = next(room for room in before["quest"]["rooms"] if before["turn"] in room["heroes"])
    assert here["name"].lower() in finger.answer(".room.here")["say"].lower()
    finger.hold(".room[data-say]")
    assert finger.reply()["quest"] == before["quest"]


def test_rooms_that_join_are_drawn_side_by_side(play):
    chance, boards = random.Random(1), []
    for _ in range(40):
        joins = [[]]
        for new in range(1, 9):
            beside = chance.choice([n for n in range(new) if len(joins[n]) < 3 - (n == 0)])
            joins[beside].append(new)
            joins.append([beside])
        boards.append(joins)
    plans = play(None).page.evaluate(_PLANS, boards)
    far = 0
    for joins, cells in zip(boards, plans, strict=True):
        assert all(one != other for one, other in combinations(cells, 2))
        across = (cells[n]["column"] - cells[m]["column"] for n in range(9) for m in joins[n])
        far += any(columns > 1 for columns in across)
    assert far == 0
