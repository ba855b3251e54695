"""What a board is worth: its score by the variant's own rules, plus what it promises.

The promise is a weighted sum of features that any variant has. Abilities are told apart by
their data, never by name. ``tests/benchmarks/tune_bots.py`` tunes the weights.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from heapq import nlargest
from operator import mul

from .. import Board, Context, PlaceZone, Rules, State, View, score_player

Weights = dict[str, tuple[float, float]]
"""For each feature, its weight with the whole game to come, and with a few turns to come."""

WEIGHTS: Weights = {
    "openings of plain": (0.70, 1.56),
    "openings of stacking": (-0.06, 0.06),
    "openings of paying": (0.32, 0.55),
    "openings of carrying": (0.75, 1.09),
    "openings of sidewalk": (0.50, -0.06),
    "money": (0.23, 0.46),
    "ready money": (-0.11, 0.84),
    "printed points": (-0.58, 0.07),
    "empty parcels": (0.22, 0.69),
    "empty by the highway": (-0.22, -0.18),
    "missing room": (-0.55, -1.36),
    "part stacks": (0.10, 0.71),
    "live stacks": (0.07, 0.57),
    "sidewalks": (0.38, 0.58),
    "carriers": (0.45, -0.09),
    "earners' openings": (0.01, 0.29),
    "plain openings": (0.45, 0.17),
    "has sidewalk builder": (3.60, 1.08),
    "openings by the highway": (0.29, 0.13),
    "zones inland": (-0.27, -0.38),
    "kinds": (0.44, 0.27),
    "next bonus": (0.35, 0.51),
}
# What an activation of each sort is guessed to gain, before it is tried.
ACTIVATIONS = {"plain": 1.9, "stacking": 1.4, "paying": 0.6, "carrying": 1.1, "sidewalk": 1.2}
# What a parcel's being on the highway, being cheap, and each point of penalty add to that guess.
_ON_HIGHWAY, _CHEAP, _PENALTY = 1.2, 4.6, 0.6
_A_FEW_TURNS = 4


class _Shape:
    """A layout as bitmasks, and a variant's kinds sorted by what they do."""

    def __init__(self, rules: Rules) -> None:
        layout, variant = rules.layout, rules.variant
        self.bits = {parcel: 1 << index for index, parcel in enumerate(layout.parcels)}
        self.around = {parcel: self.mask(layout.neighbours(parcel)) for parcel in layout.parcels}
        self.points = {parcel: layout.points(parcel) for parcel in layout.parcels}
        self.by_highway = self.mask(filter(layout.touches_highway, layout.parcels))
        self.sorts = {zone.id: _sort(rules, zone.builds) for zone in variant.zones if zone.builds}
        self.improvements = {kind.id: _sort(rules, kind.id) for kind in variant.improvements}
        self.stacks = {
            kind.id: (kind.height, _stack_worth(rules, kind.id, kind.height))
            for kind in variant.improvements
            if kind.height > 1
        }

    def mask(self, parcels: Iterable[str]) -> int:
        return sum(map(self.bits.__getitem__, parcels))


_shape_of = lru_cache(maxsize=16)(_Shape)


def _sort(rules: Rules, builds: str) -> str:
    if builds == "sidewalk":
        return builds
    kind = rules.variant.improvement(builds)
    traits = {"stacking": kind.height > 1, "paying": kind.income, "carrying": kind.carries_highway}
    return next((trait for trait, has in traits.items() if has), "plain")


def _stack_worth(rules: Rules, kind: str, height: int) -> int:
    """What the variant's rules give for raising a stack from one tile to its full height."""
    board, totals = rules.empty_board(), []
    for _ in range(height):
        board = board.with_tile(rules.layout.parcels[0], kind)
        totals.append(rules.score(Context.solo(board)).total)
    return totals[-1] - totals[0]


class Valuer:
    """Values one seat's boards, remembering those that it has seen."""

    _TABLES: tuple[Weights, ...] = (WEIGHTS,)

    def __init__(self, view: View, seat: int) -> None:
        self.work = 0
        self._seat = seat
        self._view = view
        self._variant = view.rules.variant
        self._shape = _shape_of(view.rules)
        self._values: dict[tuple[Board, int, int], float] = {}
        self._zone_masks: dict[Board, list[tuple[int, float]]] = {}
        self._weights: dict[int, list[float]] = {}

    def value(self, state: State, turns_left: int) -> float:
        """The final score to expect, give or take an amount that depends only on the turn."""
        player = state.players[self._seat]
        key = (player.board, player.money, turns_left)
        value = self._values.get(key)
        self.work += 1
        if value is None:
            # Counted as it costs, so that a budget takes about as long on every board.
            self.work += 2 + len(player.board.sidewalks) // 7
            value = score_player(state, self._seat).total
            if turns_left:
                features = self._features(*key)
                value += sum(map(mul, features, self._weights_at(turns_left)))
            self._values[key] = value
        return value

    def by_worth(self, hand: Sequence[str]) -> list[str]:
        """The different zones of a hand, those with the best abilities first."""
        sorts = self._shape.sorts
        return sorted(
            dict.fromkeys(hand), key=lambda zone: -ACTIVATIONS.get(sorts.get(zone, ""), 0)
        )

    def activations(self, state: State, parcel: str) -> float:
        """A guess at what the zones around a parcel would gain."""
        board = state.players[self._seat].board
        around = self._shape.around[parcel]
        return sum(worth * (zones & around).bit_count() for zones, worth in self._zones(board))

    def promising(self, state: State, places: list[PlaceZone], most: int) -> list[PlaceZone]:
        """The placements that look best at a glance, without scoring any."""
        if len(places) <= most:
            return places
        shape, zones = self._shape, self._zones(state.players[self._seat].board)
        layout, die = state.rules.layout, state.die

        def glance(place: PlaceZone) -> float:
            around = shape.around[place.at]
            worth = sum([worth * (each & around).bit_count() for each, worth in zones])
            worth += _ON_HIGHWAY * bool(shape.bits[place.at] & shape.by_highway)
            worth += _CHEAP * (layout.symbol(place.at) in (die, "tree"))
            return worth - _PENALTY * shape.points[place.at]

        return nlargest(most, places, key=glance)

    def _zones(self, board: Board) -> list[tuple[int, float]]:
        if board not in self._zone_masks:
            self._zone_masks[board] = [
                (self._shape.mask(board.parcels(zone)), ACTIVATIONS[sort])
                for zone, sort in self._shape.sorts.items()
            ]
        return self._zone_masks[board]

    def _weights_at(self, turns_left: int) -> list[float]:
        if turns_left not in self._weights:
            early = turns_left / (self._variant.rounds * self._variant.turns)
            soon = min(turns_left / _A_FEW_TURNS, 1)
            self._weights[turns_left] = [
                a * early + b * soon for table in self._TABLES for a, b in table.values()
            ]
        return self._weights[turns_left]

    def _features(self, board: Board, money: int, turns_left: int) -> list[float]:
        """In the order of ``WEIGHTS``."""
        shape, variant = self._shape, self._variant
        around, parcels = shape.around, board.empty
        empty = shape.mask(parcels)
        openings = dict.fromkeys(ACTIVATIONS, 0.0)
        raisable = by_highway = inland = 0
        plots = empty & shape.by_highway
        for zone, sort in shape.sorts.items():
            for parcel in board.parcels(zone):
                by_highway += (around[parcel] & plots).bit_count()
                inland += not shape.bits[parcel] & shape.by_highway
                if free := (around[parcel] & empty).bit_count():
                    openings[sort] += free**0.7
                    if sort == "stacking":
                        raisable |= around[parcel]

        built = dict.fromkeys(ACTIVATIONS, 0)
        part_stacks = live_stacks = 0.0
        for kind, sort in shape.improvements.items():
            for parcel in board.parcels(kind):
                built[sort] += 1 if sort == "carrying" else (around[parcel] & empty).bit_count()
        for kind, (height, worth) in shape.stacks.items():
            full = shape.mask(board.parcels(kind, height=height))
            for storey in range(1, height):
                part = shape.mask(board.parcels(kind, height=storey)) & ~full
                part_stacks += worth * storey / height * part.bit_count() / 2
                live_stacks += worth * storey / height * (part & raisable).bit_count() / 2
        return [
            *openings.values(),
            money,
            min(money, 2 * variant.placement_price),
            sum(map(shape.points.__getitem__, parcels)),
            len(parcels),
            min(plots.bit_count(), turns_left),
            max(1.5 * turns_left - len(parcels), 0),
            part_stacks,
            live_stacks,
            min(len(board.sidewalks), 12),
            built["carrying"],
            built["paying"],
            built["plain"],
            min(openings["sidewalk"], 2),
            by_highway,
            inland,
            len(board.kinds()),
            self._bonus_progress(board, money, turns_left),
        ]

    def _bonus_progress(self, board: Board, money: int, turns_left: int) -> float:
        variant, view = self._variant, self._view
        turns_done = variant.rounds * variant.turns - turns_left
        index = (turns_done - 1) // variant.turns
        tile = view.bonus_tiles[index] if index < len(view.bonus_tiles) else None
        if tile is None or tile.at_least < 1:
            return 0
        boards, purses = list(view.boards), list(view.money)
        boards[self._seat], purses[self._seat] = board, money
        share = (
            tile.progress(Context(self._seat, board, money, tuple(boards), tuple(purses)))
            / tile.at_least
        )
        return 2 if share >= 1 else share if turns_done % variant.turns else 0
