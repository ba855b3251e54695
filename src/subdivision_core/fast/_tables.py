"""Rules, turned into the tables that drive the kernel."""

from collections.abc import Iterable
from typing import Any
from weakref import WeakValueDictionary, finalize

import numpy as np

from .. import BoardLayout, InvalidArgument, Rules, ZoneKind
from . import _records as records
from ._records import NOTHING, Seat, Tables, blank
from ._support import kinds_of, line_of, measure_of, obstacle

# Clockwise, each with the corner at which its side starts: (thirds of a row, half parcels).
_SIDES = {"E": (-1, 1), "SE": (1, 1), "SW": (2, 0), "W": (1, -1), "NW": (-1, -1), "NE": (-2, 0)}

# By the identity of the rules, since equal rules may hold different functions.
_KERNELS: dict[int, "Kernel"] = {}
_RULES: WeakValueDictionary[int, Rules] = WeakValueDictionary()


def kernel_for(rules: Rules) -> "Kernel":
    """The tables of some rules, which last as long as the rules do.

    :raises InvalidArgument: naming the rule that the kernel cannot run.
    """
    if id(rules) not in _KERNELS:
        if reason := obstacle(rules):
            raise InvalidArgument(reason)
        _RULES[id(rules)], _KERNELS[id(rules)] = rules, Kernel(rules)
        finalize(rules, _KERNELS.pop, id(rules), None)
    return _KERNELS[id(rules)]


class Kernel:
    """What compiled functions need of some rules, and the names behind their numbers."""

    def __init__(self, rules: Rules) -> None:
        layout, variant = rules.layout, rules.variant
        self.parcel_names, self.edge_names = layout.parcels, layout.edges
        self.parcels = {name: number for number, name in enumerate(layout.parcels)}
        self.edges = {name: number for number, name in enumerate(layout.edges)}
        self.kinds = kinds_of(rules)
        self.kind_names = {number: name for name, number in self.kinds.items()}

        self.tables: Tables = blank(records.TABLES)[0]
        self.tables["key"] = id(rules)
        self._fill_parcels(layout)
        self._fill_edges(layout)
        self._fill_numbers(rules)
        self._fill_kinds(rules)

        self.die = blank(records.ROLL, len(variant.die))
        """Each face."""
        self.faces = {symbol: face for face, symbol in enumerate(variant.die)}
        for face, symbol in enumerate(variant.die):
            matching = (at for at in layout.parcels if layout.symbol(at) in (symbol, "tree"))
            self.die[face] = face, self.parcel_set(matching)
        sixths = self.die["matching"][np.arange(6) * len(self.die) // 6]
        self.tables["faces"] = (sixths >> np.arange(records.PARCELS)[:, None] & 1) @ 2 ** np.arange(
            6
        )

        self.tiles = blank(records.TILE, len(rules.bonus_tiles))
        """All the bonus tiles that could be drawn."""
        self.tile_numbers = {tile.id: index for index, tile in enumerate(rules.bonus_tiles)}
        for index, tile in enumerate(rules.bonus_tiles):
            goal = (*(measure_of(rules, tile) or ()), tile.at_least)
            activate = _word(self.kinds[zone] for zone in tile.activate)
            self.tiles[index] = (index, tile.round - 1, *goal, tile.money, tile.points, activate)

    def parcel_set(self, names: Iterable[str]) -> int:
        """Some parcels as the bits of a word."""
        return _word(map(self.parcels.__getitem__, names))

    def _fill_parcels(self, layout: BoardLayout) -> None:
        tables = self.tables
        tables["parcels"] = self.parcel_set(layout.parcels)
        tables["by_highway"] = self.parcel_set(filter(layout.touches_highway, layout.parcels))
        for name, parcel in self.parcels.items():
            tables["points"][parcel] = layout.points(name)
            tables["adjacent"][parcel] = self.parcel_set(layout.neighbours(name))
            lines = (layout.line(name, direction) for direction in _SIDES)
            tables["next_in_line"][parcel] = [
                self.parcels[line[0]] if line else NOTHING for line in lines
            ]
        in_byte = np.arange(256)[:, None] >> np.arange(8) & 1
        neighbours = tables["adjacent"].reshape(8, 1, 8) * in_byte
        tables["around"] = np.bitwise_or.reduce(neighbours, axis=2)

    def _fill_edges(self, layout: BoardLayout) -> None:
        tables = self.tables
        corners: dict[tuple[int, int], int] = {}
        meeting = np.zeros((records.CORNERS, records.WORDS), np.int64)
        for name, parcel in self.parcels.items():
            row, column = layout.cell(name)
            ring = [
                corners.setdefault((3 * row + down, column + across), len(corners))
                for down, across in _SIDES.values()
            ]
            for side, direction in enumerate(_SIDES):
                edge = self.edges[layout.canonical_edge(f"{name}:{direction}")]
                start, end, slant = ring[side], ring[(side + 1) % 6], side % 3
                word, bit = edge // 64, _word([edge % 64])
                tables["ends"][edge], tables["slant"][edge] = (start, end), slant
                tables["sides"][parcel, word] |= bit
                for here, there in ((start, end), (end, start)):
                    tables["across"][here, slant] = there
                    tables["beside"][here, slant] |= _word([parcel])
                    meeting[here, word] |= bit
        tables["at_corner"] = np.bitwise_or.reduce(tables["beside"], axis=1)
        tables["joined"] = meeting[tables["ends"][:, 0]] ^ meeting[tables["ends"][:, 1]]

    def _fill_numbers(self, rules: Rules) -> None:
        tables, variant = self.tables, rules.variant
        for name in ("rounds", "turns", "hand_size", "starting_money", "discard_income"):
            tables[name] = getattr(variant, name)
        tables["matching_price"] = variant.matching_price
        tables["placement_price"] = variant.placement_price
        passes = [{"left": 1, "right": -1, "none": 0}[way] for way in variant.passing]
        tables["passes"] = np.resize(passes, tables["passes"].shape)
        tables["box"][records.SIDEWALK] = _supply(variant.sidewalk_supply)
        tables["box"][records.ANY_IMPROVEMENT] = _supply(variant.improvement_supply)
        tables["lines"] = len(rules.scoring_rules)
        for index, rule in enumerate(rules.scoring_rules):
            function, number = line_of(rules, rule) or (0, 0)
            tables["line_function"][index], tables["line_number"][index] = function, number

    def _fill_kinds(self, rules: Rules) -> None:
        tables, variant = self.tables, rules.variant
        tables["zone_kinds"] = len(variant.zones)
        tables["improvement_kinds"] = len(variant.improvements)
        tables["park"] = self.kinds.get("park", NOTHING)
        tables["school"] = self.kinds.get("school", NOTHING)
        tables["height"] = 1
        for kind, improvement in enumerate(variant.improvements, records.IMPROVEMENTS):
            for name in ("height", "income", "carries_highway"):
                tables[name][kind] = getattr(improvement, name)
            tables["box"][kind] = _supply(improvement.supply)
            tables["paying"] |= bool(improvement.income) << kind - records.IMPROVEMENTS
            tables["role"][kind] = _role(rules, improvement.id)
        pieces = self.kinds | {"sidewalk": records.SIDEWALK}
        for kind, zone in enumerate(variant.zones):
            tables["per_player"][kind] = zone.per_player
            tables["role"][kind] = _role(rules, zone.builds)
            ability = tables["abilities"][kind]
            ability["builds"] = pieces[zone.builds] if zone.builds else NOTHING
            ability["at_least"], ability["at_most"] = zone.at_least, zone.at_most
            ability["blocked_arrows"] = zone.blocked * _word(map([*_SIDES].index, zone.arrows))
            ability["reach"][: len(self.parcels)] = [
                self.parcel_set(_in_reach(rules.layout, zone, source)) for source in self.parcels
            ]


def _in_reach(layout: BoardLayout, zone: ZoneKind, source: str) -> set[str]:
    near = layout.parcels if zone.reach is None else layout.within(source, zone.reach)
    pointed_at = (parcel for arrow in zone.arrows for parcel in layout.line(source, arrow))
    return set(pointed_at if zone.arrows else near).intersection(near) - {source}


def _role(rules: Rules, builds: str | None) -> int:
    if builds in (None, "sidewalk"):
        return records.PAVING if builds else records.IDLE
    kind = rules.variant.improvement(str(builds))
    if kind.id == "park":
        return records.PLAIN
    if kind.height > 1:
        return records.STACKING
    return records.CARRYING if kind.carries_highway else records.PAYING


def _supply(supply: int | None) -> int:
    return records.PLENTY if supply is None else min(supply, records.PLENTY)


def _word(numbers: Iterable[int]) -> int:
    """A set as a signed word, in which the last member is the sign."""
    bits = sum(1 << number for number in numbers)
    return bits - (bits >> 63 << 64)


def engines_walk(key: int, seat: Seat) -> tuple[int, int]:
    """The length and points of a seat's best walk, by the engine's own search."""
    kernel, board = _KERNELS[key], _RULES[key].empty_board()
    for name, parcel in kernel.parcels.items():
        if not int(seat["empty"]) >> parcel & 1:
            board = board.with_tile(name, kernel.kind_names[seat["kind"][parcel]])
    words: Any = seat["sidewalks"].tolist()
    for name, edge in kernel.edges.items():
        if words[edge // 64] >> edge % 64 & 1:
            board = board.with_sidewalk(name)
    return max(
        (len(walk.edges), len(walk.zone_kinds) * len(walk.improvement_kinds))
        for walk in board.longest_sidewalks()
    )
