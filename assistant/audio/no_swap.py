"""Swap would write the microphone's sound to the disk."""

import ctypes
import resource

# Pages that are in use now or later, and none that are merely reserved.
_MCL_CURRENT, _MCL_FUTURE, _MCL_ONFAULT = 1, 2, 4


def keep_in_memory() -> None:
    """Keeps this process out of swap, where it may lock any amount of memory, as on the box.

    Under a limit it does nothing, since the lock would make allocations fail. A child does not
    inherit the lock, so every process that holds the microphone's sound must call this.
    """
    if resource.getrlimit(resource.RLIMIT_MEMLOCK)[0] == resource.RLIM_INFINITY:
        ctypes.CDLL(None).mlockall(_MCL_CURRENT | _MCL_FUTURE | _MCL_ONFAULT)
