"""No held-out saying is a training sentence, even with other names and numbers in it."""

import re
import tomllib

import pytest
from hassil import parse_sentence
from hassil.sample import sample_expression

from assistant.language.numbers import number_words
from benchmarks.sayings.rows import HELD_OUT, read_rows
from tests.support.play import ROOT
from training.matcher.templates import NOISE, frames


def training_sentences():
    """Yields every wording of every training template, with its slots still in braces."""
    for path in (ROOT / "training/matcher/sayings").rglob("*.txt"):
        for line in path.read_text("utf-8").splitlines():
            if line and not line.startswith(("#", "==")):
                yield from re.split("[:;/]", line) if path.stem == "scenes" else wordings(line, {})
    moves = [move for listed in NOISE["moves"].values() for move in listed]
    for frame in (text for kind in ("request", "question") for f in frames()[kind] for text in f):
        yield from (frame.replace("{do}", move) for move in moves)
    grammars = [read_toml(path) for path in (ROOT / "grammars/en/heard").glob("*.toml")]
    common = read_toml(ROOT / "grammars/en/heard/common.toml")
    for grammar in grammars:
        parts = common.get("parts", {}) | grammar.get("parts", {})
        rules = {name: parse_sentence(part) for name, part in parts.items()}
        for templates in grammar["commands"].values():
            for template in templates:
                yield from wordings(template, rules)


def read_toml(path):
    return tomllib.loads(path.read_text("utf-8"))


def wordings(template, rules):
    return sample_expression(parse_sentence(template).expression, {}, rules, expand_lists=False)


def names_and_numbers():
    rules = [read_toml(path) for path in (ROOT / "rules").glob("*.toml")]
    kinds = [
        kind for game in rules for side in ("heroes", "monsters") for kind in game.get(side, ())
    ]
    preludes = [
        line for path in HELD_OUT for row in read_rows(path) for line in row.situation.prelude
    ]
    players = [line.split()[-1] for line in preludes if line.startswith("call the ")]
    faces = ["plus", "pluses", "minus", "minuses", "blank", "blanks"]
    return set(words_of(" ".join([*kinds, *players, *faces, *map(number_words, range(100))])))


def words_of(text):
    return re.findall(r"\{[^}]*\}|[a-z]+|\d+", text.lower().replace("'", ""))


MASKED = names_and_numbers()


def masked(text):
    """Returns the words, with one * for each run of slots, names and numbers and their articles."""
    words = ["*" if w in MASKED or not w.isalpha() else w for w in words_of(text)]
    return re.sub(r"(?:\b(?:an?|the) )?\*(?: (?:and )?(?:an? |the )?\*)*", "*", " ".join(words))


@pytest.mark.parametrize(
    ("saying", "template"),
    [
        ("Poppy hits the blazing skeleton!", "{name} hits {foe}"),
        ("it's a twenty-one", "its {number}"),
        ("I got a plus and a minus", "i got 2 blanks"),
    ],
)
def test_other_names_and_numbers_do_not_hide_a_copy(saying, template):
    assert masked(saying) == masked(template)


def test_other_words_are_no_copy():
    assert masked("I hit the wolf") != masked("I hug the wolf")


def test_no_held_out_saying_is_a_training_sentence():
    trained = set(map(masked, set(training_sentences())))
    sayings = [row.saying for path in HELD_OUT for row in read_rows(path)]
    assert len(trained) > 10_000, "training_sentences() no longer finds the training sayings"
    assert len(sayings) > 500
    copies = [saying for saying in sayings if masked(saying) in trained]
    assert copies == [], "Remove the training wording. The held-out saying stays."
