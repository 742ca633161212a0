"""One pass of Moonshine gives both its likeliest transcripts and its scores for given phrases.

Beams are compared by their words alone, so "Seven." and "seven" add up. Some beams are free, and
the rest are kept for the beginnings of the phrases, which a free search would drop too soon.
A language model's bias, if there is one, chooses the free beams. It is kept apart from the log
probabilities, which stay Moonshine's own.
"""

import functools
import math
import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.hearing.frames import RATE, Samples
from assistant.hearing.recognizers.clipping import declipped
from assistant.hearing.recognizers.moonshine_model import END, START, MoonshineModel
from assistant.hearing.recognizers.roles import Bias, FreeHypothesis
from assistant.hearing.spellings import prefixes_of

_FREE_BEAMS, _PHRASE_BEAMS = 3, 6
# How far a beam may fall behind the best, in natural logs.
_FREE_MARGIN, _PHRASE_MARGIN = 3.0, 12.0
_BIASED_MARGIN, _MOST_BIASED = 8.0, 40  # of the tokens that a bias may bring forward
_MOST_TOKENS_TRIED = 2000  # in one step, over all beams
_TOKENS_A_SECOND, _SPARE_TOKENS = 6, 4  # more than this is Moonshine repeating itself
_UNFINISHED = 5.0  # the cost of a transcript that was cut off there
SILENCE = round(0.2 * RATE)  # added at the end, as in training


class _Beam(NamedTuple):
    score: float
    words: str
    text: str
    token: int
    parent: int  # its row in the last step


class BeamSearch:
    def __init__(self, model: MoonshineModel) -> None:
        self._model = model
        self._words = [_words_of(token) for token in model.tokens]

    def transcribe(
        self, sound: Samples, phrases: Iterable[str] = (), bias: Bias | None = None
    ) -> list[FreeHypothesis]:
        prefixes = prefixes_of(phrases)
        bias = bias and functools.cache(bias)
        encoded = self._model.encode(np.pad(declipped(sound), (0, SILENCE)))
        beams, cache = [_Beam(0.0, "", "", START, 0)], self._model.empty_cache
        finished: dict[str, FreeHypothesis] = {}
        for _ in range(round(len(sound) / RATE * _TOKENS_A_SECOND) + _SPARE_TOKENS):
            rows = [beam.parent for beam in beams]
            cache = {name: tensor[rows] for name, tensor in cache.items()}
            scores, cache = self._model.step(encoded, cache, [beam.token for beam in beams])
            if beams[0].token == START:
                nothing = _rule_out_silence(scores[0])
            scores += np.array([[beam.score] for beam in beams], np.float32)
            for beam, score in zip(beams, scores[:, END].tolist(), strict=True):
                _finish(finished, beam, score)
            scores = scores[:, : len(self._words)]
            scores[:, : END + 1] = -np.inf
            favoured = self._favoured(beams, scores, finished, bias) if bias else None
            beams = self._extend(beams, scores, finished, prefixes, favoured)
            if not beams:
                break
        for beam in beams:
            _finish(finished, beam, beam.score - _UNFINISHED)
        found = list(finished.values())
        found = with_bias(found, bias) if bias and found else found
        return [*sorted(found, key=lambda each: -each.score), nothing]

    def _likely(
        self, beams: list[_Beam], scores: NDArray[np.float32], least: float, most: int
    ) -> Iterator[_Beam]:
        """The best ways to add a token."""
        flat = scores.ravel()
        likely = np.flatnonzero(flat > least)
        likely = likely[np.argsort(-flat[likely])[:most]]
        for index, score in zip(likely.tolist(), flat[likely].tolist(), strict=True):
            row, token = divmod(index, scores.shape[1])
            words = (beams[row].words + self._words[token]).replace("  ", " ").lstrip()
            yield _Beam(score, words, beams[row].text + self._model.tokens[token], token, row)

    def _favoured(
        self,
        beams: list[_Beam],
        scores: NDArray[np.float32],
        finished: dict[str, FreeHypothesis],
        bias: Bias,
    ) -> list[str]:
        """The words of the beams that are best with the bias."""
        biased: dict[str, float] = {}
        for beam in self._likely(beams, scores, scores.max() - _BIASED_MARGIN, _MOST_BIASED):
            if not _only_punctuates(beam, finished):
                biased.setdefault(beam.words, beam.score + bias(beam.words, False))
        ended = [t.log_probability + bias(t.words, True) for t in finished.values()]
        least = max([*biased.values(), *ended], default=0.0) - _FREE_MARGIN
        ranked = sorted(biased, key=lambda words: -biased[words])
        return [words for words in ranked[:_FREE_BEAMS] if biased[words] > least]

    def _extend(
        self,
        beams: list[_Beam],
        scores: NDArray[np.float32],
        finished: dict[str, FreeHypothesis],
        prefixes: Container[str],
        favoured: list[str] | None,
    ) -> list[_Beam]:
        best = max([float(scores.max()), *(t.log_probability for t in finished.values())])
        # Talk soon leaves every phrase behind, and then few tokens need a look.
        in_phrase = any(beam.words in prefixes for beam in beams)
        most_tried = _MOST_TOKENS_TRIED if in_phrase else _MOST_BIASED
        # Moonshine's own best is always followed, to show how much better talk would fit.
        most_free = _FREE_BEAMS if favoured is None else 1
        kept: dict[str, _Beam] = {}
        free = phrases = 0
        for beam in self._likely(beams, scores, best - _PHRASE_MARGIN, most_tried):
            if same := kept.get(beam.words):
                kept[beam.words] = same._replace(score=_log_add(same.score, beam.score))
            elif _only_punctuates(beam, finished):
                continue
            elif free < most_free and beam.score > best - _FREE_MARGIN:
                kept[beam.words], free = beam, free + 1
            elif favoured and beam.words in favoured:
                kept[beam.words] = beam
            elif phrases < _PHRASE_BEAMS and beam.words in prefixes:
                kept[beam.words], phrases = beam, phrases + 1
        return list(kept.values())


def with_bias(transcripts: list[FreeHypothesis], bias: Bias) -> list[FreeHypothesis]:
    """The bias may choose the words, but not how many there are.

    Left free, it cuts "give me a twelve ounce coffee" down to a roll, and pads a mumble with
    familiar words.
    """
    own = max(transcripts, key=lambda each: each.log_probability)
    length, own_bias = len(own.words.split()), bias(own.words, True)

    def limited(words: str) -> float:
        is_as_long = abs(len(words.split()) - length) <= 1
        return bias(words, True) if is_as_long else min(bias(words, True), own_bias)

    return [replace(each, bias=limited(each.words)) for each in transcripts]


def _rule_out_silence(scores: NDArray[np.float32]) -> FreeHypothesis:
    """Returns the empty transcript, and gives its probability to the other first tokens.

    Moonshine takes halting speech for silence, and still ranks its words well.
    """
    nothing = FreeHypothesis("", "", float(scores[END]))
    scores[END] = -np.inf
    scores -= scores.max()
    scores -= np.log(np.exp(scores).sum())
    return nothing


def _only_punctuates(beam: _Beam, finished: dict[str, FreeHypothesis]) -> bool:
    ended = finished.get(beam.words)
    return ended is not None and beam.score < ended.log_probability - _FREE_MARGIN


def _words_of(token: str) -> str:
    return re.sub(r"[^\w' ]", "", token.lower().replace("+", " plus ").replace("-", " "))


def _finish(finished: dict[str, FreeHypothesis], beam: _Beam, score: float) -> None:
    words, text = beam.words.strip(), beam.text.strip()
    if not words:
        return
    if same := finished.get(words):
        text = same.text if same.log_probability > score else text
        score = _log_add(same.log_probability, score)
    finished[words] = FreeHypothesis(text, words, score)


def _log_add(first: float, second: float) -> float:
    return max(first, second) + math.log1p(math.exp(-abs(first - second)))
