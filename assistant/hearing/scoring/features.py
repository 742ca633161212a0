"""What the classifier is told about one command that an utterance may have been.

No feature depends on which command it is, so that what is learnt from some words serves for all.
"""

import math

from assistant.hearing.recognizers.roles import GrammarHypothesis
from assistant.hearing.scoring.candidates import Candidate, Candidates
from assistant.hearing.scoring.evidence import Acoustics, Evidence
from assistant.hearing.spellings import sound_key
from assistant.messages import Expecting

Features = dict[str, float]

_FAR = 12.0  # natural logs; a larger lead or lag says no more
_FIT_WEIGHT = 0.3  # of Vosk's scores beside Moonshine's
_NEGLIGIBLE = 0.01  # a probability
_NO_TALK = Candidate(None, -math.inf, "", "", False, -math.inf)
_ANY_UTTERANCE, _EACH_WORD = 0.25, 0.45  # seconds of voice


def features_of(
    candidate: Candidate,
    grammar: Candidates | None,
    free: Candidates | None,
    evidence: Evidence,
    expecting: Expecting,
) -> Features:
    features = _situation(candidate, evidence.acoustics, expecting)
    if grammar is not None:
        features |= _margins("grammar", candidate, grammar, expecting)
        talk = grammar.get(None, _NO_TALK)
        features["grammar_talk_is_wordless"] = None in grammar and not talk.words
        features["grammar_talk_words"] = min(len(talk.words.split()), 3)
        features |= _fit(grammar.get(candidate.command), evidence.grammar or [])
    if free is not None:
        features |= _margins("free", candidate, free, expecting)
        features |= _free(candidate, free)
        features["free_wordless"] = math.log1p(evidence.wordless / _NEGLIGIBLE) / 2
    if grammar is not None and free is not None:
        features["same_talk"] = None in grammar and talk.words == free.get(None, _NO_TALK).words
        features["joint_lag"] = _joint_lag(candidate.command, grammar, free, evidence)
    return features


def _is_wanted(candidate: Candidate, expecting: Expecting) -> bool:
    """Whether Raven is waiting for this."""
    if expecting.attention == "dozing":
        return candidate.addressed
    return candidate.command in expecting.offered


def _situation(candidate: Candidate, acoustics: Acoustics, expecting: Expecting) -> Features:
    words = len(candidate.words.split())
    usual = _ANY_UTTERANCE + _EACH_WORD * words
    wanted = _is_wanted(candidate, expecting)
    return {
        "offered": wanted,
        "anytime": not wanted and candidate.command in expecting.anytime | {expecting.wake},
        "several_words": candidate.said.count(" ") > 0 or candidate.addressed,
        "voice": acoustics.voice,
        "overlong": min(max(acoustics.seconds - usual, 0), 1),
        "overlong_and_loud": min(max(acoustics.loud_seconds - usual, 0), 1),
        "noise": min(max(40 - acoustics.signal_to_noise, 0), 30) / 10,
        "over_talk": acoustics.over_talk,
        "after_talk": min(acoustics.talk_before, 3),
    }


def _margins(name: str, candidate: Candidate, result: Candidates, expecting: Expecting) -> Features:
    """Its lead over talk, over the other commands on offer, and over the rest."""
    floor = max((each.score for each in result.values()), default=0.0) - _FAR
    own = result[candidate.command].score if candidate.command in result else floor
    best = dict.fromkeys(["talk", "offered", "others"], floor)
    for each in result.values():
        if each.command != candidate.command:
            wanted = _is_wanted(each, expecting)
            kind = "talk" if each.command is None else "offered" if wanted else "others"
            best[kind] = max(best[kind], each.score)
    features = {f"{name}_lacks_it": float(candidate.command not in result)}
    for kind, score in best.items():
        lead = max(own, floor) - score
        features[f"{name}_ahead_of_{kind}"] = math.log1p(max(lead, 0))
        features[f"{name}_behind_{kind}"] = math.log1p(max(-lead, 0))
    return features


def _fit(own: Candidate | None, hypotheses: list[GrammarHypothesis]) -> Features:
    """How much better other words fit the sound, with no favour shown to commands."""
    others = {each.words: each.fit for each in hypotheses}
    fit = others.pop(own.words) if own else -math.inf
    lag = max(others.values()) - fit if others else -_FAR
    return {
        "grammar_fit_lag": min(max(lag, -_FAR), 2 * _FAR) / 6,
        "grammar_better_fits": math.log1p(sum(other > fit for other in others.values())),
    }


def _joint_lag(
    command: str | None, grammar: Candidates, free: Candidates, evidence: Evidence
) -> float:
    """How far it is behind the other words that do best by both recognisers' scores together."""
    fits = {each.words: each.fit for each in evidence.grammar or []}
    worst = max(fits.values(), default=0.0) - 2 * _FAR
    wordings = [each[command].words for each in (grammar, free) if command in each]
    own = max(fits.get(words, worst) for words in wordings) * _FIT_WEIGHT
    own += max(free.get(command, _NO_TALK).score, -_FAR)
    rivals = [
        each.log_probability + max(fits.get(each.words, worst), worst) * _FIT_WEIGHT
        for each in evidence.free or []
        if each.words and sound_key(each.words) not in [*wordings, command]
    ]
    lag = max(rivals, default=-math.inf) - own
    return min(max(lag, -_FAR), _FAR) / 4


def _free(candidate: Candidate, result: Candidates) -> Features:
    own = result[candidate.command].score if candidate.command in result else -math.inf
    top = next(iter(result.values()), _NO_TALK)
    talk = result.get(None, _NO_TALK)
    more_words = len(top.words.split()) - len(candidate.words.split())
    return {
        "free_score": max(own, -16) / 4,
        "free_sure_of_it": _certainty(own),
        "free_talk_score": max(talk.score, -8) / 4,
        "free_sure_of_talk": _certainty(talk.best_score),
        "free_talk_holds_it": f" {candidate.said} " in f" {talk.words} ",
        "free_more_words": min(max(more_words, 0), 3),
    }


def _certainty(log_probability: float) -> float:
    """Spreads out the probabilities near 1."""
    return -math.log(1.02 - math.exp(min(log_probability, 0)))
