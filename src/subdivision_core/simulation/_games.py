"""Playing the numbered games of a run. This is all that a worker does."""

from contextlib import closing
from functools import reduce
from hashlib import sha256
from traceback import format_exc
from typing import NamedTuple

from .. import BotFactory, Game, Rules, dumps, new_game
from .._vocabulary.text import told_apart
from ..bots._compiled import SwiftBot
from ..bots._turns import blame_bot, bot_seed, play_one
from ._clock import Clock


class Job(NamedTuple):
    """What to play. It carries the rules themselves, so that workers need no registry."""

    rules: tuple[Rules, ...]
    bots: tuple[BotFactory, ...]
    seed: int
    rotate: bool
    keep_logs: bool
    time_limit: float | None
    own_process: bool = False


class Outcome(NamedTuple):
    """What is kept of a finished game."""

    bots: tuple[str, ...]
    scores: tuple[dict[str, int], ...]
    winners: tuple[int, ...]
    bonus_winners: dict[str, int]
    log: str | None


class Failure(Exception):
    """A game that could not be finished: the cause, its traceback and the game so far."""


def play_deal(job: Job, number: int) -> list[Outcome]:
    """One deal, by each of the job's rules. It depends on nothing but the job and its number."""
    with closing(Clock(job.time_limit, may_exit=job.own_process)) as clock:
        return [_play(job, rules, number, clock) for rules in job.rules]


def _seed(*parts: int) -> int:
    """A seed that JavaScript can still read from a log without rounding."""
    return int.from_bytes(sha256(repr(parts).encode()).digest()[:6])


def set_up(job: Job, rules: Rules, number: int) -> tuple[tuple[BotFactory, ...], Game]:
    """The bots by seat, and the deal, of one game."""
    shift = number % len(job.bots) if job.rotate else 0
    seated = job.bots[-shift:] + job.bots[:-shift]
    names = told_apart([factory.id for factory in seated])
    return seated, new_game(names, seed=_seed(job.seed, number), variant=rules)


def _totals_tell_all(rules: Rules) -> bool:
    """Whether the scoring rules make the whole sheet, and the highest total simply wins."""
    awards = any(tile.points for tile in rules.bonus_tiles)
    return not (awards or rules.tie_breaks or rules.variant.target is not None)


def _play(job: Job, rules: Rules, number: int, clock: Clock) -> Outcome:
    seated, game = set_up(job, rules, number)
    names = tuple(factory.id for factory in seated)
    seat: int | None = None
    try:
        if all(factory.make is SwiftBot for factory in seated):
            from ..bots._compiled._games import swift_actions, swift_results

            if _totals_tell_all(rules) and not job.keep_logs:
                scores, bonus_winners = swift_results(game.state)
                best = max(sheet["total"] for sheet in scores)
                winners = tuple(n for n, sheet in enumerate(scores) if sheet["total"] == best)
                return Outcome(names, scores, winners, bonus_winners, None)
            game = reduce(Game.play, swift_actions(game.state), game)
        bots = []
        for seat, factory in enumerate(seated):
            bots.append(clock.untimed(factory.make, bot_seed(seat, number)))
        while game.to_act:
            seat = game.to_act[0]
            game = clock.timed(play_one, game, seat, bots[seat])
        seat = None
        sheets = game.scores()
        return Outcome(
            names,
            tuple(sheet.to_dict() for sheet in sheets),
            game.winners,
            {status.tile.id: len(status.winners or ()) for status in game.view(None).bonuses()},
            dumps(game) if job.keep_logs else None,
        )
    except (Exception, SystemExit) as error:  # noqa: BLE001 - a bot may raise anything
        cause = str(error) if seat is None else blame_bot(names[seat], seat, error)
        raise Failure(cause, format_exc(), game) from None
