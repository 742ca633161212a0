"""Moonshine, an open-vocabulary recogniser, on onnxruntime: the network, one token at a time."""

import json
import os
from pathlib import Path
from time import thread_time
from typing import Any

import numpy as np
from numpy.typing import NDArray

from assistant.errors import UserError
from assistant.hearing.frames import RATE, Samples
from assistant.inference import open_session

ENCODER, CROSS_ATTENTION = "encoder_adapted.onnx", "cross_attention.onnx"
STEP, TOKENIZER = "decoder_step.onnx", "tokenizer.json"
START, END = 1, 2  # tokens

PEAK = 0.5
# A machine is slow if the tiny encoder takes this many seconds, at best, for that much sound.
_SLOW, _TRIAL_SECONDS, _TRIALS = 0.11, 3, 3

Tensors = dict[str, NDArray[np.float32]]


def is_slow_here(tiny_encoder: Path) -> bool:
    """Whether this machine is too slow for the base model. Other programs' work does not count."""
    encoder = _open_session(tiny_encoder)
    for _ in range(_TRIALS):
        began = thread_time()
        encoder.run(None, {"input_values": np.zeros((1, _TRIAL_SECONDS * RATE), np.float32)})
        if thread_time() - began < _SLOW:
            return False
    return True


def _open_session(path: Path) -> Any:
    try:
        return open_session(path)
    except Exception as error:  # onnxruntime's errors have no common base
        raise _unloadable(path.parent) from error


class MoonshineModel:
    def __init__(self, folder: Path) -> None:
        if not os.access(folder, os.R_OK):
            raise UserError(f"There is no Moonshine model at {folder}. Run `raven setup`.")
        self._encoder = _open_session(folder / ENCODER)
        self._cross_attention = _open_session(folder / CROSS_ATTENTION)
        self._step = _open_session(folder / STEP)
        self.tokens = _read_tokens(folder)
        inputs = self._step.get_inputs()
        self._cross_names = [each.name for each in inputs if ".encoder." in each.name]
        self.empty_cache: Tensors = {
            each.name: np.zeros((1, each.shape[1], 0, each.shape[3]), np.float32)
            for each in inputs
            if ".decoder." in each.name
        }

    def encode(self, sound: Samples) -> Tensors:
        levelled = sound * np.float32(PEAK / max(float(np.abs(sound).max()), 1e-4))
        [states] = self._encoder.run(None, {"input_values": levelled[None]})
        keys_and_values = self._cross_attention.run(None, {"encoder_hidden_states": states})
        return dict(zip(self._cross_names, keys_and_values, strict=True))

    def step(
        self, encoded: Tensors, cache: Tensors, tokens: list[int]
    ) -> tuple[NDArray[np.float32], Tensors]:
        """Add a token to each row of `cache`. Gives each row's log probabilities of the next."""
        inputs = {"input_ids": np.array(tokens, np.int64)[:, None], **encoded, **cache}
        logits, *longer = self._step.run(None, inputs)
        shifted = logits[:, 0] - logits[:, 0].max(axis=1, keepdims=True)
        scores = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
        return scores, dict(zip(cache, longer, strict=True))


def _read_tokens(folder: Path) -> list[str]:
    """The text of each token. Nothing is ever encoded, so no tokenizer need stay in memory."""
    try:
        vocabulary = json.loads((folder / TOKENIZER).read_bytes())["model"]["vocab"]
    except (OSError, ValueError, KeyError) as error:
        raise _unloadable(folder) from error
    return [token.replace("▁", " ") for token in sorted(vocabulary, key=vocabulary.get)]


def _unloadable(folder: Path) -> UserError:
    return UserError(f"The Moonshine model at {folder} cannot be loaded. Run `raven setup`.")
