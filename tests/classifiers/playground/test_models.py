"""Nearest neighbors, the SVM, the tree and the forest, in the playground."""

import numpy as np
import pytest
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from classifiers import forests
from classifiers.playground.frames import frame, scene
from classifiers.playground.models import MODELS, svm
from classifiers.playground.run import Run
from classifiers.playground.script import script
from classifiers.playground.settings import parse


def after(steps, query):
    run = Run(parse(query))
    run.advance(steps)
    return run


def test_neighbors_vote_as_in_scikit_learn_and_take_no_steps():
    run = after(5, "model=neighbors&k=4&classes=4")
    peer = KNeighborsClassifier(4).fit(*run.inputs["training"])
    grid = run.model.places["grid"]
    shares = peer.predict_proba(grid)
    np.testing.assert_allclose(run.model.outputs("grid"), shares)
    # An even k gives ties, and the picture settles them as the scores do.
    for m, lead in enumerate(frame(run)["leads"]):
        np.testing.assert_array_equal(lead >= 0, shares.argmax(axis=1) == m)
    assert (run.step, scene(run)["axis"]) == (0, None)


def test_with_too_few_points_all_of_them_vote():
    run = after(0, "model=neighbors&k=9&data=drawn&points=0_0_0,1_0_1,2_0_1")
    assert np.allclose(run.model.outputs("grid"), [1 / 3, 2 / 3, 0])
    assert "only 3 training points" in frame(run)["remark"]


@pytest.mark.parametrize("classes", [2, 4])
def test_a_converged_svm_matches_scikit_learn(classes):
    query = f"model=svm&c=3&bandwidth=0.5&size=60&classes={classes}"
    run = after(10_000, query)
    peer = OneVsRestClassifier(SVC(C=3, gamma=2, tol=1e-8))
    peer.fit(*run.inputs["training"])
    z = peer.decision_function(run.model.places["grid"])
    expected = np.column_stack([-z, z]) if classes == 2 else z
    shown = frame(run)
    np.testing.assert_allclose(shown["margins"], expected.T - 1, atol=0.01)
    support = set().union(*(one.support_ for one in peer.estimators_))
    assert len(support ^ set(shown["support"])) <= 1
    assert (
        shown["facts"]["Support vectors"] == f"{len(shown['support'])} of 60"
    )


def test_an_svm_step_changes_two_coefficients_of_each_class_in_turn():
    run = after(0, "model=svm")
    assert frame(run)["support"] == []
    for step in range(7):
        before = run.model.coefficients()
        run.advance(1)
        rows, columns = np.nonzero(run.model.coefficients() != before)
        assert rows.tolist() == run.rows.tolist()
        assert columns.tolist() == [step % 3] * 2


def test_a_slow_svm_is_explained_and_then_stopped(monkeypatch):
    monkeypatch.setattr(svm, "SLOW", 10)
    monkeypatch.setattr(svm, "MOST_UPDATES", 20)
    run = after(10, "model=svm")
    assert "not converged after 10 updates" in frame(run)["remark"]
    run.advance(100)
    assert "gave up after 20 updates" in frame(run)["remark"]


def test_each_step_of_a_tree_is_scikit_learns_next_level():
    run = after(0, "model=tree&data=clusters&noise=1")
    for depth in 1, 2:  # Deeper down, equally good splits tie.
        run.advance(1)
        peer = DecisionTreeClassifier(max_depth=depth, random_state=0)
        peer.fit(*run.inputs["training"])
        np.testing.assert_allclose(
            run.model.outputs("training"), peer.predict_proba(run.model.X)
        )
        assert frame(run)["facts"]["Leaves"] == str(peer.get_n_leaves())


def test_a_step_keeps_the_splits_that_the_tree_has():
    run = after(0, "model=tree&noise=0.3&size=100")
    while run.state == "ready":
        before = run.model.tree
        run.advance(1)
        split = np.flatnonzero(before.feature >= 0)
        kept = run.model.tree.threshold[split]
        np.testing.assert_array_equal(kept, before.threshold[split])
        assert len(run.model.tree.feature) > len(before.feature)


def test_each_split_is_drawn_across_its_own_node():
    points = "-2_-2_0,-2_0_0,-2_2_0,-1_2_0,1_-1_1,1_-2_1,1_2_2"
    run = after(2, f"model=tree&data=drawn&points={points}")
    ends = 6 * np.array(frame(run)["cuts"]) - 3  # The view is from -3 to 3.
    expected = [[[0, -3], [0, 3]], [[0, 0.5], [3, 0.5]]]
    np.testing.assert_allclose(ends, expected, atol=1e-12)


def test_a_forest_is_the_books_own_however_it_is_paused():
    run = after(2, "model=forest&trees=5&depth=4&seed=6")
    assert "Out-of-bag accuracy" not in frame(run)["facts"]
    run.advance(99)
    X, labels = run.inputs["training"]
    forest = forests.train(X, labels, 3, trees=5, depth=4, seed=6)
    np.testing.assert_allclose(
        run.model.outputs("grid"),
        forests.probabilities(forest, run.model.places["grid"]),
    )
    assert set(run.rows) == set(range(300)) - set(forest[-1].out_of_bag)
    share = forests.out_of_bag_accuracy(forest, X, labels)
    assert frame(run)["facts"]["Out-of-bag accuracy"] == f"{share:.1%}"


@pytest.mark.parametrize(
    "query, steps, words",
    [
        ("model=neighbors", 0, "nothing to train"),
        ("model=svm&data=drawn&points=0_0_0,1_1_1", 1, "SMO has converged"),
        ("model=tree&depth=2", 2, "its depth limit"),
        ("model=tree&data=drawn&points=0_0_0,1_1_1,2_2_0", 2, "every leaf"),
        ("model=tree&depth=1&data=drawn&points=0_0_0,1_1_1", 1, "every leaf"),
        ("model=tree&data=drawn&points=0_0_0,0_0_1", 0, "the same place"),
        ("model=tree&data=drawn&points=0_0_0,0_0_1,1_1_1", 1, "same place"),
        ("model=forest&trees=3", 3, "as many trees as"),
    ],
)
def test_the_last_step_ends_the_run_and_says_why(query, steps, words):
    run = after(steps, query)
    shown = frame(run)
    assert words in shown["remark"]
    assert shown["scores"]["training"].keys() == {"accuracy"}
    run.advance(5)
    assert run.step == steps


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("points", ["", "0_0_1,1_1_1"])
def test_fewer_than_two_classes_train_nothing(model, points):
    run = after(3, f"data=drawn&model={model}&points={points}")
    shown = frame(run)
    assert (run.step, shown["scores"], "leads" in shown) == (0, {}, False)
    assert "at least two classes" in shown["remark"]
    assert "at least two classes" in script(run)


@pytest.mark.parametrize("model", ["neighbors", "svm", "tree", "forest"])
def test_a_class_without_points_gets_no_region(model):
    points = "-2_0_1,-2_1_1,2_0_3,2_1_3"
    query = f"data=drawn&classes=5&points={points}&model={model}&k=1&trees=9"
    shown = frame(after(99, query))
    regions = [bool((lead >= 0).any()) for lead in shown["leads"]]
    assert regions == [False, True, False, True, False]
