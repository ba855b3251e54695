"""``subdivision replay``."""

from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from .. import Game, InvalidArgument, InvalidLog, Registry, dump, loads_position
from .._vocabulary.messages import tr, words_of
from ..render._advice import advice_text
from ..render._viewer import replay_page
from . import logs, records, shared
from .batch import Batch, add_csv, add_files
from .console import (
    BAD_FILE,
    BadFile,
    blaming,
    check_output,
    complain,
    read_input,
    real_stdout,
    write_output,
)
from .unchecked import load_or_tell


def configure(parser: ArgumentParser) -> None:
    """Add the flags."""
    add = parser.add_argument
    add_files(parser, "log")
    stop = parser.add_mutually_exclusive_group()
    stop.add_argument(
        "--action", type=int, metavar="N", help="stop after N actions; show the boards"
    )
    stop.add_argument("--round", type=int, metavar="N", help="stop after round N; show the boards")
    add("--boards", action="store_true", help="show the boards")
    add("--narrate", action="store_true", help="tell what happened")
    add("--html", metavar="FILE", help="write a page that steps through the game")
    logs.add_flags(parser)
    shared.add_json(parser)
    shared.add_content(parser)
    add("--position", metavar="FILE", help="write the table where the replay stops")
    add("--review", action="store_true", help="list each seat's costliest turns")
    add_csv(parser, "action")


def run(options: Namespace) -> int:
    """Replay each log, and show what was asked for."""
    batch = Batch(options)
    batch.check_flags(
        for_one_file=("html", "position"), printing=("json", "narrate", "boards", "review")
    )
    if options.html:
        check_output(options.html, options.content, *batch.names)
    registry, _ = shared.chosen_content(options)
    if options.position:
        _check_position_output(options.position, registry, options.content, *batch.names)
    return batch.run(partial(_replay, batch, options, registry), records.COLUMNS)


def _replay(batch: Batch, options: Namespace, registry: Registry, name: str) -> None:
    stopped = options.action is not None or options.round is not None
    game = _load(batch, options, registry, name, keep_sound_part=stopped)
    try:
        shown = _part_to_show(game, options)
    except InvalidArgument as error:
        raise InvalidArgument(f"{name}: {error}") from None
    game, secrets = shown
    with blaming(name), words_of(game.rules):
        advice = records.advice_on(game) if options.review else []
        if options.html:
            write_output(options.html, replay_page(game, advice, secrets=secrets))
        if options.position:
            with real_stdout():  # The name may be /dev/stdout.
                dump(shown.position(), options.position)
        if options.csv:
            batch.rows += [*records.action_rows(shown, name)]
        if options.json:
            members = records.result_json(shown.table)
            members |= records.story_json(shown) if options.narrate else {}
            members |= records.boards_json(shown) if options.boards else {}
            members |= records.advice_json(game, advice) if options.review else {}
            batch.say_json(name, members)
        elif not batch.prints_csv:
            parts = ["\n".join(records.narration(shown))] if options.narrate else []
            with_boards = options.boards or stopped
            parts.append(logs.picture(shown.table) if with_boards else logs.result(shown))
            if options.review:
                parts.append(advice_text(game.names, advice))
            batch.say(name, "\n\n".join(parts + logs.notice(secrets=secrets)))


def _part_to_show(game: Game, options: Namespace) -> logs.Shown:
    """A game up to where the flags stop it. Once it has ended, no part of it is secret."""
    secrets = options.secrets or logs.is_open(game)
    if options.review and not secrets:
        raise InvalidArgument(
            tr("the game is unfinished, and a review would show its hands; add --secrets")
        )
    game = game if options.action is None else game.at(options.action)
    game = game if options.round is None else _after_round(game, options.round)
    return logs.Shown.of(game, secrets=secrets)


def _load(
    batch: Batch, options: Namespace, registry: Registry, name: str, *, keep_sound_part: bool
) -> Game:
    try:
        with blaming(name):
            return load_or_tell(read_input(name), name, batch, options, registry)
    except BadFile as error:
        sound: Game | None = getattr(error.__cause__, "game", None)
        if sound is None:
            raise
        if not keep_sound_part:
            message = tr(
                "{error} (--action {count} shows the game so far)",
                error=error,
                count=sound.action_count,
            )
            raise BadFile(message) from None
        complain(str(error))
        batch.status = BAD_FILE
        return sound


def _after_round(game: Game, number: int) -> Game:
    first = game.at(0).state.round
    if first <= number <= game.rules.variant.rounds:
        for moment in game.history():
            if moment.state.round > number or moment.is_over:
                return moment
    if 1 <= number < first:
        raise InvalidArgument(tr("the log starts in round {first}", first=first))
    done = game.state.round - (not game.is_over)
    raise InvalidArgument(
        tr(
            "the log has no round {number}; finished rounds: {finished}",
            number=number,
            finished=done,
        )
    )


def _check_position_output(name: str, registry: Registry, *sources: str | None) -> None:
    """A position is named as a log is, so only another position may be in its way."""
    check_output(name, *sources, is_json=True)
    try:
        if Path(name).is_file() and (data := read_input(name)):
            loads_position(data, registry=registry)
    except InvalidLog:
        raise InvalidArgument(f"{name} is not a position, so it was not overwritten") from None
