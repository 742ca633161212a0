"""How long Raven waits for the table before it speaks up."""

from assistant.messages import Expecting

_TO_THINK = 2  # times the pause that ends a story, before its first word


class Timeout:
    """Times are the listener's clock."""

    def __init__(self, expecting: Expecting, now: float) -> None:
        self._seconds = expecting.patience
        self._story = expecting.attention == "story"
        self._until = now + (self._seconds or 0) * (_TO_THINK if self._story else 1)

    def hear_voice(self, now: float) -> None:
        if self._story and self._seconds is not None:
            self._until = now + self._seconds

    def runs_out(self, now: float) -> bool:
        """True only once."""
        if self._seconds is None or now < self._until:
            return False
        self._seconds = None
        return True
