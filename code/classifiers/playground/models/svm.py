"""A support vector machine with the RBF kernel, one SMO update at a time."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from classifiers import kernels, smo, svm
from classifiers.arrays import Array, Integers
from classifiers.playground.models.base import Model, Pace, Scores
from classifiers.playground.pictures import as_bytes, leads

#: SMO has converged when no violation is larger than this.
TOLERANCE = 0.001
#: The number of updates after which a run is called slow, and is stopped.
SLOW, MOST_UPDATES = 20_000, 1_000_000


class SupportVectorMachine(Model):
    """One SVM for two classes, or one for each class against the rest."""

    pace = Pace(ramp=10, pause=0.1, seconds=0.15)

    def start(self) -> None:
        """Begin with every coefficient at zero."""
        s = self.settings
        self.kernel = partial(kernels.rbf, bandwidth=s.bandwidth)
        K = self.kernel(self.X, self.X)
        # A class that the reader has not drawn gets no SVM.
        self.present = np.unique(self.labels).tolist()
        self.binary = len(self.present) == 2
        self.solvers = {
            m: smo.steps(K, np.where(self.labels == m, 1, -1), s.c, TOLERANCE)
            for m in (self.present[1:] if self.binary else self.present)
        }
        self.latest = {m: next(steps) for m, steps in self.solvers.items()}
        self.updates = dict.fromkeys(self.solvers, 0)

    def unfinished(self) -> list[int]:
        """The classes whose SVM has not converged."""
        return [m for m, at in self.latest.items() if at.violation > TOLERANCE]

    def steps(self) -> Iterator[Integers]:
        """One step for each update. The unfinished SVMs take turns."""
        while turns := self.unfinished():
            for m in turns:
                before, self.latest[m] = self.latest[m], next(self.solvers[m])
                self.updates[m] += 1
                if not self.unfinished():
                    self.state = "converged"
                elif sum(self.updates.values()) == MOST_UPDATES:
                    self.state = "limit"
                yield np.flatnonzero(self.latest[m].c != before.c)

    def coefficients(self) -> Array:
        """A row for each training point, and a column for each SVM."""
        return np.column_stack([state.c for state in self.latest.values()])

    def support(self) -> Integers:
        """The rows that are support vectors of any of the SVMs."""
        return np.flatnonzero(self.coefficients().any(axis=1))

    def outputs(self, place: str) -> Array:
        """Each class's score. With two classes, they are -z and z."""
        b = np.array([state.b for state in self.latest.values()])
        c = self.coefficients()
        machine = svm.from_coefficients(self.kernel, self.X, c, b)
        z = machine.scores(self.places[place])
        z = np.hstack([-z, z]) if self.binary else z
        never = min(z.min(), 0) - 2  # the score of a class with no points
        Z = np.full((len(z), self.settings.classes), never, float)
        Z[:, self.present] = z
        return Z

    def picture(self) -> dict[str, Any]:
        """The regions, the edges of the margins, and the support vectors."""
        Z = self.outputs("grid")
        ahead = leads(Z)
        return {
            "leads": ahead,
            # Between two classes, the lead reaches 2 at the margin's edge.
            "doubt": as_bytes(1 - np.max(ahead, axis=0) / 2),
            "margins": [Z[:, m] - 1 for m in self.present],
            "support": self.support().tolist(),
        }

    def facts(self) -> dict[str, str]:
        """The support vectors, and how far SMO is from converging."""
        violation = max(0, *(at.violation for at in self.latest.values()))
        return {
            "Support vectors": f"{len(self.support()):,} of {len(self.X):,}",
            "Largest violation": f"{violation:.4f}",
        }

    def remark(self, step: int, scores: Scores) -> str:
        """That SMO has converged, or why it is taking so long."""
        if self.state == "converged":
            return (
                "Training is finished: SMO has converged. No pair of points "
                f"has a violation above the tolerance of {TOLERANCE}."
            )
        advice = "It is slow when C is large and the classes overlap: lower C."
        if self.state == "limit":
            return f"SMO gave up after {step:,} updates. {advice}"
        if step >= SLOW:
            return f"SMO has not converged after {SLOW:,} updates. {advice}"
        return ""

    def lines(self, step: int) -> str:
        """The whole training in one call, or the same updates so far."""
        s = self.settings
        labels, predicted = "labels", "model.predict(X)"
        lines = [
            "from functools import partial",
            "from classifiers import kernels",
            "from classifiers import svm",
            f"kernel = partial(kernels.rbf, bandwidth={s.bandwidth})",
        ]
        if self.present[-1] >= len(self.present):  # A class is skipped.
            labels, predicted = "numbers", f"present[{predicted}]"
            lines.append(
                "present, numbers = np.unique(labels, return_inverse=True)"
            )
        if self.state == "converged":
            train = "train" if self.binary else "train_one_vs_rest"
            lines.append(f"model = svm.{train}(X, {labels}, kernel, C={s.c})")
        else:
            lines.append(self.update_lines())
        lines.append(f"\n\ndef classify(X):\n    return {predicted}\n")
        return "\n".join(lines)

    def update_lines(self) -> str:
        """Lines that make `model` from the updates of an unfinished run."""
        parts = "np.column_stack(c), np.array(b)"
        return f"""\
from classifiers import smo
K = kernel(X, X)
updates = {self.updates}
c, b = [], []
for m in updates:  # Train class m against the rest.
    signs = np.where(labels == m, 1, -1)
    for done, state in enumerate(smo.steps(K, signs, C={self.settings.c})):
        if done == updates[m]:
            break
    c.append(state.c)
    b.append(state.b)
model = svm.from_coefficients(kernel, X, \
{"c[0], b[0]" if self.binary else parts})"""
