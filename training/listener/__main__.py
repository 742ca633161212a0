"""Fits weights/listener.json, and prints its figures cross-validated by speaker.

    RAVEN_VOICES=FOLDER python -m training.listener [--tiny]

The first run decodes every clip, in about half an hour. With --tiny nothing is written: it prints
the figures of the smaller Moonshine under the same weights.
"""

import json
import re
import sys
import warnings
from collections import Counter, defaultdict
from dataclasses import asdict, replace

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from assistant.cli.matcher import open_matcher
from assistant.hearing.scoring import waits
from assistant.hearing.scoring.classifier import WEIGHTS_FILE, Classifier
from tests.support.hearing import awaiting_a_d20, deciding
from training.listener.examples import load_examples

SOURCES = ("both", "grammar", "free")
FOLDS, HIDDEN, PENALTY = 5, 12, 20.0
# How many times a kind of clip counts. The recordings have far too many of one to nine.
EMPHASIS = {
    "child_talk": 4,
    "adult_talk": 4,
    "child_words": 1.3,
    "synthetic_talk": 2,
    "synthetic_near_misses": 0.7,
    "synthetic_asides": 3,
    "synthetic_numbers": 1.5,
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
    clips, features, right = zip(*rows, strict=True)
    names = list(features[0])
    network = MLPClassifier(
        [HIDDEN], activation="tanh", solver="lbfgs", alpha=PENALTY, max_iter=150, random_state=0
    )
    with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):
        network.fit(
            [[each[name] for name in names] for each in features],
            right,
            sample_weight=[EMPHASIS.get(clip.group, 1) for clip in clips],
        )
    inputs, outputs, hidden_biases, [bias] = (
        np.round(each, 3).tolist() for each in [*network.coefs_, *network.intercepts_]
    )
    inputs = dict(zip(names, inputs, strict=True))
    return Classifier(inputs, hidden_biases, [output for [output] in outputs], bias)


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
    """Each example with weights that were fitted without its speaker."""
    speakers = sorted({(e.clip.group.startswith("synthetic"), e.clip.speaker) for e in examples})
    speakers = [speaker for _, speaker in speakers]
    folds = [frozenset(speakers[fold::FOLDS]) for fold in range(FOLDS)]
    weights = {
        speaker: fitted for fold in folds for fitted in [fit(rows, fold)] for speaker in fold
    }
    return [(example, weights[example.clip.speaker]) for example in examples]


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
        is_d20 = example.clip.group not in ("synthetic_moves", "synthetic_talk")
        completeness = (
            d20.completeness if is_d20 else deciding(sentences=expecting.sentences.values())
        )
        expecting = replace(expecting, completeness=completeness)
        yield replace(example, scorer=replace(example.scorer, expecting=expecting))


def main():
    examples = load_examples()
    rows = rows_of(examples)
    if "--tiny" in sys.argv:
        examples = load_examples("tiny")
    else:
        write(fit(rows))
    weighted = cross_validated(list(with_matcher(examples)), rows)
    for recognizers in SOURCES:
        report(weighted, recognizers)


if __name__ == "__main__":
    main()
