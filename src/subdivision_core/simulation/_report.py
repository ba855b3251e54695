"""What a simulation found."""

from collections.abc import Iterator, Mapping
from html import escape
from typing import TYPE_CHECKING, Any

from attrs import asdict, field, filters, frozen

from .. import BoardLayout
from .._vocabulary.text import counted
from ._estimates import Estimate, share
from ._tables import Cells, Line, Section, Trend, as_csv, as_html, as_map, as_text, filled, trends

if TYPE_CHECKING:
    from matplotlib.figure import Figure

ALL_BOTS = "all bots"
"""No bot has this id, since ids have no spaces."""

_PUBLIC = filters.exclude("_layout")

Value = int | float | str
"""What tells the variants of a sweep apart."""


@frozen
class BonusRate:
    """How one bonus tile fared."""

    drawn: int
    """The games that had it."""
    won: Estimate
    """The share of the players in those games who won it."""


@frozen
class CardRate:
    """How the holders of one card fared. Every seat holds a card of the table."""

    games: int
    """The games in which it was in force at some time."""
    wins: Estimate
    """A holder's share of the wins."""
    total: Estimate
    """A holder's final total."""


@frozen
class OptionRate:
    """How one option of an ability fared."""

    offered: int
    """The activations and offers in which it was legal."""
    taken: int
    """Those in which it was chosen."""


@frozen(kw_only=True)
class Report:
    """The figures of one variant. ``print`` shows them as tables."""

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
    cards: dict[str, CardRate]
    """Each card that was held."""
    options: dict[str, dict[str, OptionRate]]
    """Every option by its ability's id and its own name; and each card to keep, by its deck."""
    awards: dict[str, Estimate]
    """A seat's ``awards`` and ``cards`` points, by the id of the rule, ability, tile or card."""
    counters: dict[str, Estimate]
    """A seat's counters at the end."""
    zones: dict[str, Estimate]
    """How many zones of each kind a seat placed from its hand."""
    parcels: dict[str, dict[str, Estimate]]
    """For each parcel, the share of boards that ended with a ``zone`` or an ``improvement``."""
    margin: Estimate | None
    """The winners' lead over the best seat that did not win; ``None`` with one seat."""
    leader_wins: dict[int, Estimate]
    """For each round but the last, the share of games won by the seat that led after it."""
    _layout: BoardLayout = field(repr=False, eq=False)

    def to_dict(self) -> dict[str, Any]:
        """All of it, ready for ``json.dumps``."""
        return asdict(self, filter=_PUBLIC)

    def to_csv(self) -> str:
        """A row for each estimate."""
        return as_csv([(self.variant, self._all_sections())])

    def plot(self) -> "Figure":
        """The distributions of points, the other figures, and the maps. Needs ``simulate``."""
        from ._plot import plot_results

        bots = {bot: each for bot, each in self.distributions.items() if bot != ALL_BOTS}
        return plot_results(self._title(), bots, self._findings(), self._maps(), self._layout)

    def __str__(self) -> str:
        return as_text(self._title(), self._tables()) + self._map_text()

    def _repr_html_(self) -> str:
        return f"{as_html(self._title(), self._tables())}<pre>{escape(self._map_text())}</pre>"

    def _title(self) -> str:
        return f"{self.variant} on {self.board}: {self._run()}"

    def _run(self) -> str:
        stopped = ", stopped early" if self.interrupted else ""
        return f"{counted(self.games, 'game')}, seed {self.seed}{stopped}"

    def _tables(self) -> list[Cells]:
        return [section.cells() for section in (*self._points(), *self._findings())]

    def _all_sections(self) -> list[Section]:
        return [*self._points(), *self._findings(), *self._maps()]

    def _lines(self, estimates: Mapping[str, Estimate]) -> dict[str, Line]:
        return {name: Line(estimate, self.games) for name, estimate in estimates.items()}

    def _points(self) -> Iterator[Section]:
        for bot, scores in self.scores.items():
            if bot == ALL_BOTS or len(self.wins_by_bot) > 1:
                yield Section(f"points of {bot}", self._lines(scores))

    def _findings(self) -> list[Section]:
        seats = {f"seat {seat}": wins for seat, wins in enumerate(self.wins_by_seat)}
        tiles = {id: Line(tile.won, tile.drawn) for id, tile in self.bonus_tiles.items()}
        options = {
            f"{ability} {name}": Line(share(rate.taken, rate.offered or 1), rate.offered)
            for ability, rates in self.options.items()
            for name, rate in rates.items()
        }
        leads = {f"after round {number}": won for number, won in self.leader_wins.items()}
        margin = {"winners' lead": self.margin} if self.margin else {}
        return filled(
            Section("wins by bot", self._lines(self.wins_by_bot), "share"),
            Section("wins by seat", self._lines(seats), "share"),
            Section("bonus tiles won", tiles, "share"),
            *_card_sections(self.cards),
            Section("options taken", options, "offers"),
            Section("awards and cards by source", self._lines(self.awards)),
            Section("counters at the end", self._lines(self.counters)),
            Section("zones placed", self._lines(self.zones)),
            Section("winning margin", self._lines(margin)),
            Section("wins of the leader", self._lines(leads), "share"),
        )

    def _maps(self) -> list[Section]:
        zones = {at: use["zone"] for at, use in self.parcels.items()}
        improvements = {at: use["improvement"] for at, use in self.parcels.items()}
        return filled(
            Section("parcels with a zone", self._lines(zones), "share"),
            Section("parcels with an improvement", self._lines(improvements), "share"),
        )

    def _map_text(self) -> str:
        return "".join(f"\n\n{as_map(section, self._layout)}" for section in self._maps())


@frozen(kw_only=True)
class Comparison:
    """Two variants, played from the same seeds. ``print`` shows both, and the difference."""

    first: Report
    """The first variant's figures."""
    second: Report
    """The second's."""
    difference: dict[str, Estimate]
    """Second less first, seat by seat, for each category and ``total``. A missing one counts 0."""
    cards: dict[str, CardRate]
    """Second less first, in the wins and the total of a seat that held a card in both games."""

    @property
    def interrupted(self) -> bool:
        """Whether the run stopped early."""
        return self.first.interrupted

    def to_dict(self) -> dict[str, Any]:
        """All of it, ready for ``json.dumps``."""
        return asdict(self, filter=_PUBLIC)

    def to_csv(self) -> str:
        """A row for each estimate."""
        both = [(report.variant, report._all_sections()) for report in (self.first, self.second)]
        return as_csv([*both, (self._title(), self._sections())])

    def plot(self) -> "Figure":
        """The distributions of points, and any cards' differences. Needs ``simulate``."""
        from ._plot import plot_results

        variants = {
            f"{number}. {report.variant}": report.distributions.get(ALL_BOTS, {})
            for number, report in enumerate((self.first, self.second), 1)
        }
        title = f"The same {counted(self.first.games, 'deal')}"
        return plot_results(title, variants, self._sections()[1:], [], self.first._layout)

    def __str__(self) -> str:
        difference = as_text(self._title(), map(Section.cells, self._sections()))
        return f"{self.first}\n\n{self.second}\n\n{difference}"

    def _repr_html_(self) -> str:
        difference = as_html(self._title(), map(Section.cells, self._sections()))
        return self.first._repr_html_() + self.second._repr_html_() + difference

    def _title(self) -> str:
        return f"{self.second.variant} less {self.first.variant}"

    def _sections(self) -> list[Section]:
        return filled(
            Section("difference", self.first._lines(self.difference)),
            *_card_sections(self.cards, "difference in "),
        )


@frozen(kw_only=True)
class Sweep:
    """Several variants, played from the same seeds. ``print`` shows them side by side."""

    reports: dict[Value, Report]
    """The figures at each value."""
    difference: dict[Value, Estimate]
    """A seat's total at each later value, less its total at the first."""

    @property
    def interrupted(self) -> bool:
        """Whether the run stopped early."""
        return any(report.interrupted for report in self.reports.values())

    def to_dict(self) -> dict[str, Any]:
        """All of it, ready for ``json.dumps``."""
        return asdict(self, filter=_PUBLIC)

    def to_csv(self) -> str:
        """A row for each estimate at each value."""
        groups = (
            (value, [*report._all_sections(), *self._difference(value)])
            for value, report in self.reports.items()
        )
        return as_csv(groups, "value")

    def plot(self) -> "Figure":
        """How each figure moves with the value. Needs ``simulate``."""
        from ._plot import plot_trends

        return plot_trends(self._title(), list(self.reports), self._trends())

    def __str__(self) -> str:
        return as_text(self._title(), (trend.cells(self.reports) for trend in self._trends()))

    def _repr_html_(self) -> str:
        return as_html(self._title(), (trend.cells(self.reports) for trend in self._trends()))

    def _title(self) -> str:
        first = next(iter(self.reports.values()))
        return f"{counted(len(self.reports), 'value')}, each on the same deals: {first._run()}"

    def _difference(self, value: Value) -> list[Section]:
        lines = {"total": self.difference[value]} if value in self.difference else {}
        return filled(Section("difference from the first", self.reports[value]._lines(lines)))

    def _trends(self) -> list[Trend]:
        return trends(
            {
                value: [*report._points(), *report._findings(), *self._difference(value)]
                for value, report in self.reports.items()
            }
        )


def _card_sections(cards: Mapping[str, CardRate], kind: str = "") -> tuple[Section, Section]:
    wins = {id: Line(card.wins, card.games) for id, card in cards.items()}
    totals = {id: Line(card.total, card.games) for id, card in cards.items()}
    return Section(f"{kind}wins by card", wins, "share"), Section(f"{kind}total by card", totals)
