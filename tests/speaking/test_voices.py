import os
import signal
import subprocess
import sys
from contextlib import closing

import numpy as np
import psutil
import pytest

from assistant.errors import UserError
from assistant.models.places import piper_voice
from assistant.speaking.engines import Piper
from assistant.speaking.mixing import RATE
from assistant.speaking.piper_network import PiperNetwork
from assistant.speaking.voices import Engine, Voice, choose_voice, plain
from tests.support.live import child_running, similarity, transcribe
from tests.support.pulse import eventually

pytestmark = pytest.mark.slow

LINE = "It is your turn to play."


def test_piper_is_the_default_and_is_understood():
    with closing(choose_voice(None, piper_voice(), pytest.fail)) as voice:
        assert voice.name == "en_US-john-medium"
        assert len(voice.render(LINE, speed=-3)) > 1.2 * len(voice.render(LINE, speed=3))
        tale = "The road goes over the hill and past the old mill, " * 2 + "and then we are home."
        heard = transcribe(voice.render(tale), RATE)
    assert heard.endswith("home"), "a long sentence is said to its end"
    assert similarity(heard, tale) > 0.8


def test_piper_sounds_the_same_in_every_run():
    """So a test that listens for one word cannot fail by chance."""

    def first_line():
        with closing(choose_voice(None, piper_voice(), pytest.fail)) as voice:
            return voice.render(LINE).tobytes()

    assert first_line() == first_line()


@pytest.mark.parametrize(
    ("sentence", "lengths"),
    [
        ("A cold wind creeps along the corridor, and a heavy door swings slowly open.", [75]),
        ("A cold wind creeps along the corridor, and " + "on " * 55 + "we go.", [39, 175]),
        ("on " * 80 + "we go.", [201, 45]),
    ],
)
def test_a_long_sentence_is_cut_where_it_is_least_noticed(sentence, lengths):
    clauses = Piper._CLAUSE.findall(sentence)
    assert ("".join(clauses), list(map(len, clauses))) == (sentence, lengths)


def spoken_steadily(network=None):
    """Returns a long line without Piper's noise, from `network` or else the published one."""
    import piper

    voice, steady = piper.PiperVoice.load(piper_voice()), {"noise_scale": 0, "noise_w_scale": 0}
    voice.session = network or voice.session
    line = "A cold wind creeps along the corridor, and a heavy door swings slowly open."
    [sound] = voice.synthesize(line, piper.SynthesisConfig(**steady))
    assert len(sound.audio_float_array) > 3 * RATE
    return sound.audio_float_array


def test_piper_in_stretches_sounds_as_it_does_whole(monkeypatch):
    network = PiperNetwork(str(piper_voice()))
    joined = spoken_steadily(network)
    monkeypatch.setattr("assistant.speaking.piper_network._STRETCH", 10**6)
    assert joined == pytest.approx(spoken_steadily(network), abs=1e-3)


def test_piper_in_half_precision_sounds_as_published():
    """Rounding shifts the wave's phase a little, so its pace and its tone are compared."""
    ours, published = spoken_steadily(PiperNetwork(str(piper_voice()))), spoken_steadily()
    assert len(ours) == pytest.approx(len(published), rel=0.01)

    def decibels_in_bands(sound):
        power = abs(np.fft.rfft(sound, 2**17)) ** 2
        return [10 * np.log10(band.sum()) for band in np.array_split(power, 32)]

    assert decibels_in_bands(ours) == pytest.approx(decibels_in_bands(published), abs=0.5)


def test_pyttsx3_needs_no_download_and_prints_nothing(capfd):
    with closing(choose_voice(None, None, pytest.fail)) as voice:
        assert voice.name == "pyttsx3"
        assert len(voice.render(LINE, speed=-3)) > 1.5 * len(voice.render(LINE, speed=3))
        # Left to itself, pyttsx3 drops many a sentence that follows hard on another.
        assert all(len(voice.render(LINE)) > RATE for _ in range(30))
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("name", "cure"), [("piper", "raven setup"), ("parrot", "choose piper or pyttsx3")]
)
def test_a_voice_that_is_not_here_is_refused(name, cure):
    with pytest.raises(UserError, match=cure):
        choose_voice(name, None, pytest.fail)


def test_having_no_voice_at_all_is_refused(monkeypatch):
    monkeypatch.setattr("ctypes.util.find_library", lambda name: None)
    with pytest.raises(UserError, match="apt install espeak-ng"):
        choose_voice(None, None, pytest.fail)


@pytest.mark.parametrize(
    ("sentence", "said"),
    [
        ("Go, [[h@loU]]!", "Go, h loU !"),
        ('<break time="99s"/>Zoë', "break time 99s Zoë"),
        ("\x01999S Bob\x00\ud800", "999S Bob"),
        ("It\u2019s the wizard's go.", "It's the wizard's go."),
        ("... \N{DRAGON}", ""),
    ],
)
def test_a_name_stays_text(sentence, said):
    assert plain(sentence) == said


def test_a_hung_voice_gives_way_to_the_other_and_a_crashed_one_to_captions():
    warnings = []
    engines = [Engine("piper", piper_voice(), loading_limit=0.5), Engine("pyttsx3")]
    with closing(Voice(engines, warnings.append)) as voice:
        hung = child_running("piper")
        hung.suspend()
        assert len(voice.render(LINE)) > RATE
        assert not hung.is_running()
        [warning] = warnings
        assert "piper voice failed (it stopped answering), so Raven speaks with pyttsx3" in warning

        child_running("pyttsx3").send_signal(signal.SIGSEGV)
        assert [len(voice.render(LINE)) for _ in range(2)] == [0, 0]
        assert voice.name is None
        assert len(warnings) == 2
        assert "captions" in warnings[1]


def test_piper_is_tried_again_after_running_out_of_time(monkeypatch):
    now = [0]
    monkeypatch.setattr("assistant.speaking.voices.monotonic", lambda: now[0])
    warnings, piper = [], Engine("piper", piper_voice())
    with closing(Voice([piper, Engine("pyttsx3")], warnings.append)) as voice:
        with monkeypatch.context() as hurried:
            hurried.setitem(vars(piper), "loading_limit", 0)
            names = [(voice.render(LINE), voice.name)[1]]
        for now[0] in (30, 90):
            assert len(voice.render(LINE)) > RATE
            names.append(voice.name)
    assert names == ["pyttsx3", "pyttsx3", "en_US-john-medium"]
    assert len(warnings) == 1


def test_a_voice_that_hangs_in_mid_game_is_timed_out():
    warnings = []
    with closing(Voice([Engine("pyttsx3", saying_limit=2)], warnings.append)) as voice:
        assert len(voice.render(LINE))
        child_running("pyttsx3").suspend()
        assert not len(voice.render(LINE))
    assert "stopped answering" in warnings[0]


def test_a_voice_that_cannot_load_gives_way(tmp_path):
    (tmp_path / "voice.onnx").write_text("not a model")
    warnings = []
    with closing(choose_voice("piper", tmp_path / "voice.onnx", warnings.append)) as voice:
        assert len(voice.render(LINE)) > RATE
    assert len(warnings) == 1
    assert "\n" not in warnings[0]


def test_even_a_hung_voice_dies_with_raven():
    program = (
        "from assistant.speaking.voices import choose_voice;"
        "voice = choose_voice(None, None, print); print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as raven:
        raven.stdout.readline()
        [child] = psutil.Process(raven.pid).children()
        child.suspend()
        os.kill(raven.pid, signal.SIGKILL)
    eventually(lambda: _dead(child), "the voice to die")


def _dead(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
