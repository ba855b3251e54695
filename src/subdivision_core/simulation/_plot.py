"""Histograms of a report."""

from collections.abc import Mapping
from io import BytesIO
from math import ceil
from typing import Any

from .._vocabulary.extras import require

require("simulate", "matplotlib")

from matplotlib.colors import to_rgba  # noqa: E402
from matplotlib.figure import Figure  # noqa: E402
from matplotlib.ticker import MaxNLocator, PercentFormatter  # noqa: E402

_COLUMNS = 3
_MOST_BARS = 40


class _Plot(Figure):
    """A figure that a notebook draws even if nothing has imported pyplot."""

    def _repr_png_(self) -> bytes:
        image = BytesIO()
        self.savefig(image, format="png")
        return image.getvalue()


def plot_distributions(title: str, groups: Mapping[str, Mapping[str, Mapping[int, int]]]) -> Figure:
    """The total across the top and each category below it, with a colour for each group."""
    categories = list(
        dict.fromkeys(key for each in groups.values() for key in each if key != "total")
    )
    rows = 1 + ceil(len(categories) / _COLUMNS)
    figure = _Plot(figsize=(10, 2.5 * rows), layout="constrained")
    figure.suptitle(title)
    figure.supxlabel("points", size="medium")
    figure.supylabel("share of boards", size="medium")
    grid = figure.add_gridspec(rows, _COLUMNS)
    cells = {"total": grid[0, :]} | {key: grid[_COLUMNS + n] for n, key in enumerate(categories)}
    for key, cell in cells.items():
        axes = figure.add_subplot(cell, title=key)
        scored = [points for each in groups.values() for points in each.get(key, ())] or [0]
        step = ceil((max(scored) - min(scored) + 1) / _MOST_BARS)
        bins = [edge - 0.5 for edge in range(min(scored), max(scored) + step + 1, step)]
        for colour, (name, each) in enumerate(groups.items()):
            if counts := each.get(key):
                shares = [times / sum(counts.values()) for times in counts.values()]
                paint: dict[str, Any] = {
                    "edgecolor": f"C{colour}",
                    "facecolor": to_rgba(f"C{colour}", 0.2),
                    "label": name,
                }
                axes.hist(list(counts), bins, weights=shares, histtype="stepfilled", **paint)
        axes.xaxis.set_major_locator(MaxNLocator(nbins="auto", integer=True))
        axes.yaxis.set_major_locator(MaxNLocator(nbins=4, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.spines[["top", "right"]].set_visible(False)
        if key == "total" and categories:
            # Matplotlib leaves out a label that starts with "_", so the names go in afterwards.
            shapes = list(axes.patches)
            legend = axes.legend(shapes, ["name"] * len(shapes), frameon=False)
            for text, shape in zip(legend.get_texts(), shapes, strict=True):
                text.set_text(str(shape.get_label()))
    return figure
