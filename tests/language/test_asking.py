"""A question never plays."""

import pytest

from assistant.cli.matcher import open_matcher
from assistant.game.moves import Command
from assistant.language.asking import as_asked
from assistant.language.commands import WHETHER
from tests.support.play import start_game

LEVELS = Command.of("set", setting="levels", value="many")
QUESTIONS = [
    "are the levels on",
    "um, are second chances on",
    "is quick game on",
    "levels on?",
    "are you rolling everything",
    "do we have levels on",
    "was that a long game",
    "is it louder",
    "am I playing with levels",
]


@pytest.mark.parametrize("line", QUESTIONS)
def test_the_form_of_a_question_makes_one(line):
    assert as_asked(line, (LEVELS,)) == (WHETHER, LEVELS)


@pytest.mark.parametrize(
    "line",
    [
        "levels on",
        "can we have levels on?",
        "is it okay if we have levels",
        "do a long game",
        "Am I think we want levels",
        "am let's have levels",
        "do it with levels",
        "we're having levels",
        "are you ready, because we want levels on",
    ],
)
def test_a_request_or_an_order_is_still_played(line):
    assert as_asked(line, (LEVELS,)) == (LEVELS,)


@pytest.mark.slow
def test_no_such_question_changes_the_game_or_offers_to(tmp_path):
    conversation, _ = start_game(tmp_path, "junior", "rogue", matcher=open_matcher())
    for line in QUESTIONS:
        reply = conversation.answer(line)
        assert (conversation.state.active.has_move, reply.answers, reply.volume) == (False, [], 0)
    assert conversation.answer("are the levels on").taken_as == "question"
