"""Fitted models as plain numbers, which the book's NumPy code can run.

A saved model holds these, so no later scikit-learn can fail to open it.
"""

from dataclasses import dataclass

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression

from classifiers import network, trees
from classifiers.arrays import Array
from classifiers.nonlinearities import ACTIVATIONS


@dataclass
class Layers:
    """A ReLU network. With no hidden layer, it is softmax regression."""

    sizes: list[int]
    theta: list[float]

    def logits(self, X: Array) -> Array:
        """The logits (B, M) for inputs (B, N)."""
        relu, theta = ACTIVATIONS["relu"], np.array(self.theta)
        return network.logits(network.Network((*self.sizes,), relu, theta), X)


@dataclass
class Trees:
    """Boosted trees. Each adds to the logit of the class that it names."""

    start: list[float]
    trees: list[dict]  # "class", and the lists of a `classifiers.trees.Tree`

    def logits(self, X: Array) -> Array:
        """The logits (B, M) for inputs (B, N)."""
        Z = np.tile(self.start, (len(X), 1))
        for tree in self.trees:
            feature, threshold, left, value = (
                np.array(tree[key])
                for key in ("feature", "threshold", "left", "value")
            )
            if np.any((feature >= 0) & (left <= np.arange(len(left)))):
                raise ValueError("a tree's child comes before its parent")
            unused = np.zeros_like(left)  # Gains and sizes predict nothing.
            whole = trees.Tree(
                feature, threshold, unused, left, unused, value, X.shape[1]
            )
            Z[:, tree["class"]] += trees.leaf_values(whole, X)
        return Z


Predictor = Layers | Trees
PREDICTORS: dict[str, type[Predictor]] = {"layers": Layers, "trees": Trees}


def export(model: BaseEstimator, inputs: int) -> Predictor:
    """The numbers of a fitted candidate, which takes this many inputs."""
    if isinstance(model, HistGradientBoostingClassifier):
        return _export_trees(model)
    M = len(model.classes_)
    W, b = np.zeros((M, inputs)), np.zeros(M)
    if isinstance(model, DummyClassifier):
        b = np.log(model.class_prior_)
    elif isinstance(model, LogisticRegression):
        # With two classes it has one logit, and the other counts as 0.
        W[M - len(model.coef_) :] = model.coef_
        b[M - len(model.coef_) :] = model.intercept_
    else:
        return Layers([*model.network_.sizes], model.network_.theta.tolist())
    return Layers([inputs, M], np.append(W, b).tolist())


def _export_trees(model: HistGradientBoostingClassifier) -> Trees:
    """Read from private attributes, so the caller checks the result."""
    start = model._baseline_prediction.ravel()
    first = len(model.classes_) - len(start)  # 1 if there is only one logit
    found = [
        {"class": m} | _level_by_level(tree.nodes)
        for round_ in model._predictors
        for m, tree in enumerate(round_, start=first)
    ]
    return Trees([0.0] * first + start.tolist(), found)


def _level_by_level(nodes: np.ndarray) -> dict[str, list]:
    """Renumber a tree's nodes, so that each right child follows the left."""
    order, left = [0], []
    for at in order:  # The list grows as its nodes are visited.
        left.append(len(order))
        if not nodes["is_leaf"][at]:
            order += [nodes["left"][at], nodes["right"][at]]
    nodes = nodes[order]
    leaf = nodes["is_leaf"] > 0
    return {
        "feature": np.where(leaf, -1, nodes["feature_idx"]).tolist(),
        "threshold": np.where(leaf, 0, nodes["num_threshold"]).tolist(),
        "left": left,
        "value": np.where(leaf, nodes["value"], 0).tolist(),
    }
