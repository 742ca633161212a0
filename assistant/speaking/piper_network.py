"""Piper's network, run in stretches so that its memory does not grow with a sentence."""

import math
import os
from itertools import pairwise
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnxruntime

from assistant import onnx_fields as onnx
from assistant.inference import open_session
from assistant.memory import file_in_memory, path_of

_FIRST_OF_VOCODER = "/dec/conv_pre/Conv"
# In frames of 12 ms. The vocoder needs a quarter of a megabyte for each.
_STRETCH = 90
_CONTEXT = 10  # on each side; the vocoder looks no farther
_LARGE = 120_000  # bytes; halving such weights saves 27 MB, and cannot be heard


class PiperNetwork:
    """Stands in for Piper's session. `running.terminate` stops a run half way."""

    def __init__(self, voice: str) -> None:
        onnxruntime.set_seed(0)  # Piper draws noise, and a run should be repeatable
        threads = min(len(os.sched_getaffinity(0)), 4)
        with file_in_memory() as front, file_in_memory() as vocoder:
            _split(Path(voice), front, vocoder)
            self._front = open_session(path_of(front), threads, folding=False)
            self._vocoder = open_session(path_of(vocoder), threads)
        self._frames = self._vocoder.get_inputs()[0].name
        self.running = onnxruntime.RunOptions()

    def run(self, _outputs: None, inputs: dict[str, Any]) -> list[Any]:
        [frames] = self._front.run(None, inputs, self.running)
        length = frames.shape[-1]
        cuts = np.linspace(0, length, math.ceil(length / _STRETCH) + 1).astype(int)
        return [np.concatenate([self._sound(frames, *span) for span in pairwise(cuts)], axis=-1)]

    def _sound(self, frames: Any, start: int, end: int) -> Any:
        first = max(0, start - _CONTEXT)
        stretch = frames[..., first : end + _CONTEXT]
        [sound] = self._vocoder.run(None, {self._frames: stretch}, self.running)
        samples = sound.shape[-1] // stretch.shape[-1]
        return sound[..., (start - first) * samples : (end - first) * samples]


def _split(voice: Path, front: BinaryIO, vocoder: BinaryIO) -> None:
    """Writes the voice as two models: from phonemes to frames, and from frames to sound."""
    model = onnx.Model(voice.read_bytes())
    nodes = [each for each in model.graph if each.number == onnx.NODE]
    cut = [each.texts(onnx.NODE_NAME) for each in nodes].index([_FIRST_OF_VOCODER])
    needed = [name for each in nodes[cut:] for name in each.texts(onnx.NODE_INPUT)]
    before: list[onnx.Bytes] = [each.encoded for each in nodes[:cut]]
    after: list[onnx.Bytes] = [each.encoded for each in nodes[cut:]]
    before.append(onnx.floats(onnx.OUTPUT, needed[0]))
    after.append(onnx.floats(onnx.INPUT, needed[0]))
    for each in model.graph:
        is_needed = each.number == onnx.WEIGHT and each.texts(onnx.WEIGHT_NAME)[0] in needed
        if is_needed or each.number == onnx.OUTPUT:
            after.append(each.encoded)
        elif each.number == onnx.WEIGHT and len(each.content) > _LARGE:
            # Put last, onnxruntime would widen them all before it used the first.
            before.insert(0, onnx.in_half_precision(each))
        elif each.number != onnx.NODE:
            before.append(each.encoded)
    for file, fields in [(front, before), (vocoder, after)]:
        file.writelines(model.with_graph(fields))
        file.flush()
