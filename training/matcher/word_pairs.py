"""Counts the word pairs of the training clauses, for the language model."""

from collections import Counter
from itertools import pairwise
from random import Random

from assistant.language.matcher.language_model import EDGE, kinds_of
from assistant.language.matcher.lexicon import is_talk
from training.matcher.examples import decorated
from training.matcher.templates import CHOICE

NOISY = 0.3  # of the clauses get a copy with a lead-in or a tail
COMMAND_WEIGHT = 2  # talk is counted too, or it would be bent into commands


def count_pairs(singles):
    rng = Random(0)
    clauses = singles + [decorated(e, rng, mishear=False) for e in singles if rng.random() < NOISY]
    counts, kinds = Counter(), {}
    for example in clauses:
        [(text, label)] = example.parts
        if id(example.context) not in kinds:
            kinds[id(example.context)] = kinds_of(example.context)
        own = kinds[id(example.context)]
        words = [own.get(w, (w,))[0] for w in text.lower().replace("-", " ").split()]
        if label != "talk_story":
            for pair in pairwise([EDGE, *words, EDGE]):
                counts[pair] += 1 if is_talk(label) else COMMAND_WEIGHT
    return {pair: count for pair, count in counts.items() if CHOICE not in pair}
