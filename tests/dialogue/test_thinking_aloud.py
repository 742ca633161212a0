"""Whole exchanges in which a family thinks aloud, through the real matcher."""

import pytest

from assistant.cli.matcher import open_matcher
from tests.support.homes import table_of
from tests.support.play import say, start_game

pytestmark = pytest.mark.slow

WOLF = ("stories=none", "explore", "make it a wolf")
POCKET = ("preset=quest",)
GATE = (*POCKET, "a shiny button", "carry it gently")


@pytest.fixture(scope="module")
def matcher():
    return open_matcher()


@pytest.mark.parametrize(
    ("moment", "lines", "taken_as", "said"),
    [
        (WOLF, "flee | let's not flee", "answer", "izard"),
        (WOLF, "new game | please don't start again", "answer", "izard"),
        (WOLF, "does the wizard have four", "question", "No. The wizard has six"),
        (WOLF, "has the rogue joined", "question", "No."),
        (WOLF, "should I explore", "question", "You can"),
        (WOLF, "explore, oh never mind", "withdrawal", "explore"),
        (GATE, "is the hole scary", "question", "isn't scary"),
        (GATE, "someone's at the door", "talk", "knock on the door"),
        (GATE, "banana | qqq | repeat that", "question", "I'm Mister Noggin"),
        (GATE, "what's a kobold", "question", "lizard"),
        (POCKET, "a teddy | no, a dinosaur", "answer", "A dinosaur?"),
        (POCKET, "what does luck mean", "question", "Luck is"),
        (POCKET, "I need a wee", "talk", "a shiny button"),
        (POCKET, "not pizza, pancakes", "answer", "Pancakes?"),
    ],
)
def test_nothing_is_played(tmp_path, matcher, moment, lines, taken_as, said):
    setting, *prelude = moment
    conversation, _ = start_game(
        tmp_path, "junior", "fighter,wizard", settings=[setting], matcher=matcher
    )
    before = say(conversation, "status", *prelude)
    for line in lines.split(" | "):
        reply = conversation.answer(line)
    assert (reply.taken_as, table_of(reply)) == (taken_as, table_of(before))
    assert said in reply.say
