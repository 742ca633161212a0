"""`raven play` from microphone to loudspeaker, with real Vosk and real voices."""

import os
import subprocess
import time

import numpy as np
import pytest

from tests.support.live import (
    CHECKOUT,
    NO_SOUND,
    RAVEN,
    Raven,
    child_running,
    similarity,
    transcribe,
    words_of,
)
from tests.support.players import speak
from tests.support.pulse import eventually

pytestmark = pytest.mark.slow

DUEL = ["horrified", "--heroes", "fighter", "--dice", "table"]
PLAINLY = [*DUEL, "--voice", "pyttsx3", "--seed", "1"]


def start_game(raven, *moves):
    """Type the way to the moment that matters, with nothing long to sit through."""
    raven.reply()
    for line in ["tutorial off", "no stories", "shorter", "faster", *moves]:
        reply = raven.type(line)
        assert reply["ok"], reply
    return reply


@pytest.mark.parametrize("voice", ["piper", "pyttsx3"])
def test_a_whole_duel_by_voice(pulse, tmp_path, voice):
    with Raven(pulse, tmp_path, *DUEL, "--voice", voice, "--seed", "1") as raven:
        start_game(raven)
        assert raven.say("fight", "slt-child")["roll"] == "1d6"
        [goblin] = raven.say("I rolled a one", "rms")["monsters"]
        assert (goblin["monster"], goblin["hp"]) == ("goblin", 15)
        raven.say("fifteen")
        assert "attack" in raven.say("three", "rms")["offers"]
        raven.say("attack", "slt-child")
        raven.say("twenty")
        last = raven.say("I got a sixteen", "rms")
        raven.finish()
        narration = raven.horn.since(raven.asked)
    assert last["outcome"] == "won"
    assert (raven.process.returncode, raven.warnings) == (0, "")

    # Vosk follows eSpeak poorly, so it chooses among all the words of this game, win or lose.
    script = (CHECKOUT / "grammars/en/spoken/horrified.toml").read_text()
    known = sorted(set(words_of(script + last["say"]))) if voice == "pyttsx3" else None
    heard = transcribe(narration, words=known)
    assert "seventeen" in heard.split(), (heard, last["say"])
    assert similarity(heard, last["say"]) > 0.7, (heard, last["say"])


@pytest.mark.parametrize("delay", [20, 450])
def test_looped_back_raven_makes_no_move_of_its_own(pulse, tmp_path, delay):
    pulse.echo(delay)
    room = pulse.record("room")
    with Raven(pulse, tmp_path, *PLAINLY) as raven:
        prompted = start_game(raven, "fight", "one", "fifteen", "three")
        assert "attack" in words_of(prompted["say"])[-4:]
        raven.finish(quiet=delay / 1000 + 1.5)
        assert room.chimed_after_speech(raven.asked), "the microphone did hear Raven"
        assert not raven.has_replied
        assert raven.say_once("attack", "rms")["heard"] == "attack", "a player is still heard"


def test_an_answer_just_as_raven_stops_is_heard_whole(pulse, tmp_path):
    pulse.echo(20)
    with Raven(pulse, tmp_path, *PLAINLY) as raven:
        start_game(raven, "fight", "one")
        assert raven.say_once("fourteen", "slt", pause=0)["heard"] == "fourteen"


def was_lowered(sound):
    """Whether speech went on for a quarter of a second at 12 dB or more under its usual peaks."""
    peaks = np.abs(sound[: len(sound) // 160 * 160]).reshape(-1, 160).max(axis=1)
    spans = np.lib.stride_tricks.sliding_window_view(peaks, 25)
    soft = spans.max(axis=1) < np.quantile(peaks, 0.8) / 4
    return (soft & (np.median(spans, axis=1) > 0.002)).any()


def test_an_answer_over_ravens_voice_lowers_it_and_ends_the_reply(pulse, tmp_path):
    pulse.echo(100)
    answer = speak("I got a fourteen")
    with Raven(pulse, tmp_path, *PLAINLY, repeats=2) as raven:
        raven.reply()
        raven.finish()  # the canceller learns from the greeting
        for line in ["no stories", "slower", "fight", "one"]:
            raven.type(line)
        # A busy machine breaks the streams now and then, and for a moment Raven cannot listen.
        for _ in raven.repeats.tries("I got a fourteen"):
            raven.type("help")
            eventually(lambda: raven.horn.loud_since(raven.asked) > 2, "Raven to be well under way")
            pulse.speak(answer)
            eventually(
                lambda: raven.has_replied or raven.horn.chimed_after_speech(raven.asked),
                "an answer, or the end of the help",
            )
            cut_short = not raven.horn.chimed_after_speech(raven.asked)
            gave_way = cut_short and was_lowered(raven.horn.since(raven.asked))
            if gave_way and (reply := raven.answer())["ok"]:
                assert reply["heard"] == "fourteen"
                return
            raven.finish(quiet=1)
            while raven.has_replied:
                raven.reply()
            while raven.type("undo")["monsters"]:
                pass
            raven.type("one")


def test_play_goes_on_after_the_sound_server_returns(pulse, tmp_path):
    with Raven(pulse, tmp_path, *PLAINLY) as raven:
        start_game(raven, "fight")
        assert raven.say("I got a four")["monsters"]
        pulse.stop()
        eventually(lambda: "No microphone" in raven.warnings, "the microphone to be missed")
        eventually(lambda: "No loudspeaker" in raven.warnings, "the loudspeaker to be missed")

        raven.asked = time.monotonic()
        pulse.start()
        raven.horn = pulse.record()
        raven.finish(quiet=5)  # it may tell of the microphone's loss, and then of its return
        assert raven.say("fifteen")["ok"]
        raven.finish()
    assert len(raven.warnings.splitlines()) == 2


def test_the_game_outlives_both_voices(pulse, tmp_path):
    with Raven(pulse, tmp_path, *DUEL) as raven:
        child_running("piper", raven.process.pid).kill()
        start_game(raven)
        raven.finish()
        assert "so Raven speaks with pyttsx3" in raven.warnings

        child_running("pyttsx3", raven.process.pid).kill()
        assert raven.say("fight")["roll"] == "1d6"
        eventually(lambda: "captions only" in raven.warnings, "the second voice to be missed")
        raven.has_voice = False
        reply = raven.say("I got a four")
    assert reply["monsters"]
    assert reply["say"]
    assert len(raven.warnings.splitlines()) == 2


def test_with_no_devices_it_says_so_and_plays_by_keyboard(tmp_path):
    played = subprocess.run(
        [RAVEN, "play", *PLAINLY, "--home", tmp_path],
        input="fight\none\n",
        env=os.environ | NO_SOUND,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert played.returncode == 0
    assert "goblin" in played.stdout
    assert sorted(line.split(":")[1] for line in played.stderr.splitlines()) == [
        " No loudspeaker was found",
        " No microphone was found",
    ]
