"""Prints the figures of docs/developers/figures.md."""

import argparse
import sys
import traceback

from benchmarks import (
    answering,
    cards,
    endurance,
    hearing,
    interrupting,
    missions,
    quest_size,
    quests,
    recorded,
    talkover,
)
from benchmarks.sayings import figures as sayings
from benchmarks.size import make_small
from tests.support.recordings import NoRecordings

# Each part yields (what, Raven's figure, the baseline or limit, the target).
PARTS = {
    **recorded.PARTS,
    **hearing.PARTS,
    **interrupting.PARTS,
    **talkover.PARTS,
    **answering.PARTS,
    **endurance.PARTS,
    **quests.PARTS,
    **missions.PARTS,
    **quest_size.PARTS,
    **cards.PARTS,
    **sayings.PARTS,
}


def run(names):
    """Prints each part's figures, and returns the names of those that failed."""
    failed = []
    print(f"{'':<66}{'Raven':>8}{'Baseline':>9}{'Ratio':>7}  Target")
    for name in names:
        print(f"== {name}", flush=True)
        try:
            for what, ours, baseline, target in PARTS[name]():
                ratio = f"{ours / baseline:.2f}" if baseline else ""
                print(f"{what:<66}{ours:8.4g}{baseline:9.4g}{ratio:>7}  {target}", flush=True)
        except NoRecordings as missing:
            print(f"The rest of this part was not measured. {missing}", flush=True)
        except Exception:  # an hour's other parts are still worth having
            traceback.print_exc()
            failed.append(name)
    return failed


def main():
    parser = argparse.ArgumentParser(prog="benchmarks/run", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--small", action="store_true", help="only show that each part works")
    options = parser.parse_args()
    if unknown := [name for name in options.parts if name not in PARTS]:
        parser.error(f"There is no part called {unknown[0]}. Choose from {', '.join(PARTS)}.")
    if options.small:
        make_small()
    if failed := run(options.parts or PARTS):
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
