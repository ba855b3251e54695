"""What a board is worth: its score by the variant's own rules, plus what it promises.

The promise is a weighted sum of features that any variant has. Abilities are told apart by
their data, never by name. ``tests/benchmarks/tune_bots.py`` tunes the weights.
"""

from collections.abc import Callable, Sequence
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


class Shape:
    """A layout as sets, and a variant's kinds sorted by what they do."""

    def __init__(self, view: View, seat: int) -> None:
        rules = self.rules = view.rules
        layout, variant = rules.layout, rules.variant
        self.around = {parcel: frozenset(layout.neighbours(parcel)) for parcel in layout.parcels}
        self.points = {parcel: layout.points(parcel) for parcel in layout.parcels}
        self.by_highway = frozenset(filter(layout.touches_highway, layout.parcels))
        self.sorts = {
            zone.id: _sort(rules, zone.builds) if zone.builds else "plain"
            for zone in variant.zones
            if zone.builds or zone.ability
        }
        self.improvements = {kind.id: _sort(rules, kind.id) for kind in variant.improvements}
        self.stacks = {
            kind.id: (kind.height, _stack_worth(view, seat, kind.id, kind.height))
            for kind in variant.improvements
            if kind.height > 1
        }


def _sort(rules: Rules, builds: str) -> str:
    if builds == "sidewalk":
        return builds
    kind = rules.variant.improvement(builds)
    traits = {"stacking": kind.height > 1, "paying": kind.income, "carrying": kind.carries_highway}
    return next((trait for trait, has in traits.items() if has), "plain")


def _stack_worth(view: View, seat: int, kind: str, height: int) -> int:
    """What the variant's rules give for raising a stack from one tile to its full height."""
    board, totals = view.rules.empty_board(), []
    for _ in range(height):
        board = board.with_tile(board.layout.parcels[0], kind)
        totals.append(view.rules.score(_at_table(view, seat)(board, view.money[seat])).total)
    return totals[-1] - totals[0]


def _at_table(view: View, seat: int) -> Callable[[Board, int], Context]:
    """From a board and money that a seat might have, to its context among the others in view."""
    boards, purses, when = [*view.boards], [*view.money], (view.round, view.turn, view.die)

    def context(board: Board, money: int) -> Context:
        boards[seat], purses[seat] = board, money
        return Context(seat, board, money, tuple(boards), tuple(purses), *when)

    return context


class Valuer:
    """Values one seat's boards, remembering those that it has seen."""

    _TABLES: tuple[Weights, ...] = (WEIGHTS,)

    def __init__(self, view: View, seat: int, shape: Shape) -> None:
        self.work = 0
        self._seat = seat
        self._view = view
        self._tiles = view.bonus_tiles
        self._context = _at_table(view, seat)
        self._variant = view.rules.variant
        self._shape = shape
        self._values: dict[tuple[Board, int, int, int], float] = {}
        self._zone_sets: dict[Board, list[tuple[frozenset[str], float]]] = {}
        self._weights: dict[int, list[float]] = {}

    def value(self, state: State, turns_left: int) -> float:
        """The final score to expect, give or take an amount that depends only on the turn."""
        player = state.players[self._seat]
        key = (player.board, player.money, turns_left, player.awards)
        value = self._values.get(key)
        self.work += 1
        if value is None:
            # Counted as it costs, so that a budget takes about as long on every board.
            self.work += 2 + len(player.board.sidewalks) // 7
            context, rules = self._context(player.board, player.money), self._shape.rules
            if rules.cards:  # Only a state knows which card is whose.
                value = score_player(state, self._seat).total
            else:
                value = rules.score(context).total + player.awards
            if turns_left:
                features = self._features(context, turns_left)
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
        return sum(worth * len(zones & around) for zones, worth in self._zones(board))

    def promising(self, state: State, places: list[PlaceZone], most: int) -> list[PlaceZone]:
        """The placements that look best at a glance, without scoring any."""
        if len(places) <= most:
            return places
        shape, zones = self._shape, self._zones(state.players[self._seat].board)
        layout, die = state.rules.layout, state.die

        def glance(place: PlaceZone) -> float:
            around = shape.around[place.at]
            worth = sum([worth * len(each & around) for each, worth in zones])
            worth += _ON_HIGHWAY * (place.at in shape.by_highway)
            worth += _CHEAP * (layout.symbol(place.at) in (die, "tree"))
            return worth - _PENALTY * shape.points[place.at]

        return nlargest(most, places, key=glance)

    def _zones(self, board: Board) -> list[tuple[frozenset[str], float]]:
        if board not in self._zone_sets:
            self._zone_sets[board] = [
                (frozenset(board.parcels(zone)), ACTIVATIONS[sort])
                for zone, sort in self._shape.sorts.items()
            ]
        return self._zone_sets[board]

    def _weights_at(self, turns_left: int) -> list[float]:
        if turns_left not in self._weights:
            early = turns_left / (self._variant.rounds * self._variant.turns)
            soon = min(turns_left / _A_FEW_TURNS, 1)
            self._weights[turns_left] = [
                a * early + b * soon for table in self._TABLES for a, b in table.values()
            ]
        return self._weights[turns_left]

    def _features(self, context: Context, turns_left: int) -> list[float]:
        """In the order of ``WEIGHTS``."""
        shape, variant, board, money = self._shape, self._variant, context.board, context.money
        around, parcels = shape.around, board.empty
        empty = frozenset(parcels)
        openings = dict.fromkeys(ACTIVATIONS, 0.0)
        raisable: set[str] = set()
        by_highway = inland = 0
        plots = empty & shape.by_highway
        kinds = board.kinds()
        for zone in filter(shape.sorts.__contains__, kinds):
            sort = shape.sorts[zone]
            for parcel in board.parcels(zone):
                by_highway += len(around[parcel] & plots)
                inland += parcel not in shape.by_highway
                if free := len(around[parcel] & empty):
                    openings[sort] += free**0.7
                    if sort == "stacking":
                        raisable |= around[parcel]

        built = dict.fromkeys(ACTIVATIONS, 0)
        part_stacks = live_stacks = 0.0
        for kind in filter(shape.improvements.__contains__, kinds):
            sort = shape.improvements[kind]
            for parcel in board.parcels(kind):
                built[sort] += 1 if sort == "carrying" else len(around[parcel] & empty)
        for kind, (height, worth) in shape.stacks.items():
            if kind not in kinds:
                continue
            full = board.parcels(kind, height=height)
            for storey in range(1, height):
                part = {*board.parcels(kind, height=storey)}.difference(full)
                part_stacks += worth * storey / height * len(part) / 2
                live_stacks += worth * storey / height * len(part & raisable) / 2
        return [
            *openings.values(),
            money,
            min(money, 2 * variant.placement_price),
            sum(map(shape.points.__getitem__, parcels)),
            len(parcels),
            min(len(plots), turns_left),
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
            len(kinds),
            self._bonus_progress(context, turns_left),
        ]

    def _bonus_progress(self, context: Context, turns_left: int) -> float:
        variant, tiles = self._variant, self._tiles
        turns_done = variant.rounds * variant.turns - turns_left
        index = (turns_done - 1) // variant.turns
        tile = tiles[index] if index < len(tiles) else None
        if tile is None or tile.at_least < 1:
            return 0
        share = tile.progress(context) / tile.at_least
        return 2 if share >= 1 else share if turns_done % variant.turns else 0
