"""A row for each seat of a game, as a spreadsheet or pandas reads it."""

import csv
import io
import re
from collections.abc import Iterable

from . import Game, Position, View
from ._vocabulary.text import inert, printable

Row = dict[str, object]

CSV_ENCODING = "utf-8-sig"
"""Without the mark that this writes, Excel reads names in the machine's old code page."""


def seat_rows(table: Game | View | Position, **first: object) -> list[Row]:
    """Each seat's result, after some columns of the caller's. A running game keeps its seed."""
    last: Row = {"variant": table.rules.variant.id}
    if not isinstance(table, Position):
        seed = table.seed if isinstance(table, Game) and table.is_over else None
        last |= {"finished": int(table.is_over), "seed": seed}
    rows, winners = [], table.winners
    position = table.position() if isinstance(table, Game) else table
    for seat, sheet in enumerate(table.scores()):
        who = first | {"seat": seat, "name": table.names[seat], "winner": int(seat in winners)}
        has: Row = {f"{name}_count": count for name, count in position.counters[seat].items()}
        if table.rules.cards:
            has["held"] = " ".join(filter(None, position.cards_of(seat)))
        # A variant may give a category the name of one of our own columns.
        points = {
            f"{key}_points" if key in who | has | last else key: number
            for key, number in {"total": sheet.total, **sheet}.items()
        }
        rows.append(who | points | has | last)
    return rows


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Some rows of a CSV file."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(cell, row) for row in rows)
    return text.getvalue()


def cell(value: object) -> object:
    """A value for a CSV file: text keeps its lines, and can neither run nor steer a terminal."""
    if not isinstance(value, str):
        return value
    return inert("\n".join(map(printable, re.split(r"\r\n?|\n", value))))
