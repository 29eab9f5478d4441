"""Predicting labels for a second file."""

from pathlib import Path

import pandas as pd

from classifiers.tables.examples import Examples
from classifiers.tables.new_rows import NewRows, read_file
from classifiers.tables.options import Options
from classifiers.tables.reading import Table
from classifiers.tables.trained import train_model


def read_new_rows(
    path: str | Path,
    old: Table,
    examples: Examples,
    options: Options | None = None,
) -> NewRows:
    """Read a second file by the rules that were learned from the first.

    Without `options`, it is taken to be written as the `old` table was.
    """
    return read_file(path, examples.schema, options or old.options)


def predict(
    examples: Examples, name: str, X: pd.DataFrame, seed: int = 0
) -> pd.DataFrame:
    """Train the named model on every example, and label the rows of X."""
    return train_model(examples, name, seed).label(X)
