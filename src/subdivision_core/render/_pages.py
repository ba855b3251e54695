"""HTML with no script: the printed rules, a score sheet, and parts of the replay page."""

from collections.abc import Iterable
from importlib.resources import files
from string import Template

from .. import BoardLayout, Rules, ScoreSheet
from .._vocabulary.messages import term, tr, words_of
from . import _art as art
from . import _svg_board as layers
from ._rules_sheet import Entry, Section, layouts, sections, title
from ._svg import board_picture


def asset(name: str) -> str:
    """A template, style sheet or script."""
    return (files(__package__) / "viewer" / name).read_text("utf-8")


def small_picture(name: str, face: str) -> str:
    """A tile or a die, alone."""
    return art.document(80, 84, art.at(40, 42, face), term(name))


def listed(section: Section) -> str:
    """A section's note and entries."""
    note = f"<p>{art.safe(section.note)}</p>" * bool(section.note)
    kind = "dealt" if section.is_dealt else "entries"
    return f'{note}<ul class="{kind}">{"".join(map(_item, section.entries))}</ul>'


def _item(entry: Entry) -> str:
    picture = small_picture(entry.tile.id, layers.tile_face(entry.tile)) if entry.tile else ""
    name = f"<b>{picture}{art.safe(entry.name)}</b> " * bool(entry.name)
    return f"<li>{name}<span>{art.safe(entry.text)}</span></li>" * entry.copies


def rules_page(rules: Rules, other_boards: Iterable[BoardLayout] = ()) -> str:
    """The rules, then the cards to cut out, then each board on a page of its own."""
    with words_of(rules):
        parts = [
            f"<section><h2>{art.safe(section.title)}</h2>{listed(section)}</section>"
            for section in sections(rules)
        ]
        parts += [
            f'<section class="board"><h2>{art.safe(term(layout.id))}</h2>'
            f"{board_picture(layout, {})}</section>"
            for layout in dict.fromkeys([*layouts(rules), *other_boards])
        ]
        return Template(asset("rules.html")).substitute(
            lang=art.safe(tr("en")), title=art.safe(title(rules)), sections="\n".join(parts)
        )


def sheet_table(sheet: ScoreSheet) -> str:
    """A score sheet for Jupyter: each category, its points, and what earned them."""
    rows = []
    with words_of(sheet):
        for category, points in sheet.to_dict().items():
            items = sheet.explain(category) if category in sheet else ()
            why = "<br>".join(art.safe(f"{item.points:+} {item.note}") for item in items)
            rows.append(
                f'<tr><th scope="row">{art.safe(term(category))}</th><td>{points}</td>'
                f'<td style="text-align: left">{why}</td></tr>'
            )
    return f"<table>{''.join(rows)}</table>"
