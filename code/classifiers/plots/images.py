"""Rows of small square images (chapter 15)."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from classifiers.arrays import Array
from classifiers.plots.style import WIDTH, panels


def minus_signs(ax: Axes, image: Array, most: float, size: float) -> None:
    """Mark the clearly negative pixels, in white where they are dark."""
    down, across = np.nonzero(image < -most / 10)
    inks = np.where(image[down, across] < -0.7 * most, "white", "black")
    ax.scatter(across, down, size, inks, marker="_", linewidths=0.8)


def gallery(
    rows: ArrayLike,
    titles: Sequence[object] = (),
    *,
    columns: int = 10,
    key: str | None = None,
) -> Sequence[Axes]:
    """Draw each row as a square image, all on one scale with 0 as white.

    With a `key`, both signs are shown, and `key` labels the color bar.
    Clearly negative pixels get a minus sign, which shows without color too.
    """
    images = np.asarray(rows)
    side = math.isqrt(images[0].size)
    most = np.abs(images).max()
    colors, least = ("RdBu", -most) if key else ("gray_r", 0)
    names = [*map(str, titles)] or [""] * len(images)
    height = (0.85 if key else 1) * WIDTH / columns + 0.2 * len(titles[:1])
    axes = list(panels(*names, columns=columns, height=height))
    for ax, image in zip(axes, images, strict=True):
        picture = ax.imshow(
            image.reshape(side, side),
            cmap=colors,
            vmin=least,
            vmax=most,
            interpolation="none",
        )
        if key:
            minus_signs(ax, image.reshape(side, side), most, size=7)
        ax.set(xticks=[], yticks=[])
        ax.spines[:].set(visible=True, linewidth=0.4)
    if key:
        ax.figure.colorbar(picture, ax=axes, label=key, shrink=0.85)
    return axes
