"""What a simulation found, and its forms: a table, JSON, CSV and a plot."""

import csv
import io
from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

from attrs import asdict, frozen

from .._vocabulary.text import counted, inert
from ..render._columns import table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

ALL_BOTS = "all bots"
"""No bot has this id, since ids have no spaces."""


@frozen
class Estimate:
    """A mean or a share, with its 95% confidence interval."""

    mean: float
    """The average."""
    spread: float
    """The standard deviation of single results."""
    low: float | None
    """The bottom of the interval; ``None`` for a mean of one game."""
    high: float | None
    """The top of the interval; ``None`` for a mean of one game."""


@frozen
class BonusRate:
    """How one bonus tile fared."""

    drawn: int
    """The games that had it."""
    won: Estimate
    """The share of the players in those games who won it."""


class _Row(NamedTuple):
    variant: str
    section: str
    name: str
    games: int
    estimate: Estimate
    is_share: bool = False


@frozen(kw_only=True)
class Report:
    """The figures of one variant. ``print`` shows them as a table."""

    variant: str
    """The variant's id."""
    board: str
    """The board's id."""
    bots: tuple[str, ...]
    """The bots, as seated in the first game."""
    seed: int
    """The seed that repeats the run."""
    games: int
    """The games that finished."""
    interrupted: bool
    """Whether the run stopped early."""
    scores: dict[str, dict[str, Estimate]]
    """For each bot and for ``"all bots"``, each category and ``total``."""
    distributions: dict[str, dict[str, dict[int, int]]]
    """Under the same keys, how often each number of points was scored."""
    wins_by_bot: dict[str, Estimate]
    """The share of games won by any seat of each bot. A shared win is split."""
    wins_by_seat: tuple[Estimate, ...]
    """The share of games won by each seat."""
    bonus_tiles: dict[str, BonusRate]
    """Each tile that was drawn."""

    def to_dict(self) -> dict[str, Any]:
        """All of it, ready for ``json.dumps``."""
        return asdict(self)

    def to_csv(self) -> str:
        """A row for each estimate."""
        return _csv(self._rows())

    def plot(self) -> "Figure":
        """The distributions of the total and of each category, by bot. Needs ``simulate``."""
        from ._plot import plot_distributions

        bots = {bot: each for bot, each in self.distributions.items() if bot != ALL_BOTS}
        return plot_distributions(self._title(), bots)

    def __str__(self) -> str:
        return _tables(self._title(), self._rows())

    def _repr_html_(self) -> str:
        return _html(self._title(), self._rows())

    def _title(self) -> str:
        stopped = ", stopped early" if self.interrupted else ""
        games = counted(self.games, "game")
        return f"{self.variant} on {self.board}: {games}, seed {self.seed}{stopped}"

    def _rows(self) -> Iterator[_Row]:
        variant, games = self.variant, self.games
        for bot, scores in self.scores.items():
            if bot == ALL_BOTS or len(self.wins_by_bot) > 1:
                for key, estimate in scores.items():
                    yield _Row(variant, f"points of {bot}", key, games, estimate)
        for bot, estimate in self.wins_by_bot.items():
            yield _Row(variant, "wins by bot", bot, games, estimate, is_share=True)
        for seat, estimate in enumerate(self.wins_by_seat):
            yield _Row(variant, "wins by seat", f"seat {seat}", games, estimate, is_share=True)
        for tile, rate in self.bonus_tiles.items():
            yield _Row(variant, "bonus tiles won", tile, rate.drawn, rate.won, is_share=True)


@frozen(kw_only=True)
class Comparison:
    """Two variants, played from the same seeds. ``print`` shows both, and the difference."""

    first: Report
    """The first variant's figures."""
    second: Report
    """The second's."""
    difference: dict[str, Estimate]
    """Second less first, seat by seat, for each category and ``total``. A missing one counts 0."""

    def to_dict(self) -> dict[str, Any]:
        """All of it, ready for ``json.dumps``."""
        return asdict(self)

    def to_csv(self) -> str:
        """A row for each estimate."""
        return _csv([*self.first._rows(), *self.second._rows(), *self._rows()])

    def plot(self) -> "Figure":
        """The distributions of the total and of each category, by variant. Needs ``simulate``."""
        from ._plot import plot_distributions

        variants = {
            f"{number}. {report.variant}": report.distributions.get(ALL_BOTS, {})
            for number, report in enumerate((self.first, self.second), 1)
        }
        return plot_distributions(f"The same {counted(self.first.games, 'deal')}", variants)

    def __str__(self) -> str:
        return f"{self.first}\n\n{self.second}\n\n{_tables(self._title(), self._rows())}"

    def _repr_html_(self) -> str:
        difference = _html(self._title(), self._rows())
        return self.first._repr_html_() + self.second._repr_html_() + difference

    def _title(self) -> str:
        return f"{self.second.variant} less {self.first.variant}"

    def _rows(self) -> Iterator[_Row]:
        for key, estimate in self.difference.items():
            yield _Row(self._title(), "difference", key, self.first.games, estimate)


def _tables(title: str, rows: Iterable[_Row]) -> str:
    indented = (
        [heading, *([f"  {name}", *cells] for name, *cells in lines)]
        for heading, *lines in _sections(rows)
    )
    return "\n\n".join([title, *map(table, indented)])


def _html(title: str, rows: Iterable[_Row]) -> str:
    def line(tag: str, cells: list[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(
        line("th", heading) + "".join(line("td", cells) for cells in lines)
        for heading, *lines in _sections(rows)
    )
    return f"<table><caption>{escape(title)}</caption>{body}</table>"


def _sections(rows: Iterable[_Row]) -> Iterator[list[list[str]]]:
    """Each section's cells, with its headings first."""
    for (section, is_share), members in groupby(rows, lambda row: (row.section, row.is_share)):
        spell = "{:.1%}".format if is_share else "{:z.1f}".format
        lines = [
            [section, *(("share", "games") if is_share else ("mean", "spread")), "95% interval"]
        ]
        for row in members:
            low, high = row.estimate.low, row.estimate.high
            interval = "" if low is None else f"{spell(low)} to {spell(high)}"
            second = str(row.games) if is_share else spell(row.estimate.spread)
            lines.append([row.name, spell(row.estimate.mean), second, interval])
        yield lines


def _csv(rows: Iterable[_Row]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["variant", "section", "name", "games", "mean", "spread", "low", "high"])
    for row in rows:
        labels = map(inert, (row.variant, row.section, row.name))
        writer.writerow([*labels, row.games, *asdict(row.estimate).values()])
    return text.getvalue()
