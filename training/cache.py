"""Keeps what is slow to make between runs. Delete the folder after changing what makes it."""

import os
import pickle
from pathlib import Path

FOLDER = Path(os.environ["RAVEN_TEST_CACHE"]) / "training"


def cached(name, make):
    """Returns what `make` yields, as a list."""
    path = FOLDER / f"{name}.pickle"
    if not path.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(list(make())))
    return pickle.loads(path.read_bytes())
