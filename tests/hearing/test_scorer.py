"""Scoring, on made-up results of the two recognisers."""

from dataclasses import replace

import pytest

from assistant.hearing.recognizers.roles import FreeHypothesis, GrammarHypothesis
from assistant.hearing.scoring import waits
from assistant.hearing.scoring.evidence import Acoustics, Evidence
from assistant.hearing.scoring.scorer import Scorer
from assistant.hearing.sentences import Sentences
from assistant.messages import Expecting
from tests.support.hearing import deciding, offering

NUMBERS = ["two", "four", "seven", "twelve", "twenty"]
GRAMMAR = {each: each for each in [*NUMBERS, "undo", "hey raven"]} | {"i got a four": "four"}
ROLL = Expecting(GRAMMAR, frozenset(NUMBERS), frozenset(["undo", "hey raven"]), "hey raven")
CLEAR = Acoustics(
    voice=1.0,
    seconds=0.4,
    loud_seconds=0.3,
    pause=0.16,
    signal_to_noise=40,
    over_talk=False,
    talk_before=0,
)


def score(grammar=None, free=None, meant=0.0, talk_before=0, acoustics=CLEAR, **expected):
    """`meant` is the chance that words outside the grammar are a move."""
    grammar = grammar and [GrammarHypothesis(words, fit, 0.16) for words, fit in grammar.items()]
    free = free and [FreeHypothesis(text, text.lower(), fit) for text, fit in free.items()]
    expecting = replace(ROLL, completeness=deciding(lambda _: meant, GRAMMAR), **expected)
    scorer = Scorer(Sentences(GRAMMAR, ROLL.wake, lambda word: True), expecting)
    return scorer.score(Evidence(replace(acoustics, talk_before=talk_before), grammar, free))


def test_the_free_recogniser_is_not_asked_when_the_other_is_sure():
    sure = score({"twelve": 0})
    assert (sure.heard.sentence, sure.in_doubt) == ("twelve", False)
    assert sure.pause == pytest.approx(waits.QUICK)


def test_the_free_recogniser_settles_a_doubt_either_way():
    unsure = {"plenty": 5, "twenty": 0}
    assert score(unsure).in_doubt
    assert score(unsure, {"Twenty": -0.1, "Plenty": -6}).heard.sentence == "twenty"
    assert score(unsure, {"Plenty": -0.1, "Twenty": -9}).heard.sentence is None


def test_one_word_is_not_waited_on_as_a_start_if_the_free_recogniser_heard_an_answer():
    start = {"i": 9, "four": 0}
    assert score(start).pause == score(start, {"I": -0.1}).pause == waits.UNFINISHED
    assert score(start, {"Four": -0.1}).pause <= waits.SENTENCE
    assert score({"i got a": 12, "four": 0}, {"Four": -0.1}).pause == waits.UNFINISHED


@pytest.mark.parametrize("written", ["4", "For", "I got a 4"])
def test_any_spelling_of_a_sentence_counts(written):
    assert score(free={written: -0.1}).heard.sentence == "four"


def test_no_number_is_favoured():
    for margin in range(-6, 7):
        scored = [score({n: 0, "banana": 5 - margin}, {n: -2, "Banana": -2}) for n in NUMBERS]
        assert len({each.heard.completeness for each in scored}) == 1


def test_what_the_words_mean_changes_no_probability():
    heard = {"I got a four": -0.7, "I got a paw": -1.0, "I got a door": -2.0}
    as_talk, as_a_move = (score(free=heard, meant=meant).heard for meant in (0, 1))
    assert as_talk.transcripts == as_a_move.transcripts
    assert 0.9 < sum(each.probability for each in as_talk.transcripts) <= 1


def test_a_long_sentence_that_only_the_free_recogniser_heard_is_taken():
    heard = score({"banana bread": 9}, {"I got a four": -2.5}, meant=0.99).heard
    assert heard.sentence in ("four", "I got a four")


def test_a_garbled_transcript_is_less_likely():
    clear, garbled = (score(free={"Some other words": fit}, meant=1).heard for fit in (-0.3, -4.5))
    assert (clear.completeness, garbled.completeness) == ("complete", "doubtful")


def test_one_word_just_after_talk_is_never_sure():
    assert score({"twelve": 0}, {"Twelve": 0}, talk_before=3).heard.completeness != "complete"


def test_a_long_utterance_is_never_a_lone_number():
    long = replace(CLEAR, seconds=2.0, loud_seconds=1.5)
    for grammar in ({"twenty": 0}, None):
        assert score(grammar, {"Twenty": 0}, acoustics=long).heard.transcripts == ()


def test_one_loud_word_among_softer_talk_is_a_number():
    amid_talk = replace(CLEAR, seconds=2.0)
    assert score({"twenty": 0}, {"Twenty": 0}, acoustics=amid_talk).heard.sentence == "twenty"


def test_a_short_sound_may_be_no_words_but_a_long_one_is_speech():
    free = {"Some other words": -0.3, "": -0.05}
    short, long = (
        score(free=free, meant=1, acoustics=replace(CLEAR, seconds=each)).heard for each in (0.4, 2)
    )
    assert (short.completeness, long.completeness) == ("talk", "complete")


def test_a_dozing_raven_passes_on_only_what_follows_its_name():
    assert not score(free={"Take it back": -0.2}, attention="dozing").heard.transcripts
    called = score(free={"Hey Raven take it back": -0.2}, attention="dozing").heard
    assert ([each.words for each in called.transcripts], called.addressed) == (
        ["take it back"],
        True,
    )


def test_a_sentence_that_trails_off_is_waited_for():
    pauses = [score(free={t: -0.3}, meant=1).pause for t in ("Take it back", "Take it back and")]
    assert pauses == [waits.SENTENCE, waits.EXTENDABLE]


@pytest.mark.parametrize(("foes", "waited"), [(["wolf"], False), (["wolf", "ghoul"], True)])
def test_raven_waits_for_a_target_only_if_there_is_a_choice(foes, waited):
    expecting = offering("fight", *(f"fight the {foe}" for foe in foes))
    scorer = Scorer(Sentences(expecting.sentences, expecting.wake, lambda word: True), expecting)
    pause = scorer.score(Evidence(CLEAR, [GrammarHypothesis("fight", 0, 0.16)])).pause
    assert (pause > waits.SENTENCE) == waited
