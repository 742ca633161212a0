"""The speaker's order of work, with a voice that hums. Real sound is tested in tests/live."""

import queue
import threading
from contextlib import closing

import numpy as np
import pytest
import soundfile

from assistant.errors import UserError
from assistant.speaking.cues import Cue, sound_of
from assistant.speaking.mixing import RATE, at_volume, tidy
from assistant.speaking.sinks import WaveFile
from assistant.speaking.speaker import Speaker
from assistant.speaking.voices import choose_voice
from tests.support.pulse import eventually

HUM = (0.1 * np.sin(np.arange(RATE) / 20)).astype(np.float32)


class Hummer:
    """Takes for ever over a sentence that begins with "Slow", unless it is dropped."""

    name = "hummer"

    def __init__(self):
        self.asked = []
        self._dropped = queue.Queue()

    def render(self, sentence, speed):
        self.asked.append(sentence)
        return self._dropped.get() if sentence.startswith("Slow") else HUM

    def drop(self):
        self._dropped.put(None)

    close = drop


class Log(list):
    live = True

    def ready(self):
        return True

    def play(self, samples):
        if samples.any():
            self.append(("speech" if len(samples) >= RATE else "cue", len(samples)))

    def then(self, done):
        done()

    def stop(self):
        self.append("stop")

    def close(self):
        pass


@pytest.fixture
def voice():
    return Hummer()


@pytest.fixture
def log():
    return Log()


@pytest.fixture
def speaker(voice, log, tmp_path):
    with closing(Speaker(voice, log, tmp_path)) as speaker:
        yield speaker


def rehearse(speaker, log, *sentences):
    """Puts them in the cache."""
    speaker.say(sentences, lambda: None)
    speaker.wait()
    log.clear()


def test_done_comes_after_the_last_sentence_and_before_a_trailing_cue(speaker, log):
    speaker.say(["One.", "Two.", Cue.YOUR_GO], lambda: log.append("first done"))
    speaker.say([], lambda: log.append("second done"))
    speaker.wait()
    sentence, cue = ("speech", RATE), ("cue", round(0.25 * RATE))
    assert log == [sentence, sentence, "first done", cue, "second done"]


def test_a_cue_rings_under_its_sentence(speaker, log):
    rehearse(speaker, log, "Hit!")
    speaker.say([Cue.CRIT, "Hit!"], lambda: None)
    speaker.wait()
    [(kind, length)] = log
    assert kind == "speech"
    assert RATE < length < 1.05 * RATE


def test_a_result_that_is_ready_does_not_wait_for_its_cue(speaker, log):
    rehearse(speaker, log, "Hit!", "Roll.")
    speaker.say([Cue.HIT, "Hit!", "Roll."], lambda: None)
    speaker.wait()
    assert log == [("speech", RATE), ("speech", round(1.3 * RATE))]


def test_stop_ends_every_reply_once_without_waiting_for_the_voice(speaker, voice, log):
    done = []
    speaker.say(["Slow.", "Never."], lambda: done.append(1))
    speaker.say(["Nor this."], lambda: done.append(2))
    eventually(lambda: voice.asked, "the voice to begin")
    speaker.stop()
    speaker.wait()
    assert (done, log) == ([1, 2], ["stop"])

    voice.drop()
    rehearse(speaker, log, "Next.")
    assert voice.asked == ["Slow.", "Next."]


def test_muted_or_closed_it_is_done_in_silence(speaker, voice, log):
    done = []
    speaker.muted = True
    speaker.say([Cue.HIT, "One."], lambda: done.append(1))
    speaker.close()
    speaker.say(["Two."], lambda: done.append(2))
    assert (done, voice.asked) == ([1, 2], [])
    assert set(log) <= {"stop"}


def test_a_prepared_sentence_is_not_rendered_again(speaker, voice, log):
    speaker.prepare(["Hit!", "Miss!"])
    eventually(lambda: len(voice.asked) == 2, "both to be prepared")
    speaker.say(["Miss!", "Hit!"], lambda: None)
    speaker.wait()
    assert voice.asked == ["Hit!", "Miss!"]

    speaker.adjust(volume=2, speed=0)
    rehearse(speaker, log, "Hit!")
    speaker.adjust(volume=0, speed=1)
    rehearse(speaker, log, "Miss!")
    assert voice.asked == ["Hit!", "Miss!", "Miss!"]


def test_preparing_yields_to_what_must_be_said_now(speaker, voice):
    said = threading.Event()
    speaker.prepare(["Slow guess.", "Another."])
    eventually(lambda: voice.asked, "the guess to begin")
    speaker.say(["Now!"], said.set)
    assert said.wait(30)
    eventually(lambda: len(voice.asked) == 3, "the guess to be taken up again")
    assert voice.asked == ["Slow guess.", "Now!", "Slow guess."]


def test_an_unwritable_cache_loses_only_the_cache(voice, log, tmp_path):
    (tmp_path / "file").touch()
    with closing(Speaker(voice, log, tmp_path / "file" / "cache")) as speaker:
        speaker.say(["One."], lambda: None)
        speaker.wait()
        assert log == [("speech", RATE)]


@pytest.mark.slow
def test_each_step_up_is_louder_and_none_clips():
    with closing(choose_voice("pyttsx3", None, pytest.fail)) as voice:
        speech = voice.render("The dragon roars, and the fighter ducks.")
    steps = [at_volume(speech, step) for step in range(-3, 4)]
    assert np.diff([20 * np.log10(step.std()) for step in steps]).min() > 1.5
    assert max(np.abs(step).max() for step in steps) < 0.95


def test_silence_round_a_sentence_is_cut():
    assert len(tidy(np.pad(HUM, RATE))) == pytest.approx(RATE, abs=0.05 * RATE)
    assert not len(tidy(np.zeros(100, np.float32)))


def test_cues_are_short_and_three_are_soft():
    peaks = {cue: np.abs(sound_of(cue)).max() for cue in Cue}
    seconds = {cue: len(sound_of(cue)) / RATE for cue in Cue}
    assert all(0.1 < length < 1.5 for length in seconds.values())
    # These come all through a game, so they are shorter than a scene's sound.
    assert all(seconds[cue] < 1 for cue in (Cue.HIT, Cue.MISS, Cue.CRIT, Cue.WIN, Cue.YOUR_GO))
    assert {cue for cue in Cue if peaks[cue] < 0.1} == {Cue.YOUR_GO, Cue.DOZE, Cue.WAKE}


def test_a_wave_file_is_whole_before_it_is_closed(voice, tmp_path):
    with closing(Speaker(voice, WaveFile(tmp_path / "out.wav"), tmp_path)) as speaker:
        speaker.say(["One.", "Two."], lambda: None)
        speaker.wait()
        written = soundfile.info(tmp_path / "out.wav")
    assert (written.subtype, written.duration) == ("PCM_16", pytest.approx(2.5, abs=0.01))


@pytest.mark.parametrize("path", ["missing/out.wav", ".", "/dev/full"])
def test_an_unwritable_wave_file_is_refused(tmp_path, path):
    with pytest.raises(UserError, match="give --speak-to another file"):
        WaveFile(tmp_path / path)
