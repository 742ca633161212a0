"""Story that a player spoke over."""

import pytest

from assistant.messages import sentences
from tests.support.play import say, start_game


@pytest.fixture
def cut_off(tmp_path):
    """A game whose opening was interrupted before its last beat, and that sentence."""
    conversation, reply = start_game(tmp_path, "junior", "fighter")
    beat = conversation._replies._retelling._latest[-1]
    conversation.mark_spoken(sentences(reply.speech).index(beat), retell=True)
    return conversation, beat


def test_a_beat_comes_again_once_after_the_result_of_the_next_move(cut_off):
    conversation, beat = cut_off
    assert beat in sentences(say(conversation, "explore").speech)[1:-1]
    assert beat not in say(conversation, "status").speech


def test_it_waits_while_raven_has_been_told_to_stop(cut_off):
    conversation, beat = cut_off
    assert beat not in say(conversation, "stop").speech
    assert beat in say(conversation, "status").speech


def test_it_does_not_come_a_third_time_after_a_repeat(cut_off):
    conversation, beat = cut_off
    assert beat in say(conversation, "repeat that").speech
    assert beat not in say(conversation, "status").speech


def test_it_goes_with_the_move_that_is_undone(tmp_path):
    conversation, _ = start_game(tmp_path, "junior", "fighter")
    say(conversation, "explore")
    conversation._replies._retelling._latest = beats = sentences(conversation._replies._last)[:1]
    conversation.mark_spoken(0, retell=True)
    assert beats[0] not in say(conversation, "undo").speech


def test_a_riddle_is_told_again_after_a_miss_an_undo_and_a_restart(tmp_path):
    flags = {"heroes": "fighter,wizard", "settings": ["preset=story"]}
    conversation, reply = start_game(tmp_path, "junior", **flags)
    while conversation.state.prompt().name != "ask_riddle":
        reply = say(conversation, reply.offers[0])
    riddle = [line for line in sentences(reply.speech) if line not in reply.question][-1]
    conversation.answer("xyzzy " * 20)
    assert riddle in say(conversation, "repeat that").say
    assert riddle in say(conversation, "give me a hint", "undo").say
    assert riddle in start_game(tmp_path, "junior", **flags, new=False)[1].say
