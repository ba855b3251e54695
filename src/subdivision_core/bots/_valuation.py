"""What a seat is worth: its score by the variant's own rules, plus what its features promise."""

import json
from collections import Counter
from functools import cache, partial
from importlib.resources import files
from itertools import chain
from typing import NamedTuple

from .. import Award, Board, Option, PlayerState, Variant, View, score_player
from ._features import BROAD, Feature, Sight, Survey, of_holdings, of_offer, stack

Weights = dict[Feature, tuple[float, float]]
"""Two for each feature: see :func:`timing`."""
# Weights to start from for what the base game lacks. To have or to be offered is mostly good.
_GUESSES: dict[object, tuple[float, float]] = {
    "counter": (0.3, 0.2),
    "offer": (1, 0),
    "option": (0.5, 0),
}
# The shipped weights promise what a stronger player makes of the base game. Untrained, a bot plays
# better if it believes only so much of that.
_TRUST = 0.65
_A_FEW_TURNS = 4
_WITHIN_REACH = 6  # Shortfalls on a bonus tile from this up all look alike.


def turns_left(view: View) -> int:
    """The turns that will follow the step under way."""
    variant = view.rules.variant
    return (variant.rounds - view.round + 1) * variant.turns - (view.turn or 0)


def timing(variant: Variant, left: int) -> tuple[float, float]:
    """How much a lasting feature's weights count: in full with a few turns left, and with all.

    For a feature of the step under way, the first always counts in full.
    """
    return min(left / _A_FEW_TURNS, 1), left / (variant.rounds * variant.turns)


@cache
def shipped() -> Weights:
    """What was learnt on the base game."""
    rows = json.loads(files(__package__).joinpath("weights.json").read_bytes())
    return {tuple(feature): (soon, early) for *feature, soon, early in rows}


def _likenesses(variant: Variant) -> dict[object, str]:
    """For each kind of tile, the one in the base game that behaves most like it."""
    like: dict[object, str] = {}
    builders = {"sidewalk": "commercial"}
    for kind in variant.improvements:
        like[kind.id], builders[kind.id] = (
            ("school", "residential") if kind.height > 1
            else ("lake", "luxury") if kind.income
            else ("road", "industrial") if kind.carries_highway
            else ("park", "civic")
        )  # fmt: skip
        like |= {stack(kind.id, n): stack("school", min(n, 2)) for n in range(1, kind.height)}
    return like | {zone.id: builders.get(zone.builds or "", "civic") for zone in variant.zones}


class Model:
    """The weights of a variant's features: those learnt on it, or else the base game's."""

    def __init__(self, variant: Variant, learnt: Weights) -> None:
        self.variant, self._learnt, self._like = variant, learnt, _likenesses(variant)
        self.survey = cache(partial(Survey, variant))
        self.weights = cache(self._weights)

    def _weights(self, feature: Feature) -> tuple[float, float]:
        guess = _GUESSES.get(feature[0], (0, 0))
        return self._learnt.get(feature) or shipped().get(self._alike(feature), guess)

    def _alike(self, feature: Feature) -> Feature:
        name, *parts = feature
        return name, *[self._like.get(part, part) for part in parts]

    def is_settled(self, feature: Feature) -> bool:
        """Whether a feature is a detail on which the base game is a good guide."""
        return feature[0] not in BROAD and self._alike(feature) in shipped()

    def worth(self, soon: float, early: float, feature: Feature) -> float:
        """What a feature adds at some :func:`timing`."""
        first, second = self.weights(feature)
        return (first * soon + second * early) * (1 if self._learnt else _TRUST)


class Account(NamedTuple):
    """What a value adds up."""

    points: float
    lasting: list[Feature]
    passing: list[Feature]
    """The features of the step under way."""


class Moment(NamedTuple):
    """A seat after one of its actions."""

    account: Account
    timing: tuple[float, float]
    regret: float
    """The value that the action gave up, in order to explore."""


class Valuer:
    """Values the views of one seat in one step. It remembers boards, so keep it briefly."""

    def __init__(self, model: Model, view: View, seat: int) -> None:
        variant = self._variant = model.variant
        self._seat, self._left = seat, turns_left(view)
        soon, early = self.timing = timing(variant, self._left)
        self._lasting = lasting = cache(partial(model.worth, soon, early))
        self._passing = cache(partial(model.worth, 1, early))
        self._survey = survey = model.survey(view.boards[seat].layout)
        self._spot = cache(lambda spot: sum(map(lasting, survey.of_spot(spot))))
        self._boards: dict[Board, tuple[Sight, float]] = {}
        self._scores: dict[object, tuple[int, list[int]]] = {}
        self._goals = [
            (tile, self._left - (variant.rounds - tile.round + 1) * variant.turns)
            for tile in view.bonus_tiles
            if tile and tile.round > view.round
        ]
        way = variant.passing[(view.round - 1) % len(variant.passing)]
        is_passed = len(view.names) > 1 and way != "none"
        self._keeps_hand = not is_passed and self._left % variant.turns > 0

    def value(self, view: View) -> float:
        """The final total to expect."""
        sight, worth = self._look(view.boards[self._seat])
        points, lasting, passing = self._beyond_tiles(view, sight)
        return points + worth + sum(map(self._lasting, lasting)) + sum(map(self._passing, passing))

    def account(self, view: View) -> Account:
        """All that is behind :meth:`value`."""
        sight, _ = self._look(view.boards[self._seat])
        account = self._beyond_tiles(view, sight)
        account.lasting.extend(chain(*map(self._survey.of_spot, sight.spots)))
        account.lasting.extend(self._survey.of_tiles(sight))
        return account

    def _look(self, board: Board) -> tuple[Sight, float]:
        if board not in self._boards:
            sight = self._survey.look(board)
            worth = sum(map(self._lasting, self._survey.of_tiles(sight)))
            self._boards[board] = sight, worth + sum(map(self._spot, sight.spots))
        return self._boards[board]

    def _scored(self, view: View, own: PlayerState) -> tuple[int, list[int]]:
        """The seat's total, and how far it is from each bonus tile that is still to come."""
        holdings = own.board, own.money, own.awards, own.counters, own.cards
        if holdings not in self._scores:
            context = view.context(self._seat)
            short = [max(tile.at_least - tile.progress(context), 0) for tile, _ in self._goals]
            self._scores[holdings] = score_player(view, self._seat).total, short
        return self._scores[holdings]

    def _beyond_tiles(self, view: View, sight: Sight) -> Account:
        own, pending = view.own, view.pending
        pieces = sum(
            self._variant.zone(each.zone).at_most - each.built
            for each in pending
            if each.builds == "sidewalk" and each.targets
        )
        lasting, passing = self._survey.of_walk(sight, pieces)
        lasting += of_holdings(own)
        options = [option for each in pending for option in each.options]
        for activation in pending:
            passing += self._survey.of_activation(sight, activation)
        for offer in view.offers:
            passing += of_offer(offer)
            options += offer.options
        if self._left:
            passing.append(("turns", self._left))
        if view.must_play_zone:
            passing.append(("zone to play",))
        elif self._keeps_hand:
            passing += [("hand", zone, count > 1) for zone, count in Counter(own.hand).items()]

        total, shortfalls = self._scored(view, own)
        points: float = total + _best_award(options)
        for (tile, wait), short in zip(self._goals, shortfalls, strict=True):
            if wait < self._variant.turns:
                passing.append(("goal", min(short, 3), wait))
            if short < _WITHIN_REACH and (wait or not short):
                passing.append(("goal of", tile.id, short, wait >= self._variant.turns))
                points += tile.points * 0.5**short  # A first guess, which learning corrects.
            if tile.points and short:
                passing += [("prize by", tile.id, each.zone) for each in pending if each.targets]
                live = self._survey.live_zones(sight) if wait else []
                passing += [("prize with", tile.id, zone) for zone in live]
        return Account(points, lasting, passing)


def _best_award(options: list[Option]) -> int:
    """The most points that one open option would give at once."""
    awards = (
        [each.points for each in option.effects if isinstance(each, Award)] for option in options
    )
    return max([0, *map(sum, awards)])
