"""Playing the numbered games of a run. This is all that a worker does."""

from collections.abc import Sequence
from contextlib import closing
from functools import partial, reduce
from hashlib import sha256
from traceback import format_exc
from typing import NamedTuple

from .. import BotFactory, Game, Position, Rules, dumps, new_game
from .._rows import Row, seat_rows
from .._vocabulary.text import told_apart
from ..bots._compiled import SwiftBot
from ..bots._turns import blame_bot, bot_seed, play_one
from ._clock import Clock
from ._outcome import Outcome, outcome_at, outcome_of
from ._report import Value

Cards = Sequence[str | None]
"""By seat, a card that it is sure to hold."""


class Side(NamedTuple):
    """One variant of a run, and its bots. It has the rules, so that workers need no registry."""

    rules: Rules
    bots: tuple[BotFactory, ...]
    value: Value | None
    """What tells it from the other variants, if there are any."""


class Job(NamedTuple):
    """What to play."""

    sides: tuple[Side, ...]
    seed: int
    start: Position | None
    cards: Cards | None
    rotate: bool
    time_limit: float | None
    own_process: bool = False
    keep_logs: bool = False
    keep_rows: bool = False


class Result(NamedTuple):
    """What comes back of a finished game."""

    outcome: Outcome
    log: str
    rows: list[Row]


class Failure(Exception):
    """A game that could not be finished: the cause, its traceback and the game so far."""


def play_deal(job: Job, number: int) -> list[Result]:
    """One deal, by each of the job's rules. It depends on nothing but the job and its number."""
    with closing(Clock(job.time_limit, may_exit=job.own_process)) as clock:
        return [_play(job, side, number, clock) for side in job.sides]


def _seed(*parts: int) -> int:
    """A seed that JavaScript can still read from a log without rounding."""
    return int.from_bytes(sha256(repr(parts).encode()).digest()[:6])


def set_up(job: Job, side: Side, number: int) -> tuple[tuple[BotFactory, ...], Game]:
    """The bots by seat, and the deal, of one game."""
    shift = number % len(side.bots) if job.rotate else 0
    seated = side.bots[-shift:] + side.bots[:-shift]
    names, seed = told_apart([factory.id for factory in seated]), _seed(job.seed, number)
    return seated, deal(side.rules, names, job.start, job.cards, seed)


def deal(
    rules: Rules, players: int | list[str], start: Position | None, cards: Cards | None, seed: int
) -> Game:
    """A game of the run, to play or to train on."""
    return new_game(players, seed=seed, variant=rules, start=start, cards=cards)


def _play(job: Job, side: Side, number: int, clock: Clock) -> Result:
    seated, game = set_up(job, side, number)
    ids = [factory.id for factory in seated]
    seat: int | None = None
    try:
        if all(factory.make is SwiftBot for factory in seated):
            from ..bots._compiled._games import swift_actions, swift_ending

            has_awards = any(tile.points for tile in side.rules.bonus_tiles)
            if not (job.start or job.keep_logs or job.keep_rows or has_awards):
                end, winners, standings = swift_ending(game.state)
                return Result(outcome_at(end, ids, winners, dict(enumerate(standings, 1))), "", [])
            game = reduce(Game.play, swift_actions(game.state), game)
        bots = []
        for seat, factory in enumerate(seated):
            bots.append(clock.untimed(partial(factory.make, bot_seed(seat, number))))
        while game.to_act:
            seat = game.to_act[0]
            game = clock.timed(partial(play_one, game, seat, bots[seat]))
        seat = None
        rows = _rows(game, number, side, ids) if job.keep_rows else []
        return Result(outcome_of(game, ids), dumps(game) if job.keep_logs else "", rows)
    except (Exception, SystemExit) as error:  # noqa: BLE001 - a bot may raise anything
        cause = str(error) if seat is None else blame_bot(ids[seat], seat, error)
        raise Failure(cause, format_exc(), game) from None


def _rows(game: Game, number: int, side: Side, bots: list[str]) -> list[Row]:
    value = {} if side.value is None else {"value": side.value}
    rows = seat_rows(game, game=number + 1, **value, bot=None)
    return [row | {"bot": bot} for row, bot in zip(rows, bots, strict=True)]
