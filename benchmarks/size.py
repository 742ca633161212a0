"""How much each part measures. A small run shows that a part works; its figures mean little."""

import os

_SMALL = "RAVEN_SMALL_BENCHMARKS"  # in the environment, so that child processes see it too


def make_small():
    os.environ[_SMALL] = "1"


def sized(full, *, small):
    return small if _SMALL in os.environ else full


def some(items, *, small):
    """Returns all the items or, in a small run, about that many from all over the list."""
    items = list(items)
    return sized(items, small=items[:: max(1, len(items) // small)][:small])
