"""``subdivision score``."""

from argparse import ArgumentParser, Namespace
from functools import partial

from attrs import evolve

from .. import Game, InvalidArgument, Position, Registry, loads
from .._rows import seat_rows
from .._vocabulary.messages import words_of
from ..render import explain_scores, score_table, to_svg, to_text
from . import logs, shared
from .batch import Batch, add_csv, add_files
from .console import blaming, read_input, say, wants_colour, write_output


def configure(parser: ArgumentParser) -> None:
    """Add the flags."""
    add = parser.add_argument
    add_files(parser, "position or log")
    add("--explain", action="store_true", help="list what earned each point")
    add("--boards", action="store_true", help="show the boards")
    add("--svg", metavar="FILE", help="draw the boards")
    logs.add_secrets(parser)
    shared.add_json(parser)
    shared.add_content(parser)
    add_csv(parser, "player")


def run(options: Namespace) -> int:
    """Score each position or log, and show what was asked for."""
    if options.json and (options.explain or options.boards):
        raise InvalidArgument("--json cannot be combined with --explain or --boards")
    if options.svg and options.svg.lower().endswith((".png", ".jpg", ".pdf")):
        raise InvalidArgument("--svg draws SVG, so name the file .svg")
    batch = Batch(options)
    batch.check_flags(for_one_file=("svg",), printing=("json", "explain", "boards"))
    return batch.run(partial(_score, batch, options, *shared.chosen_content(options)))


def _score(batch: Batch, options: Namespace, registry: Registry, variant: str, name: str) -> None:
    table = _read(name, registry, variant, secrets=options.secrets)
    with blaming(name):
        names, sheets, winners = table.names, table.scores(), table.winners
    with words_of(table.rules):
        if options.svg:
            write_output(options.svg, to_svg(table, secrets=True), name, options.content)
        if options.csv:
            batch.rows += seat_rows(table, file=name)
        if options.json:
            head = {"finished": table.is_over} if isinstance(table, Game) else {}
            say(shared.result_json(sheets, winners, batch.label(name) | head, {}))
        elif not batch.prints_csv:
            parts = [explain_scores(names, sheets)] if options.explain else []
            if options.boards:
                parts.append(to_text(table, colour=wants_colour(), secrets=True))
            elif isinstance(table, Game):
                parts.append(logs.result(table))
            else:
                parts.append(score_table(names, sheets, winners))
            parts += logs.notice(table) if isinstance(table, Game) else []
            batch.say(name, "\n\n".join(parts))


def _read(name: str, registry: Registry, variant: str, *, secrets: bool) -> Game | Position:
    """As much of a file as may be shown. A position's cards are there to be scored."""
    data = read_input(name)
    with blaming(name):
        if not logs.is_position(data):
            game = loads(data, registry=registry)
            return game if secrets else logs.without_secrets(game, registry)
    position = shared.position_in(data, name, registry, variant)
    return position if secrets else evolve(position, hands=(None,) * len(position.names))
