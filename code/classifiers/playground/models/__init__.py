"""Each kind of model, behind the interface of `base.Model`."""

from classifiers.playground.models.base import Model
from classifiers.playground.models.descent import Descent
from classifiers.playground.models.forest import RandomForest
from classifiers.playground.models.neighbors import NearestNeighbors
from classifiers.playground.models.perceptron import Perceptron
from classifiers.playground.models.svm import SupportVectorMachine
from classifiers.playground.models.tree import DecisionTree

MODELS: dict[str, type[Model]] = {
    "perceptron": Perceptron,
    "softmax": Descent,
    "network": Descent,
    "neighbors": NearestNeighbors,
    "svm": SupportVectorMachine,
    "tree": DecisionTree,
    "forest": RandomForest,
}
