"""What the replay page and the printed rules share, and the printed rules."""

from importlib.resources import files
from string import Template

from .. import Rules
from .._vocabulary.messages import term, tr
from . import _art as art
from . import _svg_board as layers
from ._rules_sheet import Entry, Section, sections, title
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
    return f"<li>{name}<span>{art.safe(entry.text)}</span></li>"


def rules_page(rules: Rules) -> str:
    """The rules, then the cards to cut out, then each board on a page of its own."""
    parts = [
        f"<section><h2>{art.safe(section.title)}</h2>{listed(section)}</section>"
        for section in sections(rules)
    ]
    parts += [
        f'<section class="board"><h2>{art.safe(term(layout.id))}</h2>'
        f"{board_picture(layout, {})}</section>"
        for layout in [rules.layout]
    ]
    return Template(asset("rules.html")).substitute(
        lang=art.safe(tr("en")), title=art.safe(title(rules)), sections="\n".join(parts)
    )
