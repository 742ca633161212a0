"""Sums up verdicts, and gives `benchmarks/run` its part."""

import numpy as np

from assistant.cli.matcher import open_matcher
from benchmarks.sayings.rows import HELD_OUT, read_rows
from benchmarks.sayings.verdicts import score

MUST_MOVE_NOTHING, FOR_RAVEN = "all that must move nothing", "all for Raven"
MOST_MILLISECONDS = 30
# For each held-out set: a group of its sayings, a verdict, and the limit for it in percent.
TARGETS = {
    "table": [(FOR_RAVEN, "right", 92), (FOR_RAVEN, "wrong", 1), ("talk", "wrong", 1.5)],
    "traps": [
        (MUST_MOVE_NOTHING, "wrong", 2),
        ("refusal", "right", 90),
        ("refusal", "wrong", 0),
        ("polite", "right", 90),
    ],
    "story": [
        ("choice", "right", 90),
        ("place", "right", 90),
        ("acted", "right", 90),
        ("fight", "right", 85),
        ("question", "right", 80),
        ("idea", "right", 80),
        (FOR_RAVEN, "wrong", 1.5),
        ("talk", "wrong", 2),
    ],
}


def required_matcher():
    if matcher := open_matcher():
        return matcher
    raise SystemExit("MiniLM is missing. Run `raven setup`, or set RAVEN_MODELS.")


def groups(scored):
    """Returns the scored sayings of each kind, and then the two totals."""
    kinds = sorted({one.row.kind for one in scored})
    found = {kind: [one for one in scored if one.row.kind == kind] for kind in kinds}
    found[FOR_RAVEN] = [one for one in scored if one.row.means != "-"]
    found[MUST_MOVE_NOTHING] = [one for one in scored if one.row.means == "-"]
    return {name: group for name, group in found.items() if group}


def percent(group, verdict):
    return 100 * sum(one.verdict == verdict for one in group) / len(group)


def slow_reply(scored):
    """Returns the 95th percentile of a reply's processor time, in milliseconds."""
    return 1000 * np.percentile([one.after.seconds for one in scored], 95)


def held_out():
    """Yields (what, Raven's figure, the limit, the target)."""
    matcher = required_matcher()
    everything = []
    for path in HELD_OUT:
        scored = score(read_rows(path), matcher)
        everything += scored
        for name, verdict, limit in TARGETS[path.stem]:
            group = groups(scored)[name]
            what = f"Typed {path.stem} sayings, {name} ({len(group)}): {verdict}, %"
            target = "at least the limit" if verdict == "right" else "at most the limit"
            yield what, percent(group, verdict), limit, target
    what = "Typed free sentence: processor time, 95th percentile, ms"
    yield what, slow_reply(everything), MOST_MILLISECONDS, "at most the limit"


PARTS = {"sayings": held_out}
