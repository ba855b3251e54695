"""Sections of figures, as text, HTML and CSV."""

from collections.abc import Collection, Iterable, Mapping
from html import escape
from typing import Literal, NamedTuple

from attrs import astuple

from .. import BoardLayout
from .._rows import csv_text
from ..render._columns import table
from ._estimates import Estimate

_HALF_PARCEL = 5

Cells = list[list[str]]
"""A table, with its headings first."""


class Line(NamedTuple):
    """An estimate, and the games or the offers that it rests on."""

    estimate: Estimate
    among: int


class Section(NamedTuple):
    """Figures of one kind, by name."""

    title: str
    lines: Mapping[str, Line]
    unit: Literal["mean", "share", "offers"] = "mean"

    def spelt(self, number: float | None) -> str:
        """A number as this section shows it."""
        return f"{number:z.1f}" if self.unit == "mean" else f"{number:z.1%}"

    def interval(self, estimate: Estimate) -> str:
        """An estimate's interval, if it has one."""
        low, high = estimate.low, estimate.high
        return "" if low is None else f"{self.spelt(low)} to {self.spelt(high)}"

    def cells(self) -> Cells:
        """Each line with its interval; or, of options, with its counts."""
        if self.unit == "offers":
            rows = [[self.title, "offered", "taken", "share"]]
            for name, (estimate, offered) in self.lines.items():
                never = "never taken" if offered else "never offered"
                rate = self.spelt(estimate.mean) if estimate.mean else never
                rows.append([name, str(offered), str(round(estimate.mean * offered)), rate])
            return rows
        is_mean = self.unit == "mean"
        rows = [[self.title, self.unit, "spread" if is_mean else "games", "95% interval"]]
        for name, (estimate, games) in self.lines.items():
            second = self.spelt(estimate.spread) if is_mean else str(games)
            rows.append([name, self.spelt(estimate.mean), second, self.interval(estimate)])
        return rows


class Trend(NamedTuple):
    """One section of several reports: for each name, its estimate at each value that has one."""

    section: Section
    lines: dict[str, dict[object, Estimate]]

    def cells(self, values: Collection[object]) -> Cells:
        """A column for each value, with each estimate and its interval."""

        def spelt(found: Estimate | None) -> str:
            if self.section.unit == "offers" and not (found and found.mean):
                return "never taken" if found else "never offered"
            if found is None:
                return ""
            interval = self.section.interval(found)
            return self.section.spelt(found.mean) + (interval and f" ({interval.replace('%', '')})")

        rows = [[name, *map(spelt, map(line.get, values))] for name, line in self.lines.items()]
        return [[self.section.title, *map(str, values)], *rows]


def filled(*sections: Section) -> list[Section]:
    """Those that have anything to show."""
    return [section for section in sections if section.lines]


def trends(sections: Mapping[object, Iterable[Section]]) -> list[Trend]:
    """The sections of each value of a sweep, side by side."""
    found: dict[str, Trend] = {}
    for value, each in sections.items():
        for section in each:
            trend = found.setdefault(section.title, Trend(section, {}))
            for name, (estimate, among) in section.lines.items():
                trend.lines.setdefault(name, {}).update({value: estimate} if among else {})
    return list(found.values())


def as_text(title: str, tables: Iterable[Cells]) -> str:
    """Tables under a title."""
    indented = (
        [heading, *([f"  {name}", *cells] for name, *cells in lines)] for heading, *lines in tables
    )
    return "\n\n".join([title, *map(table, indented)])


def as_map(section: Section, layout: BoardLayout) -> str:
    """A share for each parcel, laid out as the board is."""
    rows: dict[int, str] = {}
    for at, line in section.lines.items():
        (row, column), share = layout.cell(at), f"{at} {line.estimate.mean:.0%}"
        rows[row] = rows.get(row, "").ljust(2 + _HALF_PARCEL * column) + share
    return "\n".join([section.title, *rows.values()])


def as_html(title: str, tables: Iterable[Cells]) -> str:
    """Tables as one, for a notebook."""

    def line(tag: str, cells: list[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(text)}</{tag}>" for text in cells) + "</tr>"

    body = "".join(
        line("th", heading) + "".join(line("td", cells) for cells in lines)
        for heading, *lines in tables
    )
    return f"<table><caption>{escape(title)}</caption>{body}</table>"


def as_csv(groups: Iterable[tuple[object, Iterable[Section]]], heading: str = "variant") -> str:
    """A row for each line, which begins with the label of its group."""
    rows = [
        (label, section.title, name, among, *(astuple(estimate) if among else (None,) * 4))
        for label, sections in groups
        for section in sections
        for name, (estimate, among) in section.lines.items()
    ]
    return csv_text([(heading, "section", "name", "games", "mean", "spread", "low", "high"), *rows])
