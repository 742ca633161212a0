"""Scores how Raven takes typed sayings, in percent for each kind."""

import sys
from argparse import ArgumentParser
from pathlib import Path

from benchmarks.sayings.figures import groups, percent, required_matcher, slow_reply
from benchmarks.sayings.rows import HELD_OUT, BadRow, read_rows
from benchmarks.sayings.verdicts import VERDICTS, score


def print_misses(scored):
    for one in scored:
        if one.verdict != "right":
            print(f"{one.verdict:8}{one.row.id} {one.row.saying!r} [{one.row.means}]")
            print(f"{'':8}{one.after.reply['say']}")


def print_shares(title, scored):
    print(f"{title:<28}{'sayings':>8}", *(f"{verdict:>8}" for verdict in VERDICTS))
    for name, group in groups(scored).items():
        shares = (f"{percent(group, verdict):8.1f}" for verdict in VERDICTS)
        print(f"{name:<28}{len(group):8}", *shares)
    print(f"Processor time for a reply, 95th percentile: {slow_reply(scored):.1f} ms\n", flush=True)


def main():
    parser = ArgumentParser(prog="python -m benchmarks.sayings", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="by default, the held-out sets")
    parser.add_argument("--misses", action="store_true", help="list each, with Raven's reply")
    parser.add_argument("--kind", action="append", help="score only this kind; may be repeated")
    options = parser.parse_args()
    matcher = required_matcher()
    for path in options.files or HELD_OUT:
        try:
            rows = [row for row in read_rows(path) if row.kind in (options.kind or [row.kind])]
            scored = score(rows, matcher) if rows else []
        except (OSError, BadRow) as fault:
            sys.exit(f"{path}: {fault}")
        if options.misses:
            print_misses(scored)
        if scored:
            print_shares(path.name, scored)


if __name__ == "__main__":
    main()
