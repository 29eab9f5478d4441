"""Training curves."""

from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from classifiers.history import History
from classifiers.plots.style import legend, panels


def curves(
    runs: History | Mapping[str, History],
    columns: Sequence[str] | None = None,
    *,
    log_loss: bool = False,
    xlabel: str = "epoch",
) -> Sequence[Axes]:
    """Plot one run, or several by name, with a panel for each quantity.

    Columns that end in the same word, such as ``training_loss`` and
    ``validation_loss``, share a panel. `columns` selects the ones to draw;
    by default all are drawn.
    """
    runs = {"": runs} if isinstance(runs, History) else runs
    columns = columns or list(next(iter(runs.values())).columns)
    quantities = list(dict.fromkeys(c.split("_")[-1] for c in columns))
    axes = panels(*[""] * len(quantities), height=2.7)
    for name, history in runs.items():
        for column in columns:
            *data, quantity = column.split("_")
            axes[quantities.index(quantity)].plot(
                history.epochs,
                history[column],
                marker="o" if len(history.epochs) <= 25 else None,
                markersize=3,
                label=", ".join(filter(None, [name, *data])),
            )
    for ax, quantity in zip(axes, quantities, strict=True):
        ax.set(xlabel=xlabel, ylabel=quantity)
        ax.xaxis.set_major_locator(MaxNLocator(5, integer=True))
        if quantity == "accuracy":
            ax.yaxis.set_major_formatter(PercentFormatter(1))
        elif quantity == "loss" and log_loss:
            ax.set_yscale("log")
    legend(axes[0])
    return axes
