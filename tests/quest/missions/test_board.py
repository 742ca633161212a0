"""Moving about a mission's board, and putting Raven right about it."""

import pytest

from assistant.game.junior.state import Monster
from assistant.game.moves import Command, Refused
from assistant.game.state import Hero
from assistant.quest.missions import board
from assistant.quest.missions.state import Task, Tile
from tests.support.missions import play_to_the_end, play_until
from tests.support.play import say

PLUS, BLANK = Command.of("roll", fate=("plus", "blank")), Command.of("roll", fate=("blank",) * 2)
TASK, END = Command("task"), Command("end_turn")


def go(room):
    return Command.of("go", room=room)


class Corridor:
    """Five rooms in a line, with the first the start tile, and nothing left to explore."""

    def __init__(self, game, rooms=(0, 0), task=None, monsters=(), rules=()):
        self.game = game
        state, _ = game.start([Hero(kind=kind, age=9) for kind in ("fighter", "wizard")], {})
        while state.phase != "turn":
            state, _ = game.step(state, game.offers(state)[0])
        state.dealt, state.furnished = state.dealt[:4], 5
        state.tiles = [
            Tile(scene="opening", name=f"room {n}", joins=[m for m in (n - 1, n + 1) if 0 <= m < 5])
            for n in range(5)
        ]
        for room, rule in dict(rules).items():
            state.tiles[room].rule = rule
        state.task = task or Task(rule="collect", marks=[4])
        state.task.rounds, state.last_interlude_at = 9, 99
        state.turn = state.mover = 0
        state.rooms_of_heroes = dict(enumerate(rooms))
        state.rooms_of_monsters = dict(enumerate(monsters, 1))
        state.monsters = [Monster(kind="wolf", number=n, hp=1) for n in state.rooms_of_monsters]
        self.state = state

    def play(self, *commands):
        for command in commands:
            self.state, _ = self.game.step(self.state, command)
        return self

    def refusal(self, command):
        with pytest.raises(Refused) as refused:
            self.game.step(self.state, command)
        return refused.value.reason.name

    @property
    def places(self):
        """Each hero's room, and then whose turn it is."""
        return board.room_of(self.state, 0), board.room_of(self.state, 1), self.state.turn


@pytest.fixture
def corridor(mission):
    return lambda **more: Corridor(mission.game, **more)


def test_a_walk_leaves_the_action_and_a_run_takes_the_turn(corridor):
    assert corridor().play(go(1)).places == (1, 0, 0)
    assert corridor().play(go(2)).places == (2, 0, 1)
    assert corridor().play(go(1), go(2)).places == (2, 0, 1)
    assert corridor().play(go(4)).places == (2, 0, 1)


def test_handing_a_begun_turn_over_spends_it(corridor):
    hand_over = Command("pass_turn")
    assert corridor().play(hand_over, hand_over).state.task.rounds == 9
    table = corridor().play(go(1), hand_over, go(1), hand_over)
    assert (table.places, table.state.task.rounds) == ((1, 1, 0), 8)


def test_a_hurt_hero_cannot_run(corridor):
    hurt = Command.of("correct", hero="fighter", hp=3)
    assert corridor().play(hurt, go(4)).places == (1, 0, 0)


def test_a_monster_stops_a_run_and_blocks_the_task(corridor):
    table = corridor(monsters=[1], task=Task(rule="collect", marks=[1, 4])).play(go(2))
    assert table.places == (1, 0, 0)
    assert (table.refusal(go(2)), table.refusal(TASK)) == ("in_the_way", "in_the_way")
    assert table.play(Command("fight"), PLUS, TASK).state.task.marks == [4]


def test_fighting_a_monster_next_door_walks_up_to_it(corridor):
    table = corridor(monsters=[1]).play(Command("fight"), PLUS)
    assert (table.places, table.state.monsters) == ((1, 0, 0), [])
    assert corridor(monsters=[3]).refusal(Command("fight")) == "nobody_in_reach"


def test_rooms_change_the_rules_while_a_hero_is_in_them(corridor):
    assert corridor(rules={0: "sticky"}).play(go(4)).places == (1, 0, 0)
    assert corridor(rules={0: "speedy"}).play(go(4)).places == (3, 0, 1)
    lucky = corridor(rules={0: "lucky"}).play(Command("search"))
    assert lucky.game.request(lucky.state).dice.count == 3
    assert corridor(rules={0: "rich"}).play(Command("search"), BLANK).state.heroes[0].treasure == 1
    minuses = Command.of("roll", fate=("minus",) * 2)
    safe = corridor(rules={0: "safe"}, monsters=[0]).play(Command("fight"), minuses)
    assert safe.state.heroes[0].hp == 6
    cosy = corridor(rules={0: "cosy"}).play(Command.of("correct", hero="wizard", hp=2), END)
    assert cosy.state.heroes[1].hp == 3


def test_a_lucky_die_adds_to_a_d20_at_a_rooms_choice(mission):
    game, heroes = mission.game, [Hero(kind="fighter", age=9)]
    state, _ = game.start(heroes, {"die": "d20"})
    while state.phase != "trying":
        state, _ = game.step(state, game.advice(state) or game.offers(state)[-1])
    state.extra_dice[0] = 1
    _, events = game.step(state, Command.of("roll", number=5))
    [read] = [event for event in events if event.name == "d20_read"]
    assert read.facts["total"] == 5 + game.rules.d20.per_extra_die


def test_an_idea_can_see_off_a_helper(corridor):
    idea = Command.of("try", deed="tickle", who="creature")
    assert corridor(monsters=[0]).play(idea, PLUS).state.monsters == []


def test_a_helper_that_is_not_on_the_table_is_taken_off_the_map(corridor):
    table = corridor(monsters=[3, 1]).play(Command.of("correct", monster="wolf", hp=0))
    assert [board.lair(table.state, monster) for monster in table.state.monsters] == [3]
    assert table.play(Command.of("correct", monster="wolf", hp=2)).state.monsters[0].hp == 2
    assert table.refusal(Command.of("correct", monster="ghoul", hp=1)) == "no_such_monster"


def test_the_prize_goes_one_room_a_turn_and_not_past_a_helper(corridor):
    table = corridor(rooms=(2, 2), task=Task(rule="carry", marks=[2]), monsters=[1])
    assert table.play(TASK, END, go(0)).places == (1, 2, 0)
    assert table.play(END, END).refusal(go(0)) == "cannot_move"
    assert table.play(Command("fight"), PLUS, go(0)).state.verdict == "won"


def test_a_lever_springs_back_when_its_hero_walks_off(corridor):
    def pulled():
        return corridor(rooms=(0, 3), task=Task(rule="levers", marks=[0, 4])).play(TASK, go(4))

    assert pulled().play(TASK).state.verdict == "won"
    table = pulled().play(END, go(1), END, TASK)
    assert (table.state.verdict, table.state.task.marks) == (None, [0])


def test_a_room_is_held_once_a_round(corridor):
    table = corridor(task=Task(rule="hold", marks=[0])).play(TASK)
    assert table.refusal(TASK) == "task_once_a_round"
    assert board.monsters_in(table.play(END).state, 0)


def test_the_hiding_place_is_not_shown(corridor):
    table = corridor(task=Task(rule="seek", marks=[0, 1, 2, 3, 4], secret=3)).play(TASK)
    assert not any(room.mark for room in table.game.view(table.state).rooms)
    assert table.state.verdict is None


def test_the_mission_is_lost_when_the_rounds_run_out(corridor):
    table = corridor().play(*[END] * 17)
    assert table.state.outcome is None
    assert table.play(END).state.outcome == "lost"


def rooms(reply):
    return {room["name"]: room for room in reply.as_json()["quest"]["rooms"]}


@pytest.fixture
def under_way(play):
    conversation, reply = play("preset=mission")

    def has_a_dead_end(_, state):
        return state.phase == "turn" and len(state.tiles) > 3 and len(state.tiles[-1].joins) == 1

    return conversation, play_until(conversation, reply, has_a_dead_end)


def test_a_hero_is_put_in_another_room_without_losing_the_turn_and_it_is_undone(under_way):
    conversation, before = under_way
    elsewhere = next(name for name, room in rooms(before).items() if not room["heroes"])
    after = say(conversation, f"the wizard is in {elsewhere}")
    assert (rooms(after)[elsewhere]["heroes"], after.turn) == (["wizard"], before.turn)
    assert rooms(say(conversation, "undo")) == rooms(before)


def test_a_tile_that_was_laid_somewhere_else_moves_on_the_map(under_way):
    conversation, before = under_way
    *others, newest = rooms(before)
    beside = next(name for name in others if name not in rooms(before)[newest]["joins"])
    after = say(conversation, f"{newest} is next to {beside}")
    assert rooms(after)[newest]["joins"] == [beside]
    refused = conversation.answer(f"{newest} isn't next to {beside}")
    assert (refused.ok, rooms(refused)) == (False, rooms(after))


def test_the_json_follows_the_contract(play):
    conversation, reply = play("preset=mission", "ages=9,6")
    quest = reply.as_json()["quest"]
    assert (quest["campaign"], quest["chapter"], quest["rooms"]) == ("mission", 1, [])
    last = play_to_the_end(conversation, reply).as_json()
    assert (last["game"], last["outcome"], last["offers"]) == ("junior", "won", ["another mission"])
    assert {*last["quest"]["rooms"][0]} == {"name", "joins", "heroes", "monsters"}
    assert last["quest"]["kind"] == quest["kind"]
    assert last["quest"]["villain"]


def test_a_tale_offers_two_things_at_a_time_and_never_a_roll(play):
    conversation, reply = play("preset=tale", heroes="wizard")
    while not reply.outcome:
        assert (reply.roll, len(reply.offers), reply.view.quest["campaign"]) == (None, 2, "tale")
        reply = say(conversation, reply.offers[-1])
    assert (reply.offers, reply.attention) == (["another tale"], "dozing")
