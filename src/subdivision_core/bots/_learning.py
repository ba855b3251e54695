"""The bot ``learner``: ``greedy``, with weights that were learnt on the variant itself."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from .. import BotFactory, ContentFile, Game, Registry, Rules, Variant, View, new_game
from .._vocabulary.checks import positive, whole_argument
from .._workers import Workers
from ..base import BASE
from ._players import GreedyBot
from ._training import Deal, train
from ._valuation import Weights


def learn(
    variant: str | Variant | ContentFile | Rules,
    *,
    board: str | None = None,
    registry: Registry | None = None,
    players: int = 1,
    games: int | None = None,
    seed: int = 0,
    jobs: int = 1,
    progress: bool = False,
) -> BotFactory:
    """A bot that has learnt a variant by playing it against itself. Needs the extra ``simulate``.

    The same arguments give the same bot, with any ``jobs``.

    :param players: the seats at the table where it learns.
    :param games: how many to play. By default it plays for a few minutes of one core, counted in
        work and not by a clock; for less once it stops improving; and none of the base game.
    :param seed: decides the deals, and what it tries in them.
    :param jobs: the processes to use.
    :param progress: whether to show a bar in a terminal or a notebook.
    """
    players, seed = positive(players, "players"), whole_argument(seed, "a seed")
    games = None if games is None else positive(games, "games")
    rules = new_game(players, seed=0, variant=variant, board=board, registry=registry).rules
    with Workers(jobs) as workers:
        deal = partial(_deal, rules, players)
        return _factory(_weights(deal, workers, games, seed, progress=progress))


def trained(
    bots: Sequence[BotFactory], deal: Deal, workers: Workers, games: int | None, *, progress: bool
) -> tuple[BotFactory, ...]:
    """The same bots, with any ``learner`` trained on the games that ``deal`` sets up from seeds."""
    if not any(bot is LEARNER for bot in bots):
        return tuple(bots)
    learner = _factory(_weights(deal, workers, games, progress=progress))
    return tuple(learner if bot is LEARNER else bot for bot in bots)


def is_base(rules: Rules) -> bool:
    """Whether some rules are the base game's, on which the shipped weights were learnt."""
    known = Registry(installed=False)
    return rules.variant == BASE and any(rules == known.rules(BASE, side) for side in BASE.boards)


def _weights(
    deal: Deal, workers: Workers, games: int | None = None, seed: int = 0, *, progress: bool
) -> Weights:
    if games is None and is_base(deal(0).rules):
        return {}
    return train(deal, workers, games, seed, progress=progress)


def _deal(rules: Rules, players: int, seed: int) -> Game:
    return new_game(players, seed=seed, variant=rules)


def _factory(weights: Weights) -> BotFactory:
    return BotFactory(id="learner", make=partial(_TrainedBot, weights))


class _TrainedBot(GreedyBot):
    def __init__(self, weights: Weights, seed: int = 0) -> None:
        super().__init__(seed)
        self._weights = weights

    def _learnt(self, view: View) -> Weights:  # noqa: ARG002
        return self._weights


class _UntrainedBot(GreedyBot):
    """Learns a variant when it first meets it, so that it never plays one untrained."""

    # The next seat or game need not learn again. Equal rules may differ in their functions, so
    # these must be the very same.
    _latest: ClassVar[tuple[Rules, int, Weights] | None] = None

    def _learnt(self, view: View) -> Weights:
        rules, players, latest = view.rules, len(view.names), _UntrainedBot._latest
        if latest is None or latest[0] is not rules or latest[1] != players:
            weights = _weights(partial(_deal, rules, players), Workers(), progress=True)
            latest = _UntrainedBot._latest = rules, players, weights
        return latest[2]


LEARNER = BotFactory(id="learner", make=_UntrainedBot)
