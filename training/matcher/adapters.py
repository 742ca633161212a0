"""MiniLM in PyTorch, with low-rank adapters and heads, and the loop that trains them.

The frozen weights are read from the int8 file that is used in play, so the adapters fit that file.
"""

import math
from dataclasses import dataclass

import numpy as np
import onnx
import torch
from tokenizers import Tokenizer
from torch import nn
from torch.nn import functional

from assistant.language.matcher.encoder import MODEL_FILE, TOKENIZER_FILE
from assistant.language.matcher.lexicon import lexicon
from assistant.language.matcher.network import KINDS, stand_in

RANK, WIDTH, LAYERS, ATTENTION_HEADS = 24, 384, 6, 12
ROWS, ROW = 8, 64  # lines are packed into rows of pieces, so that no time goes on padding
_MATRICES = (
    *("attention/self/query", "attention/self/key", "attention/self/value"),
    *("attention/output/dense", "intermediate/dense", "output/dense"),
)
_FLOAT = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


@dataclass(frozen=True)
class Row:
    """One line as numbers."""

    ids: list[int]
    owners: list[int]  # each piece's word, counting the cue's; -1 for the two marks
    kind: int
    words: list[tuple[bool, bool]]  # whether each starts a clause, and is a child's own
    clauses: list[tuple[int, int, int, int]]  # start, end, label and deed, which may be -1


class Encoding:
    def __init__(self, folder, labels):
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        self._tokenizer.no_padding()
        self._labels = {label: place for place, label in enumerate(labels)}

    def row(self, example):
        words = [*example.context.cue, *map(stand_in, example.tokens)]
        pieces = self._tokenizer.encode(words, is_pretokenized=True)
        starts, deeds = {span[0] for _, span in example.spans}, lexicon().deeds
        return Row(
            ids=pieces.ids,
            owners=[-1 if word is None else word for word in pieces.word_ids],
            kind=KINDS.index(example.meaning[0]),
            words=[(place in starts, token.own) for place, token in enumerate(example.tokens)],
            clauses=[
                (*span, self._labels[p.fitted_label], deeds.index(p.deed) if p.deed else -1)
                for p, span in example.spans
            ],
        )


class Adapted(nn.Module):
    def __init__(self, weight, bias):
        super().__init__()
        self.weight, self.bias = weight.T.contiguous().to(_FLOAT), bias.to(_FLOAT)
        self.down = nn.Parameter(torch.randn(len(weight), RANK) / math.sqrt(len(weight)))
        self.up = nn.Parameter(torch.zeros(RANK, len(bias)))

    def forward(self, x):
        published = functional.linear(x, self.weight, self.bias)
        return torch.addmm(published, x @ self.down.to(_FLOAT), self.up.to(_FLOAT))


class Network(nn.Module):
    def __init__(self, folder, labels):
        super().__init__()
        graph = onnx.load(folder / MODEL_FILE).graph
        self._stored = {
            each.name: torch.tensor(onnx.numpy_helper.to_array(each)).float()
            for each in graph.initializer
        }
        nodes = {node.name: node for node in graph.node}
        self.matrices = nn.ModuleDict()
        for layer in range(LAYERS):
            for matrix in _MATRICES:
                name = f"/encoder/layer.{layer}/{matrix}"
                weight = self._restored(nodes[f"{name}/MatMul_quant"].input[1])
                bias = self._stored[f"{name[1:].replace('/', '.')}.bias"]
                self.matrices[f"{layer}/{matrix}"] = Adapted(weight, bias)
        self._pieces, self._places, self._types = (
            self._restored(f"embeddings.{name}_embeddings.weight_quantized")
            for name in ("word", "position", "token_type")
        )
        sizes = {"kind": len(KINDS), "label": len(labels), "deed": len(lexicon().deeds), "word": 2}
        self.heads = nn.ModuleDict({name: nn.Linear(WIDTH, size) for name, size in sizes.items()})

    def _restored(self, name):
        stem, stored = name.removesuffix("_quantized"), self._stored
        return (stored[name] - stored[f"{stem}_zero_point"]) * stored[f"{stem}_scale"]

    def _norm(self, x, name):
        weight, bias = (self._stored[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(x, (WIDTH,), weight.to(_FLOAT), bias.to(_FLOAT), 1e-12)

    def forward(self, ids, places, lines):
        """A vector for each piece. A piece attends only to those of its own line."""
        x = self._pieces[ids] + self._places[places] + self._types[0]
        x = functional.dropout(self._norm(x.to(_FLOAT), "embeddings"), 0.1).flatten(0, 1)
        apart = torch.where(lines[:, None, :, None] == lines[:, None, None, :], 0, -1e4).to(_FLOAT)
        for layer in range(LAYERS):
            *asking, mix, widen, narrow = (self.matrices[f"{layer}/{m}"] for m in _MATRICES)
            q, k, v = (m(x).view(ROWS, ROW, ATTENTION_HEADS, -1).transpose(1, 2) for m in asking)
            attended = functional.scaled_dot_product_attention(q, k, v, apart)
            attended = attended.transpose(1, 2).reshape(-1, WIDTH)
            x = self._norm(x + mix(attended), f"encoder.layer.{layer}.attention.output")
            x = self._norm(x + narrow(functional.gelu(widen(x))), f"encoder.layer.{layer}.output")
        return x.float()

    def loss(self, packed):
        inputs, owners, rows = _as_tensors(packed)
        words = _means(self(*inputs), owners)
        spans = {"kind": [], "label": [], "word": []}
        start = 0
        for row in rows:
            spans["kind"].append((start, start + 2 + len(row.words)))
            spans["label"] += [(start + 2 + a, start + 2 + b) for a, b, _, _ in row.clauses]
            spans["word"] += range(start + 2, start + 2 + len(row.words))
            start += 2 + len(row.words)
        lines, clauses = (_span_means(words, spans[name]) for name in ("kind", "label"))
        labels, deeds = torch.tensor([clause[2:] for row in rows for clause in row.clauses]).T
        marks = torch.tensor([word for row in rows for word in row.words]).float()

        def wrong(head, vectors, truths):
            scores = self.heads[head](functional.dropout(vectors, 0.1))
            options = {"ignore_index": -1, "label_smoothing": 0.01, "reduction": "sum"}
            return functional.cross_entropy(scores, truths, **options)

        scores = self.heads["word"](words[spans["word"]])
        total = (
            wrong("kind", lines, torch.tensor([row.kind for row in rows]))
            + wrong("label", clauses, labels)
            + wrong("deed", clauses, deeds) / 2
            + functional.binary_cross_entropy_with_logits(scores, marks, reduction="sum") / 2
        )
        return total / len(rows)

    def arrays(self):
        """The adapters and the heads, as `Weights` holds them, rounded as they are stored."""

        def stored(tensor):
            return tensor.detach().half().float().numpy()

        adapters = {
            f"/encoder/layer.{name}/{part}": stored(getattr(matrix, part))
            for name, matrix in self.matrices.items()
            for part in ("down", "up")
        }
        heads = {n: stored(torch.vstack([h.weight.T, h.bias])) for n, h in self.heads.items()}
        return adapters, heads


def _means(vectors, owners):
    kept = owners >= 0
    sums = torch.zeros(int(owners.max()) + 1, WIDTH).index_add(0, owners[kept], vectors[kept])
    return sums / torch.bincount(owners[kept])[:, None].clamp(min=1)


def _span_means(words, spans):
    starts, ends = torch.tensor(spans).T[:, :, None]
    places = torch.arange(len(words))
    return ((places >= starts) & (places < ends)).float() @ words / (ends - starts)


def _as_tensors(packed):
    ids, places, lines = np.zeros((3, ROWS, ROW), dtype=np.int64)
    owners, words = np.full((ROWS, ROW), -1), 0
    for number, rows in enumerate(packed):
        end = 0
        for line, row in enumerate(rows, 1):
            at = number, slice(end, end := end + len(row.ids))
            ids[at], places[at], lines[at] = row.ids, range(len(row.ids)), line
            owners[at] = [owner + words if owner >= 0 else -1 for owner in row.owners]
            words += 2 + len(row.words)
    inputs = tuple(map(torch.from_numpy, (ids, places, lines)))
    return inputs, torch.from_numpy(owners).flatten(), [row for rows in packed for row in rows]


def _batches(rows):
    packed, room = [[] for _ in range(ROWS)], [ROW] * ROWS
    for row in (row for row in rows if row.words and len(row.ids) <= ROW):
        if max(room) < len(row.ids):
            yield packed
            packed, room = [[] for _ in range(ROWS)], [ROW] * ROWS
        place = next(place for place, left in enumerate(room) if left >= len(row.ids))
        packed[place].append(row)
        room[place] -= len(row.ids)


def train(network, rows, count, first_rate, last_rate):
    """One pass over `count` rows, with a learning rate that falls in a straight line."""
    groups = [{"params": part.parameters()} for part in (network.matrices, network.heads)]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    losses, seen = [], 0
    for step, batch in enumerate(_batches(rows), 1):
        seen += sum(map(len, batch))
        rate = (first_rate + (last_rate - first_rate) * seen / count) * min(1, step / 40)
        for group, times in zip(optimizer.param_groups, (1, 4), strict=True):
            group["lr"] = rate * times
        loss = network.loss(batch)
        optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2.0, foreach=True)
        optimizer.step()
        losses.append(loss.item())
        if step % 100 == 0:
            print(f"{seen} of {count} lines: loss {np.mean(losses[-100:]):.3f}", flush=True)
