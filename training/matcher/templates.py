"""Reads the training sayings, and fills their placeholders to suit a moment of a game."""

import re
import tomllib
import zlib
from dataclasses import dataclass
from pathlib import Path
from random import Random

from hassil import parse_sentence
from hassil.sample import sample_expression

from assistant.builtin import GRAMMARS
from assistant.game.dice import D20
from assistant.language.grammar import SLOT
from assistant.language.matcher.lexicon import is_talk, lexicon
from assistant.language.numbers import number_words

SAYINGS = Path(__file__).with_name("sayings")
FOLDS = 4
MOST_WORDINGS, MOST_TALK_WORDINGS = 10, 22  # from one line
NOISE = tomllib.loads((SAYINGS / "noise.toml").read_text("utf-8"))
CHOICE = "qqq"  # stands for a one-off choice
_FIXED_SLOTS = ("set", "prefer", "adjust", "dice")


@dataclass(frozen=True)
class Saying:
    label: str
    text: str  # with its placeholders
    fold: int  # a wording is held out with all its fillings and noisy copies


def read_sayings(grammars):
    """Wordings from each line of sayings/, and the grammars' own for the same commands."""
    found = []
    for path in sorted(SAYINGS.glob("*.txt")):
        for line in path.read_text("utf-8").splitlines():
            if line.startswith("== "):
                label = line.removeprefix("== ")
            elif line and not line.startswith("#"):
                found += [Saying(label, t, _fold(label, line, t)) for t in _wordings(line, label)]
    labels = {saying.label for saying in found}
    for grammar in grammars:
        for entry, templates in grammar.commands.items():
            if entry in labels or entry.split()[0] in _FIXED_SLOTS:
                patterns = grammar.patterns(templates)
                found += [
                    Saying(entry, t, _hash(t) % FOLDS) for t in patterns if not SLOT.search(t)
                ]
    found += [Saying("talk_story", text, _hash(text) % FOLDS) for text in _story_sentences()]
    return list({(saying.label, saying.text): saying for saying in reversed(found)}.values())


def _hash(text):
    return zlib.crc32(text.encode())


def _fold(label, line, text):
    """Talk is endlessly varied, so a line of it is held out whole. So are some commands."""
    return _hash(line if is_talk(label) or _hash(line) // FOLDS % 6 == 0 else text) % FOLDS


def _story_sentences():
    """Raven's own stories are varied English about monsters and treasure, and are no commands."""
    scripts = [tomllib.loads(p.read_text("utf-8")) for p in sorted(GRAMMARS.glob("spoken/*.toml"))]
    tables = [
        script.get(name, {}) for script in scripts for name in ("scenes", "colour", "questions")
    ]
    passages = [text for table in tables for pool in table.values() for text in pool]
    sentences = [s for passage in passages for s in re.findall(r"[^.!?]+", passage.lower())]
    return [s.strip() for s in sentences if "{" not in s and len(s.split()) > 3]


def _wordings(line, label):
    texts = sample_expression(parse_sentence(line).expression, {}, {}, expand_lists=False)
    texts = list(dict.fromkeys(" ".join(text.split()) for text in texts))
    most = MOST_TALK_WORDINGS if is_talk(label) or label == "roll" else MOST_WORDINGS
    return Random(line).sample(texts, min(len(texts), most))


def fill(wording, context, rng):
    """Raises IndexError if this game has nothing to fill a placeholder with."""
    return re.sub(SLOT, lambda slot: _filling(slot[1], context, rng), wording)


def _filling(slot, context, rng):
    dice = context.roll or context.last_roll or D20
    is_fate = "fate" in context.book.fillings
    numbers = [*D20.sums, 23, 27] if dice.fate or dice == D20 else dice.sums
    frames = {
        **NOISE["fillings"],
        "roll": ["{fate}"] if is_fate else ["{number}", "a {number}"],
        "fate": NOISE["fillings"]["fate"] * is_fate,
        "face": NOISE["fillings"]["face"] * is_fate,
        "faces": NOISE["fillings"]["faces"] * is_fate,
        "number": list(map(number_words, numbers)),
        "small": list(map(number_words, range(1, 7))),
        "name": [hero.name for hero in context.heroes if hero.name],
        "card": lexicon().cards * (context.game == "cards"),
        "choice": [CHOICE],
    }
    if slot in frames:
        return fill(rng.choice(frames[slot]), context, rng)
    listed = context.book.fillings.get(slot, [])
    at_table = [*context.monsters, *(hero.kind for hero in context.heroes if context.turn)]
    likely = [filling for filling in listed if filling[0] in at_table]
    return rng.choice(likely if likely and rng.random() < 0.7 else listed)[1]
