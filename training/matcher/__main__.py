"""Refits the matcher: `python -m training.matcher [--show] [STAGE ...]`.

adapt      trains the adapters and heads on all but the held-out sayings and scenes
calibrate  fits the ranker and the confidence model on those, and prints figures for them
finish     trains a little longer on everything, and writes weights/matcher.* and word_pairs.npz

With no stage named, all three run. Each leaves its result in the cache for the next.
"""

import argparse
import json
import os
from dataclasses import replace
from itertools import chain
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch.utils.data import DataLoader

from assistant.language.matcher.candidates import Line
from assistant.language.matcher.lexicon import intent
from assistant.language.matcher.matcher import Matcher
from assistant.language.matcher.weights import WEIGHTS_FILE, Weights
from training.matcher import adapters, calibration
from training.matcher.examples import Part, vocabulary_of
from training.matcher.lines import LineMaker
from training.matcher.scenes import scenes
from training.matcher.situations import MODEL, situations
from training.matcher.templates import read_sayings
from training.matcher.word_pairs import count_pairs, save_pairs

CACHE = Path(os.environ.get("RAVEN_TEST_CACHE", MODEL.parent)) / "matcher"
CALIBRATING_LINES, SCENE_LINES, CHECKED_LINES = 6000, 1500, 1500


class Fitting:
    def __init__(self, options):
        self.options = options
        self.grammars = list({(c.game, c.in_story): c.book.grammar for c in situations()}.values())
        self.sayings = read_sayings(self.grammars)
        self.labels = sorted({Part("", saying.label).fitted_label for saying in self.sayings})
        torch.manual_seed(0)
        self.network = adapters.Network(MODEL, self.labels)

    def adapt(self):
        self._train(self.options.lines, lambda item: int(not item.held_out), 2e-3, 2e-4)
        CACHE.mkdir(parents=True, exist_ok=True)
        torch.save(self.network.state_dict(), CACHE / "adapted.pt")

    def calibrate(self):
        self.network.load_state_dict(torch.load(CACHE / "adapted.pt"))
        weights = self._weights({}, lambda item: not item.held_out)
        encoder = Matcher(MODEL, weights).load()[1]
        # About a quarter of what is said in play is close to a saying that was trained on.
        held_out = [scene for scene in scenes() if scene.held_out]
        maker = LineMaker(self.sayings, held_out, Random(1), lambda s: 30 if s.held_out else 1)
        lines = [maker.line() for _ in range(CALIBRATING_LINES)]
        lines += [maker.line("scene") for _ in range(SCENE_LINES)]
        lines.sort(key=lambda line: str(sorted(line.context.choices.values())))  # for the cache
        read = [(e, Line(e.tokens, e.context, weights, encoder)) for e in lines if e.tokens]
        weights = replace(weights, ranker=calibration.fit_ranker(read))
        weights = replace(weights, confidence=calibration.fit_confidence(read, weights))
        _save(weights, CACHE / WEIGHTS_FILE.name)
        checked = [maker.line() for _ in range(CHECKED_LINES)]
        calibration.report(checked, Matcher(MODEL, weights), self.options.show)

    def finish(self):
        self.network.load_state_dict(torch.load(CACHE / "adapted.pt"))
        self._train(self.options.lines * 2 // 3, lambda item: 3 if item.held_out else 1, 9e-4, 0)
        trial = Weights.load(CACHE / WEIGHTS_FILE.name)
        fitted = {"ranker": trial.ranker, "confidence": trial.confidence}
        _save(self._weights(fitted, lambda item: True), WEIGHTS_FILE)
        save_pairs(count_pairs(self._maker(lambda item: 1, seed=2)))

    def _maker(self, weight, seed):
        return LineMaker(self.sayings, scenes(), Random(seed), weight)

    def _train(self, count, weight, first_rate, last_rate):
        maker, encoding = self._maker(weight, seed=count), adapters.Encoding(MODEL, self.labels)
        # One core draws the lines while the other learns from them.
        drawn = DataLoader(
            range(count),
            batch_size=500,
            num_workers=1,
            multiprocessing_context="fork",
            collate_fn=lambda numbers: [encoding.row(maker.line()) for _ in numbers],
        )
        adapters.train(self.network, chain.from_iterable(drawn), count, first_rate, last_rate)

    def _weights(self, fitted, is_known):
        matrices, heads = self.network.arrays()
        texts = [text for s in self.sayings if is_known(s) for text in s.wordings]
        return Weights(
            adapters=matrices,
            heads=heads,
            labels=self.labels,
            ranker=fitted.get("ranker", {}),
            confidence=fitted.get("confidence", {}),
            vocabulary=vocabulary_of(texts),
            patterns=self._known_patterns(),
        )

    def _known_patterns(self):
        """The built-in wordings of every command that some label stands for."""
        keys = {key for label in self.labels for key in intent(label).commands}
        return frozenset(
            f"{entry}: {pattern}"
            for grammar in self.grammars
            for entry, templates in [*grammar.commands.items(), *grammar.typed.items()]
            if entry in keys or entry.split()[0] in ("roll", "reroll", "ask", "amend", "whether")
            for pattern in grammar.patterns(templates)
        )


def _save(weights, path):
    arrays = {**weights.adapters, **weights.heads}
    np.savez_compressed(path, **{name: array.astype(np.float16) for name, array in arrays.items()})
    tables = {
        "labels": weights.labels,
        "ranker": weights.ranker,
        "confidence": weights.confidence,
        "vocabulary": sorted(weights.vocabulary),
        "patterns": sorted(weights.patterns),
    }
    path.with_suffix(".json").write_text(json.dumps(tables, indent=0) + "\n", "utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("stages", nargs="*", default=["adapt", "calibrate", "finish"])
    parser.add_argument("--show", action="store_true", help="list the held-out lines it misreads")
    parser.add_argument("--lines", type=int, default=120_000, help="how many to train on")
    options = parser.parse_args()
    torch.set_num_threads(1)
    fitting = Fitting(options)
    for stage in options.stages:
        getattr(fitting, stage)()


if __name__ == "__main__":
    main()
