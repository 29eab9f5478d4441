"""Which color and marker each class gets, for points and regions alike.

A class's *style* is its place in `COLORS` and `MARKERS`.
"""

from typing import Any
from weakref import WeakKeyDictionary

from matplotlib.axes import Axes

#: For each panel, the style of every label that was drawn on it.
_drawn: WeakKeyDictionary[Axes, dict[Any, int]] = WeakKeyDictionary()


def drawn_classes(ax: Axes) -> dict[Any, int]:
    """The labels drawn on ax so far, each with its style."""
    return _drawn.setdefault(ax, {})


def are_signs(classes: list) -> bool:
    """Whether these labels are -1 and +1, or -1 alone."""
    return -1 in classes and set(classes) <= {-1, 1}


def label_styles(classes: list, ax: Axes) -> list[int]:
    """A style for each distinct label, which it then keeps on ax.

    A class number is its own style, and the sign -1 is class 0. Other labels
    take the free styles in turn, and keep them throughout the figure.
    """
    styles = drawn_classes(ax)
    if are_signs(classes) or all(map(_is_class_number, classes)):
        for label in classes:
            styles.setdefault(label, max(int(label), 0))
    else:
        taken: dict[Any, int] = {}
        for panel in [*ax.figure.axes, ax]:
            taken |= drawn_classes(panel)
        for label in classes:
            free = max(taken.values(), default=-1) + 1
            styles[label] = taken.setdefault(label, free)
    return [styles[label] for label in classes]


def column_styles(columns: int, ax: Axes) -> list[int]:
    """A style for each column of scores, which follow the sorted labels."""
    styles = drawn_classes(ax)
    if len(styles) == len(set(styles.values())) == columns:
        in_order = sorted(styles, key=lambda x: (isinstance(x, str), x))
        return [styles[label] for label in in_order]
    return list(range(columns))


def _is_class_number(label: Any) -> bool:
    return not isinstance(label, str) and label >= 0
