"""A child's own words at a mission's picks and on its board. tests/support/boards.py maps it."""

import re

import pytest

from assistant.game.moves import Command
from assistant.language.board_names import of_rooms
from assistant.language.matcher.matcher import Matcher
from assistant.quest.missions import board
from tests.support.boards import GATE, KITCHEN, STAIRS, TASTING, TOFFEE, at
from tests.support.play import say
from training.matcher.situations import MODEL


@pytest.fixture(scope="module")
def matcher():
    return Matcher(MODEL)


def table(conversation):
    return conversation.state.active.state


def played(conversation):
    return [command.name for command in conversation.state.active.last_commands()]


def unmoved(conversation, *lines):
    """The replies, after checking that no line changed the game or left a question open."""
    before, replies = table(conversation).model_dump(), []
    for line in lines:
        replies.append(conversation.answer(line).say)
        assert table(conversation).model_dump() == before, line
        assert conversation.state.question is None, line
    return replies


def each(conversation, cases):
    """Says each line and gives what should come of it, and then takes the line back."""
    before = table(conversation).model_dump()
    for line, expected in cases.items():
        say(conversation, line)
        yield line, expected
        say(conversation, "undo")
        assert table(conversation).model_dump() == before, line


def test_a_room_is_gone_to_by_any_name_or_by_who_is_in_it(tmp_path):
    game = at("chase", tmp_path)
    cases = {
        "I'm gonna creep into the kitchen": KITCHEN,
        "back to the toffee one": TOFFEE,
        "me go gate": GATE,
        "go to Leo": GATE,
        "can I go to the beginning please": GATE,
        "I walk over to the wolf": KITCHEN,
        "run to where the thief is": TOFFEE,
        "not the kitchen, the gate": GATE,
        "Mia goes to the gate because it's safe": GATE,
    }
    for line, room in each(game, cases):
        assert board.room_of(table(game), 0) == room, line


def test_a_word_that_two_rooms_share_names_neither():
    names = of_rooms((("the toffee pool",), ("the toffee shop", "pool"), ("the shop door",)))
    assert (names["pool"], names["toffee shop"]) == (0, 1)
    assert not {"toffee", "shop", "door"} & {*names}


def test_going_and_doing_are_one_step_that_never_reaches_the_next_hero(tmp_path):
    game = at("open", tmp_path)
    cases = {
        "I go to the kitchen and fight the wolf": ["go", "fight"],
        "I fight the wolf in the kitchen": ["go", "fight"],
        "search the gate": ["go", "search"],
        "search the tasting room": ["search"],
        "go to the pool and search": ["go"],  # running ends the turn
        "go to the toffee pool, then search": ["go"],
    }
    for line, names in each(game, cases):
        assert played(game) == names, line


@pytest.mark.parametrize(
    ("moment", "cases"),
    [
        ("open", {"let's see what's through the door": "explore", "I'll stay put": "end_turn"}),
        ("wolf", {"I pay the wolf to go away": "bribe", "give him some gold": "bribe"}),
        ("grab", {"I catch her": "task", "grab Captain Peep": "task"}),
        ("carry", {"get it": "task", "take the kite to the gate": "task"}),
        ("lever", {"I yank it really hard": "task"}),
        ("seek", {"I look in this room": "task", "look for treasure": "search"}),
    ],
)
def test_the_other_moves_are_taken_in_other_words(tmp_path, moment, cases):
    game = at(moment, tmp_path)
    for line, name in each(game, cases):
        assert played(game) == [name], line


def test_the_prize_is_carried_home_in_so_many_words(tmp_path):
    game = at("carry", tmp_path)
    say(game, "pick it up", "pass to the fighter", "I carry it home")
    assert table(game).verdict == "won"


def test_the_map_is_corrected_and_each_correction_undone(tmp_path):
    game = at("open", tmp_path)
    cases = {
        "no, I'm on the stairs": lambda state: board.room_of(state, 0) == STAIRS,
        "Leo's in the kitchen": lambda state: board.room_of(state, 1) == KITCHEN,
        "we're both in the pool": lambda state: board.occupied(state) == {TOFFEE},
        "the wolf's with me": lambda state: board.monsters_in(state, TASTING),
        "the stairs are next to the gate": lambda state: state.tiles[STAIRS].joins == [GATE],
    }
    for line, holds in each(game, cases):
        assert holds(table(game)), line
        assert (table(game).turn, table(game).moved) == (0, False), line


def test_another_room_takes_the_place_of_the_last_one_named(tmp_path):
    game = at("open", tmp_path)
    say(game, "run to the pool", "no I meant the kitchen")
    assert (table(game).rooms_of_heroes, table(game).turn) == ({0: KITCHEN, 1: GATE}, 0)
    say(game, "the wolf's on the stairs", "no, the pool")
    assert table(game).rooms_of_monsters == {1: TOFFEE}


def test_saying_a_room_again_after_a_miss_corrects_nobody_elses_move(tmp_path):
    game = at("open", tmp_path)
    say(game, "run to the pool")
    assert not game.answer("flibber jabber").ok
    say(game, "no, the tasting room")
    assert table(game).rooms_of_heroes == {0: TOFFEE, 1: TASTING}


def test_a_room_that_is_not_on_the_board_is_refused(tmp_path):
    game = at("open", tmp_path)
    assert not game.tap(Command.of("go", room=9)).ok
    assert not game.tap(Command.of("door", room=0, beside=9)).ok


QUESTIONS = {
    "open": {
        "is the wolf in the kitchen": "^Yes",
        "is the wolf in the pool": "^No.*kitchen",
        "Leo is in the kitchen?": "^No.*gate",
        "go to the toffee pool?": "two rooms",
        "is the pool next to the gate": "^Yes",
        "should I go to the stairs": "kitchen.*turn",
        "where am I": "^[^.]*tasting room",
        "where's Leo": "^[^.]*candy gate",
        "where's the skeleton": "(no|one|see a) skeleton",
        "how far can I move": "two rooms",
        "what does the kitchen do": "health",
        "who's the baddie": "Captain Peep",
        "who are our friends": "Pip",
        "what have we got": "three treasure",
        "can we lose": "rounds|countdown",
        "Leo goes to the kitchen": "Mia",
        "tell me about shooting": "two pluses",
    },
    "chase": {
        "where do I need to go": "^[^.]*toffee pool",
        "is the thief in the kitchen": "^No.*toffee pool",
        "who's in the pool": "Captain Peep",
        "how many rounds left": "four",
        "how long have we got": "four",
    },
}


@pytest.mark.parametrize("moment", QUESTIONS)
def test_a_question_gets_a_true_answer_and_moves_nothing(tmp_path, moment):
    asked = QUESTIONS[moment]
    for pattern, reply in zip(asked.values(), unmoved(at(moment, tmp_path), *asked), strict=True):
        assert re.search(pattern, reply, re.I), reply


def test_no_answer_depends_on_where_the_hiding_place_is(tmp_path):
    asked = ["where's Pip", "is Pip in the nest", "who's in the nest", "go to Pip", "status"]
    asked += ["where's the kite", "where should I go", "how far away is Pip"]
    one, other = (at("seek", tmp_path / name) for name in "ab")
    table(other).task.secret = TOFFEE
    assert unmoved(one, *asked) == unmoved(other, *asked)


def test_the_villains_motive_is_told_only_after_the_finale(tmp_path):
    during, after = at("open", tmp_path / "a"), at("over", tmp_path / "b")
    finale = after.state.active.game.play(table(after)).rules.text.scenes["finale"]
    opening = finale.say[0].say[0].split("{")[0][:25]
    assert opening not in unmoved(during, "why is the baddie so naughty")[0]
    assert opening in unmoved(after, "why is the baddie so naughty")[0]


@pytest.mark.parametrize(
    ("part", "line", "name"),
    [
        ("pal", "my teddy", "your teddy"),
        ("pal", "Grandma", "Grandma"),
        ("pal", "let's help the hippo", "Hugo the hippo"),
        ("villain", "the baddie is a big hairy spider", "the big hairy spider"),
        ("place", "at Grandma's house", "Grandma's house"),
    ],
)
def test_a_pick_keeps_the_childs_own_words(tmp_path, part, line, name):
    game = at(part, tmp_path)
    say(game, line)
    if game.state.question:
        say(game, "yes")
    assert table(game).ideas[part] == name


def test_a_pick_is_not_made_of_a_rude_or_long_name_or_a_question(tmp_path):
    lines = ["a poo", "an enormous great big purple spotty dinosaur with wellies on"]
    unmoved(at("pal", tmp_path), *lines, "none of them", "who are we helping")


def test_play_again_after_the_end_starts_the_next_mission(tmp_path):
    game = at("over", tmp_path)
    say(game, "can we play again")
    assert (table(game).phase, table(game).party[0].name) == ("idea", "Mia")


@pytest.mark.parametrize(("preset", "moment"), [("mission", "open"), ("tale", "first room")])
def test_nothing_of_the_campaign_is_said(tmp_path, preset, moment):
    topics = ["the boss", "spending treasure", "specials", "levels", "exploring", "second chances"]
    lines = [*(f"tell me about {topic}" for topic in topics), "next chapter", "more help"]
    lines += [
        "allies on",
        "add a puppy",
        *["explore", "how much health do i have"] * (preset == "tale"),
    ]
    for reply in unmoved(at(moment, tmp_path, preset=preset), *lines):
        assert not re.search(r"chapter|shop\b|\bquest\b|sidekick", reply, re.I), reply


@pytest.mark.slow
def test_talk_about_a_room_moves_nothing(tmp_path, matcher):
    unmoved(
        at("open", tmp_path, matcher),
        "I like the toffee pool",
        "I don't want to go to the kitchen",
        "the kitchen is scary",
        "Mum's in the kitchen",
        "it's on the stairs",
        "come to the kitchen",
        "maybe the wolf is in the pool",
        "if I go to the kitchen the wolf will get me",
        "go to the gate and oh never mind",
        "did I go to the kitchen",
    )


@pytest.mark.slow
def test_a_guess_at_a_room_is_asked_about(tmp_path, matcher):
    game = at("open", tmp_path, matcher)
    for line in ("no go kitchen", "no", "I go to the kitchen and feel hungry"):
        game.answer(line)
        assert board.room_of(table(game), 0) == TASTING
    say(game, "yes")
    assert board.room_of(table(game), 0) == KITCHEN


@pytest.mark.slow
def test_a_friend_who_is_gone_to_is_the_one_healed(tmp_path, matcher):
    game = at("open", tmp_path, matcher)
    say(game, "the wizard has two", "I go to Leo and heal him")
    assert (table(game).doing, table(game).target) == ("heal", 1)


@pytest.mark.slow
def test_a_loose_question_about_a_figure_is_answered_from_the_board(tmp_path, matcher):
    game = at("open", tmp_path, matcher)
    for reply in unmoved(game, "has the wolf moved", "is the wolf in the pool or the kitchen"):
        assert re.match(r"[^.]*wolf[^.]*kitchen", reply), reply


@pytest.mark.slow
def test_an_idea_at_a_helper_is_tried_on_it_and_counts_as_the_attack(tmp_path, matcher):
    game = at("wolf", tmp_path, matcher)
    reply = say(game, "I tickle the wolf")
    assert re.search(r"wolf.*wolf", reply.say)
    assert "beaver" not in reply.say
    say(game, "plus plus")
    assert table(game).monsters == []


@pytest.mark.slow
def test_an_idea_in_a_quiet_room_leaves_the_turn_open(tmp_path, matcher):
    game = at("open", tmp_path, matcher)
    assert [say(game, line).taken_as for line in ("I dance", "I lick the wall")] == ["idea"] * 2
    assert (table(game).turn, table(game).phase) == (0, "turn")


@pytest.mark.slow
def test_a_child_can_ask_who_is_on_offer(tmp_path, matcher):
    [reply] = unmoved(at("pal", tmp_path, matcher), "who is Pip")
    assert "pilot" in reply
