"""Group a recogniser's transcripts by the command that each would be, and score each group."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from assistant.hearing.recognizers.roles import FreeHypothesis, GrammarHypothesis
from assistant.hearing.sentences import Sentences, word_pairs
from assistant.messages import Expecting

# A small language model for Vosk, whose own is taken out of its scores. Costs in natural logs.
_NEXT_WORD = 2.0  # a word that follows as the grammar has it
_FILLER = 5.0
_STRAY = 7.0  # any other word
_NO_WORDS = -3.0  # a clatter is likelier than any one word
_GRAMMAR_TEMPERATURE = 2.0  # Vosk is too sure of itself

_LONGEST_PHRASE, _MOST_COMMANDS = 4, 3  # words; commands
_LONGEST_SCORED = 2.0  # seconds of voice; a longer utterance is none of the short phrases


@dataclass(frozen=True)
class Candidate:
    command: str | None  # None for table talk
    score: float  # natural logs; only differences within one recogniser's result mean anything
    words: str  # of its best transcript
    said: str  # the same without fillers or the wake phrase
    addressed: bool  # it began with the wake phrase
    best_score: float = 0.0  # of its best transcript alone


Candidates = dict[str | None, Candidate]  # by command, the best first


def grammar_candidates(
    hypotheses: list[GrammarHypothesis], sentences: Sentences, expecting: Expecting
) -> Candidates:
    scored = []
    for hypothesis in hypotheses:
        candidate = parse(hypothesis.words, sentences, expecting)
        scored.append(replace(candidate, score=hypothesis.fit - _cost(candidate, sentences)))
    return _grouped(scored, _GRAMMAR_TEMPERATURE)


def free_candidates(
    transcripts: list[FreeHypothesis], sentences: Sentences, expecting: Expecting
) -> Candidates:
    scored = []
    for transcript in transcripts:
        candidate = parse(transcript.words, sentences, expecting)
        if candidate.command is None:
            respelled = parse(sentences.respelled(transcript.words), sentences, expecting)
            candidate = respelled if respelled.command else candidate
        if transcript.words:
            scored.append(replace(candidate, score=transcript.log_probability))
    return _grouped(scored, 1.0)


def phrases_to_score(
    grammar: Candidates, sentences: Sentences, expecting: Expecting, seconds: float
) -> list[str]:
    """What the free recogniser must score, even if it would write something else."""
    phrases = [each.words for each in grammar.values() if each.command][:_MOST_COMMANDS]
    phrases += [each.said for each in grammar.values() if each.command][:_MOST_COMMANDS]
    if seconds < _LONGEST_SCORED:
        if None in grammar and len(rival := grammar[None].words.split()) == 1:
            phrases += rival
        for command in expecting.offered | expecting.anytime:
            wordings = sentences.wordings.get(command, [])
            phrases += [each for each in wordings if each.count(" ") < _LONGEST_PHRASE]
    return phrases


def parse(words: str, sentences: Sentences, expecting: Expecting) -> Candidate:
    """The candidate for these words. Only a whole sentence is a command."""
    tidy, fillers = sentences.without_fillers(words)
    rest = sentences.after_wake(tidy)
    said = tidy if rest is None else rest
    command = expecting.wake if rest == "" else sentences.commands.get(said)
    # People say "no" and each other's names all the time.
    if command in expecting.answers and command not in expecting.offered:
        command = None
    # "Eight, Raven" is no rival to "hey Raven" when only that could count.
    if expecting.attention == "dozing" and fillers and rest is None:
        command = None
    return Candidate(command, 0.0, words, said, rest is not None)


def _cost(candidate: Candidate, sentences: Sentences) -> float:
    if candidate.command is not None:
        tidy, fillers = sentences.without_fillers(candidate.words)
        return _NEXT_WORD * tidy.count(" ") + _FILLER * fillers
    pairs = list(word_pairs(candidate.words))[:-1]
    costs = [_NEXT_WORD if pair[0] and pair in sentences.pairs else _STRAY for pair in pairs]
    return sum(costs) if costs else _NO_WORDS


def _grouped(scored: Iterable[Candidate], temperature: float) -> Candidates:
    groups: dict[str | None, list[Candidate]] = defaultdict(list)
    for candidate in scored:
        groups[candidate.command].append(candidate)
    summed = []
    for group in groups.values():
        top = max(group, key=lambda each: each.score)
        total = sum(math.exp((each.score - top.score) / temperature) for each in group)
        score = top.score + temperature * math.log(total)
        summed.append(replace(top, score=score, best_score=top.score))
    return {each.command: each for each in sorted(summed, key=lambda each: -each.score)}
