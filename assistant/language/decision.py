"""The one decision on an utterance, spoken or typed: act on it, ask about it, or ignore it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import Literal

from assistant.language.reading import Cost, Reading

_ASK = 0.2  # the probability from which asking beats making the player say it again
# The probability from which acting beats asking. The dearer a mistake, the surer Raven must be.
_ACT = {
    Cost.NONE: _ASK,
    Cost.SLIGHT: 0.45,
    Cost.IDEA: 0.55,
    Cost.MOVE: 0.55,
    Cost.CONSENT: 0.75,
    Cost.GAME: 0.75,
}
_ASK_ABOUT_A_GUESS = 0.3  # free wording is mostly talk, and a needless question interrupts it
_ACT_ON_A_GUESS = _ACT | {Cost.MOVE: 0.62, Cost.CONSENT: 0.95, Cost.GAME: inf}


@dataclass(frozen=True)
class Decision:
    action: Literal["act", "ask", "ignore"]
    reading: Reading  # what to act on or ask about; talk, if it is ignored


def decide(readings: Sequence[Reading]) -> Decision:
    """What to do about the likeliest reading that is meant for Raven."""
    meant = sorted((r for r in readings if r.kind != "talk"), key=lambda r: -r.probability)
    if meant:
        best = meant[0]
        if _chance_of_no_harm(best, meant) >= (_ACT if best.exact else _ACT_ON_A_GUESS)[best.cost]:
            return Decision("act", best)
    if doubted := next(filter(_is_worth_asking, meant), None):
        return Decision("ask", doubted)
    talk = (reading for reading in readings if reading.kind == "talk")
    return Decision("ignore", next(talk, Reading("talk", (), 0.0)))


def _chance_of_no_harm(best: Reading, meant: Sequence[Reading]) -> float:
    """An answer changes nothing, so a guess at a question need only be some question."""
    if best.exact or best.kind != "question":
        return best.probability
    return sum(reading.probability for reading in meant if reading.kind == "question")


def _is_worth_asking(reading: Reading) -> bool:
    """To ask "was that a question?" or "was that an idea?" is no help to anyone."""
    if reading.exact:
        return reading.probability >= _ASK
    return reading.kind in ("move", "answer") and reading.probability >= _ASK_ABOUT_A_GUESS
