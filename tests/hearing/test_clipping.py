import numpy as np
import pytest
import soxr

from assistant.hearing.frames import RATE
from assistant.hearing.recognizers.clipping import declipped, is_clipped
from tests.support.players import VOICES, speak

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("rate", [RATE, 48000])
@pytest.mark.parametrize("volume", [1, 0.1])
def test_a_shout_gets_its_peaks_back(rate, volume):
    voice = speak("nineteen", "rms-child")
    too_loud = soxr.resample(5 * voice / np.abs(voice).max(), RATE, rate)
    shout = soxr.resample(too_loud.clip(-1, 1), rate, RATE) * volume
    restored = declipped(shout)
    before, after = (1 - np.corrcoef(each, voice)[0, 1] ** 2 for each in (shout, restored))
    assert after < before / 2
    assert np.abs(restored).max() == pytest.approx(np.abs(shout).max())


def test_other_sound_is_left_alone():
    sounds = [np.zeros(RATE, np.float32), *(speak("nine", voice) for voice in VOICES)]
    assert not any(map(is_clipped, sounds))
    assert all(declipped(sound) is sound for sound in sounds)
