"""Reads and writes the few protobuf fields of an ONNX file that Raven changes as it starts.

The onnx package takes a second to import, and four times a model's size to change it.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Bytes = bytes | memoryview

# Field numbers in onnx.proto.
NODE, WEIGHT, INPUT, OUTPUT = 1, 5, 11, 12  # of a graph
NODE_INPUT, NODE_OUTPUT, NODE_NAME, _OPERATOR, _ATTRIBUTE = 1, 2, 3, 4, 5
_SHAPE, _TYPE, WEIGHT_NAME, _VALUES = 1, 2, 8, 9
_GRAPH, _VALUE_NAME = 7, 1
_FLOAT, _HALF = 1, 10  # types of number
_OF_FLOATS = b"\x12\x04\x0a\x02\x08\x01"  # a value's type, with any shape
_TO_FLOAT = b"\x0a\x02to\x18\x01\xa0\x01\x02"  # the attribute of a Cast
_SIZED = 2  # protobuf's wire type for all but whole numbers, in the messages read here


class Field(NamedTuple):
    number: int
    content: memoryview
    encoded: memoryview  # with its number and size

    def inside(self) -> Iterator["Field"]:
        return _fields(self.content)

    def texts(self, number: int) -> list[str]:
        return [str(each.content, "utf-8") for each in self.inside() if each.number == number]


class Model:
    def __init__(self, file: bytes) -> None:
        fields = list(_fields(memoryview(file)))
        [self.graph] = [list(each.inside()) for each in fields if each.number == _GRAPH]
        self._rest = [each.encoded for each in fields if each.number != _GRAPH]

    def with_graph(self, fields: Sequence[Bytes]) -> list[Bytes]:
        """Returns the pieces of a file whose graph has these encoded fields."""
        return [*self._rest, _key(_GRAPH, _SIZED), _varint(sum(map(len, fields))), *fields]


def field(number: int, *pieces: Bytes | str) -> bytes:
    content = b"".join(each.encode() if isinstance(each, str) else each for each in pieces)
    return _key(number, _SIZED) + _varint(len(content)) + content


def node(operator: str, inputs: Iterable[str], output: str, *attributes: bytes) -> bytes:
    named = [field(NODE_INPUT, each) for each in inputs]
    given = [field(_ATTRIBUTE, each) for each in attributes]
    return field(NODE, *named, field(NODE_OUTPUT, output), field(_OPERATOR, operator), *given)


def weight(name: str, values: NDArray[np.float32]) -> bytes:
    numbers = [*((_SHAPE, size) for size in values.shape), (_TYPE, _FLOAT)]
    described = [_key(number, 0) + _varint(value) for number, value in numbers]
    raw = values.astype("<f4").tobytes()
    return field(WEIGHT, *described, field(WEIGHT_NAME, name), field(_VALUES, raw))


def in_half_precision(weight: Field) -> bytes:
    """Returns a weight of floats in 16 bits each, with a node that widens it when it is used."""
    [name], parts = weight.texts(WEIGHT_NAME), list(weight.inside())
    [raw] = [each.content for each in parts if each.number == _VALUES]
    halved = field(
        WEIGHT,
        *(each.encoded for each in parts if each.number == _SHAPE),
        _key(_TYPE, 0) + _varint(_HALF),
        field(WEIGHT_NAME, f"{name}/half"),
        field(_VALUES, np.frombuffer(raw, "<f4").astype("<f2").tobytes()),
    )
    return halved + node("Cast", [f"{name}/half"], name, _TO_FLOAT)


def floats(number: int, name: str) -> bytes:
    """A graph's INPUT or OUTPUT, of any shape."""
    return field(number, field(_VALUE_NAME, name), _OF_FLOATS)


def _fields(message: memoryview) -> Iterator[Field]:
    end = 0
    while (start := end) < len(message):
        key, place = _varint_at(message, start)
        size, place = _varint_at(message, place)
        end = place + (size if key & 7 == _SIZED else 0)
        yield Field(key >> 3, message[place:end], message[start:end])


def _varint_at(message: memoryview, place: int) -> tuple[int, int]:
    """Returns the number there, and where it ends."""
    number = shift = 0
    while True:
        byte = message[place]
        number, shift, place = number | (byte & 127) << shift, shift + 7, place + 1
        if byte < 128:
            return number, place


def _key(number: int, wire_type: int) -> bytes:
    return _varint(number << 3 | wire_type)


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)
