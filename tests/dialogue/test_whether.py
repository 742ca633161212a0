"""Yes-or-no questions about the table get true answers, and move nothing."""

import copy
import random

import pytest

from assistant.dialogue.handlers import handle
from assistant.game.moves import Command
from assistant.language.commands import WHETHER
from assistant.progress.games import GAMES
from tests.support.homes import any_move
from tests.support.play import say, start_game

QUIET = ["stories=none", "tutorial=off"]
DUEL = ["fight", "one", "fifteen", "three", "attack"]
WOLF = ["explore", "make it a wolf", "the fighter has four"]


def answer(conversation, command):
    before = copy.deepcopy(conversation.state.active.state)
    reply = conversation._carry_out("", (WHETHER, command))
    assert (reply.ok, conversation.state.active.state, reply.answers) == (True, before, [])
    return reply.say


@pytest.mark.parametrize(
    ("game", "lines", "about", "begins"),
    [
        ("junior", WOLF, "the fighter has four", "Yes. The fighter has four"),
        ("junior", WOLF, "the wizard has four", "No. The wizard has six"),
        ("junior", WOLF, "the wizard has two treasure", "No. The wizard has no treasure"),
        ("junior", WOLF, "the wolf has one", "Yes. The wolf has one"),
        ("junior", WOLF, "the ghoul has one", "There's no ghoul"),
        ("junior", WOLF, "the rogue has four", "No rogue is playing"),
        ("junior", WOLF, "the rogue joins", "No. No rogue is playing"),
        ("junior", ["the rogue joins"], "the rogue joins", "Yes. The rogue is playing"),
        ("junior", WOLF, "the wizard leaves", "No. The wizard is playing"),
        ("junior", ["the wizard leaves"], "the wizard leaves", "Yes."),
        ("junior", WOLF, "explore", "You can explore, and see"),
        ("junior", [], "search", "You can search, and see"),
        ("junior", WOLF, "flee", "You can"),
        ("junior", [], "fight", "There's no monster"),
        ("junior", WOLF, "no stories", "That's how"),
        ("junior", WOLF, "you roll everything", "That's not how"),
        ("junior", [*WOLF, "shoot"], "plus blank", "No, that would not"),
        ("junior", [*WOLF, "fight"], "plus blank", "Yes, that would"),
        ("junior", WOLF, "eight", "I don't know"),
        ("junior", WOLF, "undo", "I don't know"),
        ("horrified", DUEL, "two", "No, that would not"),
        ("horrified", DUEL, "nineteen", "Yes, that would"),
        ("horrified", ["fight"], "two", "I don't know"),
        ("cards", ["next", "next", "next"], "the wizard has one surge", "No."),
    ],
)
def test_the_answer(tmp_path, game, lines, about, begins):
    conversation, _ = start_game(tmp_path, game, "fighter,wizard", dice="table", settings=QUIET)
    say(conversation, *lines, "status")
    assert answer(conversation, conversation.state.book.understand(about)).startswith(begins)


def test_whose_turn_is_said_once(tmp_path):
    conversation, _ = start_game(tmp_path, "junior", "fighter,wizard")
    assert answer(conversation, Command.of("whose_turn", hero="wizard")) == (
        "No. It's the fighter's turn."
    )
    assert say(conversation, "whose go is it").say.lower().count("fighter") == 1


@pytest.mark.parametrize(
    ("game", "settings"), [*((g, []) for g in GAMES), ("junior", ["preset=quest"])]
)
def test_every_roll_has_a_purpose_and_enough_is_what_happens(tmp_path, game, settings):
    chance, asked = random.Random(1), set()
    conversation, reply = start_game(
        tmp_path, game, "fighter,wizard", dice="table", settings=[*QUIET, *settings]
    )
    for _ in range(60):
        if not reply.offers:
            break
        move, state = any_move(reply, chance), conversation.state
        verdict = None
        if reply.roll and not reply.answers:
            assert "roll" in say(conversation, "what am I rolling for").speech[0].lower()
            assert "nothing to roll" not in say(conversation, "repeat that").say
            verdict = handle(state, (WHETHER, state.book.understand(move))).events[0].variant
        attacks = state.prompt().name in ("ask_attack", "ask_hero_attack", "ask_fight", "ask_shoot")
        before, reply = reply, conversation.answer(move)
        if attacks and verdict and "keep" not in " ".join(reply.offers):
            is_hurt = _health(reply) != _health(before) or state.active.state.phase == "hero_damage"
            may_tire = bool(reply.view.quest)  # a quest's monster also wears itself out
            assert is_hurt if verdict == "enough" else may_tire or not is_hurt, reply.say
            asked.add(verdict)
    assert asked


def _health(reply):
    return [monster["hp"] for monster in reply.view.monsters]
