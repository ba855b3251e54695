"""Pictures of a report."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from io import BytesIO
from math import ceil, nan, sqrt
from typing import Any

from .. import BoardLayout
from .._vocabulary.extras import require
from ._estimates import Estimate
from ._tables import Section, Trend

require("simulate", "matplotlib")

from matplotlib import colormaps, font_manager, rc_context, rcParams  # noqa: E402
from matplotlib.axes import Axes  # noqa: E402
from matplotlib.colors import to_rgba  # noqa: E402
from matplotlib.figure import Figure  # noqa: E402
from matplotlib.patches import RegularPolygon  # noqa: E402
from matplotlib.ticker import MaxNLocator, PercentFormatter  # noqa: E402

_MOST_BARS = 40
_MOST_TRENDS = 10  # There are no more colours.
_MOST_LABELLED_PARCELS = 100
_WIDTH, _PANEL, _LINE, _MAP = 11, 2.5, 0.22, 4.5  # Inches.

Distributions = Mapping[str, Mapping[str, Mapping[int, int]]]
"""For each group, for each category, how often each number of points was scored."""
_Row = tuple[float, list[Any]]  # Its height, and what each of its panels shows.


class _Plot(Figure):
    """A figure that a notebook draws even if nothing has imported pyplot."""

    def _repr_png_(self) -> bytes:
        image = BytesIO()
        self.savefig(image, format="png")
        return image.getvalue()


def plot_results(
    title: str,
    groups: Distributions,
    sections: Sequence[Section],
    maps: Sequence[Section],
    layout: BoardLayout,
) -> Figure:
    """The total across the top, and below it each category, each section and each map."""
    categories = [*dict.fromkeys(key for each in groups.values() for key in each if key != "total")]
    rows = [(_PANEL, row) for row in (["total"], *_in_rows(categories, 3))]
    by_length = sorted(sections, key=lambda section: -len(section.lines))
    rows += [(0.9 + _LINE * len(row[0].lines), row) for row in _in_rows(by_length, 2)]
    rows += [(_MAP, list(maps))] if maps else []
    words = [title, *groups, *categories, *(name for each in sections for name in each.lines)]
    with _figure(title, rows, words) as (figure, panels):
        for axes, shown in panels:
            if isinstance(shown, str):
                _histogram(axes, shown, groups)
            elif shown in maps:
                _map(axes, shown, layout)
            else:
                _intervals(axes, shown)
    return figure


def plot_trends(title: str, values: Sequence[Any], trends: Sequence[Trend]) -> Figure:
    """A panel for each section, with a line for each of its figures."""
    parts = [(each, names) for each in trends for names in _in_rows([*each.lines], _MOST_TRENDS)]
    words = [title, *map(str, values), *(name for trend in trends for name in trend.lines)]
    words += [trend.section.title for trend in trends]
    is_named = any(isinstance(value, str) for value in values)
    places = {value: n if is_named else value for n, value in enumerate(values)}
    with _figure(title, [(_PANEL, row) for row in _in_rows(parts, 2)], words) as (figure, panels):
        for axes, (trend, names) in panels:
            for name in names:
                known = sorted(trend.lines[name], key=places.__getitem__)
                estimates = [trend.lines[name][value] for value in known]
                means, errors = [each.mean for each in estimates], _errors(estimates)
                axes.errorbar([places[value] for value in known], means, errors, marker=".")
            axes.set_title(trend.section.title)
            axes.set_xticks(list(places.values()), list(map(str, values)))
            if trend.section.unit != "mean":
                axes.yaxis.set_major_formatter(PercentFormatter(1))
            _legend(axes, axes.containers, names, loc="center left", bbox_to_anchor=(1, 0.5))
    return figure


def _in_rows(items: Sequence[Any], length: int) -> list[Any]:
    return [items[start : start + length] for start in range(0, len(items), length)]


@contextmanager
def _figure(title: str, rows: list[_Row], words: Iterable[str]) -> Iterator[tuple[Figure, Any]]:
    """A figure, and each thing to show with its axes, in fonts that can draw some words."""
    heights = [height for height, _ in rows] or [_PANEL]
    style: Any = {
        "font.family": [*rcParams["font.family"], *_fonts_for(set("".join(words)))],
        "text.parse_math": False,
        "axes.spines.top": False,
        "axes.spines.right": False,
    }
    with rc_context(style):
        figure = _Plot(figsize=(_WIDTH, sum(heights)), layout="constrained")
        figure.suptitle(title)
        bands = figure.subfigures(len(heights), height_ratios=heights, squeeze=False)[:, 0]
        panels: list[tuple[Axes, Any]] = []
        for band, (_, row) in zip(bands, rows, strict=False):
            panels += zip(band.subplots(1, len(row), squeeze=False)[0], row, strict=True)
        yield figure, panels


def _fonts_for(letters: set[str]) -> Iterator[str]:
    """Installed fonts that have the letters which the usual one lacks, such as Chinese."""

    def drawn_by(path: str) -> set[str]:
        font = font_manager.get_font(path)
        return {letter for letter in letters if font.get_char_index(ord(letter))}

    if not (letters := letters - drawn_by(font_manager.findfont(font_manager.FontProperties()))):
        return
    # Matplotlib's own list is a cache, which lacks any font that was installed since.
    manager = font_manager.fontManager
    installed = set(font_manager.findSystemFonts())
    for path in installed - {font.fname for font in manager.ttflist}:
        with suppress(OSError, RuntimeError):
            manager.addfont(path)
    fonts = [font for font in manager.ttflist if font.fname in installed]
    for font in sorted(fonts, key=lambda f: ("Sans" not in f.name, " TC" not in f.name, f.name)):
        if letters and (drawn := drawn_by(font.fname)):
            letters -= drawn
            yield font.name


def _histogram(axes: Axes, key: str, groups: Distributions) -> None:
    scored = [points for each in groups.values() for points in each.get(key, ())] or [0]
    step = ceil((max(scored) - min(scored) + 1) / _MOST_BARS)
    bins = [edge - 0.5 for edge in range(min(scored), max(scored) + step + 1, step)]
    for colour, each in enumerate(groups.values()):
        if counts := each.get(key):
            shares = [times / sum(counts.values()) for times in counts.values()]
            paint: Any = {"edgecolor": f"C{colour}", "facecolor": to_rgba(f"C{colour}", 0.2)}
            axes.hist(list(counts), bins, weights=shares, histtype="stepfilled", **paint)
    axes.set_title(key)
    axes.xaxis.set_major_locator(MaxNLocator(nbins="auto", integer=True, min_n_ticks=1))
    axes.yaxis.set_major_locator(MaxNLocator(nbins=4, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    if key == "total" and axes.patches:
        axes.set(xlabel="points", ylabel="share of boards")
        _legend(axes, axes.patches, list(groups))


def _legend(axes: Axes, shapes: Iterable[Any], names: Sequence[str], **place: Any) -> None:
    # Matplotlib leaves out a label that starts with "_", so the names go in afterwards.
    legend = axes.legend(list(shapes), ["name"] * len(names), frameon=False, **place)
    for text, name in zip(legend.get_texts(), names, strict=True):
        text.set_text(name)


def _errors(estimates: Sequence[Estimate]) -> list[list[float]]:
    """How far each interval reaches below and above its mean."""
    below = [0 if each.low is None else each.mean - each.low for each in estimates]
    return [below, [0 if each.high is None else each.high - each.mean for each in estimates]]


def _intervals(axes: Axes, section: Section) -> None:
    lines = section.lines
    errors = _errors([line.estimate for line in lines.values()])
    means = [line.estimate.mean if line.among else nan for line in lines.values()]
    axes.errorbar(means, range(len(lines)), xerr=errors, fmt="o", markersize=4)
    names = [name if line.among else f"{name} (never offered)" for name, line in lines.items()]
    axes.set_yticks(range(len(lines)), names, fontsize="small")
    axes.set(title=section.title, ylim=(len(lines) - 0.5, -0.5))
    axes.grid(axis="x", alpha=0.3)
    if section.unit != "mean":
        axes.xaxis.set_major_formatter(PercentFormatter(1))


def _map(axes: Axes, section: Section, layout: BoardLayout) -> None:
    for at, line in section.lines.items():
        row, column = layout.cell(at)
        centre, share = (column * sqrt(3) / 2, -1.5 * row), line.estimate.mean
        paint = colormaps["Blues"](share)
        axes.add_patch(RegularPolygon(centre, 6, radius=1, facecolor=paint, edgecolor="grey"))
        if len(section.lines) <= _MOST_LABELLED_PARCELS:
            ink = "white" if share > 0.6 else "black"
            axes.text(*centre, f"{at}\n{share:.0%}", ha="center", va="center", size=8, color=ink)
    axes.set(title=section.title, aspect="equal")
    axes.autoscale()
    axes.set_axis_off()
