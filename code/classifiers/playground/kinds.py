"""The kinds of model on offer, as the form and the chapters describe them."""

from typing import NamedTuple


class Kind(NamedTuple):
    """A model's name, its settings, and what one step of training does."""

    name: str
    settings: str  # the names of those that apply, with spaces between
    description: str  # a template that `settings.describe` fills in
    step: str


_MINIBATCH = "A step is one update of the weights, from one minibatch."

KINDS = {
    "perceptron": Kind(
        "perceptron",
        settings="",
        description="perceptron",
        step="A step corrects one mistake.",
    ),
    "softmax": Kind(
        "softmax",
        settings="optimizer rate batch decay seed",
        description="softmax; {descent}",
        step=_MINIBATCH,
    ),
    "network": Kind(
        "network",
        settings="hidden activation optimizer rate batch decay seed",
        description="network with {layers}; {descent}",
        step=_MINIBATCH,
    ),
    "neighbors": Kind(
        "nearest neighbors",
        settings="k",
        description="nearest neighbors with k = {k}",
        step="There is nothing to train. The model stores the training "
        "points, and the k nearest ones vote on each prediction.",
    ),
    "svm": Kind(
        "SVM, RBF kernel",
        settings="c bandwidth",
        description="SVM with C = {c:g} and an RBF kernel of bandwidth "
        "{bandwidth:g}",
        step="A step is one update of sequential minimal optimization "
        "(SMO), which changes the coefficients of two points.",
    ),
    "tree": Kind(
        "decision tree",
        settings="depth seed",
        description="decision tree of depth at most {depth}",
        step="A step adds one level to the tree: it splits each leaf that "
        "holds more than one class.",
    ),
    "forest": Kind(
        "random forest",
        settings="trees depth seed",
        description="random forest with {forest} of depth at most {depth}",
        step="A step adds one tree, grown on a new bootstrap sample of the "
        "training points.",
    ),
}
