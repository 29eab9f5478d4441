"""The forward and backward passes, one node at a time (chapter 7)."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch, Rectangle

from classifiers.plots.small_graphs import (
    Arrow,
    Graph,
    Place,
    numeral,
    product,
)
from classifiers.plots.style import COLORS, GRAY, INK

#: The colors of the forward pass and of the backward pass.
FORWARD, BACKWARD = COLORS[:2]
#: The size of each half of a node's box, in the units of its place.
BOX_WIDTH, HALF_HEIGHT = 0.5, 0.33
#: Text is centered on its place.
CENTERED: dict[str, Any] = {"ha": "center", "va": "center"}


class Step(NamedTuple):
    """What one step finds, and for which node."""

    finds: Literal["inputs", "value", "gradient", "weights"]
    node: str


@dataclass
class Passes:
    """Both passes through a graph, which `draw` shows up to any step."""

    graph: Graph

    @property
    def steps(self) -> list[Step]:
        """The nodes in topological order, and then in reverse."""
        nodes = self.graph.nodes
        steps = [Step("inputs", "")]
        steps += [Step("value", name) for name in nodes if nodes[name].working]
        for column in sorted({n.place[0] for n in nodes.values()})[::-1]:
            names = [name for name in nodes if nodes[name].place[0] == column]
            steps += [
                Step("gradient", name)
                for name in names
                if nodes[name].gradient is not None
            ]
            steps += [
                Step("weights", name) for name in names if nodes[name].weighted
            ]
        return steps

    def draw(self, ax: Axes, step: int) -> str:
        """Draw what is known after this step, and return its arithmetic."""
        steps = self.steps
        now, done = steps[step], steps[: step + 1]
        ax.axis("off")
        ax.set(xlim=self.graph.xlim, ylim=self.graph.ylim)
        for place, title in self.graph.titles.items():
            ax.text(*place, s=title, **CENTERED)
        _half(ax, self.graph.key, FORWARD, "value", width=1.6)
        _half(ax, self.graph.key, BACKWARD, "gradient", width=1.6)
        for name in self.graph.nodes:
            self._box(ax, name, done, steps[step + 1 : step + 2])
        for arrow in self.graph.arrows:
            self._arrow(ax, arrow, done)
        return self._text(now)

    def _box(
        self, ax: Axes, name: str, done: list[Step], coming: list[Step]
    ) -> None:
        """A node's value above its gradient. The next to be found is "?"."""
        node = self.graph.nodes[name]
        for step, color, number in [
            (Step("value", name), FORWARD, node.value),
            (Step("gradient", name), BACKWARD, node.gradient),
        ]:
            if number is None:
                continue
            given = step.finds == "value" and not node.working
            known = given or step in done
            text = numeral(number) if known else "?" * (step in coming)
            _half(ax, node.place, color, text, filled=step == done[-1])

    def _arrow(self, ax: Axes, arrow: Arrow, done: list[Step]) -> None:
        """An arrow and its label, in color if the last step used it."""
        tail, head = self.graph.nodes[arrow.tail], self.graph.nodes[arrow.head]
        label, now = f"×{numeral(arrow.derivative)}", done[-1]
        color, tip, frame = GRAY, "-|>", "none"
        ink: dict[str, Any] = {"size": 8.5}
        if now == Step("value", arrow.head):
            color = FORWARD
        elif now == Step("gradient", arrow.tail):
            color, tip = BACKWARD, "<|-"
        elif now == Step("weights", arrow.head):
            color, tip, frame = BACKWARD, "-", BACKWARD
            ink = {"color": BACKWARD, "weight": "bold"}
            label = numeral(self._gradient(arrow.head) * tail.value)
        used = color != GRAY
        start = np.add(tail.place, (BOX_WIDTH / 2, 0))
        end = np.subtract(head.place, (BOX_WIDTH / 2, 0))
        ax.add_artist(
            FancyArrowPatch(
                tuple(start),
                tuple(end),
                arrowstyle=tip,
                mutation_scale=9,
                shrinkA=1,
                shrinkB=1,
                color=color,
                lw=1.7 if used else 0.6,
                zorder=1 + used,
            )
        )
        # A weight is known from the start, and other derivatives are not.
        if head.weighted or Step("value", arrow.head) in done:
            x, y = start + arrow.label_at * (end - start)
            if not head.weighted:  # These arrows are too short to write on.
                rise = np.sign(end[1] - start[1])
                x, y = x + 0.05 * abs(rise), y - (0.3 * rise or -0.2)
            pad = 0.5 if frame == "none" else 1.3
            box = {"fc": "white", "ec": frame, "pad": pad}
            ax.text(x, y, label, bbox=box, zorder=3 + used, **CENTERED, **ink)

    def _gradient(self, name: str) -> float:
        return self.graph.nodes[name].gradient or 0.0

    def _text(self, step: Step) -> str:
        nodes, arrows = self.graph.nodes, self.graph.arrows
        if step.finds == "inputs":
            return "Only the inputs and the parameters are known."
        if step.finds == "value":
            return f"Forward: {nodes[step.node].working}."
        gradient = self._gradient(step.node)
        result = numeral(gradient)
        if step.finds == "weights":
            inputs = [
                nodes[a.tail].value for a in arrows if a.head == step.node
            ]
            return (
                f"This unit's bias gets {result}, and its weights get "
                f"{result} × {_vector(inputs)} = "
                f"{_vector(gradient * h for h in inputs)}."
            )
        routes = [arrow for arrow in arrows if arrow.tail == step.node]
        if not routes:
            return "The backward pass starts at the loss, whose gradient is 1."
        if len(routes) > 1:
            rule = "The routes to the loss add"
        elif routes[0].derivative == 0:
            rule = "The local derivative is zero, so the gradient stops"
        else:
            rule = "Upstream gradient times local derivative"
        terms = [product(self._gradient(a.head), a.derivative) for a in routes]
        return f"{rule}: {' + '.join(terms)} = {result}."


def _half(
    ax: Axes,
    place: Place,
    color: str,
    text: str,
    filled: bool = False,
    width: float = 1,
) -> None:
    """The upper half of a box for a value, or the lower for a gradient."""
    (x, y), width = place, width * BOX_WIDTH
    ink: dict[str, Any] = {"color": INK}
    if color == BACKWARD:
        y, ink = y - HALF_HEIGHT, {"color": BACKWARD, "weight": "bold"}
    face = (color, 0.2 * filled)
    corner = x - width / 2, y
    ax.add_artist(Rectangle(corner, width, HALF_HEIGHT, fc=face, ec=color))
    ax.text(x, y + 0.46 * HALF_HEIGHT, text, **CENTERED, **ink)


def _vector(values: Iterable[float]) -> str:
    return f"({', '.join(map(numeral, values))})"
