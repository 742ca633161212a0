"""A parent's time limit. It is never saved, as a Pi with no network cannot tell the time."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import ceil

_WARNING = 5 * 60  # seconds before the end, or else a third of a shorter limit
_LULL = 20  # seconds without a reply, after which the timer may speak up by itself


@dataclass(frozen=True)
class Limit:
    warns_at: float
    ends_at: float
    warned: bool = False
    hurried: bool = False  # the game has been told to find a place to stop


class Timer:
    def __init__(self, clock: Callable[[], float]) -> None:
        """`clock` gives seconds, and never goes back."""
        self.clock = clock
        self.limit: Limit | None = None
        self._latest = 0, clock()  # a reply's number, and when it was first seen

    def set(self, minutes: int, *, more: bool = False) -> None:
        now = self.clock()
        start = max(now, self.limit.ends_at) if more and self.limit else now
        ends_at = start + 60 * minutes
        self.limit = Limit(ends_at - min(_WARNING, (ends_at - now) / 3), ends_at)

    def is_lull(self, reply: int) -> bool:
        """Whether this has been the latest reply for a while."""
        if self._latest[0] != reply:
            self._latest = reply, self.clock()
        return self.clock() - self._latest[1] >= _LULL

    def note(self, **done: bool) -> None:
        self.limit = self.limit and replace(self.limit, **done)

    @property
    def minutes_left(self) -> int:
        return max(0, ceil((self.limit.ends_at - self.clock()) / 60)) if self.limit else 0

    @property
    def is_near(self) -> bool:
        return self.limit is not None and self.clock() >= self.limit.warns_at

    @property
    def is_up(self) -> bool:
        return self.limit is not None and self.clock() >= self.limit.ends_at
