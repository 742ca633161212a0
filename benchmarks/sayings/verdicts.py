"""Judges what Raven did with each saying. README.md says what the verdicts mean."""

import re
from dataclasses import dataclass
from functools import cache

from benchmarks.sayings.playing import Moment, play
from benchmarks.sayings.rows import BadRow, Row, lines_in

VERDICTS = ("right", "asked", "ignored", "wrong")
LONGEST_ANSWER = 70  # words, with the prompt that follows it


@dataclass(frozen=True)
class Scored:
    row: Row
    verdict: str
    after: Moment


def score(rows, matcher):
    """Returns each row with its verdict. Raises BadRow."""

    @cache
    def plainly(situation, means):
        moments = play(situation, lines_in(means), matcher)[1:]
        if refused := [moment.reply["say"] for moment in moments if not moment.reply["ok"]]:
            raise BadRow(f"{means!r} was refused: {refused[0]}")
        return moments

    play(rows[0].situation, ["this line loads the model before any is timed"], matcher)
    scored = []
    for row in rows:
        before, after = play(row.situation, [row.saying], matcher)
        is_move = not row.means.startswith(("-", "!", "?"))
        meant = plainly(row.situation, row.means) if is_move else []
        scored.append(Scored(row, verdict(row.means, before, after, meant), after))
    return scored


def verdict(means, before, after, meant=()):
    """Returns one of VERDICTS. `meant` has the moment after each plain sentence of a move."""
    if _is_right(means, before, after, meant):
        return "right"
    if after.state != before.state:
        is_part_way = any(_agree(means, after, step) for step in meant[:-1])
        return "asked" if is_part_way else "wrong"
    answers = after.reply["answers"]
    return "asked" if answers and answers != before.reply["answers"] else "ignored"


def _is_right(means, before, after, meant):
    reply = after.reply
    if meant:
        return reply["ok"] and _agree(means, after, meant[-1])
    if means == "!":
        return reply.get("taken_as") == "idea"
    if (after.state, reply["answers"]) != (before.state, before.reply["answers"]):
        return False
    if means == "-":
        return True
    is_brief = len(reply["say"].split()) <= LONGEST_ANSWER
    return reply["ok"] and is_brief and re.search(means[1:], reply["say"], re.I) is not None


def _agree(means, one, other):
    """Whether two moments are alike. A name given in passing is no mistake."""
    pair = [[moment.state, moment.reply["answers"]] for moment in (one, other)]
    first, second = pair if "call the" in means else _without_names(pair)
    return first == second


def _without_names(data):
    match data:
        case dict():
            return {key: _without_names(data[key]) for key in data.keys() - {"name"}}
        case list():
            return list(map(_without_names, data))
    return data
