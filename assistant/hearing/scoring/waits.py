"""How long after the last word an utterance has ended, in seconds."""

from assistant.builtin import read_words
from assistant.hearing.recognizers.roles import GrammarHypothesis
from assistant.hearing.scoring.candidates import Candidate
from assistant.hearing.sentences import Sentences
from assistant.messages import Expecting

QUICK = 0.12  # a whole command
MID_WORD = 0.3  # a number that "teen" could follow, or a command that is only likely
SENTENCE = 0.55  # talk, free wording, or a command that is not sure
EXTENDABLE = 1.1  # a command that could grow into another, or words that trail off
UNFINISHED = 1.8  # half a command

_NEARLY = 4.0  # how much worse half a sentence may fit, and still be waited for
_CONTINUATIONS = frozenset(read_words("continuations.txt"))


def after_command(candidate: Candidate, sentences: Sentences, expecting: Expecting) -> float:
    others = expecting.offered - {candidate.command}
    longer = sentences.onward(candidate.said) & others if candidate.said else set()
    # With one monster, "attack" and "attack the goblin" are the same move.
    sole_target = len(longer) == 1 and min(longer).startswith(f"{candidate.command} the ")
    if not candidate.said or (longer and not sole_target):
        return EXTENDABLE
    out_of_turn = candidate.command not in expecting.offered | expecting.anytime
    # "No" may be the start of "no, it was two pluses".
    if _trails_off(candidate.words) or (out_of_turn and " " not in candidate.words):
        return SENTENCE
    return MID_WORD if sentences.teen(candidate.said) in others else QUICK


def after_free_speech(top: Candidate, sentences: Sentences, expecting: Expecting) -> float:
    could_grow = sentences.onward(sentences.respelled(top.said)) & expecting.offered
    return EXTENDABLE if could_grow or _trails_off(top.words) else SENTENCE


def _trails_off(words: str) -> bool:
    return words.rpartition(" ")[2] in _CONTINUATIONS


def is_unfinished(
    top: Candidate, hypotheses: list[GrammarHypothesis], sentences: Sentences, expecting: Expecting
) -> bool:
    """Half a sentence must not be settled as the nearest whole one: "I rolled a" as eight."""
    wanted = expecting.offered | expecting.anytime
    if expecting.attention != "awake" and not top.addressed:
        wanted = frozenset([expecting.wake])
        # "Hey" alone is much like "they", and nobody is kept waiting by a dozing Raven.
        if expecting.attention == "dozing" and any(
            sentences.onward(each.words) & wanted for each in hypotheses
        ):
            return True
    fit = next((each.fit for each in hypotheses if each.words == top.words), float("inf"))
    close = [each.words for each in hypotheses if " " in each.words and each.fit > fit - _NEARLY]
    starts = [top.said, *close] if top.command is None else close
    return any(s not in sentences.commands and sentences.onward(s) & wanted for s in starts)
