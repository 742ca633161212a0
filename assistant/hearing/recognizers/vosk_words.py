"""Spares Vosk its own language model, of which a phrase list leaves only the words in use."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from assistant.memory import file_in_memory, path_of

# OpenFst's file: a header, a table of input symbols, one of output symbols, and then the states.
_FST, _TABLE = struct.pack("<i", 2125659606), struct.pack("<i", 2125658996)
_VERSION, _HAS_OUTPUT_SYMBOLS, _NO_START = 2, 2, -1
_EMPTY_HEADER = _FST + struct.pack(
    "<i6si8siiQqqq", 6, b"vector", 8, b"standard", _VERSION, _HAS_OUTPUT_SYMBOLS, 0, _NO_START, 0, 0
)
_LONGEST_HEADER = 128  # bytes


@contextmanager
def words_alone(graph: Path) -> Iterator[Path]:
    """Yields a graph with the same words and no states, or `graph` if it has no two tables."""
    whole = graph.read_bytes()
    inputs = whole.find(_TABLE, 0, _LONGEST_HEADER)
    outputs = whole.find(_TABLE, inputs + 1)  # no word holds these bytes, which are not UTF-8
    if min(inputs, outputs) < 0:
        yield graph
        return
    with file_in_memory() as file:
        # What follows the table is never read.
        file.writelines([_EMPTY_HEADER, memoryview(whole)[outputs:]])
        file.flush()
        del whole
        yield path_of(file)
