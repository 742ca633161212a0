"""How well a mission's picks and board are understood. `--misses` lists the tuning half's.

Each row of board_sayings.tsv is typed at a moment of tests/support/boards.py. It means plain
sentences, split by |; or # and a place among the moves that Raven named; or = and the pick;
or ? and a pattern for the true answer; or ! for an idea; or - if nothing may change.
"""

import csv
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from assistant.language.matcher.matcher import Matcher
from assistant.models import places
from tests.support import boards

SAYINGS = Path(__file__).with_suffix(".tsv")
_OPENERS = ("question_heard", "all_i_know")


def _table(conversation):
    return conversation.state.active.state.model_dump()


def _meant(row, home):
    conversation = boards.at(row["moment"], home)
    active = conversation.state.active
    if row["means"].startswith("#"):
        named = active.game.named(active.state) or active.offers()
        conversation.tap(named[int(row["means"][1:]) - 1])
    else:
        for line in row["means"].split("|"):
            assert conversation.answer(line).ok, line
    return _table(conversation)


def _answer(conversation, reply):
    """The reply, without its opener or the prompt."""
    lines = conversation.state.content.script.lines
    said = reply.say
    for opener in (wording for name in _OPENERS for wording in lines[name]):
        said = said.removeprefix(opener).strip()
    return " ".join(re.split(r"(?<=[.!?]) ", said)[:-1])


def verdict(row, home, matcher):
    """Right, missed or wrong, and the reply."""
    conversation, means = boards.at(row["moment"], home / "said", matcher), row["means"]
    before, reply = _table(conversation), conversation.answer(row["saying"])
    if means[0] == "=" and conversation.state.question:  # an invention is always said back
        conversation.answer("yes")
    after = _table(conversation)
    if means[0] == "=":
        is_right = re.fullmatch(means[1:], after["ideas"].get(row["moment"], ""))
    elif means[0] == "?":
        is_right = after == before and re.search(means[1:], _answer(conversation, reply), re.I)
    elif means[0] == "!":
        is_right = reply.taken_as == "idea" and bool(conversation.state.roll) == (means == "!roll")
    else:
        is_right = after == (before if means == "-" else _meant(row, home / "meant"))
    return "right" if is_right else "missed" if after == before else "wrong", reply.say


def main():
    matcher, counts = Matcher(places.matcher_folder()), defaultdict(Counter)
    with SAYINGS.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for row in (row for row in rows if "--misses" not in sys.argv or row["half"] == "tuning"):
        with TemporaryDirectory() as home:
            result, said = verdict(row, Path(home), matcher)
        counts[row["half"], row["kind"]][result] += 1
        counts[row["half"], "all"][result] += 1
        if result != "right" and "--misses" in sys.argv:
            print(f"{result}: {row['moment']}: {row['saying']} -> {said[:170]}")
    for (half, kind), count in sorted(counts.items()):
        print(half, kind, *(f"{name} {count[name]}" for name in ("right", "missed", "wrong")))


if __name__ == "__main__":
    main()
