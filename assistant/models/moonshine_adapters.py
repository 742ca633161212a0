"""Merges Raven's adapters, which suit Moonshine to children and rooms, into its encoder.

An adapter is two thin matrices whose product is added to a layer's weights. The merged encoder
has the published one's speed. `training/recognizer` makes the adapters.
"""

from pathlib import Path

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import GraphProto, numpy_helper

Weights = NDArray[np.float32]

_MOST = 127  # steps on each side of zero


def read_weights(graph: GraphProto) -> dict[str, Weights]:
    """Returns each 8-bit layer's weights in floating point, by the layer's name."""
    stored = {each.name: numpy_helper.to_array(each) for each in graph.initializer}
    weights = {}
    for layer, stem in _stems(graph).items():
        steps, scale, zero = (
            stored[f"{stem}_{part}"].astype(np.float32)
            for part in ("quantized", "scale", "zero_point")
        )
        weights[layer] = steps * scale + zero if _is_convolution(layer) else (steps - zero) * scale
    return weights


def merged(published: Path, adapters: Path) -> bytes:
    """Returns the encoder's file with the adapters added to its weights."""
    model = onnx.load(published)
    stored = {each.name: each for each in model.graph.initializer}
    stems, weights = _stems(model.graph), read_weights(model.graph)
    with np.load(adapters) as parts:
        for layer in {name.rpartition(":")[0] for name in parts}:
            down, up = (parts[f"{layer}:{part}"].astype(np.float32) for part in ("down", "up"))
            for part, values in _quantized(layer, weights[layer], down @ up).items():
                name = f"{stems[layer]}_{part}"
                stored[name].CopyFrom(numpy_helper.from_array(values, name))
    del model.graph.value_info[:]  # it holds the scales' old shapes
    return bytes(model.SerializeToString())


def _quantized(layer: str, weights: Weights, change: Weights) -> dict[str, NDArray[np.generic]]:
    """Each output gets its own scale, so that rounding a second time loses little."""
    if _is_convolution(layer):
        # These run in floating point, so 16 bits cost nothing. Eight would round the change away.
        weights = weights + change.T.reshape(weights.shape)
        scale = np.abs(weights).max(axis=(1, 2), keepdims=True) / np.iinfo(np.int16).max
        steps = np.round(weights / scale).astype(np.int16)
        return {"quantized": steps, "scale": scale, "zero_point": np.zeros(1, np.float32)}
    weights = weights + change
    scale, zero = np.abs(weights).max(axis=0) / _MOST, _MOST + 1
    steps = (np.round(weights / scale) + zero).astype(np.uint8)
    return {"quantized": steps, "scale": scale, "zero_point": np.full(len(scale), zero, np.uint8)}


def _stems(graph: GraphProto) -> dict[str, str]:
    """Returns how the names of each layer's tensors begin."""
    stems = {}
    for node in graph.node:
        if node.op_type == "MatMulInteger":
            stems[node.name.removesuffix("/MatMul_quant")] = node.input[1].removesuffix(
                "_quantized"
            )
        elif node.op_type == "Conv":
            stems[node.name.removesuffix("/Conv")] = node.input[1].removesuffix("_add_tensor")
    return stems


def _is_convolution(layer: str) -> bool:
    return layer.startswith("/conv")
