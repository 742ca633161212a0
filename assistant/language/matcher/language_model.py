"""How likely a run of words is at this table, for a recogniser to weigh against the sound.

It is a bigram model of the training sayings. Names, heroes, monsters and numbers count as their
kinds, so a family's own are favoured without refitting. So are the words of the scene in play.
"""

import math
import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from itertools import chain, pairwise, repeat

import numpy as np

from assistant.builtin import WEIGHTS
from assistant.language.matcher.context import Context
from assistant.language.numbers import number_words

WORD_PAIRS = WEIGHTS / "word_pairs.npz"
EDGE = ""  # stands before the first word and after the last

_BACK_OFF = 2.0  # Witten-Bell smoothing, made stronger because the sayings come from templates
_RAREST = 1e-5  # the probability of a word that no saying has
_NAMED_WORD = 0.01  # that of any word of a one-off choice on offer, or of a character's name
_SCENE_WORD = 0.005  # that of any other word of the scene or its examples
_SCENE_PAIR = 0.2  # that of any of those words, after the word that it follows there
_IN_PLAY = 5  # times as likely as a monster or hero that is still in the box
_COMPLETIONS = 6  # the commonest words that half a word may become
# The log probability of a word that costs nothing. If all did, stopping early would pay.
_ORDINARY = -6.0
_WEIGHT = 0.6  # beside the recogniser's own log probability

Kinds = dict[str, tuple[str, float]]  # word -> its kind, and its share of that kind


def kinds_of(context: Context) -> Kinds:
    in_play = {*context.monsters, *(hero.kind for hero in context.heroes)}
    # Until a game begins, anyone whom Raven remembers may be named.
    people = [hero.name or "" for hero in context.heroes] if context.turn else context.players
    names = [word for name in people for word in name.lower().split()]
    members: dict[str, Mapping[str, float]] = {
        "<number>": {w: 1 for n in range(3, 21) for w in (number_words(n), str(n))},
        **{
            f"<{slot}>": {
                wording: _IN_PLAY if value in in_play else 1
                for value, wording in context.book.fillings.get(slot, ())
                if " " not in wording
            }
            for slot in ("monster", "hero")
        },
        "<name>": dict.fromkeys(names, 1),
        "<name>'s": {f"{name}'s": 1 for name in names},
    }
    return {
        word: (kind, weight / sum(weights.values()))
        for kind, weights in members.items()
        for word, weight in weights.items()
    }


class WordPairs:
    def __init__(self, counts: Mapping[tuple[str, str], int]) -> None:
        self._after: dict[str, dict[str, int]] = defaultdict(dict)
        for (first, second), count in counts.items():
            self._after[first][second] = count
        self._totals = {word: sum(after.values()) for word, after in self._after.items()}
        # As in Kneser-Ney smoothing, a word is common if it follows many others.
        follows = Counter(second for _, second in counts)
        self._alone = {word: count / len(counts) for word, count in follows.items()}
        self._sorted = sorted(follows)

    def probability(self, before: str, word: str) -> float:
        alone, after = self._alone.get(word, _RAREST), self._after.get(before)
        if not after:
            return alone
        unseen = _BACK_OFF * len(after)
        return (after.get(word, 0) + unseen * alone) / (self._totals[before] + unseen)

    def completions(self, start: str) -> list[str]:
        span = slice(bisect_left(self._sorted, start), bisect_left(self._sorted, f"{start}~"))
        return sorted(self._sorted[span], key=lambda word: -self._alone[word])[:_COMPLETIONS]


@cache
def fitted_pairs() -> WordPairs:
    with np.load(WORD_PAIRS) as file:
        words = bytes(file["words"]).decode().split("\n")
        firsts, seconds = ([words[place] for place in row] for row in file["pairs"].tolist())
        pairs = zip(firsts, seconds, strict=True)
        return WordPairs(dict(zip(pairs, file["counts"].tolist(), strict=True)))


def bias_for(context: Context) -> Callable[[str, bool], float] | None:
    """None for a name or an idea, which must not be bent towards the game's words."""
    return None if context.dictation else _LanguageModel(context).bias


class _LanguageModel:
    """Nothing is loaded until the first score."""

    def __init__(self, context: Context) -> None:
        self._context = context

    @cached_property
    def _kinds(self) -> Kinds:
        return kinds_of(self._context)

    @cached_property
    def _scene(self) -> tuple[dict[str, float], set[tuple[str, str]]]:
        """The least probability of each word of the scene, and the pairs that they stand in."""
        context = self._context
        named = map(_words, chain(context.cast, *context.choices.values()))
        told = map(_words, chain([context.scene], *context.examples.values()))
        texts = [*zip(told, repeat(_SCENE_WORD)), *zip(named, repeat(_NAMED_WORD))]
        chances = {word: chance for words, chance in texts for word in words}
        return chances, {pair for words, _ in texts for pair in pairwise(words)}

    def bias(self, words: str, finished: bool) -> float:
        """What to add to their log probability. Unless `finished`, the last may be half a word."""
        pairs = list(pairwise([EDGE, *words.split()]))
        if not pairs:
            return 0.0
        before, last = pairs.pop()
        score = sum(self._score(*pair) for pair in pairs)
        if finished:
            return _WEIGHT * (score + self._score(before, last) + min(self._score(last, EDGE), 0))
        of_the_scene, _ = self._scene
        own = [word for word in (*self._kinds, *of_the_scene) if word.startswith(last)]
        could_be = [last, *own, *fitted_pairs().completions(last)]
        return _WEIGHT * (score + max(self._score(before, word) for word in could_be))

    def _score(self, before: str, word: str) -> float:
        kind, share = self._kinds.get(word, (word, 1.0))
        chance = share * fitted_pairs().probability(self._kinds.get(before, (before,))[0], kind)
        words, pairs = self._scene
        least = _SCENE_PAIR if (before, word) in pairs else words.get(word, 0.0)
        return math.log(max(chance, least)) - _ORDINARY


def _words(text: str) -> list[str]:
    """As the recogniser spells them, with their apostrophes."""
    return re.findall(r"[\w']+", text.lower())
