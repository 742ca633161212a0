"""What was fitted. `python -m training.matcher` writes it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from assistant.builtin import WEIGHTS
from assistant.language.matcher.encoder import Array

WEIGHTS_FILE = WEIGHTS / "matcher.npz"
Features = Mapping[str, float]


def weigh(weights: Features, features: Features) -> float:
    return sum(weights.get(name, 0) * value for name, value in features.items())


@dataclass(frozen=True)
class Weights:
    adapters: Mapping[str, Array]  # two thin matrices beside each of MiniLM's
    heads: Mapping[str, Array]  # from a word's vector to scores; the last row is the bias
    labels: list[str]  # what a clause can be
    ranker: Features  # which option a clause picks
    confidence: Features  # whether a reading is what the speaker meant
    vocabulary: frozenset[str]  # the words of the training sayings
    patterns: frozenset[str]  # the built-in wordings; any other is a family's own

    @classmethod
    def load(cls, path: Path = WEIGHTS_FILE) -> Self:
        with np.load(path) as file:
            arrays = {name: file[name].astype(np.float32) for name in file}
        tables = json.loads(path.with_suffix(".json").read_text("utf-8"))
        return cls(
            adapters={name: array for name, array in arrays.items() if "/" in name},
            heads={name: array for name, array in arrays.items() if "/" not in name},
            labels=tables["labels"],
            ranker=tables["ranker"],
            confidence=tables["confidence"],
            vocabulary=frozenset(tables["vocabulary"]),
            patterns=frozenset(tables["patterns"]),
        )
