"""Names and limits, in a synthetic voice through the real recognisers."""

import pytest

from assistant.cli.matcher import open_matcher
from tests.players.conftest import party
from tests.support.hearing import decisions, framed, new_listener, wanted
from tests.support.players import speak

pytestmark = pytest.mark.slow


def test_an_evening_is_set_up_aloud(play):
    listener, (conversation, _) = new_listener(), play("junior", matcher=open_matcher())

    def aloud(line):
        [heard] = decisions(listener, wanted(conversation), framed(speak(line, "rms")))
        reply = conversation.hear(heard)
        assert reply, (line, heard.transcripts)
        assert reply.ok, (line, heard.transcripts, reply.say)
        return reply

    aloud("Mia and Leo are playing.")
    for line in [
        "First game.",
        "Leo is seven.",
        "We have half an hour.",
        "Never louder than this.",
    ]:
        aloud(line)
    assert party(conversation) == [("Mia", "wizard", 9), ("Leo", "fighter", 7)]
    assert (conversation.state.timer.minutes_left, conversation.state.profile.loudest) == (30, 0)
