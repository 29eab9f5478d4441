import matplotlib.pyplot as plt
import numpy as np
import pytest

from classifiers.playground.frames import frame
from classifiers.playground.run import Run
from classifiers.playground.script import script
from classifiers.playground.settings import parse

POINTS = ",".join(f"{n / 10}_-{n % 3}.25_{n % 4}" for n in range(25))
SKIPPED = "data=drawn&classes=5&points=-1_0.1_1,1.2_0_3,0.3_2_3,-2_-1.1_1"


@pytest.fixture
def repeat(capsys, monkeypatch):
    """Run a run's script, check what it prints, and return its variables."""
    monkeypatch.setattr(plt, "show", plt.close)

    def repeat(steps, query):
        run = Run(parse(query))
        run.advance(steps)
        source, names = script(run), {}
        exec(source, names)
        assert capsys.readouterr().out.splitlines() == [
            f"{name} accuracy {score['accuracy']:.1%}"
            for name, score in frame(run)["scores"].items()
        ]
        assert max(map(len, source.splitlines())) <= 88
        return run, names

    return repeat


@pytest.mark.parametrize(
    "steps, query",
    [
        (0, ""),
        (37, "seed=7&classes=4&hidden=5,4,3&decay=0.01&batch=7"),
        (37, "data=clusters&classes=5&model=softmax&optimizer=sgd"),
        (37, "data=circles&activation=relu&optimizer=rmsprop&noise=0.123"),
        (37, "data=penguins&classes=2&optimizer=momentum&seed=3"),
        (37, f"data=drawn&activation=sigmoid&points={POINTS}"),
        (0, "data=xor&model=perceptron"),
        (333, "data=xor&model=perceptron"),
        (999, "data=clusters&noise=0&model=perceptron"),
    ],
)
def test_the_script_repeats_the_weights(steps, query, repeat):
    run, names = repeat(steps, query)
    if run.settings.model == "perceptron":
        theta = [*names["w"], names["b"]]
    else:
        theta = names["network"].theta.tolist()
    assert theta == run.model.network.theta.tolist()


@pytest.mark.parametrize(
    "steps, query",
    [
        (0, "model=neighbors&k=4&classes=5"),
        (0, f"model=neighbors&k=99&{SKIPPED}"),
        (0, "model=svm"),
        (38, "model=svm&c=3&bandwidth=0.3&classes=4"),
        (7, "model=svm&data=xor"),
        (9999, "model=svm&data=penguins&c=2"),
        (9999, "model=svm&data=xor"),
        (1, f"model=svm&{SKIPPED}"),
        (999, f"model=svm&{SKIPPED}"),
        (4, f"model=svm&{SKIPPED},2_2_4"),
        (999, f"model=svm&{SKIPPED},2_2_4"),
        (0, "model=tree"),
        (5, "model=tree&seed=3&classes=4"),
        (0, "model=forest"),
        (3, "model=forest&depth=5&seed=3"),
        (9, f"model=forest&trees=4&{SKIPPED}"),
    ],
)
def test_the_script_repeats_the_regions(steps, query, repeat):
    run, names = repeat(steps, query)
    np.testing.assert_array_equal(
        names["classify"](run.model.places["grid"]),
        run.model.outputs("grid").argmax(axis=1),
    )
