"""``subdivision score``."""

from argparse import ArgumentParser, Namespace

from .. import InvalidArgument, loads_position
from .._vocabulary.messages import tr
from ..render import explain_scores, score_table, to_svg, to_text
from . import shared
from .console import blaming, complain, read_input, say, wants_colour, write_output


def configure(parser: ArgumentParser) -> None:
    """Add the flags."""
    parser.add_argument("position", metavar="POSITION", help="a position, or - for standard input")
    parser.add_argument("--explain", action="store_true", help="list what earned each point")
    parser.add_argument("--boards", action="store_true", help="show the boards")
    parser.add_argument("--svg", metavar="FILE", help="draw the boards")
    shared.add_json(parser)
    shared.add_content(parser)


def run(options: Namespace) -> int:
    """Score, and show what was asked for."""
    if options.json and (options.explain or options.boards):
        raise InvalidArgument("--json cannot be combined with --explain or --boards")
    if options.svg and options.svg.lower().endswith((".png", ".jpg", ".pdf")):
        raise InvalidArgument("--svg draws SVG, so name the file .svg")
    registry, variant = shared.chosen_content(options)
    with blaming(options.position):
        position = loads_position(read_input(options.position), registry=registry, variant=variant)
        sheets, winners = position.scores(), position.winners
    if options.content and position.rules.variant.id != variant:
        named = position.rules.variant.id
        complain(
            tr(
                "scoring by {variant!r}, which the position names, and not by {file}",
                variant=named,
                file=options.content,
            )
        )
    if options.svg:
        write_output(options.svg, to_svg(position), options.position, options.content)
    if options.explain:
        say(explain_scores(position.names, sheets) + "\n")
    if options.json:
        say(shared.result_json(sheets, winners))
    elif options.boards:
        say(to_text(position, colour=wants_colour()))
    else:
        say(score_table(position.names, sheets, winners))
    return 0
