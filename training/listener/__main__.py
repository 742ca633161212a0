"""Fits weights/listener.json, and prints its figures cross-validated by speaker.

    RAVEN_VOICES=FOLDER python -m training.listener CORPUS

The first run decodes every clip, and keeps the results in the folder of training/cache.py.
"""

import argparse
import json
import re
import warnings
from collections import Counter, defaultdict
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from assistant.cli.matcher import open_matcher
from assistant.hearing.scoring import waits
from assistant.hearing.scoring.classifier import WEIGHTS_FILE, Classifier
from assistant.models import catalogue
from tests.support.hearing import awaiting_a_d20, deciding
from training.listener.examples import load_examples

SOURCES = ("both", "grammar", "free")
FOLDS, NETWORKS, HIDDEN, PENALTY = 5, 3, 8, 10.0
# How many times a kind of clip counts. The recordings have far too many of one to nine.
EMPHASIS = {
    "child_talk": 4,
    "child_phrases": 2,
    "child_words": 1.8,
    "crowd_words": 1.8,
    "noises": 4,
    "synthetic_talk": 2,
    "synthetic_near_misses": 2,
    "synthetic_asides": 1.5,
    "synthetic_numbers": 1,
}


def heard_by(source, evidence):
    """The evidence that `source` would have had, or None."""
    if source == "grammar":
        return replace(evidence, free=None) if evidence.grammar is not None else None
    if evidence.free is None or (source == "both" and evidence.grammar is None):
        return None
    return evidence if source == "both" else replace(evidence, grammar=None)


def labelled(example, source):
    """Yields (features, whether that candidate is right) for each pause long enough to matter."""
    clip, scorer = example.clip, example.scorer
    for pause in example.pauses:
        whole = pause.began < 0.5 - example.seconds
        cut_short = pause.at < 0 and pause.lasted < waits.MID_WORD
        if (evidence := heard_by(source, pause.evidence)) and not (clip.command and cut_short):
            said = clip.command if whole and pause.at > -0.15 else None
            for candidate, features in scorer.candidates(
                evidence, scorer.results(evidence)
            ).items():
                yield features, candidate.command == said


def rows_of(examples):
    return {
        source: [(example.clip, *row) for example in examples for row in labelled(example, source)]
        for source in SOURCES
    }


def fit(rows, without=frozenset()):
    return {
        source: _fit_one([row for row in rows[source] if row[0].speaker not in without])
        for source in rows
    }


def _fit_one(rows):
    """Returns the mean of several networks, as one. Each alone has whims of its own."""
    clips, features, right = zip(*rows, strict=True)
    names = list(features[0])
    values = np.array([[each[name] for name in names] for each in features], float)
    emphasis = [EMPHASIS.get(clip.group, 1) for clip in clips]
    settings = {"activation": "tanh", "solver": "lbfgs", "alpha": PENALTY, "max_iter": 150}
    with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):
        networks = [
            MLPClassifier([HIDDEN], random_state=seed, **settings).fit(values, right, emphasis)
            for seed in range(NETWORKS)
        ]
    inputs = np.hstack([each.coefs_[0] for each in networks])
    outputs = np.vstack([each.coefs_[1] for each in networks]).ravel() / NETWORKS
    return Classifier(
        inputs=dict(zip(names, inputs.round(3).tolist(), strict=True)),
        hidden_biases=np.hstack([each.intercepts_[0] for each in networks]).round(3).tolist(),
        outputs=outputs.round(3).tolist(),
        bias=round(float(np.mean([each.intercepts_[1] for each in networks])), 3),
    )


def write(classifiers):
    text = json.dumps({source: asdict(each) for source, each in classifiers.items()}, indent=1)
    one_row_a_line = re.sub(r"\[[^]]*]", lambda row: json.dumps(json.loads(row[0])), text)
    WEIGHTS_FILE.write_text(one_row_a_line + "\n")


def replay(example, weights, recognizers):
    """What the listener would do: (act, ask, delay, whether Moonshine ran before it acted)."""
    scorer = replace(example.scorer, classifiers=weights)
    for pause in example.pauses:
        evidence = pause.evidence
        if recognizers == "free":
            evidence = replace(evidence, grammar=None)
        scored, earliest = scorer.score(replace(evidence, free=None)), 0.0
        asked = recognizers != "grammar" and (scored.in_doubt or not scored.heard.sentence)
        if asked:
            earliest = 0.0 if scored.in_doubt else waits.SENTENCE
            scored = scorer.score(evidence)
        needed = max(scored.pause, earliest, evidence.acoustics.pause)
        if (heard := scored.heard).completeness != "talk" and needed <= pause.lasted:
            ask = None if heard.sentence else heard.transcripts[0].words
            return heard.sentence, ask, pause.at + needed - evidence.acoustics.pause, asked
    return None, None, None, False


def cross_validated(examples, rows):
    """Returns, for each speaker, weights that were fitted without them."""
    speakers = sorted({(e.clip.group.startswith("synthetic"), e.clip.speaker) for e in examples})
    speakers = [speaker for _, speaker in speakers]
    folds = [frozenset(speakers[fold::FOLDS]) for fold in range(FOLDS)]
    return {speaker: fitted for fold in folds for fitted in [fit(rows, fold)] for speaker in fold}


def report(weighted, recognizers):
    counts, delays = defaultdict(Counter), defaultdict(list)
    for example, weights in weighted:
        clip = example.clip
        act, ask, delay, moonshine = replay(example, weights, recognizers)
        name = clip.group + (f"/{clip.room}" if clip.group.endswith(("_numbers", "_words")) else "")
        name = clip.group if name.startswith("synthetic") else name
        taken = act is not None and act == clip.command
        counts[name].update(
            clips=1,
            taken=taken,
            wrong=act not in (None, clip.command),
            asked=ask is not None,
            by_vosk=taken and not moonshine,
        )
        delays[name] += [delay] * taken
    print(f"{recognizers:<24} clips  taken  wrong  asked  by Vosk alone  median delay")
    for name, count in sorted(counts.items()):
        shares = [100 * count[k] / count["clips"] for k in ("taken", "wrong", "asked", "by_vosk")]
        delay = f"{np.median(delays[name]):18.2f}" if delays[name] else ""
        print(f"{name:<24}{count['clips']:6}" + "".join(f"{s:7.1f}" for s in shares) + delay)


def with_matcher(examples):
    """People's talk must also get past the matcher, as it must in play."""
    d20 = awaiting_a_d20(open_matcher())
    for example in examples:
        expecting = example.scorer.expecting
        is_d20 = example.clip.group not in ("synthetic_moves", "synthetic_talk", "crowd_commands")
        completeness = (
            d20.completeness if is_d20 else deciding(sentences=expecting.sentences.values())
        )
        expecting = replace(expecting, completeness=completeness)
        yield replace(example, scorer=replace(example.scorer, expecting=expecting))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path, help="as for training.recognizer")
    corpus = parser.parse_args().corpus
    examples = {size: load_examples(corpus, size) for size in catalogue.MOONSHINE}
    rows = rows_of(examples["base"])  # the same weights serve the tiny model
    write(fit(rows))
    weights = cross_validated(examples["base"], rows)
    for size, each in examples.items():
        weighted = [(example, weights[example.clip.speaker]) for example in with_matcher(each)]
        for recognizers in SOURCES:
            print(f"Moonshine {size}")
            report(weighted, recognizers)


if __name__ == "__main__":
    main()
