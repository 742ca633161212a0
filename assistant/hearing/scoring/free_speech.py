"""The transcripts of an utterance, supposing that it was no short sentence of the grammar."""

import math

from assistant.hearing.recognizers.roles import FreeHypothesis
from assistant.hearing.scoring.candidates import parse
from assistant.hearing.scoring.evidence import Evidence
from assistant.hearing.sentences import Sentences
from assistant.messages import Expecting, Transcript

_MOST, _UNLIKELY = 3, 0.1  # how many are kept, if at least this likely beside the best
_GARBLED, _STEEPNESS = -1.3, 4  # the log probability a word at which half of sentences are lost
_SURELY_SPEECH = 0.8  # seconds of voice
_UNSUPPORTED = 0.6  # of a lone word's probability, if the other recogniser did not hear it


def free_transcripts(
    evidence: Evidence, sentences: Sentences, expecting: Expecting
) -> list[Transcript]:
    """The free recogniser's best, which share the chance that it heard anything rightly."""
    heard = [each for each in evidence.free or [] if each.words][:_MOST]
    weights = {each: math.exp(each.score - heard[0].score) for each in heard}
    weights = {each: weight for each, weight in weights.items() if weight > _UNLIKELY}
    if not weights:
        return []
    share = _clarity(heard[0], evidence) / sum(weights.values())
    if evidence.acoustics.seconds < _SURELY_SPEECH:
        share *= 1 - evidence.wordless
    texts = {each: _meant_for_raven(each, sentences, expecting) for each in weights}
    return [Transcript(text, share * weights[each]) for each, text in texts.items() if text]


def _clarity(best: FreeHypothesis, evidence: Evidence) -> float:
    """The chance that the words were heard well enough to keep their meaning."""
    words = len(best.words.split())
    if words > 1:
        return 1 / (1 + math.exp(_STEEPNESS * (_GARBLED - best.log_probability / words)))
    supported = best.words in [each.words for each in (evidence.grammar or [])[:2]]
    return math.exp(best.log_probability) * (1 if supported else _UNSUPPORTED)


def _meant_for_raven(heard: FreeHypothesis, sentences: Sentences, expecting: Expecting) -> str:
    """Its text without the wake phrase; nothing if that was needed and is not there."""
    candidate = parse(heard.words, sentences, expecting)
    # The classifier has scored a short sentence of the grammar. A longer one is no accident.
    is_short = candidate.said.count(" ") < 2
    if is_short and sentences.respelled(candidate.said) in sentences.commands:
        return ""
    if candidate.addressed:
        return candidate.said
    return heard.text if expecting.attention == "awake" else ""
