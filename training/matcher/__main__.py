"""Refits the matcher: `python -m training.matcher [--show]`.

It writes matcher.npz and word_pairs.npz in weights/, and prints figures for sayings
that were held out.
"""

import os
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from assistant.language.matcher import features
from assistant.language.matcher.candidates import Line
from assistant.language.matcher.clauses import divisions
from assistant.language.matcher.confidence import evidence
from assistant.language.matcher.decision import decide
from assistant.language.matcher.encoder import Encoder
from assistant.language.matcher.language_model import save_pairs
from assistant.language.matcher.lexicon import intent
from assistant.language.matcher.matcher import Matcher
from assistant.language.matcher.weights import BIAS, Logistic, Weights
from assistant.language.phrasebook import describe
from training.matcher import examples
from training.matcher.lines import LineMaker, as_one_clause
from training.matcher.situations import MODEL, situations
from training.matcher.softmax import fit_intents
from training.matcher.templates import FOLDS, read_sayings
from training.matcher.vectors import CachedEncoder
from training.matcher.word_pairs import count_pairs

LINES_A_FOLD, WHOLE_LINES_A_FOLD = 6000, 2000
CALIBRATING_LINES = 5000
NOISY = 0.55  # of the clauses get a noisy copy
HELD_OUT = 0  # the fold that the confidence model is fitted on
SMALLEST_WEIGHT = 0.06


def fit_logistic(rows, truths, strength):
    vectorizer = DictVectorizer()
    table = vectorizer.fit_transform(rows)
    table.indices, table.indptr = table.indices.astype("int32"), table.indptr.astype("int32")
    model = LogisticRegression(C=strength, solver="liblinear", random_state=0).fit(table, truths)
    weights = dict(zip(vectorizer.feature_names_, model.coef_[0].tolist(), strict=True))
    return Logistic({**weights, BIAS: float(model.intercept_[0])})


def clause_rows(clauses, vocabulary, encoder):
    """A rare word is sometimes hidden, so that the model learns what an unknown word means."""
    lines = [examples.tagged(example.text, example.context) for example in clauses]
    counts = Counter(token.text for tokens in lines for token in tokens)
    common = {word for word in vocabulary if counts[word] > 3}
    symbols = [features.symbols(t, vocabulary if i % 3 else common) for i, t in enumerate(lines)]
    vectors = encoder.encode_all([features.sentence(tokens) for tokens in lines])
    return vectors, list(map(features.clause_features, lines, symbols))


def boundary_rows(example, vocabulary):
    tokens, clauses = examples.divided(example)
    symbols, starts = features.symbols(tokens, vocabulary), [0]
    for clause in clauses:
        starts.append(starts[-1] + len(clause.tokens))
    gaps = features.boundary_features(tokens, symbols)
    return [(found, place in starts) for place, found in enumerate(gaps, 1)]


def fit_boundaries(rows):
    seen = Counter(feature for found, _ in rows for feature in found)
    table = [{f: 1 for f in found if seen[f] > 2} for found, _ in rows]
    weights = fit_logistic(table, [is_cut for _, is_cut in rows], 1.0).weights
    return Logistic({name: w for name, w in weights.items() if abs(w) > SMALLEST_WEIGHT})


def fit_confidence(lines, weights, encoder):
    """`weights` must not have been fitted on these lines."""
    read = [Line(examples.tagged(e.text, e.context), e.context, weights, encoder) for e in lines]
    encoder.encode_all(
        [
            features.sentence(line.tokens[slice(*span)])
            for line in read
            for spans, _ in [
                ([(0, None)], 1),
                *divisions(line.tokens, line.symbols, weights.boundaries),
            ]
            for span in spans
        ]
    )
    rows, truths = [], []
    for example, line in zip(lines, read, strict=True):
        meant = examples.meaning(example)
        for candidate in [c for c in line.candidates() if c.reading.commands][:3]:
            rows.append(evidence(candidate, line))
            truths.append(candidate.reading.commands == meant)
    return fit_logistic(rows, truths, 0.3)


def report(lines, matcher, show):
    counts = {"for Raven": Counter(), "talk": Counter()}
    for example in lines:
        meant = examples.meaning(example)
        decision = decide(matcher.match(example.text, example.context))
        verdict = "asked" if decision.matches else "ignored"
        if decision.action == "act":
            verdict = "right" if decision.matches[0].commands == meant else "wrong"
        counts["for Raven" if meant else "talk"][verdict] += 1
        if show and verdict != ("right" if meant else "ignored"):
            got = [describe(c) for match in decision.matches[:1] for c in match.commands]
            parts = " | ".join(text for text, _ in example.parts)
            print(verdict, example.context.asked, repr(parts), list(map(describe, meant)), got)
    for kind, count in counts.items():
        shares = ", ".join(f"{v} {100 * n / count.total():.1f}%" for v, n in count.most_common())
        print(f"{count.total()} held-out lines, {kind}: {shares}")


def known_patterns(grammars, sayings):
    """The built-in wordings of every command that some label stands for."""
    names = {key.split()[0] for s in sayings for key in intent(s.label).commands} | {"amend"}
    return frozenset(
        f"{entry}: {pattern}"
        for grammar in grammars
        for entry, templates in [*grammar.commands.items(), *grammar.typed.items()]
        if entry.split()[0] in names
        for pattern in grammar.patterns(templates)
    )


def main():
    contexts = situations()
    grammars = list({(c.game, bool(c.choices)): c.book.grammar for c in contexts}.values())
    sayings = read_sayings(grammars)
    vocabulary = examples.vocabulary_of(sayings)
    cache = Path(os.environ.get("RAVEN_TEST_CACHE", MODEL.parent)) / "matcher-vectors.npz"
    encoder = CachedEncoder(Encoder(MODEL), cache)

    singles = list(examples.single_clauses(sayings, contexts))
    save_pairs(count_pairs(singles))
    seeded = [(e, Random(f"{e.context.asked} {e.parts}")) for e in singles]
    clauses = singles + [examples.decorated(e, rng) for e, rng in seeded if rng.random() < NOISY]
    lines = []
    for fold in range(FOLDS):
        own = [[item for item in items if item.fold == fold] for items in (sayings, singles)]
        maker = LineMaker(*own, Random(fold))
        lines.append([maker.line() for _ in range(LINES_A_FOLD)])
        clauses += filter(None, map(as_one_clause, lines[-1][:WHOLE_LINES_A_FOLD]))
    print(
        f"{len(sayings)} wordings, {len(clauses)} clauses, {FOLDS * LINES_A_FOLD} lines",
    )
    vectors, grams = clause_rows(clauses, vocabulary, encoder)
    encoder.save()
    gaps = [[row for e in own for row in boundary_rows(e, vocabulary)] for own in lines]

    patterns = known_patterns(grammars, sayings)

    def fit(folds):
        kept = [i for i, example in enumerate(clauses) if example.fold in folds]
        labels = [clauses[i].parts[0][1] for i in kept]
        intents = fit_intents(vectors[kept], [grams[i] for i in kept], labels)
        boundaries = fit_boundaries([row for fold in folds for row in gaps[fold]])
        known = examples.vocabulary_of([s for s in sayings if s.fold in folds])
        return Weights(intents, boundaries, Logistic({}), known, patterns)

    trial = fit(set(range(FOLDS)) - {HELD_OUT})
    confidence = fit_confidence(lines[HELD_OUT][:CALIBRATING_LINES], trial, encoder)
    matcher = Matcher(MODEL, replace(trial, confidence=confidence))
    matcher.encoder = encoder
    checked = [e for e in lines[HELD_OUT][CALIBRATING_LINES:] if examples.CHOICE not in e.text]
    report(checked, matcher, "--show" in sys.argv)
    encoder.save()
    replace(fit(range(FOLDS)), confidence=confidence).save()


if __name__ == "__main__":
    main()
