"""The canceller by itself, on a synthetic voice in simulated rooms."""

import ctypes

import numpy as np
import pytest

from assistant.hearing.echo.canceller import Canceller
from assistant.hearing.echo.delay import search
from assistant.hearing.echo.history import History
from tests.support.players import speak
from tests.support.room import BLOCK, RATE, Room, at_player_level, block

pytestmark = pytest.mark.slow

FIRST = "monsters are wandering tonight, so keep your sword close and your lantern high"
SECOND = "the goblin wears a saucepan for a hat"


def narration(text):
    return 0.8 * speak(text, "rms")


def play(room, canceller, played, said=(), seconds=0.0):
    """What the microphone heard, and what the canceller gave."""
    heard, cleaned = [], []
    for start in range(0, max(len(played), len(said), round(seconds * RATE)), BLOCK):
        sound, at = room.carry(canceller, block(played, start), block(said, start))
        heard.append(sound)
        cleaned.append(canceller.clean(sound, at))
    return np.concatenate(heard), np.concatenate(cleaned)


def decibels(louder, softer):
    return 20 * np.log10(louder.std() / softer.std())


def trained(room):
    canceller = Canceller()
    play(room, canceller, narration(FIRST), seconds=6)
    assert canceller.is_ready
    return canceller


def test_while_raven_is_silent_sound_passes_untouched():
    heard, cleaned = play(Room(), Canceller(), (), speak("fourteen"))
    assert 0 <= len(heard) - len(cleaned) < 256
    assert (heard[: len(cleaned)] == cleaned).all()


@pytest.mark.parametrize(
    "acoustics",
    [{"delay": 0.02, "drift": -100}, {"delay": 0.9, "drift": 50}, {"echo": 0}],
    ids=["near", "late", "headphones"],
)
def test_after_a_long_pause_the_echo_goes_and_a_voice_stays(acoustics):
    room = Room(**acoustics)
    canceller = trained(room)
    play(room, canceller, (), seconds=10)
    answer = at_player_level(speak("fourteen"))
    began = canceller.cleaned.end
    play(room, canceller, narration(SECOND))
    assert canceller.last_near_voice < began
    assert canceller.cleaned.read(began, canceller.cleaned.end - began).std() < 3e-4

    began = canceller.cleaned.end
    play(room, canceller, narration(SECOND), np.r_[np.zeros(RATE), answer])
    cleaned = canceller.cleaned.read(began + RATE - 2000, len(answer) + 8000)
    assert canceller.last_near_voice > began
    assert abs(10 * np.log10(np.sum(cleaned**2) / np.sum(answer**2))) < 2


@pytest.mark.parametrize("noise", [0, 2e-4], ids=["gated", "quiet"])
@pytest.mark.parametrize("voice", ["john", "espeak"])
def test_the_first_instant_of_a_sound_is_not_taken_for_an_echo(voice, noise):
    """Raven would then believe that it was still speaking, and drop the answer."""
    random = np.random.default_rng(0)
    reference = speak(FIRST, voice)
    click = 0.2 * random.normal(size=200) * np.exp(-np.arange(200) / 20)
    for sound in (speak("I got a sixteen", "rms"), speak("twenty", "slt-child"), click):
        for heard_so_far in range(60, 700, 16):
            heard = np.r_[np.zeros(8192 - heard_so_far), block_of(sound, heard_so_far)]
            heard += random.normal(0, noise, len(heard))
            start = random.integers(len(reference) - 2 * RATE)
            assert search(heard, reference[start : start + 2 * RATE]).strength < 8


def block_of(sound, length):
    return np.r_[sound, np.zeros(length)][:length]


def test_the_filter_outlives_a_loudspeaker_that_stalls():
    room = Room(drift=50)
    canceller = trained(room)
    room.stall(777)
    play(room, canceller, narration(SECOND)[:RATE])
    began = canceller.cleaned.end
    heard, cleaned = play(room, canceller, narration(SECOND)[RATE:])
    assert 0 < canceller.last_change < began
    assert canceller.is_ready
    assert decibels(heard, cleaned) > 30


def test_it_starts_again_after_a_device_was_away():
    canceller, room = trained(Room()), Room(delay=0.05)
    canceller.reference.add(np.zeros(5 * RATE, np.float32), RATE, 0)  # with no microphone
    play(room, canceller, narration(FIRST))
    heard, cleaned = play(room, canceller, narration(SECOND))
    assert canceller.is_ready
    assert decibels(heard, cleaned) > 30


def test_the_cancelling_is_measured_as_poor_without_the_library(monkeypatch):
    def missing(name):
        raise OSError(name)

    monkeypatch.setattr(ctypes, "CDLL", missing)
    canceller = Canceller()
    play(Room(), canceller, np.tile(narration(FIRST), 3))
    assert canceller.quality.is_poor
    assert canceller.quality.removed == pytest.approx(0)


def test_history_keeps_only_the_last_seconds_and_reads_between_samples():
    history, wave = History(), np.sin(np.arange(45 * RATE) * 0.3).astype(np.float32)
    for piece in np.split(wave, [7, 3 * RATE, 28 * RATE, 40 * RATE]):
        history.append(piece)
    assert not history.read(0, 20 * RATE).any()
    assert (history.read(36 * RATE, 9 * RATE) == wave[36 * RATE :]).all()
    between = np.sin((40 * RATE + 0.25 + np.arange(100)) * 0.3)
    assert history.interpolate(40 * RATE + 0.25, 100) == pytest.approx(between, abs=2e-3)
