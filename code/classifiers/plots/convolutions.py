"""Diagrams of a convolutional layer (chapter 19)."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon, Rectangle
from numpy.typing import ArrayLike

from classifiers.arrays import Array
from classifiers.convolution_layer import output_size
from classifiers.plots.images import minus_signs
from classifiers.plots.style import COLORS, GRAY, INK, panels

SHADE = "#B5D7EC"


def _blank(ax: Axes) -> None:
    ax.set(aspect="equal", anchor="N")
    ax.autoscale()
    ax.margins(0.02)
    ax.invert_yaxis()
    ax.axis("off")


def _cells(
    ax: Axes,
    values: ArrayLike,
    left: float = 0,
    top: float = 0,
    shaded: ArrayLike = False,
) -> None:
    """A table of numbers, in squares of side 1."""
    table = np.atleast_2d(values)
    is_shaded = np.broadcast_to(shaded, table.shape)
    for (i, j), value in np.ndenumerate(table):
        x, y = left + j, top + i
        color = SHADE if is_shaded[i, j] else "white"
        ax.add_patch(Rectangle((x, y), 1, 1, fc=color, ec=GRAY, lw=0.7))
        text = f"{value:g}".replace("-", "\N{MINUS SIGN}")
        ax.text(x + 0.5, y + 0.53, text, ha="center", va="center")


def sliding(
    image: Array,
    weights: Array,
    feature_map: Array,
    place: tuple[int, int],
    ax: Axes,
) -> Axes:
    """A filter (C, k, k) on an image (C, H, W), at a row and a column.

    The feature map is filled as far as that `place`.
    """
    (C, H, W), k, (i, j) = image.shape, weights.shape[-1], place
    covered = np.zeros((H, W), bool)
    covered[i : i + k, j : j + k] = True
    for n in range(C):
        top = n * (H + 1.3)
        _cells(ax, weights[n], -k - 1, top, shaded=True)
        _cells(ax, image[n], 0, top, shaded=covered)
        ax.add_patch(Rectangle((j, top + i), k, k, fill=False, ec=INK, lw=1.8))
        ax.text(-k / 2 - 1, top - 0.3, "weights", ha="center")
        ax.text(W / 2, top - 0.3, f"channel {n}", ha="center")
    (rows, columns), bottom = feature_map.shape, top + H
    left, top = W + 1, (bottom - rows) / 2
    _cells(ax, feature_map[:i], left, top)
    newest = np.arange(j + 1) == j
    _cells(ax, feature_map[i, : j + 1], left, top + i, shaded=newest)
    ax.text(left, top - 0.3, "feature map")
    _blank(ax)
    ax.set(xlim=(-k - 1.4, left + columns + 0.1), ylim=(bottom + 0.1, -1))
    return ax


def strided(image: Array, weights: Array, feature_map: Array) -> Axes:
    """A 5 by 5 image under a 3 by 3 filter, at padding 1 and stride 2."""
    [ax] = panels("", height=2.7)
    border = np.pad(np.zeros(image.shape, bool), 1, constant_values=True)
    _cells(ax, np.pad(image, 1), shaded=border)
    _cells(ax, weights, 8.5, 2)
    _cells(ax, feature_map, 13, 2)
    for j, (color, dashes) in enumerate([(INK, "-"), (COLORS[1], "--")]):
        for corner, side in [((2 * j, 0), 3), ((13 + j, 2), 1)]:
            frame = Rectangle(corner, side, side, fill=False, ec=color, lw=2.2)
            ax.add_patch(frame).set(linestyle=dashes)
    ax.text(3.5, -0.4, "image, with padding", ha="center")
    ax.text(10, 1.6, "filter", ha="center")
    ax.text(14.5, 1.6, "feature map", ha="center")
    _blank(ax)
    return ax


def receptive_field(
    size: int, layers: Sequence[tuple[str, int, int]], unit: int
) -> Axes:
    """One row of each layer, shaded where it affects a unit of the last.

    Each layer is given by its name, its k and its stride.
    """
    sizes = [size]
    for _, k, stride in layers:
        sizes.append(output_size(sizes[-1], k, stride=stride))
    spans = [(unit, unit + 1)]
    for _, k, stride in reversed(layers):
        start, stop = spans[0]
        spans.insert(0, (start * stride, (stop - 1) * stride + k))
    [ax] = panels("", height=1.9)
    names = ["image", *(name for name, _, _ in layers)]
    above: list[tuple[float, float]] = []
    for v, (n, (start, stop)) in enumerate(zip(sizes, spans, strict=True)):
        left, top = (size - n) / 2, 2.4 * v
        for j in range(n):
            color = COLORS[0] if start <= j < stop else "white"
            square = Rectangle((left + j, top), 1, 1, fc=color, ec=INK, lw=0.5)
            ax.add_patch(square)
        if above:
            below = [(left + stop, top), (left + start, top)]
            ax.add_patch(Polygon([*above, *below], fc=SHADE, lw=0))
        above = [(left + start, top + 1), (left + stop, top + 1)]
        ax.text(-0.7, top + 0.5, names[v], ha="right", va="center")
        ax.text(size + 0.7, top + 0.5, f"{stop - start} of {n}", va="center")
    _blank(ax)
    return ax


def copies_and_sums(x: Array, w: Array, delta: Array) -> Sequence[Axes]:
    """Both passes for four pixels and two weights, following pixel 1."""
    P, dP = np.array([x[:-1], x[1:]]), np.outer(w, delta)
    dx = np.pad(dP[0], (0, 1)) + np.pad(dP[1], (1, 0))
    axes = panels("forward: copy", "backward: add", height=2.9)
    forward = x, P, w @ P
    backward = dx, dP, delta
    names = [
        [r"$\mathbf{x}$", "$P$", r"$\mathbf{a}^\top$"],
        [r"$\bar{\mathbf{x}}$", r"$\bar{P}$", r"$\mathbf{\delta}^\top$"],
    ]
    steps = [
        r"$\mathbf{w}^\top P$",
        r"$\mathbf{w}\,\mathbf{\delta}^\top$",
    ]
    for n, (pixels, matrix, outputs) in enumerate([forward, backward]):
        ax = axes[n]
        arrow = {"arrowstyle": ["->", "<-"][n], "shrinkA": 0, "shrinkB": 0}
        _cells(ax, pixels, 0, 0, shaded=np.arange(4) == 1)
        _cells(ax, matrix, 0.5, 2.2, shaded=[[0, 1, 0], [1, 0, 0]])
        _cells(ax, outputs, 0.5, 5.4)
        for start, end in [
            ((1.6, 1), (2, 2.3)),
            ((1.4, 1), (1.25, 3.35)),
            ((2, 4.2), (2, 5.4)),
        ]:
            ax.annotate("", end, start, arrowprops={**arrow, "color": INK})
        ax.text(2.2, 4.8, steps[n], va="center")
        for name, y in zip(names[n], [0.5, 3.2, 5.9], strict=True):
            ax.text(-0.6, y, name, ha="center", va="center", size=11)
        _blank(ax)
    return axes


def filters_and_maps(
    filters: Array, start: Array, maps: Array
) -> Sequence[Axes]:
    """Filters (F, k, k), their change from `start`, and maps (F, I, J)."""
    F = len(filters)
    axes = list(panels(*[""] * 3 * F, columns=F, height=0.8))
    for row, weights in [(axes, filters), (axes[F:], filters - start)]:
        most = np.abs(weights).max()
        for ax, w in zip(row, weights, strict=False):
            ax.imshow(w, "RdBu", vmin=-most, vmax=most, interpolation="none")
            minus_signs(ax, w, most, size=12)
    for ax, feature_map in zip(axes[2 * F :], maps, strict=True):
        ax.imshow(feature_map, "gray_r", vmin=0, interpolation="none")
    for ax in axes:
        ax.set(xticks=[], yticks=[])
        ax.spines[:].set(visible=True, linewidth=0.4)
    for ax, name in zip(axes[::F], ["filter", "change", "map"], strict=True):
        ax.set_ylabel(name)
    return axes


def image_rows(rows: Mapping[str, Array]) -> Sequence[Axes]:
    """Named rows of images (S, H, W), with pixels from 0 to 1."""
    axes = panels(*[""] * len(rows), columns=1, height=0.62)
    for ax, (name, images) in zip(axes, rows.items(), strict=True):
        strip = np.concatenate(list(images), axis=1)
        ax.imshow(strip, "gray_r", vmin=0, vmax=1, interpolation="none")
        for edge in range(0, strip.shape[1], images.shape[2]):
            ax.axvline(edge - 0.5, color=GRAY, linewidth=0.4)
        ax.set(xticks=[], yticks=[])
        ax.set_ylabel(name, rotation=0, ha="right", va="center")
        ax.spines[:].set(visible=True, linewidth=0.4)
    return axes
