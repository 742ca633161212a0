"""A short chapter from microphone to loudspeaker, and a character's voice."""

import shutil
from contextlib import closing

import numpy as np
import pytest

from assistant.messages import Voiced
from assistant.models.places import piper_voice
from assistant.speaking.mixing import RATE
from assistant.speaking.voices import choose_voice
from tests.support.live import CHECKOUT, Raven, similarity, transcribe

pytestmark = pytest.mark.slow

QUEST = ["junior", "--heroes", "fighter", "--set", "quest=picnic", "--set", "tutorial=off"]


def test_a_chapter_by_voice(pulse, tmp_path):
    shutil.copytree(CHECKOUT / "tests/quest/home", tmp_path, dirs_exist_ok=True)
    with Raven(pulse, tmp_path, *QUEST) as raven:
        raven.reply()
        for _ in range(3):
            raven.type("faster")
        assert raven.say("open the door", "slt-child")["quest"]["scene"] == "pocket"
        told = raven.say("some cheese", "rms")
        assert told["quest"]["scene"] == "owl"
        raven.finish()
        narration = raven.horn.since(raven.asked)
        assert raven.say("a piano")["quest"]["scene"] == "wolves"
        last = raven.say("share a sandwich", "rms")
    assert (last["outcome"], raven.warnings) == ("won", "")
    heard = transcribe(narration)
    assert len({"cheese", "keys", "locks", "hint"} & set(heard.split())) >= 2, heard
    assert similarity(heard, told["say"]) > 0.5, heard


def test_a_chapter_with_a_question_an_idea_and_an_acted_out_choice(pulse, tmp_path):
    shutil.copytree(CHECKOUT / "tests/quest/home", tmp_path, dirs_exist_ok=True)
    with Raven(pulse, tmp_path, *QUEST) as raven:
        raven.reply()
        for _ in range(3):
            raven.type("faster")
        acted = raven.say("knock knock", "slt")
        assert (acted["taken_as"], acted["offers"]) == ("move", ["climb the gate", "open the door"])
        for line in ("open the door", "some cheese", "a piano"):
            before = raven.say(line, "rms")
        answered = raven.say("what do the wolves want", "rms")
        assert (answered["taken_as"], answered["quest"]) == ("question", before["quest"])
        assert "Two wolves" in answered["say"]
        tried = raven.say("i give them my blanket", "rms")
        assert (tried["taken_as"], tried["offers"]) == ("idea", before["offers"])
        raven.finish()
        assert "blanket" in transcribe(raven.horn.since(raven.asked))
        assert raven.say("share a sandwich", "rms")["outcome"] == "won"


def pitch_of(speech):
    """The median pitch of the loudest frames, in semitones."""
    frames = speech[: len(speech) // 1024 * 1024].reshape(-1, 1024)
    loudest = sorted(frames, key=np.std)[-len(frames) // 3 :]
    lags = range(RATE // 300, RATE // 60)
    periods = [max(lags, key=lambda lag: frame[lag:] @ frame[:-lag]) for frame in loudest]
    return 12 * np.log2(RATE / np.median(periods))


def test_a_character_sounds_unlike_raven_and_is_still_understood():
    line = "Good morning, would you like to come and see my garden?"
    with closing(choose_voice(None, piper_voice(), pytest.fail)) as voice:
        low, high = (voice.render(Voiced(line, pitch)) for pitch in (-4, 5))
    assert pitch_of(high) - pitch_of(low) > 5
    for speech in (low, high):
        heard = transcribe(speech, RATE)
        assert "garden" in heard
        assert similarity(heard, line) > 0.7
