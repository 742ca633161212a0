"""Gives freed memory back, which glibc would keep for good, and makes files in memory."""

import ctypes
import os
import sys
from pathlib import Path
from typing import BinaryIO

_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None
_ARENA_MAX = -8


def share_one_heap() -> None:
    """Call before any thread starts. Each would get a heap whose free end is never given back."""
    if mallopt := getattr(_LIBC, "mallopt", None):
        mallopt(_ARENA_MAX, 1)


def release_free_memory() -> None:
    if trim := getattr(_LIBC, "malloc_trim", None):
        trim(0)


def file_in_memory() -> BinaryIO:
    """For a library that reads only named files. It is gone once it is closed."""
    return os.fdopen(os.memfd_create("raven"), "wb")


def path_of(file: BinaryIO) -> Path:
    return Path(f"/proc/self/fd/{file.fileno()}")
