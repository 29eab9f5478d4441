import matplotlib.pyplot as plt
import pytest

from classifiers.playground.frames import frame
from classifiers.playground.run import Run
from classifiers.playground.script import script
from classifiers.playground.settings import parse

POINTS = ",".join(f"{n / 10}_-{n % 3}.25_{n % 4}" for n in range(25))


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
def test_the_script_repeats_the_run(steps, query, capsys, monkeypatch):
    monkeypatch.setattr(plt, "show", plt.close)
    run = Run(parse(query))
    run.advance(steps)
    source, names = script(run), {}
    exec(source, names)
    if run.settings.model == "perceptron":
        theta = [*names["w"], names["b"]]
    else:
        theta = names["network"].theta.tolist()
    assert theta == run.network.theta.tolist()
    assert capsys.readouterr().out.splitlines() == [
        f"{name} accuracy {score['accuracy']:.1%}"
        for name, score in frame(run)["scores"].items()
    ]
    assert max(map(len, source.splitlines())) <= 88
