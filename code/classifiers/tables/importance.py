"""Which columns mattered, by permutation importance on held-out rows."""

import numpy as np
import pandas as pd

from classifiers.tables.encoding import join
from classifiers.tables.evaluation import Evaluation

#: Folds are added until this many rows have been held out.
ROWS = 1000
#: Each column is shuffled about this many times, counted in rows.
SHUFFLED_ROWS = 3000
#: The most numbers to predict from, over all of a fold's shuffles.
WORK = 300_000_000


def importance(
    X: pd.DataFrame, result: Evaluation, seed: int = 0
) -> dict[str, float]:
    """The accuracy that the chosen model loses when a column is shuffled.

    The most important column comes first.
    """
    rng, labels = np.random.default_rng(seed), result.labels
    lost, total = dict.fromkeys(X, 0.0), 0
    chosen = result.chosen
    for fold, fitted in enumerate(result.rounds):
        held = result.folds == fold
        encoder, model = fitted.encoder, fitted.models[chosen]
        width = encoder.transform(X[:1]).shape[1]

        # A small fold is repeated, so that one shuffle is as good as several.
        share = max(held.mean(), min(1, held.sum() / ROWS))
        most = WORK // (X.shape[1] * min(width, X.shape[1] + 300))
        size = min(int(SHUFFLED_ROWS * share), max(most, 50))
        rows = np.resize(rng.permutation(np.flatnonzero(held)), size)
        blocks = {
            name: encode(X[name].iloc[rows])
            for name, encode in encoder.encodings_.items()
        }
        inputs = join([*blocks.values()])
        shuffled, end = inputs[rng.permutation(size)], 0
        whole = model.score(inputs, labels[rows])
        for name, block in blocks.items():
            start, end = end, end + block.shape[1]
            parts = inputs[:, :start], shuffled[:, start:end], inputs[:, end:]
            right = model.predict(join([*parts])) == labels[rows]
            lost[name] += (whole - right.mean()) * held.sum()
        total += held.sum()
        if total >= ROWS:
            break
    ranked = sorted(lost, key=lost.__getitem__, reverse=True)
    return {name: float(lost[name] / total) for name in ranked}
