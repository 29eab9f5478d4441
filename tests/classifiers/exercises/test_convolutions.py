"""Chapter 19's checkers name the likely mistake."""

import tomllib
from pathlib import Path

import numpy as np
import pytest
from torch import nn

from chapter_exercises import rejects
from classifiers.exercises import convolutions, convolutions_pytorch

PATH = Path(__file__).with_name("answers") / "convolutions.toml"
ANSWERS = tomllib.loads(PATH.read_text("utf-8"))
CHECKERS = vars(convolutions) | vars(convolutions_pytorch)


@pytest.mark.parametrize(
    ("exercise", "mistake", "diagnosis"),
    [
        ("average", "does not divide", "only a fraction"),
        ("average", "divides by the side", "size * size"),
        ("average", "tiles the whole map", "repeat each entry"),
        ("average", "one entry gets it all", "Every value"),
        ("flipped", "does not reverse", "does not reverse"),
        ("flipped", "no padding", "pad delta"),
        ("flipped", "reverses delta", "not delta"),
        ("flipped", "overwrites", "sum of two terms"),
        ("norm", "for each position", "for each position"),
        ("norm", "for each image", "for each image"),
        ("norm", "outside the root", "under the square root"),
        ("norm", "along the columns", "with the columns"),
        ("norm", "n - 1", "one less"),
        ("norm", "no square root", "take the square root"),
        ("transfer", "freezes the new layer", "Freeze first"),
        ("transfer", "eval does not", "not frozen"),
        ("transfer", "keeps the old", "Replace the last layer"),
        ("transfer", "forgets", "changes the weights"),
        ("transfer", "softmax", "for the logits"),
    ],
)
def test_the_message_names_the_mistake(exercise, mistake, diagnosis):
    wrong = ANSWERS[f"ex-convolutions-{exercise}"]["wrong"]
    [code] = [code for code in wrong if mistake in code]
    defined = {}
    exec(code, {"np": np, "nn": nn}, defined)
    [(name, function)] = defined.items()
    rejects(CHECKERS[f"check_{name}"], function, diagnosis)
