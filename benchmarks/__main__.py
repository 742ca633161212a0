"""Prints the figures of docs/developers/figures.md. Arguments choose the parts."""

import sys

from benchmarks import answering, endurance, hearing, interrupting, quests
from benchmarks.sayings import figures as sayings
from tests.support.recordings import FOLDER

# Each part yields (what, Raven's figure, the baseline or limit, the target).
PARTS = hearing.PARTS | interrupting.PARTS | answering.PARTS | endurance.PARTS | quests.PARTS
PARTS |= sayings.PARTS


def main(names):
    if unknown := [name for name in names if name not in PARTS]:
        sys.exit(f"There is no part called {unknown[0]}. Choose from {', '.join(PARTS)}.")
    if {*hearing.PARTS, "soak"} & set(names) and not FOLDER.is_dir():
        sys.exit(f"No recordings at {FOLDER}. Set RAVEN_VOICES: see docs/developers/hearing.md.")
    print(f"{'':<66}{'Raven':>8}{'Baseline':>9}{'Ratio':>7}  Target")
    for name in names:
        for what, ours, baseline, target in PARTS[name]():
            ratio = f"{ours / baseline:.2f}" if baseline else ""
            print(f"{what:<66}{ours:8.4g}{baseline:9.4g}{ratio:>7}  {target}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or list(PARTS))
