import numpy as np
import pytest

from assistant.errors import UserError
from assistant.hearing.capture import detector
from assistant.hearing.capture.utterance import GOES_ON
from assistant.hearing.frames import FRAME
from tests.support.hearing import framed
from tests.support.players import speak


def test_a_pc_too_old_for_silero_gets_a_message(tmp_path, monkeypatch):
    (cpuinfo := tmp_path / "cpuinfo").write_text("flags\t\t: fpu sse4_2 avx\n")
    monkeypatch.setattr(detector, "_PROCESSOR", cpuinfo)
    monkeypatch.setattr("platform.machine", lambda: "x86_64")
    with pytest.raises(UserError, match="lacks AVX2"):
        detector.VoiceDetector()


def highest_chance(voice_detector, sound):
    frames = sound[: len(sound) // FRAME * FRAME].reshape(-1, FRAME)
    return max([voice_detector.chance(frame) for frame in frames])


@pytest.mark.slow
@pytest.mark.parametrize("voice", ["slt", "slt-child", "rms-child"])
def test_a_soft_word_is_noticed_after_loud_speech(voice):
    voice_detector = detector.VoiceDetector()
    loud = np.clip(2.2 * speak("look at that", "rms"), -1, 1)
    for word in ("two", "five", "six", "eight"):
        highest_chance(voice_detector, framed(loud, tail=1))
        assert highest_chance(voice_detector, framed(speak(word, voice) / 30, tail=0.2)) > GOES_ON
