"""Scores one utterance: what its words may have been, and how long to wait for more."""

from dataclasses import dataclass, field, replace

from assistant.hearing.recognizers.roles import Bias
from assistant.hearing.scoring import waits
from assistant.hearing.scoring.candidates import (
    Candidate,
    Candidates,
    free_candidates,
    grammar_candidates,
    parse,
    phrases_to_score,
)
from assistant.hearing.scoring.classifier import Classifiers, fitted_classifiers
from assistant.hearing.scoring.evidence import Evidence
from assistant.hearing.scoring.features import Features, features_of
from assistant.hearing.scoring.free_speech import free_transcripts
from assistant.hearing.sentences import Sentences
from assistant.messages import Expecting, Heard, Transcript

_SURE, _LIKELY = 0.82, 0.62  # probabilities from which the wait for more words is shorter
_POSSIBLE, _OUT_OF_TURN = 0.12, 0.5  # a sentence that is less likely is not passed on
_NO_CHANCE = 0.05  # from here to sure, the free recogniser is asked without waiting
_ON_ITS_OWN = 0.5  # the chance that one word just after others is not the rest of that sentence
_SHORTEST, _ONE_WORD, _FEW_WORDS, _LONGEST_WORD = 0.06, 0.8, 1.2, 1.5  # seconds of voice
_LOUD_WORD = 1.0  # seconds of it at its loudest
_CANDIDATES = 3  # from each recogniser


@dataclass(frozen=True)
class Scored:
    heard: Heard = field(default=Heard("", 0.0))  # the listener adds the times
    pause: float = waits.SENTENCE  # how long the voice must have stopped before this stands
    hopeful: bool = True  # more words could still make a sentence of the grammar of it
    in_doubt: bool = False  # the free recogniser should be asked at once


@dataclass(frozen=True)
class Results:
    """Each recogniser's candidates, or None if it gave no result."""

    grammar: Candidates | None
    free: Candidates | None

    @property
    def source(self) -> str:
        return "grammar" if self.free is None else "free" if self.grammar is None else "both"


@dataclass(frozen=True)
class Scorer:
    sentences: Sentences
    expecting: Expecting
    classifiers: Classifiers = field(default_factory=fitted_classifiers)

    def score(self, evidence: Evidence) -> Scored:
        results = self.results(evidence)
        talk = self.as_talk(evidence, results)
        if evidence.acoustics.seconds < _SHORTEST:
            return talk
        if results.grammar is None and results.free is None:
            return replace(talk, in_doubt=evidence.acoustics.seconds < _FEW_WORDS)
        chances = self._chances(evidence, results)
        chance = max(chances.values(), default=0.0)
        exact = {
            Transcript(str(c.command), p): c for c, p in chances.items() if p >= self._least(c)
        }
        rest = 1 - sum(chances.values())
        free = free_transcripts(evidence, self.sentences, self.expecting)
        every = [*exact, *(Transcript(words, rest * share) for words, share in free)]
        transcripts = tuple(sorted(every, key=lambda each: -each.probability))
        heard = replace(
            talk.heard,
            transcripts=transcripts,
            completeness=self.expecting.completeness(transcripts),
            like_an_answer=any(each.words in self.expecting.offered for each in exact),
        )
        scored = Scored(
            heard=heard,
            pause=talk.pause,
            hopeful=talk.hopeful or bool(exact),
            in_doubt=results.free is None and _NO_CHANCE < chance < _SURE,
        )
        if heard.completeness != "talk" and (best := exact.get(transcripts[0])):
            pause = self._pause_after(best, evidence, talk, chance)
            return replace(scored, heard=replace(heard, words=best.words), pause=pause)
        if free and results.free:
            return self._in_free_wording(scored, next(iter(results.free.values())))
        return scored

    def results(self, evidence: Evidence) -> Results:
        grammar = free = None
        if evidence.grammar is not None:
            grammar = grammar_candidates(evidence.grammar, self.sentences, self.expecting)
        if evidence.free is not None:
            free = free_candidates(evidence.free, self.sentences, self.expecting)
        return Results(grammar, free)

    def candidates(self, evidence: Evidence, results: Results) -> dict[Candidate, Features]:
        """The commands that either recogniser ranks high, and that could count now."""
        found: dict[str | None, Candidate] = {}
        for result in (results.free, results.grammar):
            commands = [each for each in (result or {}).values() if self._counts(each, evidence)]
            found |= {each.command: each for each in commands[:_CANDIDATES]}
        known = results.grammar, results.free, evidence, self.expecting
        return {each: features_of(each, *known) for each in found.values()}

    def as_talk(self, evidence: Evidence, results: Results) -> Scored:
        """The words and the wait, supposing that it is no command."""
        tops = [next(iter(each.values())) for each in (results.grammar, results.free) if each]
        if not tops:
            return Scored()
        top = tops[0]
        hypotheses = evidence.grammar or []
        unfinished = waits.is_unfinished(top, hypotheses, self.sentences, self.expecting)
        # One word that could begin a sentence, such as "say", is often a misheard "three".
        if " " not in top.words and top.command is None and self._is_answer(tops[-1]):
            unfinished = False
        short = evidence.acoustics.seconds < _ONE_WORD or not top.words
        # The free recogniser writes words for a clatter, so the other must have heard some too.
        return Scored(
            heard=Heard(top.words and tops[-1].words, 0.0),
            pause=waits.UNFINISHED if unfinished else waits.SENTENCE,
            hopeful=unfinished or short or top.addressed or top.command is not None,
        )

    def phrases(self, evidence: Evidence) -> list[str]:
        grammar = self.results(evidence).grammar or {}
        return phrases_to_score(grammar, self.sentences, self.expecting, evidence.acoustics.seconds)

    def bias(self, evidence: Evidence) -> Bias | None:
        """The language model, but none for a lone word, of which it would make a command."""
        return self.expecting.bias if evidence.acoustics.seconds >= _ONE_WORD else None

    def worth_transcribing(self, evidence: Evidence, scored: Scored, *, alone: bool) -> bool:
        """Whether to ask the free recogniser. Unless awake, Raven asks only if it was called."""
        if evidence.acoustics.seconds < _SHORTEST:
            return False
        if self.expecting.attention == "awake" or scored.in_doubt or alone:
            return True
        return parse(scored.heard.words, self.sentences, self.expecting).addressed

    def _chances(self, evidence: Evidence, results: Results) -> dict[Candidate, float]:
        """The probability that each candidate was said, as an utterance of its own."""
        candidates = self.candidates(evidence, results)
        fitted = self.classifiers[results.source].probabilities(list(candidates.values()))
        follows_talk = evidence.acoustics.talk_before > 1
        return {
            each: chance * (_ON_ITS_OWN if follows_talk and " " not in each.words else 1)
            for each, chance in zip(candidates, fitted, strict=True)
        }

    def _is_answer(self, candidate: Candidate) -> bool:
        return self.expecting.attention == "awake" and candidate.command in self.expecting.offered

    def _least(self, candidate: Candidate) -> float:
        is_expected = candidate.command in self.expecting.offered | self.expecting.anytime
        return _POSSIBLE if is_expected else _OUT_OF_TURN

    def _counts(self, candidate: Candidate, evidence: Evidence) -> bool:
        if candidate.command is None or (" " not in candidate.words and _is_long(evidence)):
            return False
        if self.expecting.attention == "awake" or candidate.addressed:
            return True
        offered = candidate.command in self.expecting.offered
        return (
            self.expecting.attention == "story" and offered and not evidence.acoustics.talk_before
        )

    def _pause_after(
        self, candidate: Candidate, evidence: Evidence, talk: Scored, chance: float
    ) -> float:
        wait = waits.after_command(candidate, self.sentences, self.expecting)
        if talk.pause == waits.UNFINISHED or chance < _LIKELY:
            return max(wait, talk.pause)
        if chance < _SURE:
            wait = max(wait, waits.MID_WORD)
        # The recogniser knows better than the detector when the last word ended.
        for hypothesis in evidence.grammar or []:
            if hypothesis.words == candidate.words:
                return wait + evidence.acoustics.pause - hypothesis.trailing_silence
        return wait

    def _in_free_wording(self, scored: Scored, top: Candidate) -> Scored:
        """The words and the wait, supposing that the free recogniser heard it best."""
        heard = replace(scored.heard, addressed=top.addressed)
        pause = waits.after_free_speech(top, self.sentences, self.expecting)
        if heard.completeness != "talk":
            heard = replace(heard, words=top.words)
        return Scored(
            heard=heard,
            pause=pause if heard.sentence else max(pause, scored.pause),
            hopeful=scored.hopeful,
        )


def _is_long(evidence: Evidence) -> bool:
    """Whether it cannot be one word, nor one loud word among softer talk."""
    acoustics = evidence.acoustics
    return acoustics.seconds > _LONGEST_WORD and acoustics.loud_seconds > _LOUD_WORD
