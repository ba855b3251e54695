"""Learning weights by self-play."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from random import Random
from statistics import fmean
from typing import NamedTuple

from .. import Action, Build, Choose, Game, PlaceZone, Rules
from .._vocabulary.extras import require
from .._workers import Workers, progress_bar
from ._planning import Line, Planner
from ._valuation import Model, Moment, Weights

Deal = Callable[[int], Game]
"""Sets up a game from a seed."""

WORK = 560_000
"""The default amount of training, in actions valued on a board of the base game's size."""
_PARCELS = 37
_COST_OF_CODE = 1.4  # An action takes so much longer to value where rules are code.
_SEATS_IN_A_STAGE = 48  # The weights are fitted again after each stage.
_PATIENCE = 5  # It stops once so many stages have done no better than as many before them.
_STRONGEST_WHIM, _NOISE = 6, 0.5  # In points.


class Record(NamedTuple):
    """What is kept of a game."""

    moments: list[list[Moment]]
    totals: list[int]
    work: int
    had_whims: bool


def train(deal: Deal, workers: Workers, games: int | None, seed: int, *, progress: bool) -> Weights:
    """The weights after some games, or after the default amount of work."""
    require("simulate", "numpy")
    from ._fitting import Fit

    sample, may_stop = deal(0), games is None
    games = games or _affordable(sample.rules, _play(deal, seed, {}, 0, explore=False))
    size = max(min(_SEATS_IN_A_STAGE // len(sample.names), games // 4), 1)
    numbers = range(max(games - size, size))
    fit, weights = Fit(Model(sample.rules.variant, {})), Weights()

    def stage(first: int) -> list[int]:
        """Play and count in some games. Gives the totals of those that had no whims."""
        play, totals = partial(_play, deal, seed, weights, explore=first > 0), []
        with closing(workers.map(play, numbers[first : first + size])) as records:
            for record in records:
                for moments, total in zip(record.moments, record.totals, strict=True):
                    fit.add(moments, total)
                totals += [] if record.had_whims else record.totals
                advance(1)
        return totals

    with progress_bar(
        len(numbers) + size, shown=progress, label=sample.rules.variant.id
    ) as advance:
        means: list[float] = []
        for first in numbers[::size]:
            if totals := stage(first):
                means.append(fmean(totals))
            weights = fit.weights()
            if may_stop and _has_levelled(means):
                break
        # The first deals again, to see whether it has learnt anything.
        return weights if fmean(stage(0)) > means[0] else {}


def _affordable(rules: Rules, record: Record) -> int:
    """How many games like one the default amount of work pays for."""
    has_code = rules.abilities or rules.play_rules or rules.cards
    cost = len(rules.layout.parcels) / _PARCELS * (_COST_OF_CODE if has_code else 1)
    return max(round(WORK / (max(record.work, 100) * max(cost, 1))), 1)


def _has_levelled(means: list[float]) -> bool:
    earlier, later = means[-2 * _PATIENCE : -_PATIENCE], means[-_PATIENCE:]
    return len(earlier) == _PATIENCE and sum(later) <= sum(earlier)


def _play(deal: Deal, seed: int, weights: Weights, number: int, *, explore: bool) -> Record:
    """One game. It depends on nothing but its arguments, and each seat plays from its view."""
    chance = Random(f"game {number} of training {seed}")
    game = deal(chance.getrandbits(48))
    model, seats, work = Model(game.rules.variant, weights), range(len(game.names)), 0
    whims = [_whim(game.rules, chance) if explore and number % 2 else None for _ in seats]
    moments: list[list[Moment]] = [[] for _ in seats]
    while game.to_act:
        seat = game.to_act[0]
        planner = Planner(model, game.view(seat), seat)
        line, valuer = planner.start, planner.valuer
        while not line.is_finished:
            lines = planner.following(line)
            line = max(lines, key=whim) if (whim := whims[seat]) else lines[0]
            regret = lines[0].value - line.value
            moments[seat].append(Moment(valuer.account(line.view), valuer.timing, regret))
            game = game.play(line.actions[-1])
        work += planner.work
    return Record(moments, [sheet.total for sheet in game.scores()], work, any(whims))


def _whim(rules: Rules, chance: Random) -> Callable[[Line], float]:
    """A liking for one kind of zone, one option of each ability and one card, for a whole game.

    Single moves at random never find a reward that takes several in a row.
    """
    zones = rules.variant.zones
    names = [chance.choices(zones, [4 if zone.ability else 1 for zone in zones])[0].id]
    names += [chance.choice(ability.choices) for ability in rules.abilities]
    names += [chance.choice(deck.cards) for deck in rules.decks if deck.keep]
    likings = {name: chance.uniform(0, _STRONGEST_WHIM) for name in names}
    return lambda line: (
        line.value + likings.get(_name(line.actions[-1]), 0) + chance.gauss(0, _NOISE)
    )


def _name(action: Action) -> str:
    match action:
        case PlaceZone(zone=name) | Build(improvement=name) | Choose(name=name):
            return name
    return ""
