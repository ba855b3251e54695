"""``subdivision score``."""

from argparse import ArgumentParser, Namespace
from functools import partial

from .. import InvalidArgument, Registry
from ..render import explain_scores, score_table, to_svg, to_text
from . import shared
from .batch import Batch, add_csv, add_files
from .console import blaming, say, wants_colour, write_output

_COLUMNS = ("file", "seat", "name", "winner", "total")


def configure(parser: ArgumentParser) -> None:
    """Add the flags."""
    add = parser.add_argument
    add_files(parser, "position")
    add("--explain", action="store_true", help="list what earned each point")
    add("--boards", action="store_true", help="show the boards")
    add("--svg", metavar="FILE", help="draw the boards")
    shared.add_json(parser)
    shared.add_content(parser)
    add_csv(parser, "player")


def run(options: Namespace) -> int:
    """Score each position, and show what was asked for."""
    if options.json and (options.explain or options.boards):
        raise InvalidArgument("--json cannot be combined with --explain or --boards")
    if options.svg and options.svg.lower().endswith((".png", ".jpg", ".pdf")):
        raise InvalidArgument("--svg draws SVG, so name the file .svg")
    batch = Batch(options.position, options)
    batch.check_flags(for_one_file=("svg",), printing=("json", "explain", "boards"))
    return batch.run(partial(_score, batch, options, *shared.chosen_content(options)), _COLUMNS)


def _score(batch: Batch, options: Namespace, registry: Registry, variant: str, name: str) -> None:
    position = shared.position_file(name, registry, variant)
    with blaming(name):
        names, sheets, winners = position.names, position.scores(), position.winners
    if options.svg:
        write_output(options.svg, to_svg(position), name, options.content)
    for seat, sheet in enumerate(sheets):
        who = {"file": name, "seat": seat, "name": names[seat], "winner": int(seat in winners)}
        # A variant may give a category the name of one of our own columns.
        points = {f"{key}_points" if key in who else key: n for key, n in sheet.to_dict().items()}
        batch.rows.append(who | points)
    if options.json:
        say(shared.result_json(sheets, winners, batch.label(name), {}))
    elif not batch.prints_csv:
        parts = [explain_scores(names, sheets)] if options.explain else []
        if options.boards:
            parts.append(to_text(position, colour=wants_colour()))
        else:
            parts.append(score_table(names, sheets, winners))
        batch.say(name, "\n\n".join(parts))
