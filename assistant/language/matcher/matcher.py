"""Turns a line of free wording into readings: what kind of thing it is, and its commands."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from threading import RLock

import numpy as np

from assistant.language.commands import Commands
from assistant.language.matcher import confidence, entities
from assistant.language.matcher.candidates import Line
from assistant.language.matcher.context import Context
from assistant.language.matcher.encoder import Array, Encoder
from assistant.language.matcher.tokens import Tokens, standard, tokenize
from assistant.language.matcher.weights import Weights
from assistant.language.reading import Cost, Reading, kind_of
from assistant.language.typed import LONGEST_LINE, plain_words

MOST_WORDS = 40
_TWO_WAYS = 0.5  # for dice that could be read in two ways, so that Raven asks


class Matcher:
    def __init__(self, folder: Path, weights: Weights | None = None) -> None:
        """`folder` holds MiniLM. Nothing is loaded until it is needed."""
        self._folder, self._given = folder, weights
        self._lock = RLock()

    @cached_property
    def _model(self) -> tuple[Weights, Encoder]:
        weights = self._given or Weights.load()
        encoder = Encoder(self._folder, weights.adapters)
        return replace(weights, adapters={}), encoder  # which has its own copy of them

    def load(self) -> tuple[Weights, Encoder]:
        with self._lock:
            return self._model

    def embed(self, texts: Iterable[str]) -> Array:
        """A unit vector for each text, from MiniLM as published: alike texts are near."""
        with self._lock:
            return np.array([self._model[1].embed(standard(text)).sentence for text in texts])

    def match(self, text: str, context: Context) -> list[Reading]:
        """The likeliest reading first. One is talk, which has whatever probability is left."""
        tokens = tokenize(text) if len(text) <= LONGEST_LINE else []
        chances: dict[Commands, float] = defaultdict(float)
        if 0 < len(tokens) <= MOST_WORDS:
            with self._lock:
                line = self.line(tokens, context)
                for candidate in line.candidates():
                    chance = confidence.probability(candidate, line)
                    doubt = 1 if candidate.meaning.sure else _TWO_WAYS
                    chances[line.commands(candidate)] += chance * doubt
        total = sum(chances.values())
        readings = [
            _reading(said, chance / max(1.0, total), text) for said, chance in chances.items()
        ]
        readings.append(Reading("talk", (), max(0.0, 1 - total), text))
        return sorted(readings, key=lambda reading: -reading.probability)

    def line(self, tokens: Tokens, context: Context) -> Line:
        weights, encoder = self.load()
        wordings = {
            wording: command
            for wording, command in entities.own_wordings(context.book, weights.patterns).items()
            if command.name != "trick" or command in context.offered  # "dance" is mostly no trick
        }
        told = " ".join(chain([context.scene], *context.choices.values()))
        common = weights.vocabulary | set(plain_words(told).split())
        tagged = entities.tag(entities.tag_wordings(tokens, wordings), context, common, encoder)
        return Line(tagged, context, weights, encoder)


def _reading(said: Commands, probability: float, words: str) -> Reading:
    kind = kind_of(said) if said else "withdrawal"
    cost = Cost.SLIGHT if kind in ("question", "withdrawal") else Cost.MOVE
    return Reading(kind, said, probability, words, cost=cost)
