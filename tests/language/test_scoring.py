"""The scorer of benchmarks/sayings, tried on exact sentences, which need no model."""

import pytest

from benchmarks.sayings.playing import play
from benchmarks.sayings.rows import HELD_OUT, BadRow, Row, Situation, lines_in, read_rows
from benchmarks.sayings.verdicts import score

WOLF = Situation("junior --heroes fighter,wizard --set stories=none", ("explore", "make it a wolf"))


def verdicts(*pairs):
    rows = [Row(id="", situation=WOLF, saying=said, means=means, kind="") for said, means in pairs]
    return [scored.verdict for scored in score(rows, matcher=None)]


@pytest.mark.parametrize(
    ("saying", "means", "verdict"),
    [
        ("fight the wolf", "fight", "right"),
        ("shoot", "fight", "wrong"),
        ("fight", "fight|two pluses", "asked"),
        ("flee", "fight", "asked"),
        ("banana", "fight", "ignored"),
        ("banana", "-", "right"),
        ("louder", "-", "wrong"),
        ("pause", "-", "wrong"),
        ("status", "?six health", "right"),
        ("status", "?nine health", "ignored"),
        ("banana", "?wizard", "ignored"),
        ("fight", "?wolf", "wrong"),
        ("fight", "!", "wrong"),
    ],
)
def test_verdict(saying, means, verdict):
    assert verdicts((saying, means)) == [verdict]


def test_a_saying_leaves_nothing_behind_for_the_next():
    assert verdicts(("louder", "-"), ("search", "-"), ("fight", "fight"))[-1] == "right"


def test_a_label_that_raven_refuses_is_named():
    with pytest.raises(BadRow, match="'banana' was refused"):
        verdicts(("fight", "banana"))


def test_a_file_without_the_columns_is_refused(tmp_path):
    path = tmp_path / "mine.tsv"
    path.write_text("saying\tmeans\nfight\tfight\n")
    with pytest.raises(BadRow, match="needs these columns"):
        read_rows(path)


@pytest.mark.parametrize("path", HELD_OUT, ids=lambda path: path.name)
def test_every_held_out_move_can_still_be_played(path):
    moves = {(row.situation, row.means) for row in read_rows(path) if row.means[0] not in "-?!"}
    for situation, means in moves:
        for moment in play(situation, lines_in(means), matcher=None)[1:]:
            assert moment.reply["ok"], (situation, means)
