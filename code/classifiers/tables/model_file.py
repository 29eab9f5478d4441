"""Saving a trained model as JSON, and opening it again.

docs/own-data.md describes the format. Opening a file runs none of its content.
"""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from classifiers.files import write_all
from classifiers.tables.encoding import ENCODINGS
from classifiers.tables.messages import TableError
from classifiers.tables.predictors import PREDICTORS
from classifiers.tables.schema import Rule, Schema
from classifiers.tables.trained import TrainedModel

KIND = "classifiers model"
FORMAT = 1


def model_text(model: TrainedModel) -> str:
    """The contents of the model's file."""
    content = asdict(model)
    content["predictor"]["kind"] = next(
        kind
        for kind, form in PREDICTORS.items()
        if isinstance(model.predictor, form)
    )
    header = {"kind": KIND, "format": FORMAT, "sha256": _digest(content)}
    return json.dumps(header | {"model": content}) + "\n"


def save_model(model: TrainedModel, path: str | Path) -> None:
    """Write the model's file, whole or not at all."""
    write_all({Path(path): model_text(model)})


def load_model(path: str | Path) -> TrainedModel:
    """Open a file that `save_model` or ``classifiers fit --save`` wrote."""
    try:
        saved = json.loads(Path(path).read_bytes())
        if saved["kind"] == KIND and saved["format"] > FORMAT:
            raise TableError(
                f"this model has format {saved['format']}, and this version "
                f"reads up to {FORMAT}; install a newer one"
            )
        if saved["sha256"] == _digest(saved["model"]):
            return _build(**saved["model"])
    except TableError:
        raise
    except (KeyError, TypeError, ValueError, RecursionError):
        pass
    raise TableError(
        "this is not a model from classifiers fit --save, or it is damaged"
    )


def _digest(content: dict) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()


def _build(
    schema: dict, encodings: dict, predictor: dict, **rest: Any
) -> TrainedModel:
    rules = {name: Rule(**rule) for name, rule in schema.pop("rules").items()}
    return TrainedModel(
        schema=Schema(rules=rules, **schema),
        encodings={
            name: ENCODINGS[rules[name].kind](**encoding)
            for name, encoding in encodings.items()
        },
        predictor=PREDICTORS[predictor.pop("kind")](**predictor),
        **rest,
    )
