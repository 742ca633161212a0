"""What the adapted MiniLM makes of a line, given what Raven is waiting for."""

from itertools import pairwise, product
from math import prod

import numpy as np

from assistant.language.matcher.encoder import Array, Encoder
from assistant.language.matcher.lexicon import lexicon, words
from assistant.language.matcher.tokens import Token, Tokens
from assistant.language.matcher.weights import Weights

Span = tuple[int, int]
KINDS = ("request", "question", "withdrawal", "talk")  # a request is a move, answer or idea
_LARGEST_ROLL = 30
_UNLIKELY_CUT = 0.05
_MOST_CUTS, _MOST_DIVISIONS = 5, 4


def stand_in(token: Token) -> str:
    """One ordinary word stands for each kind of entity, so a family's own need no refit."""
    if token.text in words("unmasked"):
        return token.text
    is_large = token.kind == "number" and int(token.value) > _LARGEST_ROLL
    return lexicon().stand_ins.get("large" if is_large else token.kind, token.text)


class Prediction:
    """One pass over the whole line, so that every word is read in the light of the others."""

    def __init__(self, cue: tuple[str, str], tokens: Tokens, weights: Weights, encoder: Encoder):
        self._weights = weights
        vectors = encoder.adapted((*cue, *map(stand_in, tokens)))
        self._vectors = vectors[len(cue) :]
        kinds = _softmax(self._scores("kind", vectors.mean(axis=0)))
        self.kinds: dict[str, float] = dict(zip(KINDS, kinds.tolist(), strict=True))
        # For each word: whether it starts a clause, and whether it is part of a name or an idea.
        self._starts, self.own = 1 / (1 + np.exp(-self._scores("word", self._vectors).T))

    def labels(self, span: Span) -> dict[str, float]:
        """The probability of each label for a clause, the likeliest first."""
        chances = _softmax(self._scores("label", self.vector(span)))
        return {self._weights.labels[i]: float(chances[i]) for i in (-chances).argsort()}

    def deeds(self, span: Span) -> Array:
        """The probability of each of the lexicon's deeds."""
        return _softmax(self._scores("deed", self.vector(span)))

    def vector(self, span: Span) -> Array:
        mean: Array = self._vectors[slice(*span)].mean(axis=0)
        return mean

    def divisions(self) -> list[tuple[list[Span], float]]:
        """The likeliest ways to divide the line into clauses, as speech has no punctuation."""
        chances = dict(enumerate(self._starts[1:].tolist(), 1))
        likeliest = sorted(chances, key=chances.__getitem__, reverse=True)[:_MOST_CUTS]
        places = sorted(place for place in likeliest if chances[place] > _UNLIKELY_CUT)
        found = []
        for made in product((False, True), repeat=len(places)):
            cuts = [place for place, cut in zip(places, made, strict=True) if cut]
            chance = prod(chances[p] if p in cuts else 1 - chances[p] for p in places)
            found.append((list(pairwise([0, *cuts, len(self._vectors)])), chance))
        best = sorted(found, key=lambda division: -division[1])[:_MOST_DIVISIONS]
        total = sum(chance for _, chance in best)
        return [(spans, chance / total) for spans, chance in best]

    def _scores(self, head: str, vectors: Array) -> Array:
        matrix = self._weights.heads[head]
        scores: Array = vectors @ matrix[:-1] + matrix[-1]
        return scores


def _softmax(scores: Array) -> Array:
    odds = np.exp(scores - scores.max())
    chances: Array = odds / odds.sum()
    return chances
