"""Real Vosk and synthetic players, while a game waits for a d20."""

from dataclasses import replace

import numpy as np
import pytest

from assistant.messages import Heard, Quiet
from tests.support.hearing import acts, decisions, framed, wanted
from tests.support.play import say, start_game
from tests.support.players import RATE, silence, speak

pytestmark = pytest.mark.slow

TALK = [
    "can I have a biscuit after this game",
    "I am seven and my brother is nine",
    "we need to leave in ten minutes",
    "look at the dog, he has my sock",
    "banana",
    "no",
]


def delay(listener, expected, speech):
    start = listener.clock
    [heard] = decisions(listener, expected, framed(speech))
    return heard.at - start - 0.5 - len(speech) / RATE


def test_a_whole_answer_is_decided_sooner_than_a_half_one(listener, d20):
    assert delay(listener, d20, speak("twelve")) < 0.4
    assert delay(listener, d20, speak("i rolled a")) > 1


@pytest.mark.parametrize("player", ["slt", "rms", "slt-child"])
def test_a_pause_before_the_number_is_waited_out(listener, d20, player):
    sound = framed(speak("i rolled", player), 1.2, speak("fourteen", player))
    assert acts(listener, d20, sound) == ["fourteen"]


@pytest.mark.parametrize("stem", ["four", "six", "seven"])
def test_a_pause_inside_a_teen_is_waited_out(listener, d20, stem):
    assert acts(listener, d20, framed(speak(stem), 0.2, speak("teen"))) == [f"{stem}teen"]


def test_fate_dice_may_come_one_at_a_time(listener, tmp_path):
    conversation, _ = start_game(tmp_path, "junior", "fighter", dice="table")
    say(conversation, "explore", "fight")
    sound = framed(speak("plus"), 0.9, speak("minus"))
    assert acts(listener, wanted(conversation), sound) == ["plus minus"]


@pytest.mark.parametrize("aside", ["undo", "help", "louder", "the fighter has four", "attack"])
def test_what_was_not_asked_for_is_taken_too(listener, d20, aside):
    assert acts(listener, d20, framed(speak(aside))) == [aside]


def test_a_filler_changes_nothing(listener, d20):
    assert acts(listener, d20, framed(speak("okay, twelve, please", "rms"))) == ["twelve"]


@pytest.mark.parametrize("gain", [0.03, 4], ids=["far off", "shouted and clipped"])
def test_quiet_and_loud_voices_are_taken(listener, d20, gain):
    for number in ["three", "twelve", "nineteen"]:
        assert acts(listener, d20, framed(np.clip(speak(number, "rms") * gain, -1, 1))) == [number]


@pytest.mark.parametrize("player", ["rms", "slt-child"])
def test_table_talk_is_neither_acted_on_nor_asked_about(listener, d20, player):
    for talk in TALK:
        heard = decisions(listener, d20, framed(speak(talk, player)))
        assert heard
        assert {each.completeness for each in heard} == {"talk"}, talk


def test_a_command_is_taken_after_a_long_speech(listener, d20):
    speech = np.concatenate([speak(talk) for talk in TALK * 2])
    assert acts(listener, d20, framed(speech, 2.2, speak("twelve"))) == ["twelve"]


def test_noise_and_dead_silence_are_nothing(listener, d20):
    hiss = np.random.default_rng(0).normal(0, 0.2, 2 * RATE)
    assert acts(listener, d20, np.r_[np.zeros(RATE), hiss, np.zeros(RATE)].astype("float32")) == []


def test_only_the_wake_phrase_reaches_a_dozing_raven(listener, d20):
    dozing = replace(d20, attention="dozing")
    assert acts(listener, dozing, framed(speak("twelve"))) == []
    assert acts(listener, dozing, framed(speak("hey raven"))) == ["hey raven"]
    assert acts(listener, dozing, framed(speak("hey raven, twelve"))) == ["twelve"]
    assert acts(listener, dozing, framed(speak("hey raven"), 0.6, speak("help"))) == ["help"]


@pytest.mark.parametrize("player", ["slt", "rms", "slt-child"])
def test_a_pause_inside_the_wake_phrase_is_waited_out(listener, d20, player):
    sound = framed(speak("hey", player), 0.6, speak("raven", player))
    assert acts(listener, replace(d20, attention="dozing"), sound) == ["hey raven"]


def test_nothing_in_a_story_moves_the_game(listener, d20):
    story = replace(d20, attention="story", offered=frozenset(["the end"]))
    assert acts(listener, story, framed(speak("twelve"), 2, speak("undo"))) == []
    assert acts(listener, story, framed(speak("it had a bell on the end of its tail"))) == []
    assert acts(listener, story, framed(speak("the end"))) == ["the end"]


def test_a_story_ends_one_pause_after_its_last_word(listener, d20):
    listener.expect(replace(d20, attention="story", offered=frozenset(["the end"]), patience=3))
    sound = framed(3.5, speak(TALK[0]), 2, speak(TALK[3]), tail=0)
    assert all(isinstance(each, Heard) for each in listener.feed(sound))
    [quiet] = [each for each in listener.feed(silence(10)) if isinstance(each, Quiet)]
    assert quiet.at == pytest.approx(len(sound) / RATE + 3, abs=0.4)
