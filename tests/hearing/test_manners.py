"""Shouts, whispers and household noises, in voices that nothing was fitted on."""

import numpy as np
import pytest

from tests.support.hearing import acts, decisions, framed
from tests.support.players import RATE, speak
from training import acoustics

pytestmark = pytest.mark.slow

NUMBERS = ["three", "five", "seven", "nine", "twelve", "twenty"]


def at_peak(sound, peak):
    return sound * peak / np.abs(sound).max()


MANNERS = {
    "shouted": lambda sound: at_peak(sound, 8).clip(-1, 1),
    "raised": lambda sound: acoustics.faster(sound, 1.26),
    "soft": lambda sound: at_peak(sound, 0.01),
    "across a room": lambda sound: acoustics.in_room(
        np.pad(sound, (0, RATE // 2)), acoustics.simulated_room(0.6, 1.5, np.random.default_rng(0))
    ),
}


UNMET = pytest.mark.xfail(strict=True, reason="clipped by 18 dB, slt is little but a square wave")


@pytest.mark.parametrize(
    "manner", [pytest.param(each, marks=UNMET if each == "shouted" else ()) for each in MANNERS]
)
def test_numbers_are_taken_however_they_are_said(listener, d20, manner):
    sounds = [framed(MANNERS[manner](speak(number, "slt")), tail=0.8) for number in NUMBERS]
    assert [acts(listener, d20, sound) for sound in sounds] == [[number] for number in NUMBERS]


@pytest.mark.parametrize(("voice", "least"), [("rms-child", 5), ("slt", 2)])
def test_a_shout_is_taken_or_lost_but_is_never_another_number(listener, d20, voice, least):
    shouts = {number: MANNERS["shouted"](speak(number, voice)) for number in NUMBERS}
    heard = {number: acts(listener, d20, framed(each, tail=0.8)) for number, each in shouts.items()}
    assert all(acted in ([], [number]) for number, acted in heard.items()), heard
    assert sum(map(len, heard.values())) >= least, heard


@pytest.mark.parametrize("number", ["five", "seven", "twelve"])
def test_a_whisper_after_loud_speech_is_taken_or_asked_about(listener, d20, number):
    loud = at_peak(speak("look at that", "rms"), 0.9)
    whisper = at_peak(acoustics.whispered(speak(number, "slt"), np.random.default_rng(0)), 0.03)
    *_, heard = decisions(listener, d20, framed(loud, 2.5, whisper, tail=0.8))
    assert heard.completeness != "talk"
    assert heard.transcripts[0].words == number


def yelp(pitch, seconds):
    """A cry whose pitch rises and falls, with a vowel's overtones."""
    arch = np.sin(np.linspace(0, np.pi, round(seconds * RATE)))
    phase = 2 * np.pi * np.cumsum(pitch * (0.8 + 0.3 * arch)) / RATE
    loudness = {n: 1 / (1 + abs(n * pitch - 1000) / 400) for n in range(1, 12)}
    return at_peak(sum(gain * np.sin(n * phase) for n, gain in loudness.items()) * arch, 0.4)


def test_a_yelp_or_a_sneeze_gets_silence(listener, d20):
    sneeze = np.random.default_rng(0).normal(0, 0.2, RATE // 3) * np.linspace(1, 0, RATE // 3)
    cries = [yelp(pitch, seconds) for pitch in (300, 450, 600) for seconds in (0.25, 0.7)]
    heard = [each for sound in [sneeze, *cries] for each in decisions(listener, d20, framed(sound))]
    assert [each for each in heard if each.completeness != "talk"] == []


def test_a_recording_is_heard_alike_whatever_came_before(listener, d20):
    def heard(sound):
        listener.start_afresh(d20)
        return [each.transcripts for each in listener.feed(sound) + listener.finish()]

    soft = framed(MANNERS["soft"](speak("nine", "slt-child")), tail=0.8)
    first = heard(soft)
    heard(framed(MANNERS["shouted"](speak("look at that", "rms")), tail=0.81))
    assert first
    assert heard(soft) == first
