import numpy as np
import pytest

from assistant.hearing.frames import RATE
from assistant.hearing.recognizers.beam_search import BeamSearch, with_bias
from assistant.hearing.recognizers.moonshine_model import END, START
from assistant.hearing.recognizers.roles import FreeHypothesis

OWN = FreeHypothesis("", "give me a twelve ounce coffee", -1.0)


@pytest.mark.parametrize(
    ("rival", "wins"),
    [
        ("give me a twelve or so", True),
        ("give me a twelve please", True),
        ("give me a twelve", False),
        ("give me a twelve give me a twelve", False),
    ],
)
def test_a_bias_chooses_the_words_but_not_how_many(rival, wins):
    transcripts = [OWN, FreeHypothesis("", rival, -6.0)]
    own, favoured = with_bias(transcripts, lambda words, _: 10.0 * (words == rival))
    assert (favoured.score > own.score) == wins
    assert favoured.log_probability == -6.0


class TakesItForSilence:
    """A model that gives silence 99.9%, and else spells "7" as Moonshine does, in two tokens."""

    tokens = ("<unk>", "<s>", "</s>", " ", "7")
    empty_cache = {}

    def encode(self, sound):
        return {}

    def step(self, encoded, cache, tokens):
        following = {START: {END: 0.999, 3: 0.001}, 3: {4: 1}, 4: {END: 1}}
        chances = [[following[last].get(token, 1e-12) for token in range(5)] for last in tokens]
        return np.log(chances, dtype=np.float32), cache


def test_the_empty_transcript_costs_the_words_nothing():
    best, *_, nothing = BeamSearch(TakesItForSilence()).transcribe(np.zeros(RATE, np.float32))
    assert (best.words, best.log_probability) == ("7", pytest.approx(0, abs=0.01))
    assert (nothing.words, nothing.log_probability) == ("", pytest.approx(-0.001, abs=1e-4))
