"""A trained model, with all that it needs to label the rows of a table."""

import re
import warnings
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from classifiers.activations import softmax
from classifiers.arrays import Array
from classifiers.lazy_rows import LazyRows
from classifiers.tables.encoding import Encoding, join
from classifiers.tables.evaluation import fit_quietly
from classifiers.tables.examples import Examples
from classifiers.tables.messages import TableError
from classifiers.tables.models import candidates, make_encoder
from classifiers.tables.new_rows import read_rows
from classifiers.tables.predictors import Predictor, export
from classifiers.tables.reading import table_from_frame
from classifiers.tables.schema import Schema


@dataclass
class TrainedModel:
    """The rules for reading a table, its encoding, and a classifier."""

    name: str  # which of the candidates it is
    classes: list[str]
    schema: Schema
    encodings: dict[str, Encoding]
    inputs: list[int]  # the encoded inputs that the predictor takes
    predictor: Predictor

    def predict(self, frame: pd.DataFrame) -> pd.DataFrame:
        """Label the rows of a `DataFrame`, as if they came from a file.

        The result has the frame's index, and the columns ``prediction`` and
        ``probability``. Labels that are all numbers or truth values come
        back as such. A value that training never saw gives a warning.
        """
        table = table_from_frame(frame, self.schema.options())
        rows = read_rows(table, self.schema)
        for text in rows.warnings:
            warnings.warn(text, stacklevel=2)
        answers = self.label(rows.X).set_axis(frame.index)
        typed = answers["prediction"].map(_as_values(self.classes))
        return answers.assign(prediction=typed)

    def label(self, X: pd.DataFrame) -> pd.DataFrame:
        """Label rows that have been read already, such as `NewRows.X`."""
        Y = self.probabilities(X)
        labels = np.array(self.classes, dtype=object)[Y.argmax(axis=1)]
        answers = {"prediction": labels, "probability": Y.max(axis=1)}
        return pd.DataFrame(answers, index=X.index)

    def probabilities(self, X: pd.DataFrame) -> Array:
        """The probabilities (B, M) for rows that have been read already."""
        encoded = join([f(X[name]) for name, f in self.encodings.items()])
        chunks = LazyRows(encoded[:, self.inputs]).chunks(entries=2**22)
        return softmax(
            np.vstack([self.predictor.logits(c) for _, c in chunks])
        )


def _as_values(classes: list[str]) -> dict[str, object]:
    """Each label as a number or a truth value, if all are. 01 is a code."""
    if {name.lower() for name in classes} == {"true", "false"}:
        return {name: name.lower() == "true" for name in classes}
    if all(re.fullmatch(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?", c) for c in classes):
        return {c: float(c) if "." in c else int(c) for c in classes}
    return {name: name for name in classes}


def train_model(examples: Examples, name: str, seed: int = 0) -> TrainedModel:
    """Train the named candidate on every example."""
    X = examples.X
    encoder = make_encoder(X)
    encoded = encoder.fit_transform(X)
    fitted = fit_quietly(
        candidates(len(X), seed)[name], encoded, examples.labels
    )
    inputs, last = np.arange(encoded.shape[1]), fitted
    if isinstance(fitted, Pipeline):
        inputs, last = fitted[0].kept_, fitted[-1]
    model = TrainedModel(
        name,
        examples.classes,
        examples.schema,
        encoder.encodings_,
        inputs.tolist(),
        export(last, len(inputs)),
    )
    expected = fitted.predict_proba(encoded[:1000])
    if not np.allclose(model.probabilities(X[:1000]), expected, atol=1e-6):
        raise TableError(
            f"this version of scikit-learn stores its {name} in a new way; "
            "install the version that constraints.txt names"
        )
    return model
