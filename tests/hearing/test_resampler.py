import numpy as np
import pytest

from assistant.hearing.frames import RATE
from assistant.hearing.resampler import Resampler

RATES = [8000, 16000, 22050, 32000, 44100, 48000, 96000]


def tone(hertz, rate, length):
    return np.sin(2 * np.pi * hertz * np.arange(length) / rate).astype(np.float32)


def in_blocks(resampler, sound):
    cuts = np.sort(np.random.default_rng(0).integers(0, len(sound), 40))
    return np.concatenate([resampler.convert(each) for each in np.split(sound, [0, 1, 2, *cuts])])


@pytest.mark.parametrize("rate", RATES)
def test_a_childs_s_passes_in_step_and_within_a_few_milliseconds(rate):
    resampler, hertz = Resampler(rate), min(7000, 0.43 * rate)
    given = in_blocks(resampler, tone(hertz, rate, rate // 2))
    assert given[100:] == pytest.approx(tone(hertz, RATE, len(given))[100:], abs=0.01)
    assert len(given) + resampler.delay == RATE // 2
    assert resampler.delay <= RATE * 0.004


@pytest.mark.parametrize("rate", RATES[2:])
@pytest.mark.parametrize("hertz", [8100, 10000])
def test_what_is_too_high_does_not_fold_back(rate, hertz):
    assert np.abs(in_blocks(Resampler(rate), tone(hertz, rate, rate // 2))[100:]).max() < 0.003


def test_silence_takes_as_long_as_sound():
    lengths = [len(in_blocks(Resampler(44100), np.full(9000, each, np.float32))) for each in (0, 1)]
    assert lengths[0] == lengths[1]
