"""Fits the intent model.

scikit-learn would give every n-gram a weight for every intent: millions of them, and minutes to
fit. Here an n-gram has weights only for the intents that it was seen with.
"""

from collections import Counter

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from assistant.language.matcher.weights import BIAS, IntentModel

VECTOR_SCALE = 4.0  # how far the vector is trusted beside the n-grams
PENALTY = 0.15
STEPS = 120
LEAST_SEEN = 3  # for a run of words; a single word is always kept


def fit_intents(vectors, feature_sets, labels):
    names = sorted(set(labels))
    truth = np.array([names.index(label) for label in labels])
    seen = Counter(feature for features in feature_sets for feature in features)
    kept = [BIAS, *sorted(f for f, count in seen.items() if count >= LEAST_SEEN or " " not in f)]
    rows = {feature: row for row, feature in enumerate(kept)}
    cells = [(i, rows[f]) for i, fs in enumerate(feature_sets) for f in (BIAS, *fs) if f in rows]
    grams = _ones(*np.array(cells).T, (len(labels), len(rows)))
    targets = _ones(np.arange(len(truth)), truth, (len(truth), len(names)))
    support = (grams.T @ targets).tocsr().sorted_indices()
    places = support.nonzero()
    mean = vectors.mean(axis=0)
    centred = ((vectors - mean) * VECTOR_SCALE).astype(np.float32)
    dense_size = centred.shape[1] * len(names)
    table = np.zeros(support.shape, dtype=np.float32)

    def loss(flat):
        weights = flat.astype(np.float32)
        table[places] = weights[dense_size:]
        scores = centred @ weights[:dense_size].reshape(-1, len(names)) + grams @ table
        scores -= scores.max(axis=1, keepdims=True)
        odds = np.exp(np.maximum(scores, -30))
        totals = odds.sum(axis=1)
        value = (np.log(totals) - scores[np.arange(len(truth)), truth]).sum(dtype=np.float64)
        odds /= totals[:, None]
        odds[np.arange(len(truth)), truth] -= 1
        slope = np.concatenate([(centred.T @ odds).ravel(), (grams.T @ odds)[places]])
        return value + PENALTY / 2 * flat @ flat, slope + PENALTY * flat

    start = np.zeros(dense_size + support.nnz)
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": STEPS}).x
    dense = best[:dense_size].reshape(-1, len(names)) * VECTOR_SCALE
    values = best[dense_size:]
    values[: len(names)] -= mean @ dense  # the first row is the bias
    centres = targets.T @ vectors
    centres /= np.linalg.norm(centres, axis=1, keepdims=True)
    columns = support.indices.astype(np.uint8)
    return IntentModel(
        names,
        dense.astype(np.float32),
        centres,
        rows,
        support.indptr,
        columns,
        values.astype(np.float32),
    )


def _ones(rows, columns, shape):
    return csr_matrix((np.ones(len(rows), dtype=np.float32), (rows, columns)), shape=shape)
