"""Paths of optimizers over the contours of a loss (chapter 8)."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle

from classifiers.arrays import Array
from classifiers.optimizers import SGD
from classifiers.plots.style import COLORS, GRAY, INK, panels


def valley(
    loss: Callable[[Array], Array], paths: Mapping[str, Array]
) -> Sequence[Axes]:
    """A titled panel for each path (steps, 2), over the loss's contours."""
    axes = panels(*paths, columns=1, height=1.55, share=True)
    for ax, path in zip(axes, paths.values(), strict=True):
        descent(loss, path, ax)
        ax.label_outer()
    return axes


def descent(loss: Callable[[Array], Array], path: Array, ax: Axes) -> Axes:
    """One path (steps, 2) over the loss's contours."""
    _contours(ax, loss, right=5.5, levels=np.arange(1, 13) ** 2 / 2)
    _path(ax, path)
    ax.plot(0, 0, "+", color=INK, ms=10)
    ax.set(xlim=(-10, 5.5), ylim=(-1.5, 1.5), aspect="equal")
    ax.set(xlabel=r"$\theta_1$", ylabel=r"$\theta_2$", yticks=[-1, 0, 1])
    return ax


def race(
    loss: Callable[[Array], Array], paths: Mapping[str, Array], ax: Axes
) -> Axes:
    """A named copy of the valley for each path, one above the other.

    A dashed circle marks the distance 1 from each copy's minimum.
    """
    middles = -4.0 * np.arange(len(paths))
    for middle, (name, path) in zip(middles, paths.items(), strict=True):
        _contours(ax, loss, 3, np.arange(2, 13, 2) ** 2 / 2, middle)
        _path(ax, path + np.array([0, middle]))
        ax.plot(0, middle, "+", color=INK, ms=6)
        ax.add_patch(Circle((0, middle), 1, fill=False, ec=INK, ls="--"))
        ax.text(-9.7, middle + 1.65, name, size=8.5)
    ax.set(xlim=(-10, 3), ylim=(middles[-1] - 1.5, 2.5), aspect="equal")
    ax.set(xlabel=r"$\theta_1$", ylabel=r"$\theta_2$", xticks=[-9, -6, -3, 0])
    ax.set_yticks(middles, ["0"] * len(paths))
    return ax


def _contours(
    ax: Axes,
    loss: Callable[[Array], Array],
    right: float,
    levels: Array,
    middle: float = 0,
) -> None:
    """The valley as far as `right`, drawn around the height `middle`."""
    across, up = np.linspace(-10, right, 90), np.linspace(-1.5, 1.5, 50)
    heights = loss(np.stack(np.meshgrid(across, up), axis=-1))
    up = up + middle
    ax.contour(across, up, heights, levels, colors=GRAY, linewidths=0.3)


def _path(ax: Axes, path: Array) -> None:
    """A dot for each step, from a ring to a square."""
    ax.plot(*path.T, "o-", color=COLORS[1], lw=0.8, ms=2.2)
    ax.plot(*path[0], "o", color=INK, mfc="none", ms=8)
    ax.plot(*path[-1], "s", color=COLORS[0], ms=5)


def valley_and_saddle() -> Sequence[Axes]:
    """Gradient descent on two quadratics, with their eigenvectors."""
    axes = panels("a turned valley", "a saddle point", height=3.2)
    turned, saddle = np.array([[13, 12], [12, 13]]), np.diag([1, -1])
    squares = np.arange(1, 9) ** 2
    _quadratic(axes[0], turned, 1.5 * squares, [3.0, 1.0], SGD(0.02))
    levels = np.concatenate([-squares[::-1], squares]) / 8
    _quadratic(axes[1], saddle, levels, [3.0, 0.001], SGD(0.1))
    for ax, C, arrows in [
        (axes[0], turned, np.array([[1, 1], [-1, 1]]) / 2**0.5),
        (axes[1], saddle, np.array([[-1, 0], [0, -1]])),
    ]:
        for u in arrows:
            ax.arrow(0, 0, *1.6 * u, width=0.03, head_width=0.18, color=INK)
            label = f"${u @ C @ u:.0f}$"
            x, y = 2.35 * u
            ax.text(x, y, label, ha="center", va="center", size=12)
    return axes


def _quadratic(
    ax: Axes, C: Array, levels: Array, start: list[float], optimizer: SGD
) -> None:
    """The contours for the Hessian C, and 83 steps from the start."""
    ticks = np.linspace(-3.4, 3.4, 120)
    grid = np.stack(np.meshgrid(ticks, ticks), axis=-1)
    heights = (grid @ C * grid).sum(axis=-1) / 2
    ax.contour(ticks, ticks, heights, levels, colors=GRAY, linewidths=0.3)
    theta = np.array(start)
    path = [theta.copy()]
    for _ in range(83):
        optimizer.step(theta, C @ theta)
        path.append(theta.copy())
    _path(ax, np.array(path))
    ax.set(xlabel=r"$\theta_1$", ylabel=r"$\theta_2$", aspect="equal")
