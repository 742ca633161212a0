"""A parent's time limit and volume limit."""

from contextlib import ExitStack
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from assistant.cli import services
from assistant.runtime.loop import Loop
from assistant.speaking.sinks import Loudspeaker
from tests.support.play import say


class Clock:
    minutes = 0.0

    def __call__(self):
        return 60 * self.minutes


@pytest.fixture
def clock():
    return Clock()


def warns(reply):
    return "about five minutes" in reply.say


def test_the_time_left_is_told_changed_and_undone(play, clock):
    conversation, _ = play("junior", "rogue", clock=clock)
    assert "minutes" not in say(conversation, "how long have we got").say
    say(conversation, "we have half an hour")
    clock.minutes = 12
    assert "eighteen minutes" in say(conversation, "how long have we got").say.lower()
    assert "twenty-eight minutes" in say(conversation, "ten more minutes").say.lower()
    say(conversation, "no time limit", "undo", "undo")
    assert conversation.state.timer.minutes_left == 18
    say(conversation, "no time limit")
    clock.minutes = 99
    assert say(conversation, "explore").attention == "awake"


def test_one_warning_and_then_the_roll_is_finished_and_the_place_kept(play, clock):
    conversation, _ = play("junior", "rogue", clock=clock)
    say(conversation, "twenty minutes")
    clock.minutes = 14.9
    assert not warns(say(conversation, "status"))
    clock.minutes = 15
    assert [warns(say(conversation, "status")) for _ in range(2)] == [True, False]
    clock.minutes = 20
    assert say(conversation, "search").attention == "awake"
    last = say(conversation, "plus plus")
    assert (last.attention, "explore" in last.say) == ("dozing", False)
    assert play("junior", new=False)[1].view == last.view
    assert say(conversation, "explore").attention == "awake", "the family may play on"


def test_a_quest_hurries_to_a_good_place_and_can_go_on_from_there(play, clock):
    conversation, _ = play("junior", "rogue", settings=["quest=picnic"], clock=clock)
    say(conversation, "we have half an hour")
    clock.minutes = 25
    assert warns(say(conversation, "open the door"))
    assert conversation.state.active.last_commands()[-1].name == "choose"
    last = say(conversation, "a button", "a piano")
    assert ("You sit on a stump" in last.say, last.attention) == (True, "dozing")
    assert conversation.state.timer.limit is None
    conversation, _ = play("junior", new=False)
    assert "Two wolves" in say(conversation, "carry on").say


def test_the_loop_speaks_up_in_a_lull_even_while_raven_dozes(play, clock):
    conversation, _ = play("horrified", "rogue", clock=clock)
    say(conversation, "we have half an hour", "pause")
    loop = Loop(conversation, [(replies := []).append])
    for clock.minutes in [1, 24, 25, 26, 27, 30, 31, 32]:
        loop._come_round(timeout=0)
    warning, goodnight = replies
    assert (warns(warning), goodnight.attention) == (True, "dozing")
    assert conversation.state.timer.limit is None


def test_the_timer_waits_for_players_who_have_just_been_answered(play, clock):
    conversation, _ = play("junior", "rogue", clock=clock)
    say(conversation, "twenty minutes")
    clock.minutes = 21
    say(conversation, "search")
    assert conversation.tick() is None


def test_the_volume_limit_outlasts_a_restart_until_it_is_removed(play):
    conversation, _ = play("junior", "rogue")
    say(conversation, "softer", "never louder than this")
    conversation, _ = play("cards", "rogue")
    assert (conversation.answer("louder").ok, conversation.answer("louder").volume) == (False, -1)
    assert say(conversation, "softer", "louder").volume == -1
    assert say(conversation, "no volume limit", "louder").volume == 0


def test_the_volume_keys_respect_the_limit(play, monkeypatch):
    conversation, _ = play("junior", "rogue")
    loop, keys, devices = Loop(conversation, []), SimpleNamespace(), Mock()
    monkeypatch.setattr(
        services, "VolumeKeys", lambda press: setattr(keys, "press", press) or Mock()
    )
    services.add_sound(loop, devices, Mock(Loudspeaker, output=None), ExitStack())

    def press(step):
        keys.press(step)
        for _ in range(2):
            loop._come_round(timeout=0)
        return devices.change_volume.call_count, conversation.state.profile.volume

    assert press(1) == (1, 0)
    say(conversation, "never louder than this")
    assert [press(step) for step in (1, -1, 1, 1)] == [(1, 0), (1, -1), (1, 0), (1, 0)]
