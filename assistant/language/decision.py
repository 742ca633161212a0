"""The one decision on an utterance, spoken or typed: act on it, ask about it, or ignore it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import Literal

from assistant.language.reading import Cost, Reading

_ASK = 0.2  # the probability from which asking beats making the player say it again
# The probability from which acting beats asking. The dearer a mistake, the surer Raven must be.
_ACT = {Cost.NONE: _ASK, Cost.SLIGHT: 0.45, Cost.MOVE: 0.55, Cost.CONSENT: 0.75, Cost.GAME: 0.75}
_ACT_ON_A_GUESS = _ACT | {Cost.CONSENT: 0.95, Cost.GAME: inf}


@dataclass(frozen=True)
class Decision:
    action: Literal["act", "ask", "ignore"]
    reading: Reading  # what to act on or ask about; talk, if it is ignored


def decide(readings: Sequence[Reading]) -> Decision:
    """What to do about the likeliest reading that is meant for Raven."""
    meant = [reading for reading in readings if reading.kind != "talk"]
    if best := max(meant, key=lambda reading: reading.probability, default=None):
        if _chance_of_no_harm(best, meant) >= (_ACT if best.exact else _ACT_ON_A_GUESS)[best.cost]:
            return Decision("act", best)
        # To ask "was that a question?" or "was that an idea?" is no help to anyone.
        can_ask = best.commands and (best.exact or best.kind not in ("question", "idea"))
        if best.probability >= _ASK and can_ask:
            return Decision("ask", best)
    talk = (reading for reading in readings if reading.kind == "talk")
    return Decision("ignore", next(talk, Reading("talk", (), 0.0)))


def _chance_of_no_harm(best: Reading, meant: Sequence[Reading]) -> float:
    """Its probability; a question or an idea leaves the turn open, so a near miss counts too."""
    alike = {"question": ("question",), "idea": ("idea", "move")}.get(best.kind)
    if best.exact or alike is None:
        return best.probability
    return sum(reading.probability for reading in meant if reading.kind in alike)
