"""``subdivision replay``."""

from argparse import ArgumentParser, Namespace

from .. import Game, InvalidArgument, InvalidLog, loads
from .._vocabulary.messages import tr
from .._vocabulary.text import printable
from ..render import score_table, to_html
from ..render._scene import heading
from . import shared
from .console import (
    BAD_FILE,
    BadFile,
    blaming,
    complain,
    read_input,
    say,
    write_output,
)
from .pictures import picture


def configure(parser: ArgumentParser) -> None:
    """Add the flags."""
    parser.add_argument("log", metavar="LOG", help="a log, or - for standard input")
    stop = parser.add_mutually_exclusive_group()
    stop.add_argument(
        "--action", type=int, metavar="N", help="stop after N actions; show the boards"
    )
    stop.add_argument("--round", type=int, metavar="N", help="stop after round N; show the boards")
    parser.add_argument("--boards", action="store_true", help="show the boards")
    parser.add_argument("--narrate", action="store_true", help="tell what happened")
    parser.add_argument("--html", metavar="FILE", help="write a page that steps through the game")
    parser.add_argument("--ignore-scores", action="store_true", help="accept wrong recorded scores")
    shared.add_json(parser)
    shared.add_content(parser)


def run(options: Namespace) -> int:
    """Replay, and show what was asked for."""
    if options.json and (options.narrate or options.boards):
        raise InvalidArgument("--json cannot be combined with --narrate or --boards")
    stopped = options.action is not None or options.round is not None
    game, status = _load(options, keep_sound_part=stopped)
    if stopped:
        game = (
            game.at(options.action) if options.round is None else _after_round(game, options.round)
        )
    with blaming(options.log):
        page = to_html(game) if options.html else None
    if page:
        write_output(options.html, page, options.log, options.content)
    with blaming(options.log):
        _show(game, options, boards=options.boards or stopped)
    return status


def _show(game: Game, options: Namespace, *, boards: bool) -> None:
    if options.narrate:
        for moment in game.history():
            told = [event.text for event in moment.events() if event.type != "player_finished"]
            for line, text in enumerate(told):
                say(f"{'' if line else moment.action_count:>4}  {printable(text)}")
        say()
    if options.json:
        say(shared.result_json(game.scores(), game.winners, finished=game.is_over))
    elif boards:
        say(picture(game))
    else:
        scores = score_table(game.names, game.scores(), game.winners)
        if not game.is_over:
            where, count = heading(game.view(None)), game.action_count
            say(
                tr("{moment}: unfinished after 1 action", moment=where)
                if count == 1
                else tr("{moment}: unfinished after {count} actions", moment=where, count=count),
                end="\n\n",
            )
        say(scores)


def _load(options: Namespace, *, keep_sound_part: bool) -> tuple[Game, int]:
    registry, _ = shared.chosen_content(options)
    try:
        with blaming(options.log):
            text = read_input(options.log)
            return loads(text, registry=registry, check_scores=not options.ignore_scores), 0
    except BadFile as error:
        sound = error.__cause__.game if isinstance(error.__cause__, InvalidLog) else None
        if sound is None:
            raise
        if not keep_sound_part:
            raise BadFile(
                tr(
                    "{error} (--action {count} shows the game so far)",
                    error=error,
                    count=sound.action_count,
                )
            ) from None
        complain(str(error))
        return sound, BAD_FILE


def _after_round(game: Game, number: int) -> Game:
    if 1 <= number <= game.rules.variant.rounds:
        for moment in game.history():
            if moment.state.round > number or moment.is_over:
                return moment
    finished = game.state.round - (not game.is_over)
    raise InvalidArgument(
        tr(
            "the log has no round {number}; finished rounds: {finished}",
            number=number,
            finished=finished,
        )
    )
