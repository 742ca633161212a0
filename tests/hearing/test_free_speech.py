"""Sentences outside the grammar, from sound to the text that the matcher is given."""

import re
from dataclasses import replace

import pytest

from tests.support.hearing import acts, deciding, decisions, framed, wanted
from tests.support.play import say, start_game
from tests.support.players import RATE, speak

pytestmark = pytest.mark.slow


def matching(pattern):
    return deciding(lambda text: float(bool(re.search(pattern, text, re.I))))


@pytest.fixture
def turn(tmp_path):
    conversation, _ = start_game(tmp_path, "junior", "fighter", dice="table")
    say(conversation, "explore")
    return wanted(conversation)


def test_a_free_sentence_is_heard_whole_and_soon(listener, turn):
    expected = replace(turn, completeness=matching(r"don't.* fight.* search"))
    for player in ["rms", "slt-child"]:
        speech, start = speak("i don't wanna fight i wanna search", player), listener.clock
        [heard] = decisions(listener, expected, framed(speech))
        assert "search" in heard.sentence
        assert heard.at - start - 0.5 - len(speech) / RATE < 0.7


def test_a_pause_after_no_does_not_cut_it_short(listener, d20):
    either = deciding(lambda text: float(bool(re.search("no.* was", text, re.I))), d20.sentences)
    asked = replace(d20, offered=d20.offered | {"yes", "no"}, completeness=either)
    sound = framed(speak("no", "rms"), 0.3, speak("it was a twelve", "rms"))
    [sentence] = acts(listener, asked, sound)
    assert re.search("no.* was a (twelve|12)", sentence, re.I)


def test_a_dozing_raven_takes_free_wording_after_its_name(listener, d20):
    dozing = replace(d20, attention="dozing", completeness=matching("^how many hearts"))
    assert acts(listener, dozing, framed(speak("how many hearts have I got left", "rms"))) == []
    called = framed(speak("hey raven, how many hearts have I got left", "rms"))
    assert acts(listener, dozing, called) == ["how many hearts have i got left"]


@pytest.mark.parametrize("player", ["rms", "slt"])
def test_a_word_like_a_number_is_not_acted_on(listener, d20, player):
    words = ["plenty", "heaven", "night", "sticks"]
    assert [w for w in words if acts(listener, d20, framed(speak(w, player)))] == []


@pytest.mark.parametrize("word", ["sun", "son"])
def test_the_language_model_chooses_between_words_that_sound_alike(listener, d20, word):
    favouring = replace(d20, bias=lambda words, _: 8.0 * (word in words.split()))
    sound = framed(speak("they were all looking at the sun", "rms"))
    [heard] = decisions(listener, favouring, sound)
    assert heard.transcripts[0].words.lower().strip(".").endswith(word)
