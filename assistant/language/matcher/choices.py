"""Ranks a scene's options for a clause. The network has never seen them, so they are compared."""

from collections.abc import Iterable, Mapping, Sequence
from math import exp, log

import numpy as np

from assistant.game.moves import Command
from assistant.language.matcher.context import Context
from assistant.language.matcher.encoder import Array, Embedding, Encoder
from assistant.language.matcher.lexicon import intent, is_talk, words
from assistant.language.matcher.network import Prediction, Span
from assistant.language.matcher.tokens import (
    Tokens,
    as_written,
    content_words,
    mentions,
    standard,
    tokenize,
)
from assistant.language.matcher.weights import Features, Weights, weigh

MANNERS = ("deed", "acted", "mention", "speech", "move", "question", "talk", "other")
_NOT_OFFERED = 0.25  # an idea is said less often than a choice that Raven has just named
_LEADS = ("sentence", "first", "covers", "says", "same deed", "adapted")


def manners(labels: Mapping[str, float]) -> dict[str, float]:
    """The probability of each way in which a clause may pick an option."""
    found = dict.fromkeys(MANNERS, 0.0)
    for label, chance in labels.items():
        found[intent(label).picks or ("talk" if is_talk(label) else "other")] += chance
    return found


def rank(
    labels: Mapping[str, float], likeness: Mapping[Command, Features], ranker: Features
) -> dict[Command, float]:
    """The probability that each option was picked. What is left over is that none was."""
    manner = sum(chance * exp(ranker.get(name, 0)) for name, chance in manners(labels).items())
    odds = {option: manner * exp(weigh(ranker, found)) for option, found in likeness.items()}
    odds = {c: each * _NOT_OFFERED if c.name == "try" else each for c, each in odds.items()}
    return {option: each / (1 + sum(odds.values())) for option, each in odds.items()}


class Comparison:
    """How like a clause is to each option, and to the scene."""

    def __init__(self, context: Context, weights: Weights, encoder: Encoder) -> None:
        self._context, self._weights, self._encoder = context, weights, encoder

    def options(self, tokens: Tokens, line: Prediction, span: Span) -> dict[Command, Features]:
        clause = self._embed(as_written(tokens))
        found = {
            option: self._by_meaning(clause, option)
            | self._by_deed(line, span, wordings[0])
            | shared_words(tokens, wordings)
            for option, wordings in self._context.ranked.items()
        }
        for option, own in found.items():
            rivals = [found[each] for each in self._context.choices if each != option]
            for name in _LEADS:
                best = max((rival[name] for rival in rivals), default=own[name] / 2)
                own[f"{name} lead"] = own[name] - best
        return dict(found)

    def topical(self, tokens: Tokens) -> float:
        """How near the clause's most telling word is to any word of the scene."""
        context = self._context
        texts = [context.scene, *(wordings[0] for wordings in context.choices.values())]
        known = _word_vectors(self._embed(text) for text in texts if text)
        return float(_nearest(_word_vectors([self._embed(as_written(tokens))]), known).max())

    def _by_meaning(self, clause: Embedding, option: Command) -> dict[str, float]:
        wordings = list(map(self._embed, self._context.ranked[option]))
        examples = list(map(self._embed, self._context.examples.get(option, ())))
        cosines = [float(clause.sentence @ each.sentence) for each in (*wordings, *examples)]
        said = _word_vectors([clause])
        covered = _nearest(said, _word_vectors((*wordings, *examples)))
        named = [_nearest(_word_vectors([each]), said).mean() for each in wordings]
        return {
            "always": 1.0,
            "sentence": max(cosines),
            "very near": max(0.0, max(cosines) - 0.65),
            "first": cosines[0],
            "mean": float(np.mean(cosines)),
            "has examples": float(bool(examples)),
            "covers": float(covered.mean()),
            "best word": float(covered.max()),
            "worst word": float(covered.min()),
            "says": float(max(named)),
            "says most": max(0.0, float(max(named)) - 0.7),
        }

    def _by_deed(self, line: Prediction, span: Span, wording: str) -> dict[str, float]:
        """This is how "twinkle twinkle" meets "sing to him"."""
        tokens = tokenize(wording) or tokenize("it")
        option = Prediction(("story", "choice"), tokens, self._weights, self._encoder)
        whole = (0, len(tokens))
        same = float(line.deeds(span)[:-1] @ option.deeds(whole)[:-1])  # the last is "other"
        one, other = line.vector(span), option.vector(whole)
        cosine = float(one @ other / np.linalg.norm(one) / np.linalg.norm(other))
        return {"same deed": same, "deed odds": log(same + 0.01) / 4, "adapted": cosine}

    def _embed(self, text: str) -> Embedding:
        return self._encoder.embed(standard(text))


def shared_words(tokens: Tokens, wordings: Sequence[str]) -> dict[str, float]:
    """Whether the clause is a wording with nothing but "let's" or "I want to" around it."""
    is_plain = not (mentions(tokens, "negations") or mentions(tokens, "listener"))
    said = content_words(as_written(tokens)) if is_plain else set()
    listed = list(map(content_words, wordings)) if said else []
    return {
        "same words": float(said in listed),
        "only its words": float(any(said <= wording for wording in listed)),
    }


def _word_vectors(texts: Iterable[Embedding]) -> list[Array]:
    dull = words("function_words")
    return [vector for text in texts for word, vector in text.words.items() if word not in dull]


def _nearest(these: Sequence[Array], those: Sequence[Array]) -> Array:
    """For each of these words, the cosine of the nearest of those."""
    if not (these and those):
        return np.zeros(1, dtype=np.float32)
    cosines: Array = (np.array(these) @ np.array(those).T).max(axis=1)
    return cosines
