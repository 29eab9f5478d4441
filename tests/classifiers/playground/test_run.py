import numpy as np
import pytest
from sklearn import metrics

from classifiers import datasets, network, perceptron
from classifiers.optimizers import Momentum
from classifiers.playground.frames import frame, scene
from classifiers.playground.pictures import grid_points
from classifiers.playground.run import Run
from classifiers.playground.settings import CHOICES, MOST_STEPS, parse
from classifiers.training import train

SEPARABLE = "data=clusters&model=perceptron&noise=0.3"


def after(steps, query):
    run = Run(parse(query))
    run.advance(steps)
    return run


def test_a_run_is_the_books_own_training_however_it_is_paused():
    query = "size=100&batch=30&optimizer=momentum&decay=0.01&seed=4"
    run = after(1, query)
    run.advance(6)
    while run.step < 12:
        run.advance(12 - run.step, seconds=0)
    expected = network.new_network([2, 16, 16, 3], "tanh", seed=4)
    train(
        expected,
        *run.inputs["training"],
        Momentum(0.01),
        epochs=3,
        batch_size=30,
        seed=4,
        weight_decay=0.01,
    )
    np.testing.assert_array_equal(run.model.network.theta, expected.theta)


def test_running_out_of_time_is_not_convergence():
    run = after(0, "")
    run.advance(100, seconds=-1)
    assert (run.step, run.state) == (1, "ready")


def test_a_perceptron_step_is_one_update_of_chapter_2():
    run = after(10_000, SEPARABLE)
    X, labels = run.inputs["training"]
    expected = perceptron.train(X, labels)
    assert (run.state, run.step) == ("converged", len(expected.updates))
    assert run.model.network.theta.tolist() == [*expected.w, expected.b]
    assert frame(run)["rows"] == [expected.updates[-1].row]
    assert frame(run)["scores"]["training"] == {"accuracy": 1.0}


def test_scores_and_confusion_match_scikit_learn():
    run = after(30, "data=penguins&hidden=5")
    X, labels = run.problem.sets["test"]
    y = network.probabilities(run.model.network, run.problem.scale(X))
    predicted, shown = y.argmax(axis=1), frame(run)
    assert shown["scores"]["test"] == pytest.approx(
        {
            "loss": metrics.log_loss(labels, y),
            "accuracy": metrics.accuracy_score(labels, predicted),
        }
    )
    expected = metrics.confusion_matrix(labels, predicted)
    assert shown["confusion"] == expected.tolist()
    assert shown["wrong"]["test"].tolist() == (predicted != labels).tolist()


def test_the_regions_are_the_models_predictions_from_the_top_left():
    run = after(200, "data=penguins&hidden=5")
    (left, bottom), (right, top) = run.problem.view
    points = grid_points(run.problem.view, run.model.grid)
    corners = [[left, top], [right, top], [right, bottom]]
    assert points[[0, run.model.grid - 1, -1]].tolist() == corners
    predicted = network.predict(run.model.network, run.problem.scale(points))
    for m, lead in enumerate(frame(run)["leads"]):
        np.testing.assert_array_equal(lead > 0, predicted == m)


def test_a_units_picture_is_its_output():
    run = after(20, "hidden=20,3")
    X = run.problem.scale(grid_points(run.problem.view, run.model.grid))
    W, b = run.model.network.layers[0]
    units = frame(run)["units"]
    assert [len(layer) for layer in units] == [2, 16, 3, 3]
    expected = 128 + 127 * np.tanh(X @ W[7] + b[7])
    np.testing.assert_allclose(units[1][7], expected, atol=0.51)


def test_the_bayes_accuracy_of_xor_matches_a_simulation():
    X, labels = datasets.xor(200_000, 0.8, seed=0)
    simulated = np.mean((X.prod(axis=1) < 0) == labels)
    bayes = scene(after(0, "data=xor&noise=0.8"))["bayes"]
    assert bayes == pytest.approx(simulated, abs=0.003)
    assert scene(after(0, "data=spirals"))["bayes"] is None


@pytest.mark.parametrize(
    "steps, query, words",
    [
        (0, "data=drawn", "at least two classes"),
        (5, "data=drawn&classes=2&points=0_0_0,1_1_4", "at least two classes"),
        (999, SEPARABLE, "has converged"),
        (1000, "data=xor&model=perceptron", "never stops"),
        (99, "optimizer=sgd&rate=1000&activation=relu&decay=1", "diverged"),
        (50, "optimizer=sgd&rate=30", "overshooting"),
        (200, "activation=relu&rate=0.5", "Dead hidden units"),
        (1500, "data=clusters&size=30&noise=1&activation=relu", "overfitting"),
    ],
)
def test_a_symptom_is_explained(steps, query, words):
    assert words in frame(after(steps, query))["remark"]


def test_a_healthy_run_gets_no_remark():
    run = after(0, "")
    for _ in range(20):
        assert frame(run)["remark"] == ""
        run.advance(50)


@pytest.mark.parametrize("data", CHOICES["data"])
@pytest.mark.parametrize("model", CHOICES["model"])
@pytest.mark.parametrize(
    "extremes",
    [
        "size=10&noise=0&batch=1000&rate=0.00001&hidden=1&points=0_0_0,0_0_1"
        "&k=1000&c=0.001&bandwidth=100&depth=1&trees=1",
        "noise=3&batch=1&rate=1000&decay=10&optimizer=momentum"
        "&hidden=64,64,64,64&activation=relu&points=2.99_-2.99_0,0_0_1"
        "&k=1&c=1000&bandwidth=0.01&depth=50&trees=2",
    ],
)
def test_every_corner_of_the_settings_can_be_drawn(data, model, extremes):
    run = after(30, f"data={data}&model={model}&{extremes}")
    shown = frame(run)
    assert np.isfinite(shown["leads"]).all()
    assert np.isfinite([*shown["scores"]["training"].values()]).all()
    low, high = run.problem.view
    for X, _ in run.problem.sets.values():
        assert ((low < X) & (high > X)).all()


def test_every_run_ends_at_the_last_step_that_an_address_can_name():
    run = after(0, "")
    run.step = MOST_STEPS - 2
    run.advance(5)
    assert parse(f"step={run.step}").step == MOST_STEPS
    assert "ends every run at step 1,000,000" in frame(run)["remark"]


def test_a_perceptron_has_no_regions_until_its_first_update():
    assert frame(after(0, SEPARABLE))["doubt"].min() == 255
    assert frame(after(1, SEPARABLE))["doubt"].max() == 0
