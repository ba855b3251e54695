"""``subdivision score``."""

from argparse import ArgumentParser, Namespace
from functools import partial

from .. import Game, InvalidArgument, Position, Registry, View
from .._rows import seat_rows
from .._vocabulary.messages import words_of
from ..render import explain_scores, score_table, to_svg, to_text
from . import logs, shared
from .batch import Batch, add_csv, add_files
from .console import blaming, read_input, wants_colour, write_output
from .records import result_json
from .unchecked import load_or_tell


def configure(parser: ArgumentParser) -> None:
    """Add the flags."""
    add = parser.add_argument
    add_files(parser, "position or log")
    add("--explain", action="store_true", help="list what earned each point")
    add("--boards", action="store_true", help="show the boards")
    add("--svg", metavar="FILE", help="draw the boards")
    logs.add_flags(parser)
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
    data, shown = read_input(name), None
    with blaming(name):
        game = (
            None if logs.is_position(data) else load_or_tell(data, name, batch, options, registry)
        )
    table: Game | View | Position
    if game is None:
        table = shared.position_in(data, name, registry, variant)
        # A position is scored whole, so only its pictures can keep anything back.
        secrets = options.secrets or (table.round is None and not any(table.hands))
    else:
        shown = logs.Shown.of(game, secrets=options.secrets or logs.is_open(game))
        table, secrets = shown.table, shown.secrets
    with blaming(name):
        names, sheets, winners = table.names, table.scores(), table.winners
    with words_of(table.rules):
        if options.svg:
            write_output(options.svg, to_svg(table, secrets=secrets), name, options.content)
        if options.csv:
            batch.rows += seat_rows(table, file=name)
        if options.json:
            batch.say_json(name, result_json(table))
        elif not batch.prints_csv:
            parts = [explain_scores(names, sheets)] if options.explain else []
            if options.boards:
                parts.append(to_text(table, colour=wants_colour(), secrets=secrets))
            else:
                parts.append(logs.result(shown) if shown else score_table(names, sheets, winners))
            parts += logs.notice(secrets=secrets) if shown or options.boards else []
            batch.say(name, "\n\n".join(parts))
