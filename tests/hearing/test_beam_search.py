import pytest

from assistant.hearing.recognizers.beam_search import with_bias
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
    transcripts = [FreeHypothesis("", "", -0.5), OWN, FreeHypothesis("", rival, -6.0)]
    _, own, favoured = with_bias(transcripts, lambda words, _: 10.0 * (words == rival))
    assert (favoured.score > own.score) == wins
    assert favoured.log_probability == -6.0
