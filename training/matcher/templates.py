"""Reads the training sayings, and fills their placeholders to suit a moment of a game."""

import re
import tomllib
import zlib
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from hassil import parse_sentence
from hassil.sample import sample_expression

from assistant.builtin import GRAMMARS
from assistant.game.dice import D20
from assistant.language.grammar import SLOT
from assistant.language.matcher.lexicon import lexicon
from assistant.language.numbers import number_words

SAYINGS = Path(__file__).with_name("sayings")
NOISE = tomllib.loads((SAYINGS / "noise.toml").read_text("utf-8"))
WORDING = "qqq"  # stands for a family's own wording
_FIXED_SLOTS = ("set", "prefer", "adjust", "dice")
_OWN_WORDS = ("new", "thing", "answer")  # written in capitals, so that they can be found again
_HELD_OUT = 12  # one line in so many


@dataclass(frozen=True, eq=False)
class Saying:
    """One line of a sayings file."""

    label: str
    wordings: tuple[str, ...]  # with their placeholders
    held_out: bool = False
    where: tuple[str, ...] = ()  # words of the cues that it suits, or "not" and those it does not
    asks: bool = False  # it asks about its label's command, and does not make it
    deed: str | None = None
    weight: float = 1  # less for the many lines that are made from one frame

    def suits(self, context):
        is_named = any(word in self.where for word in context.cue)
        return not self.where or is_named != (self.where[0] == "not")


def is_held_out(text, one_in=_HELD_OUT):
    return zlib.crc32(text.encode()) % one_in == 0


def _sections(path):
    heading = ""
    for line in path.read_text("utf-8").splitlines():
        if line.startswith("== "):
            heading = line.removeprefix("== ")
        elif line and not line.startswith("#"):
            yield heading, line


@cache
def wordings(line):
    texts = sample_expression(parse_sentence(line).expression, {}, {}, expand_lists=False)
    return tuple(dict.fromkeys(" ".join(text.split()) for text in texts))


@cache
def frames():
    found = defaultdict(list)
    for heading, line in _sections(SAYINGS / "frames.txt"):
        found[heading].append(wordings(line))
    return found


def framed(phrase, kind, rng):
    return rng.choice(rng.choice(frames()[kind])).replace("{name}", "Nora").replace("{do}", phrase)


def _saying(heading, line):
    label, _, where = heading.partition(" @ ")
    texts = wordings(line)
    # The shortest sayings are the commonest in play, and nothing else would teach them.
    is_held = is_held_out(line) and min(len(text.split()) for text in texts) > 2
    saying = Saying(label, texts, is_held, tuple(where.split()))
    match label.split():
        case ["whether", *rest]:
            return replace(saying, label=" ".join(rest), asks=True)
        case ["try" | "acted" as name, deed]:
            return replace(saying, label=name, deed=deed)
    return saying


def read_sayings(grammars):
    """The lines of sayings/, each move in each frame, and the grammars' own wordings."""
    paths = [p for p in sorted(SAYINGS.glob("*.txt")) if p.stem not in ("frames", "scenes")]
    found = [_saying(*each) for path in paths for each in _sections(path)]
    for label, phrases in NOISE["moves"].items():
        for kind in ("request", "question"):
            for frame in frames()[kind]:
                texts = tuple(text.replace("{do}", p) for text in frame for p in phrases)
                is_held = is_held_out(label + frame[0])
                asks = kind == "question"
                found.append(Saying(label, texts, is_held, asks=asks, weight=0.25 if asks else 0.7))
    labels = {saying.label for saying in found}
    built_in = {
        (entry, pattern): None
        for grammar in grammars
        for entry, templates in grammar.commands.items()
        if entry in labels or entry.split()[0] in _FIXED_SLOTS
        for pattern in grammar.patterns(templates)
        if not SLOT.search(pattern) and pattern != "i don't know"
    }
    found += [Saying(entry, (pattern,)) for entry, pattern in built_in]
    return found + [
        Saying("talk_story", (text,), is_held_out(text), ("not", "story"))
        for text in _story_sentences()
    ]


def _story_sentences():
    """Raven's own stories are varied English about monsters and treasure, and are no commands."""
    scripts = [tomllib.loads(p.read_text("utf-8")) for p in sorted(GRAMMARS.glob("spoken/*.toml"))]
    tables = [script.get(name, {}) for script in scripts for name in ("scenes", "colour")]
    passages = [text for table in tables for pool in table.values() for text in pool]
    sentences = [s for passage in passages for s in re.findall(r"[^.!?]+", passage.lower())]
    return [s.strip() for s in sentences if "{" not in s and len(s.split()) > 3]


def fill(wording, context, rng, own=None, marks=False):
    """Raises IndexError if this moment has nothing to fill a placeholder with.

    `own` adds fillings, such as a scene's. With `marks`, a child's own words are in capitals.
    """

    def filling(slot):
        listed = (own or {}).get(slot[1]) or _fillings(slot[1], context, rng)
        text = fill(rng.choice(listed), context, rng, own)
        return text.upper() if marks and slot[1] in _OWN_WORDS else text

    return SLOT.sub(filling, wording)


def _fillings(slot, context, rng):
    is_fate = "fate" in context.book.fillings
    match slot:
        case "roll":
            return ["{fate}"] if is_fate else ["{number}", "a {number}"]
        case "fate" | "face" | "faces" if not is_fate:
            return []
        case "number":
            dice = context.roll or context.last_roll or D20
            numbers = [*D20.sums, 23, 27] if dice.fate or dice == D20 else dice.sums
            return [number_words(rng.choice(numbers))]
        case "small":
            return [number_words(rng.randint(1, 6))]
        case "name":
            return [hero.name for hero in context.heroes if hero.name]
        case "card":
            return lexicon().cards * (context.game == "cards")
        case "wording":
            return [WORDING]
        case "do":
            moves = list(NOISE["moves"].values())
            return rng.choice(moves[:7] * 3 + moves)
    if slot in NOISE["fillings"]:
        return NOISE["fillings"][slot]
    listed = context.book.fillings.get(slot, [])
    at_table = [*context.monsters, *(hero.kind for hero in context.heroes if context.turn)]
    likely = [filling for filling in listed if filling[0] in at_table]
    return [wording for _, wording in (likely if likely and rng.random() < 0.7 else listed)]
