"""A small neural network, from a candidate's features to the probability that it was said."""

import functools
import json
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from assistant.builtin import WEIGHTS
from assistant.hearing.scoring.features import Features

WEIGHTS_FILE = WEIGHTS / "listener.json"


@dataclass(frozen=True)
class Classifier:
    """One hidden layer."""

    inputs: dict[str, list[float]]  # each feature's weight in each hidden unit
    hidden_biases: list[float]
    outputs: list[float]
    bias: float

    def probabilities(self, candidates: list[Features]) -> list[float]:
        """At most one of the candidates was said, so together they may not pass 1."""
        if not candidates:
            return []
        values = np.array([[features[name] for name in self.inputs] for features in candidates])
        hidden = np.tanh(values @ list(self.inputs.values()) + self.hidden_biases)
        each = 1 / (1 + np.exp(-(hidden @ self.outputs + self.bias)))
        return [float(probability) for probability in each / max(1.0, each.sum())]


# By the recognisers that gave a result: "grammar", "free" or "both".
Classifiers = Mapping[str, Classifier]


@functools.cache
def fitted_classifiers() -> Classifiers:
    fitted = json.loads(WEIGHTS_FILE.read_bytes())
    return {source: Classifier(**weights) for source, weights in fitted.items()}
