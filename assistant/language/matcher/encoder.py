"""MiniLM, as published or with Raven's adapters, from the one file that a family downloaded."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from assistant.inference import open_session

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
    import onnx
    from onnx.helper import make_node, make_tensor_value_info

    model = onnx.load(path)
    graph = model.graph
    graph.input.append(make_tensor_value_info("strength", onnx.TensorProto.FLOAT, []))
    graph.initializer.extend(onnx.numpy_helper.from_array(a, name) for name, a in adapters.items())
    nodes = {node.name: node for node in graph.node}
    for layer in (name.removesuffix("/down") for name in adapters if name.endswith("/down")):
        source = nodes[f"{layer}/MatMul_quant"].input[0].removesuffix("_quantized")
        product = nodes[f"{layer}/MatMul_quant_output_scale_mul"]
        result, product.output[0] = product.output[0], f"{layer}/published"
        steps = [
            make_node("MatMul", [source, f"{layer}/down"], [f"{layer}/narrow"]),
            make_node("Mul", [f"{layer}/narrow", "strength"], [f"{layer}/scaled"]),
            make_node("MatMul", [f"{layer}/scaled", f"{layer}/up"], [f"{layer}/change"]),
            make_node("Add", [f"{layer}/published", f"{layer}/change"], [result]),
        ]
        graph.node.extend(steps)
    return bytes(model.SerializeToString())
