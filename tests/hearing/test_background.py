"""A player who speaks over a television."""

from dataclasses import replace

import numpy as np
import pytest

from assistant.messages import Heard, Quiet
from tests.support.hearing import acts, decisions, framed
from tests.support.players import RATE, speak

pytestmark = pytest.mark.slow

NEWS = "the weather will stay cold and wet for most of the week with strong winds along the coast"


def television(seconds, decibels_under):
    return np.resize(speak(NEWS, "slt"), round(seconds * RATE)) * 10 ** (-decibels_under / 20)


def over_television(*parts, decibels_under=20):
    sound = framed(2, *parts, tail=1.5)
    return sound + television(len(sound) / RATE, decibels_under)


@pytest.mark.parametrize("decibels_under", [20, 30])
def test_a_nearer_voice_is_taken_at_once(listener, d20, decibels_under):
    speech = speak("twelve", "rms")
    sound = over_television(speech, decibels_under=decibels_under)
    [heard] = [each for each in decisions(listener, d20, sound) if each.sentence]
    assert heard.sentence == "twelve"
    assert heard.began == pytest.approx(2.5, abs=0.3)
    assert heard.at < 2.5 + len(speech) / RATE + 0.6


def test_a_player_may_answer_another(listener, d20):
    sound = over_television(speak("what did you get", "rms"), 1.0, speak("fifteen", "slt-child"))
    assert acts(listener, d20, sound) == ["fifteen"]


def test_the_wake_phrase_gets_through(listener, d20):
    dozing = replace(d20, attention="dozing")
    assert acts(listener, dozing, over_television(speak("hey raven", "rms"))) == ["hey raven"]


@pytest.mark.parametrize(("decibels_under", "complaints"), [(0, 1), (25, 0)])
def test_only_a_loud_room_is_reported_and_only_once(listener, d20, decibels_under, complaints):
    listener.expect(replace(d20, patience=20))
    events = listener.feed(television(45, decibels_under))
    assert sum(isinstance(each, Heard) and each.too_loud for each in events) == complaints
    assert sum(isinstance(each, Quiet) for each in events) == 1
