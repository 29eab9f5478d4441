"""The runs that the book suggests give the same result on every computer."""

import re
from pathlib import Path

import pytest

from classifiers.playground.frames import frame
from classifiers.playground.run import Run
from classifiers.playground.settings import parse

BOOK = Path(__file__).parents[3] / "book"
PRESETS = [
    query
    for page in sorted(BOOK.rglob("*.md"))
    for query in re.findall(r"\{playground\} (\S+)", page.read_text("utf-8"))
]
STEPS = 2000  # unless the question needs another number
RACE = "data=spirals&model=network&optimizer=sgd&rate=0.03"
SPIKES = (
    "data=xor&noise=0.7&size=100&model=network&hidden=32,32&activation=relu"
    "&optimizer=adam&rate=0.02&batch=100&decay=0"
)


def widths(*units):
    return [f"hidden={n}&seed={s}&step=1000" for n in units for s in range(3)]


# The changes that each question suggests, under a part of its preset's query.
# The first change is for the preset itself. Trees and forests cannot be
# unstable, so their changes are left out.
SUGGESTED = {
    RACE: [
        "step=3000",
        "optimizer=momentum",
        "rate=0.3",
        "optimizer=momentum&rate=0.1&step=250",
        "rate=1&step=250",
    ],
    SPIKES: [
        f"{change}&step=500"
        for change in [
            "decay=0",
            "decay=0.001",
            "decay=0.03",
            "decay=0.3",
            "size=1000",
            "size=1000&decay=0.001",
            "size=1000&decay=0.03",
        ]
    ],
    "hidden=2&activation=tanh": ["", *widths(3, 4)],
    "data=xor&model=network&hidden=4": ["", *widths(2, 3)],
    "data=circles&classes=3&model=softmax": [
        "",
        "rate=0.05",
        "rate=3",
        "data=clusters",
    ],
    "model=neighbors&k=1": ["", "k=15", "k=51"],
    "model=svm&c=10&bandwidth=0.5": [
        "step=100000",
        "bandwidth=2&step=100000",
        "bandwidth=2&c=100&step=100000",
    ],
    "data=spirals&hidden=8&": ["", "hidden=8,8"],
    "activation=sigmoid&optimizer=sgd": [
        "step=5000",
        "activation=tanh",
        "activation=relu",
        "optimizer=momentum",
    ],
    "data=clusters&size=50": ["", "decay=0.03", "size=500", "model=softmax"],
    "data=penguins&model=softmax": ["", "model=network"],
    "bandwidth=0.05": ["", "bandwidth=1"],
}
RUNS = [
    f"{query}&{change}"
    for query in PRESETS
    for change in next((c for q, c in SUGGESTED.items() if q in query), [""])
]


def finished(query):
    settings = parse(query)
    run = Run(settings)
    run.advance(settings.step or STEPS)
    return run


def scores(query):
    return frame(finished(query))["scores"]


@pytest.mark.parametrize("part", SUGGESTED)
def test_each_list_of_changes_belongs_to_one_preset(part):
    assert sum(part in query for query in PRESETS) == 1


@pytest.mark.parametrize("query", RUNS)
def test_a_suggested_run_repeats(query):
    assert not finished(query).unstable


def test_sgd_keeps_up_with_momentum_only_at_low_rates():
    def lag(rate, step):
        sgd, momentum = (
            scores(f"{RACE}&{change}&step={step}")["test"]["accuracy"]
            for change in (f"rate={10 * rate}", f"optimizer=momentum&{rate=}")
        )
        return momentum - sgd

    assert abs(lag(0.03, 500)) < 0.03
    assert lag(0.1, 250) > 0.15


def test_moderate_weight_decay_has_the_lowest_test_loss_at_step_500():
    runs = [
        scores(f"{SPIKES}&decay={d}&step=500") for d in (0, 0.001, 0.03, 0.3)
    ]
    training, test = ([run[name]["loss"] for run in runs] for name in runs[0])
    assert training == sorted(training)
    assert test[0] > test[1] > test[2] < test[3]
