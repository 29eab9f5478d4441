import numpy as np
import pytest

from classifiers.playground.frames import frame
from classifiers.playground.run import Run
from classifiers.playground.script import script
from classifiers.playground.settings import parse


def after(steps, query, nudged=False):
    run = Run(parse(query))
    if nudged:  # Another last digit in the weights, where the twin's is in X.
        theta = run.model.network.theta
        theta[:] = np.nextafter(theta, np.inf)
    run.advance(steps)
    return run


@pytest.mark.parametrize(
    "steps, query, unstable",
    [
        (600, "", False),
        (100, "optimizer=momentum&rate=0.3", False),
        (600, "optimizer=momentum&rate=0.3", True),
        (600, "optimizer=momentum&rate=0.03", False),
        (300, "optimizer=sgd&rate=3", True),
        (
            300,
            "data=circles&model=softmax&optimizer=sgd&rate=30&batch=300",
            True,
        ),
    ],
)
def test_a_run_is_unstable_when_a_last_digit_changes_it(
    steps, query, unstable
):
    run, other = after(steps, query), after(steps, query, nudged=True)
    gap = np.abs(run.model.outputs("test") - other.model.outputs("test")).max()
    assert gap > 0.1 if unstable else gap < 1e-6
    assert frame(run)["unstable"] is unstable
    assert ("This run is unstable" in script(run)) is unstable


@pytest.mark.parametrize("model", ["perceptron", "svm", "neighbors", "tree"])
def test_a_finished_run_on_separate_clusters_is_stable(model):
    run = after(10_000, f"data=clusters&noise=0.2&model={model}")
    assert run.state != "ready"
    assert not run.unstable
