"""Counts the word pairs of the training clauses, for the language model."""

from collections import Counter
from itertools import pairwise

import numpy as np

from assistant.language.matcher.language_model import EDGE, WORD_PAIRS, kinds_of
from assistant.language.matcher.lexicon import is_talk
from training.matcher.templates import WORDING

CLAUSES = 36_000
COMMAND_WEIGHT = 2  # talk is counted too, or it would be bent into commands


def count_pairs(maker):
    counts, kinds = Counter(), {}
    for _ in range(CLAUSES):
        part, context = maker.clause(mishear=False)
        if context.cue not in kinds:
            kinds[context.cue] = kinds_of(context)
        own = kinds[context.cue]
        words = [own.get(w, (w,))[0] for w in part.text.lower().replace("-", " ").split()]
        if part.label not in ("talk_story", "dictation"):
            for pair in pairwise([EDGE, *words, EDGE]):
                counts[pair] += 1 if is_talk(part.label) else COMMAND_WEIGHT
    return {pair: count for pair, count in counts.items() if WORDING not in pair}


def save_pairs(counts):
    pairs = sorted(counts)
    words = sorted({word for pair in pairs for word in pair})
    places = {word: place for place, word in enumerate(words)}
    np.savez_compressed(
        WORD_PAIRS,
        words=np.frombuffer("\n".join(words).encode(), np.uint8),
        pairs=np.array([[places[word] for word in pair] for pair in pairs], np.uint16).T,
        counts=np.array([counts[pair] for pair in pairs], np.uint32),
    )
