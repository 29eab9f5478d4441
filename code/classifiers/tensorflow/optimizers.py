"""Chapter 8's optimizers, written out in TensorFlow (chapter 9).

Keras has optimizers with these names, but they follow slightly different
rules. These take the same steps as NumPy's and PyTorch's. All of their state
starts at zero, and `rate` is a variable, so that compiled code can change it.
"""

from collections.abc import Iterable, Sequence

import tensorflow as tf

Variables = Sequence[tf.Variable]


def zeros_like(variables: Variables) -> list[tf.Variable]:
    """For each variable, a new variable of zeros with the same shape."""
    return [tf.Variable(tf.zeros_like(variable)) for variable in variables]


class SGD(tf.Module):
    """Step against the gradient. The other rules change only `direction`."""

    def __init__(self, variables: Variables, rate: float) -> None:
        super().__init__()
        self.rate = tf.Variable(rate, dtype=variables[0].dtype)
        self.t = tf.Variable(0, dtype=variables[0].dtype)

    def apply_gradients(
        self, pairs: Iterable[tuple[tf.Tensor, tf.Variable]]
    ) -> None:
        """Take one step, given a list of (gradient, variable) pairs."""
        self.t.assign_add(1)
        for k, (gradient, variable) in enumerate(pairs):
            variable.assign_sub(self.rate * self.direction(k, gradient))

    def direction(self, k: int, gradient: tf.Tensor) -> tf.Tensor:
        """The step for variable k, before scaling by the learning rate."""
        return gradient


class Momentum(SGD):
    """Step against a decaying sum of all the gradients so far."""

    def __init__(self, variables: Variables, rate: float, beta: float) -> None:
        super().__init__(variables, rate)
        self.beta = beta
        self.velocities = zeros_like(variables)

    def direction(self, k: int, gradient: tf.Tensor) -> tf.Tensor:
        velocity = self.velocities[k]
        return velocity.assign(self.beta * velocity + gradient)


class RMSProp(SGD):
    """Divide each entry of the gradient by its root mean square."""

    def __init__(
        self, variables: Variables, rate: float, beta: float, epsilon: float
    ) -> None:
        super().__init__(variables, rate)
        self.beta, self.epsilon = beta, epsilon
        self.squares = zeros_like(variables)

    def direction(self, k: int, gradient: tf.Tensor) -> tf.Tensor:
        square = self.squares[k]
        square.assign(self.beta * square + (1 - self.beta) * gradient**2)
        return gradient / (tf.sqrt(square) + self.epsilon)


class Adam(SGD):
    """Divide the gradient's first moment by the root of its second moment."""

    def __init__(
        self,
        variables: Variables,
        rate: float,
        beta1: float,
        beta2: float,
        epsilon: float,
    ) -> None:
        super().__init__(variables, rate)
        self.beta1, self.beta2, self.epsilon = beta1, beta2, epsilon
        self.means, self.squares = zeros_like(variables), zeros_like(variables)

    def direction(self, k: int, gradient: tf.Tensor) -> tf.Tensor:
        mean, square = self.means[k], self.squares[k]
        mean.assign(self.beta1 * mean + (1 - self.beta1) * gradient)
        square.assign(self.beta2 * square + (1 - self.beta2) * gradient**2)
        c1 = 1 - self.beta1**self.t
        c2 = tf.sqrt(1 - self.beta2**self.t)
        return (c2 / c1) * mean / (tf.sqrt(square) + self.epsilon * c2)


OPTIMIZERS: dict[str, type[SGD]] = {
    "sgd": SGD,
    "momentum": Momentum,
    "rmsprop": RMSProp,
    "adam": Adam,
}
