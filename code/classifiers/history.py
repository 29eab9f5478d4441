"""The record of a training run, for printing and plotting."""

import math

import numpy as np

from classifiers.arrays import Array
from classifiers.input_checks import check_count


class Diverged(ArithmeticError):
    """Training has produced an infinite value or NaN."""

    def __init__(self, symptom: str) -> None:
        super().__init__(
            f"training diverged: {symptom}. Lower the learning rate, and "
            "check that the inputs are standardized."
        )


class History:
    """Named numbers, such as the loss, recorded as training goes on.

    ``history["loss"]`` is an array with an entry for each of
    ``history.epochs``. Printing a history gives its log.
    """

    def __init__(self) -> None:
        self.epochs: list[int] = []
        self.columns: dict[str, list[float]] = {}
        #: The loss of every minibatch, where the training loop keeps it.
        self.step_losses: list[float] = []

    def record(self, epoch: int, **values: float) -> None:
        """Add a row, or raise `Diverged` if a value is NaN or infinite."""
        if self.epochs and values.keys() != self.columns.keys():
            raise ValueError(f"expected values for {list(self.columns)}")
        for name, value in values.items():
            if not math.isfinite(value):
                raise Diverged(f"the {name} is {value} at epoch {epoch}")
        self.epochs.append(epoch)
        for name, value in values.items():
            self.columns.setdefault(name, []).append(float(value))

    def __getitem__(self, name: str) -> Array:
        return np.array(self.columns[name])

    def log(self, every: int = 1) -> str:
        """A table of the first and last epochs, and multiples of `every`."""
        check_count("every", every)
        widths = {name: max(len(name), 9) for name in self.columns}
        lines = [["epoch", *(name.rjust(widths[name]) for name in widths)]]
        for row, epoch in enumerate(self.epochs):
            if epoch % every == 0 or row in (0, len(self.epochs) - 1):
                cells = (
                    f"{self.columns[name][row]:{width}.4f}"
                    for name, width in widths.items()
                )
                lines.append([f"{epoch:5}", *cells])
        return "\n".join("  ".join(line) for line in lines)

    def __repr__(self) -> str:
        return self.log()
