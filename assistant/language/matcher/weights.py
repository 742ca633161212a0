"""The fitted models. `python -m training.matcher` writes their weights."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from assistant.builtin import WEIGHTS
from assistant.language.matcher.encoder import Vector

WEIGHTS_FILE = WEIGHTS / "matcher.npz"
BIAS = "<bias>"
_CENTRE_STEPS = 256


@dataclass(frozen=True)
class IntentModel:
    """Softmax regression over a sentence's vector and its n-grams.

    An n-gram has weights for only a few intents: those from `starts[row]` up to the next row's.
    """

    labels: list[str]
    dense: Vector  # one row for each dimension of the vector
    centres: Vector  # the mean direction of each label's training sayings
    rows: Mapping[str, int]
    starts: NDArray[np.int32]
    columns: NDArray[np.uint8]
    values: Vector

    def probabilities(self, vector: Vector, features: Iterable[str]) -> Vector:
        scores = vector @ self.dense
        for feature in (BIAS, *sorted(features)):
            if (row := self.rows.get(feature)) is not None:
                span = slice(self.starts[row], self.starts[row + 1])
                scores[self.columns[span]] += self.values[span]
        odds: Vector = np.exp(scores - scores.max())
        odds /= odds.sum()
        return odds

    def weight(self, feature: str, label: str) -> float | None:
        """None if no training saying with this label has the n-gram."""
        if (row := self.rows.get(feature)) is None:
            return None
        span = slice(self.starts[row], self.starts[row + 1])
        found = self.values[span][self.columns[span] == self.labels.index(label)]
        return float(found[0]) if len(found) else None

    def likeness(self, vector: Vector, label: str) -> float:
        return float(vector @ self.centres[self.labels.index(label)])


@dataclass(frozen=True)
class Logistic:
    weights: Mapping[str, float]

    def probability(self, features: Mapping[str, float]) -> float:
        score = sum(self.weights.get(name, 0) * value for name, value in features.items())
        return float(1 / (1 + np.exp(-np.clip(score + self.weights.get(BIAS, 0), -30, 30))))


@dataclass(frozen=True)
class Weights:
    intents: IntentModel
    boundaries: Logistic  # whether a new clause starts here
    confidence: Logistic  # whether these commands are what the speaker meant
    vocabulary: frozenset[str]  # the words of the training sayings
    patterns: frozenset[str]  # the built-in wordings; any other is a family's own

    @classmethod
    def load(cls, path: Path = WEIGHTS_FILE) -> Self:
        with np.load(path) as file:

            def texts(name: str) -> list[str]:
                return bytes(file[name]).decode().split("\n")

            def logistic(name: str) -> Logistic:
                return Logistic(dict(zip(texts(f"{name}_names"), file[name].tolist(), strict=True)))

            intents = IntentModel(
                texts("labels"),
                file["dense"].astype(np.float32),
                file["centres"].astype(np.float32) / _CENTRE_STEPS,
                {feature: row for row, feature in enumerate(texts("features"))},
                np.concatenate([[0], np.cumsum(file["counts"])]).astype(np.int32),
                file["columns"],
                file["values"].astype(np.float32),
            )
            vocabulary, patterns = frozenset(texts("vocabulary")), frozenset(texts("patterns"))
            return cls(
                intents, logistic("boundaries"), logistic("confidence"), vocabulary, patterns
            )

    def save(self, path: Path = WEIGHTS_FILE) -> None:
        def packed(texts: Iterable[str]) -> NDArray[np.uint8]:
            return np.frombuffer("\n".join(texts).encode(), dtype=np.uint8)

        def rounded(values: Any) -> NDArray[np.float16]:
            """Sixty-fourths are fine enough, and compress far better."""
            return np.array(np.round(np.asarray(values) * 64) / 64, dtype=np.float16)

        intents = self.intents
        np.savez_compressed(
            path,
            labels=packed(intents.labels),
            dense=rounded(intents.dense),
            centres=np.round(intents.centres * _CENTRE_STEPS).astype(np.int8),
            features=packed(intents.rows),
            counts=np.diff(intents.starts).astype(np.uint8),
            columns=intents.columns,
            values=rounded(intents.values),
            boundaries_names=packed(self.boundaries.weights),
            boundaries=rounded(list(self.boundaries.weights.values())),
            confidence_names=packed(self.confidence.weights),
            confidence=np.array(list(self.confidence.weights.values()), dtype=np.float32),
            vocabulary=packed(sorted(self.vocabulary)),
            patterns=packed(sorted(self.patterns)),
        )
