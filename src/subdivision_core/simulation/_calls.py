"""The three ways to ask for a simulation, and the checks on their arguments."""

import os
import secrets
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from numbers import Real
from typing import Any

from .. import (
    BotFactory,
    ContentFile,
    InvalidArgument,
    Position,
    Registry,
    Rules,
    Variant,
    new_game,
)
from .._vocabulary import limits
from .._vocabulary.errors import ArgumentTooLarge
from .._vocabulary.text import brief
from .._vocabulary.values import whole
from ..bots import with_built_in_bots
from ..bots._compiled import prepare
from ._games import Job, Side
from ._report import Comparison, Report, Sweep, Value
from ._run import Run

AnyVariant = str | Variant | ContentFile | Rules


def simulate(
    bots: Sequence[str | BotFactory],
    *,
    games: int = 100,
    seed: int | None = None,
    variant: AnyVariant | None = None,
    board: str | None = None,
    registry: Registry | None = None,
    start: Position | None = None,
    cards: Sequence[str | None] | None = None,
    training: int | None = None,
    rotate: bool = True,
    jobs: int = 1,
    executor: Executor | None = None,
    logs: str | os.PathLike[str] | None = None,
    rows: str | os.PathLike[str] | None = None,
    progress: bool = False,
    time_limit: float | None = None,
) -> Report:
    """Play games and sum them up, in flat memory. Ctrl-C returns what has finished.

    :param bots: one for each seat. The bot ``learner`` is first trained on the variant.
    :param seed: gives the same results with any workers. Without one, the report has the one drawn.
    :param variant: by default that of the start, or else the base game.
    :param start: a position from which every game begins.
    :param cards: for each seat, the id of a card that it is sure to hold, or ``None``.
    :param training: the games that ``learner`` trains on, as ``games`` of :func:`.bots.learn`.
    :param rotate: whether the bots move round one seat after each game.
    :param jobs: the processes to use; with an executor, how many workers it has.
    :param executor: any executor to play on, such as Dask's ``client.get_executor()``.
    :param logs: a folder in which to write each game as a numbered log.
    :param rows: a CSV file in which to write a row for each seat of each game.
    :param progress: whether to show a bar in a terminal or a notebook. Needs ``simulate``.
    :param time_limit: the seconds that a bot has for each decision.
    :raises BotFailed: for the first game that cannot be finished.
    :raises WriteFailed: for the first whose log or rows cannot be written.
    """
    job = _job(bots, {None: variant}, seed, board, registry, start, cards, rotate, time_limit)
    run = Run(job, games, training, jobs, executor, logs, rows)
    return run.play(run.report, progress=progress)


def compare(
    bots: Sequence[str | BotFactory],
    first: AnyVariant,
    second: AnyVariant,
    *,
    games: int = 100,
    seed: int | None = None,
    board: str | None = None,
    registry: Registry | None = None,
    start: Position | None = None,
    cards: Sequence[str | None] | None = None,
    training: int | None = None,
    rotate: bool = True,
    jobs: int = 1,
    executor: Executor | None = None,
    logs: str | os.PathLike[str] | None = None,
    rows: str | os.PathLike[str] | None = None,
    progress: bool = False,
    time_limit: float | None = None,
) -> Comparison:
    """As :func:`simulate`, but playing each game by two variants.

    The two games have the same rolls and hands wherever the variants agree on the die, the
    zones and the length of the game. Logs go to the subfolders ``first`` and ``second``.
    """
    variants = {"first": first, "second": second}
    job = _job(bots, variants, seed, board, registry, start, cards, rotate, time_limit)
    run = Run(job, games, training, jobs, executor, logs, rows)
    return run.play(run.comparison, progress=progress)


def sweep(
    bots: Sequence[str | BotFactory],
    variants: Mapping[Any, AnyVariant],
    *,
    games: int = 100,
    seed: int | None = None,
    board: str | None = None,
    registry: Registry | None = None,
    start: Position | None = None,
    cards: Sequence[str | None] | None = None,
    training: int | None = None,
    rotate: bool = True,
    jobs: int = 1,
    executor: Executor | None = None,
    logs: str | os.PathLike[str] | None = None,
    rows: str | os.PathLike[str] | None = None,
    progress: bool = False,
    time_limit: float | None = None,
) -> Sweep:
    """As :func:`compare`, but by any number of variants.

    :param variants: from each value, a number or a name, to the variant that has it.
    """
    if not isinstance(variants, Mapping) or not variants:
        raise InvalidArgument(f"give a dictionary from values to variants, not {brief(variants)}")
    variants = {_value(value): variant for value, variant in variants.items()}
    job = _job(bots, variants, seed, board, registry, start, cards, rotate, time_limit)
    run = Run(job, games, training, jobs, executor, logs, rows)
    return run.play(run.sweep, progress=progress)


def _value(value: object) -> Value:
    if isinstance(plain := whole(value), int | str):
        return plain
    if isinstance(plain, Real):
        return float(plain)
    raise InvalidArgument(f"a value of a sweep is a number or a name, not {brief(value)}")


def _job(
    bots: Sequence[str | BotFactory],
    variants: Mapping[Any, AnyVariant | None],
    seed: int | None,
    board: str | None,
    registry: Registry | None,
    start: Position | None,
    cards: Sequence[str | None] | None,
    rotate: bool,
    time_limit: float | None,
) -> Job:
    seated = _factories(bots, registry)
    seed = secrets.randbelow(10**9) if seed is None else whole(seed)
    sides = []
    for value, variant in variants.items():
        # Dealing a game checks the arguments before any worker starts.
        game = new_game(
            len(seated),
            seed=seed,
            variant=variant,
            board=board,
            registry=registry,
            start=start,
            cards=cards,
        )
        sides.append(Side(game.rules, seated, value))
    prepare(seated, [side.rules for side in sides])
    return Job(tuple(sides), seed, start, cards, rotate, _seconds(time_limit))


def _factories(
    bots: Sequence[str | BotFactory], registry: Registry | None
) -> tuple[BotFactory, ...]:
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        raise InvalidArgument(f"give a list with one bot for each seat, not {brief(bots)}")
    bots = list(bots)
    for bot in bots:
        if not isinstance(bot, str | BotFactory):
            raise InvalidArgument(f"give a bot as its id or as a BotFactory, not {brief(bot)}")
    known = with_built_in_bots(registry)
    seated = [bot if isinstance(bot, BotFactory) else known.find(BotFactory, bot) for bot in bots]
    if len({id(bot.make) for bot in seated if bot.id == "learner"}) > 1:
        raise InvalidArgument(
            "different bots have the id 'learner', so a report would mix their figures; "
            "rename one, as in attrs.evolve(bot, id='my:other')"
        )
    return tuple(seated)


def _seconds(limit: object) -> float | None:
    if limit is None:
        return None
    if isinstance(limit, bool) or not isinstance(limit, Real) or not float(limit) > 0:
        raise InvalidArgument(f"the time limit must be seconds above 0, not {brief(limit)}")
    if float(limit) > limits.NUMBER:
        raise ArgumentTooLarge(f"the time limit can be at most {limits.NUMBER:,} seconds")
    return float(limit)
