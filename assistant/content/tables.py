"""Nested tables, as TOML gives them."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

Tables = dict[str, Any]
Key = tuple[str, ...]  # the path to an entry, such as ("monsters", "wolf", "hp")
Join = Callable[[Key, Any, Any], Any]  # combines the two values of an entry that both tables have


def merged(
    base: Mapping[str, Any], changes: Mapping[str, Any], join: Join | None = None, key: Key = ()
) -> Tables:
    """Tables merge entry by entry. For any other value `changes` wins, unless `join` is given."""
    result = dict(base)
    for name, value in changes.items():
        if isinstance(value, dict) and isinstance(base.get(name), dict):
            value = merged(base[name], value, join, (*key, name))
        elif join and name in base:
            value = join((*key, name), base[name], value)
        result[name] = value
    return result


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def joined(first: list[Any], then: list[Any]) -> list[Any]:
    return list(dict.fromkeys([*first, *then]))


def values_in(value: object, key: Key = ()) -> Iterator[tuple[Key, Any]]:
    """Every text and number at any depth, with its key. The items of a list share one key."""
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from values_in(inner, (*key, name))
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from values_in(inner, key)
    else:
        yield key, value


def words_in(value: object) -> Iterator[str]:
    """Every key and text at any depth."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from words_in(list(value.items()))
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from words_in(inner)
