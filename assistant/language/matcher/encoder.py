"""MiniLM, as published or with Raven's adapters, from the one file that a family downloaded."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from assistant import onnx_fields as onnx
from assistant.inference import open_session
from assistant.memory import release_free_memory

Array = NDArray[np.float32]
MODEL_FILE, TOKENIZER_FILE = "model_quantized.onnx", "tokenizer.json"
_MOST_PIECES = 128
_REMEMBERED = 512  # texts


@dataclass(frozen=True)
class Embedding:
    """Unit vectors of what a text means."""

    sentence: Array
    words: Mapping[str, Array]


class Encoder:
    """It reads one text at a time, as the int8 model's vectors change with their batch."""

    def __init__(self, folder: Path, adapters: Mapping[str, Array]) -> None:
        from tokenizers import Tokenizer

        self._session = open_session(_with_adapters(folder / MODEL_FILE, adapters))
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        release_free_memory()
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_PIECES)
        self.adapted = lru_cache(_REMEMBERED // 4)(self._adapted)
        self.embed = lru_cache(_REMEMBERED)(self._embed)

    def __contains__(self, word: object) -> bool:
        """Whether a word is among the 20,000 or so commonest in English."""
        return self._tokenizer.token_to_id(word) is not None

    def _adapted(self, words: tuple[str, ...]) -> Array:
        """A vector for each word, with the adapters on."""
        return self._run(words, strength=1)[1]

    def _embed(self, text: str) -> Embedding:
        """A text's vectors, with the adapters off."""
        words = text.split()
        sentence, each = self._run(words, strength=0)
        return Embedding(_unit(sentence), dict(zip(words, _unit(each), strict=True)))

    def _run(self, words: Sequence[str], strength: float) -> tuple[Array, Array]:
        """The mean vector of all the pieces, and of each word's."""
        pieces = self._tokenizer.encode(list(words), is_pretokenized=True)
        ids = np.array([pieces.ids], dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
            "strength": np.array(strength, dtype=np.float32),
        }
        vectors = self._session.run(None, inputs)[0][0]
        owners = np.array([-1 if word is None else word for word in pieces.word_ids])
        belongs = (owners == np.arange(len(words))[:, None]).astype(np.float32)
        return vectors.mean(axis=0), belongs @ vectors / belongs.sum(1, keepdims=True).clip(1)


def _unit(vectors: Array) -> Array:
    units: Array = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-6)
    return units


def _with_adapters(path: Path, adapters: Mapping[str, Array]) -> bytes:
    """The model with `strength * input @ down @ up` added to the product of each matrix."""
    model = onnx.Model(path.read_bytes())
    nodes = {
        each.texts(onnx.NODE_NAME)[0]: each for each in model.graph if each.number == onnx.NODE
    }
    encoded: dict[str, onnx.Bytes] = {name: each.encoded for name, each in nodes.items()}
    added = [
        onnx.floats(onnx.INPUT, "strength"),
        *(onnx.weight(*each) for each in adapters.items()),
    ]
    for layer in (name.removesuffix("/down") for name in adapters if name.endswith("/down")):
        source = nodes[f"{layer}/MatMul_quant"].texts(onnx.NODE_INPUT)[0].removesuffix("_quantized")
        product = f"{layer}/MatMul_quant_output_scale_mul"
        [result] = nodes[product].texts(onnx.NODE_OUTPUT)
        factors = nodes[product].texts(onnx.NODE_INPUT)
        encoded[product] = onnx.node("Mul", factors, f"{layer}/published")
        added += [
            onnx.node("MatMul", [source, f"{layer}/down"], f"{layer}/narrow"),
            onnx.node("Mul", [f"{layer}/narrow", "strength"], f"{layer}/scaled"),
            onnx.node("MatMul", [f"{layer}/scaled", f"{layer}/up"], f"{layer}/change"),
            onnx.node("Add", [f"{layer}/published", f"{layer}/change"], result),
        ]
    rest = [each.encoded for each in model.graph if each.number != onnx.NODE]
    return b"".join(model.with_graph([*encoded.values(), *rest, *added]))
