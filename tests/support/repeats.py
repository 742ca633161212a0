"""Counts the lines that a player had to say again, so that no retry hides a loss."""

from dataclasses import dataclass, field


@dataclass
class _Tally:
    lines: int = 0
    lost: list = field(default_factory=list)
    budget: int = 0


_tallies = {}  # of the running test, by the `Repeats` that they belong to


class Repeats:
    """Fails as soon as one test loses more than `budget` lines."""

    def __init__(self, budget):
        self._budget = budget

    def tries(self, line):
        """Yields before each try at `line`. The caller leaves the loop once it has been taken."""
        tally = _tallies.setdefault(self, _Tally(budget=self._budget))
        tally.lines += 1
        while True:
            yield
            tally.lost.append(line)
            assert len(tally.lost) <= tally.budget, (
                f"Raven did not take {tally.lost}, and the budget of repeats is {tally.budget}"
            )


def take_reports():
    """Returns a line for each table that has spoken since the last call, and starts afresh."""
    reports = [
        f"{len(tally.lost)} for {tally.lines} lines, budget {tally.budget} {tally.lost or ''}"
        for tally in _tallies.values()
    ]
    _tallies.clear()
    return reports
