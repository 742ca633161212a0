"""Moonshine in PyTorch, with low-rank adapters on its encoder.

The frozen weights are read from the 8-bit files that Raven runs. The decoder gets no adapters, so
that it learns none of the corpus's wording.
"""

import math

import numpy as np
import onnx
import torch
from torch import nn
from torch.nn import functional

from assistant.hearing.recognizers.moonshine_model import CROSS_ATTENTION, STEP
from assistant.models.catalogue import MOONSHINE_ENCODER
from assistant.models.moonshine_adapters import read_weights

RANK, _HEADS, _TURNED = 16, 8, 32  # the last is how many of a head's values rotate with position
_FLOAT = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
# Four fifths of the change is nearly as good for children, and makes fewer stray words numbers.
_KEPT = {"down": 1.0, "up": 0.8}
_EMBEDDING = "model.decoder.embed_tokens.weight_merged_0"


class Network(nn.Module):
    def __init__(self, folder):
        super().__init__()
        self._stored, self._matrices = {}, {}
        self.down, self.up = nn.ParameterDict(), nn.ParameterDict()
        for name in (STEP, CROSS_ATTENTION, MOONSHINE_ENCODER):
            self._read(onnx.load(folder / name).graph, is_adapted=name == MOONSHINE_ENCODER)
        steps, zero, scale = (
            self._stored[f"{_EMBEDDING}_{part}"] for part in ("quantized", "zero_point", "scale")
        )
        self._embedding = ((steps.float() - zero) * scale).to(_FLOAT)
        self._layers = sum(name.endswith("/fc1") for name in self._matrices)
        angles = torch.arange(512)[:, None] * 10000 ** -(torch.arange(0, _TURNED, 2) / _TURNED)
        still = (self._embedding.shape[1] // _HEADS - _TURNED) // 2
        self._turns = torch.exp(1j * functional.pad(angles, (0, still)))[:, None]

    def _read(self, graph, is_adapted):
        for each in graph.initializer:
            self._stored[each.name] = torch.tensor(onnx.numpy_helper.to_array(each))
        for node in graph.node:
            if node.name in ("/groupnorm/Mul", "/groupnorm/Add"):
                self._stored[node.name] = self._stored[node.input[1]].flatten()
        for layer, weights in read_weights(graph).items():
            # A convolution is a matrix too, over a window of its input.
            matrix = weights.reshape(len(weights), -1).T if weights.ndim == 3 else weights
            self._matrices[layer] = torch.tensor(matrix).to(_FLOAT).contiguous()
            if is_adapted and layer != "/conv1":
                inputs, outputs = matrix.shape
                key = layer.replace(".", "-")
                self.down[key] = torch.randn(inputs, RANK) / math.sqrt(inputs)
                self.up[key] = torch.zeros(RANK, outputs)

    def adapters(self):
        """Returns the arrays that `moonshine_adapters.merged` takes."""
        return {
            f"{key.replace('-', '.')}:{part}": (each * _KEPT[part]).detach().half().numpy()
            for part in ("down", "up")
            for key, each in getattr(self, part).items()
        }

    def load_adapters(self, path):
        with np.load(path) as parts:
            for name, values in parts.items():
                layer, _, part = name.partition(":")
                getattr(self, part)[layer.replace(".", "-")].data.copy_(
                    torch.tensor(values) / _KEPT[part]
                )

    def encode(self, sound):
        x = self._linear(sound.unfold(1, 127, 64).to(_FLOAT), "/conv1").tanh().transpose(1, 2)
        scale, shift = (self._stored[f"/groupnorm/{part}"] for part in ("Mul", "Add"))
        x = functional.group_norm(x.contiguous(), 1, scale, shift).transpose(1, 2)
        for layer, width, stride in [("conv2", 7, 3), ("conv3", 3, 2)]:
            windows = x.unfold(1, width, stride).flatten(2)
            x = functional.gelu(self._linear(windows, f"/{layer}", f"{layer}.bias"))
        for layer in (f"layers.{number}" for number in range(self._layers)):
            normed = self._norm(x, f"{layer}.input_layernorm.weight")
            x = x + self._attend(normed, normed, f"/{layer}/self_attn")
            normed = self._norm(x, f"{layer}.post_attention_layernorm.weight")
            hidden = self._linear(normed, f"/{layer}/mlp/fc1", f"{layer}.mlp.fc1.bias")
            x = x + self._linear(
                functional.gelu(hidden), f"/{layer}/mlp/fc2", f"{layer}.mlp.fc2.bias"
            )
        return self._norm(x, "layer_norm.weight")

    def forward(self, sound, tokens, wanted):
        """Returns the log probabilities of the next token, after each token that is `wanted`."""
        encoded, x = self.encode(sound), self._embedding[tokens]
        for number in range(self._layers):
            layer = f"/model/decoder/layers.{number}"
            stored = f"model.decoder.layers.{number}.{{}}_merged_0".format
            normed = self._norm(x, stored("input_layernorm.weight"))
            x = x + self._attend(normed, normed, f"{layer}/self_attn", is_causal=True)
            normed = self._norm(x, stored("post_attention_layernorm.weight"))
            x = x + self._attend(normed, encoded, f"{layer}/encoder_attn")
            normed = self._norm(x, stored("final_layernorm.weight"))
            hidden = self._linear(normed, f"{layer}/mlp/up_proj", stored("mlp.up_proj.bias"))
            hidden, gate = hidden.chunk(2, -1)
            hidden = hidden * functional.silu(gate)
            x = x + self._linear(hidden, f"{layer}/mlp/down_proj", stored("mlp.down_proj.bias"))
        x = self._norm(x[wanted], "model.decoder.norm.weight_merged_0")
        return functional.linear(x, self._embedding).log_softmax(-1, torch.float32)

    def _linear(self, x, layer, bias=None):
        rows, matrix = x.flatten(0, 1), self._matrices[layer]
        y = torch.addmm(self._stored[bias].to(_FLOAT), rows, matrix) if bias else rows @ matrix
        if (key := layer.replace(".", "-")) in self.up:
            y = y.addmm_(rows @ self.down[key].to(_FLOAT), self.up[key].to(_FLOAT))
        return y.unflatten(0, x.shape[:2])

    def _norm(self, x, weight):
        return functional.layer_norm(x, x.shape[-1:], self._stored[weight].to(_FLOAT))

    def _attend(self, x, source, layer, is_causal=False):
        query, key, value = (
            self._linear(each, f"{layer}/{name}_proj").unflatten(-1, (_HEADS, -1))
            for name, each in [("q", x), ("k", source), ("v", source)]
        )
        if x is source:
            query, key = self._turned(query), self._turned(key)
        # By hand, as PyTorch's own attention learns several times slower on a CPU.
        query, key, value = (each.transpose(1, 2).float() for each in (query, key, value))
        scores = query @ key.mT / math.sqrt(key.shape[-1])
        if is_causal:
            scores = scores + torch.full(scores.shape[-2:], -math.inf).triu(1)
        attended = (scores.softmax(-1) @ value).to(_FLOAT)
        return self._linear(attended.transpose(1, 2).flatten(2), f"{layer}/dense")

    def _turned(self, x):
        """Rotary embedding, which turns each pair of values by an angle that grows with time."""
        pairs = torch.view_as_complex(x.float().unflatten(-1, (-1, 2)))
        return torch.view_as_real(pairs * self._turns[: x.shape[1]]).flatten(-2)
