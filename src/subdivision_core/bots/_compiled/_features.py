"""What the bots notice about a seat. Each feature is the number of a row of learnt weights.

A group of features crosses a few small counts. None names a parcel, so they serve any board.
Changing any means training the weights again, with ``tests/benchmarks/train_value.py``.
"""

# mypy: warn-return-any=False

from math import prod
from typing import Any

from ...fast._compiling import inlined, merged
from ...fast._machine import members, on_stack, size
from ...fast._records import (
    CARRYING,
    CONNECTED,
    IMPROVEMENTS,
    NOTHING,
    PAVING,
    PAYING,
    PLAIN,
    STACKING,
    TILES,
    WALK,
    Match,
    Seat,
    Tables,
    Tile,
    record,
)
from ...fast._scoring import counted, reaching_highway
from ...fast._sets import around, has
from ...fast._targets import ability_at, fitting
from ...fast._walks import kinds_on, zones_among

HORIZON = 20
"""More turns to come than this all look alike."""
SIGHT = record(
    count="i8",
    rows=("i2", 384),
    safe="i8",  # The parcels that reach the highway whatever is built,
    reached="i8",  # and those that reach it for now.
    zones=("i8", PAVING + 1),  # By role: the zones that have somewhere to build,
    reach=("i8", PAVING + 1),  # and the parcels on which they may yet do so.
    raisers="i8",  # The zones that reach an unfinished stack,
    finishers="i8",  # and those that reach one that lacks a single tile.
)
new_sight = on_stack(SIGHT)

_sizes: list[int] = []


def _group(*counts: int) -> tuple[int, ...]:
    """Set rows aside for some counts crossed. Gives the first row, and each count's range."""
    _sizes.append(prod(counts))
    return (sum(_sizes[:-1]), *counts, *[1] * (5 - len(counts)))


_CLOCK = _group(HORIZON + 1, 2)
_MONEY = _group(16, 2)
_DIE = _group(7, 7)
_PRICES = _group(4, 4)
_LINE = _group(6, 12)
_HAND = _group(6, 3, 4)
_ZONE = _group(6, 5, 4, 5)
_ZONE_ACCESS = _group(4, 4)
_PLOT = _group(4, 4, 7, 2, 2)
_PRIZES = _group(2, 4, 3, 3, 3)
_ACTIVATES = _group(6, 3, 3, 3, 3)
_BUILDABLE = _group(16, 7, 3)
_STACK = _group(3, 7, 3)
_PENDING = _group(6, 3, 7)
_WALK = _group(6, 5, 5)
_WALK_LENGTH = _group(16)
_WALK_GAINS = _group(3, 3, 4, 6)
_WALK_NEXT = _group(3, 3, 3, 3, 4)
_WALK_FAR = _group(4, 4, 4)
_ZONES_WALKED, _ZONES_OWNED = _group(32), _group(32)
_IMPROVEMENTS_WALKED = _group(16, 16)
_NEXT_GOAL = _group(17, 5, 5)
_NEXT_REWARD = _group(7, 5, 5)
_LATER_GOAL = _group(17, 8)
ROWS = sum(_sizes)


@inlined
def _note(sight: Any, group: Any, a: int, b: int, c: int, d: int, e: int) -> None:
    """Add a group's feature. Counts past their ranges are taken as the highest."""
    row = min(int(a), group[1] - 1) * group[2] + min(int(b), group[2] - 1)
    row = (row * group[3] + min(int(c), group[3] - 1)) * group[4] + min(int(d), group[4] - 1)
    sight.rows[sight.count] = group[0] + row * group[5] + min(int(e), group[5] - 1)
    sight.count += 1


@inlined
def turns_left(tables: Tables, match: Match) -> int:
    """The turns that will follow the step under way."""
    return (tables.rounds - match.round) * tables.turns - match.turn


@merged
def look(tables: Tables, match: Match, seat: Seat, sight: Any) -> None:
    """List the features of a seat that has played its zone for this step."""
    sight.count = 0
    sight.safe = reaching_highway(tables, seat.carriers)
    sight.reached = reaching_highway(tables, seat.carriers | seat.empty)
    _zones(tables, seat, sight)
    _stacks(tables, seat, sight)
    _plots(tables, seat, sight)
    _activations(tables, seat, sight)
    _walk(tables, seat, sight)
    _goals(tables, match, seat, sight)
    _means(tables, match, seat, sight)


@inlined
def _zones(tables: Tables, seat: Seat, sight: Any) -> None:
    """Each zone's room to be activated and to build, and how surely it reaches the highway."""
    for role in range(PAVING + 1):
        sight.zones[role] = sight.reach[role] = 0
    for zone in members(seat.zones):
        role, free = tables.role[seat.kind[zone]], tables.adjacent[zone] & seat.empty
        reach = ability_at(tables, seat, zone).reach[zone]
        sight.zones[role] |= (
            reach & (seat.empty | seat.unfinished * (role == STACKING)) != 0
        ) << zone
        sight.reach[role] |= reach * ((free | seat.pending & 1 << zone) != 0)
        safe, room = size(free & sight.safe), size(reach & seat.empty)
        _note(sight, _ZONE, role, safe, size(free) - safe, room * (role != PAVING), 0)
    for zone in members(seat.zones & ~sight.safe):
        ways = tables.adjacent[zone] & sight.reached
        _note(sight, _ZONE_ACCESS, size(ways & seat.empty), size(ways & seat.carriers), 0, 0, 0)


@inlined
def _plots(tables: Tables, seat: Seat, sight: Any) -> None:
    """Each empty parcel: what a zone there would activate, and what could be built on it."""
    lifelines = around(tables, seat.zones & sight.reached & ~sight.safe)
    zones, reach = sight.zones, sight.reach
    nearly_safe = sight.safe | around(tables, sight.safe & seat.empty)
    pavers, gardeners = zones[PAVING] & seat.walk_parcels, _gardeners(tables, seat, sight)
    faces = good_faces = 0
    for plot in members(seat.empty):
        near, safe = tables.adjacent[plot], has(sight.safe, plot)
        access = safe + has(nearly_safe, plot) + has(sight.reached, plot)
        penalty = max(-tables.points[plot], 0)
        free, earns = size(near & seat.empty), near & seat.earners != 0
        _note(sight, _PLOT, access, penalty, free, has(lifelines, plot), earns)
        stacks = size(near & sight.raisers) + (near & sight.finishers != 0)
        on_walk = has(seat.walk_parcels, plot) + has(seat.walk_parcels | seat.walk_tips, plot)
        _note(sight, _PRIZES, safe, stacks, size(near & pavers), size(near & gardeners), on_walk)
        _note(
            sight,
            _ACTIVATES,
            3 * safe + min(size(near & zones[PLAIN]), 2),
            size(near & zones[STACKING]),
            size(near & zones[PAYING]),
            size(near & zones[CARRYING]),
            size(near & zones[PAVING]),
        )
        builders = has(reach[PLAIN], plot) + 2 * has(reach[STACKING], plot)
        builders += 4 * has(reach[PAYING], plot) + 8 * has(reach[CARRYING], plot)
        tiles = size(near & ~seat.empty & ~seat.parks)
        _note(sight, _BUILDABLE, builders, tiles, size(near & seat.parks), 0, 0)
        faces |= tables.faces[plot] * safe
        good_faces |= tables.faces[plot] * (size(near & seat.able) > 1)
    _note(sight, _DIE, size(faces), size(good_faces), 0, 0, 0)


@inlined
def _gardeners(tables: Tables, seat: Seat, sight: Any) -> int:
    """The zones that could build a park beside four tiles or more."""
    hemmed_in = gardeners = 0
    for plot in members(seat.empty & sight.reach[PLAIN]):
        hemmed_in |= (size(tables.adjacent[plot] & ~seat.empty & ~seat.parks) > 3) << plot
    for zone in members(sight.zones[PLAIN]):
        gardeners |= (ability_at(tables, seat, zone).reach[zone] & hemmed_in != 0) << zone
    return gardeners


@inlined
def _stacks(tables: Tables, seat: Seat, sight: Any) -> None:
    """Each unfinished stack, and its chances of being raised."""
    sight.raisers = sight.finishers = 0
    for stack in members(seat.unfinished):
        missing = tables.height[seat.kind[stack]] - seat.height[stack]
        chances = now = 0
        for zone in members(sight.zones[STACKING]):
            reaches = has(ability_at(tables, seat, zone).reach[zone], stack)
            chances += reaches * size(tables.adjacent[zone] & seat.empty)
            now += reaches * has(seat.pending, zone)
            sight.raisers |= reaches << zone
            sight.finishers |= (reaches & (missing == 1)) << zone
        _note(sight, _STACK, missing - 1, chances, now, 0, 0)


@inlined
def _activations(tables: Tables, seat: Seat, sight: Any) -> None:
    """Each pending activation, and how good its best target looks."""
    for zone in members(seat.pending):
        role, ability = tables.role[seat.kind[zone]], ability_at(tables, seat, zone)
        best = 0
        if role == PAVING:
            best = (seat.options[zone] > 0) + 2 * has(seat.walk_parcels, zone)
        else:
            for target in members(fitting(seat, ability.builds, ability.reach[zone])):
                best = max(best, _appeal(tables, seat, role, target))
        _note(sight, _PENDING, role, seat.built * (zone == seat.begun), best, 0, 0)


@inlined
def _appeal(tables: Tables, seat: Seat, role: int, target: int) -> int:
    if role == STACKING:
        return 1 if has(seat.empty, target) else 1 + seat.height[target]
    if role == CARRYING:
        return 1 + max(-tables.points[target], 0)
    alike = seat.parks if role == PLAIN else seat.earners
    return 1 + size(tables.adjacent[target] & ~seat.empty & ~alike)


@inlined
def _walk(tables: Tables, seat: Seat, sight: Any) -> None:
    """The kinds along the longest sidewalk, and those that it could yet pass."""
    passed = kinds_on(seat, seat.walk_parcels)
    zones, room = zones_among(passed), size(seat.walk_parcels & seat.empty)
    _note(sight, _WALK, zones, _others(passed), room, 0, 0)
    _note(sight, _WALK_LENGTH, seat.walk_length, 0, 0, 0, 0)
    pavers = sight.zones[PAVING] & seat.walk_parcels
    later = size(around(tables, pavers) & seat.empty)
    pieces = 0
    for zone in members(pavers & seat.pending):
        pieces += ability_at(tables, seat, zone).at_most - seat.built * (zone == seat.begun)
    ahead = seat.walk_tips & ~seat.walk_parcels
    first, second = kinds_on(seat, ahead) & ~passed, kinds_on(seat, around(tables, ahead)) & ~passed
    far = kinds_on(seat, around(tables, seat.walk_parcels | around(tables, ahead))) & ~passed
    second, far = second & ~first, far & ~second & ~first
    _note(sight, _WALK_GAINS, zones_among(first | second), _others(first | second), later, zones, 0)
    _note(sight, _WALK_NEXT, zones_among(first), _others(first), size(second), size(ahead), pieces)
    _note(sight, _WALK_FAR, zones_among(far), _others(far), later + (pieces > 0), 0, 0)
    walked, owned = _roles(tables, passed), _roles(tables, seat.kinds)
    _note(sight, _ZONES_WALKED, walked >> 1 & 31, 0, 0, 0, 0)
    _note(sight, _ZONES_OWNED, owned >> 1 & 31, 0, 0, 0, 0)
    _note(sight, _IMPROVEMENTS_WALKED, walked >> 6, owned >> 6, 0, 0, 0)


@inlined
def _others(kinds: int) -> int:
    return size(kinds) - zones_among(kinds)


@inlined
def _roles(tables: Tables, kinds: int) -> int:
    roles = 0
    for kind in members(kinds):
        roles |= 1 << _role_of_kind(tables, kind)
    return roles


@inlined
def _role_of_kind(tables: Tables, kind: int) -> int:
    """0 to 5 for a zone, and 6 to 9 for an improvement."""
    return tables.role[kind] + PAVING * (kind >= IMPROVEMENTS)


@inlined
def _goals(tables: Tables, match: Match, seat: Seat, sight: Any) -> None:
    """How far the seat is from each of the next bonus tiles."""
    for number in range(match.round + 1, min(match.round + 4, tables.rounds)):
        tile = match.tiles[number]
        if tile.index == NOTHING:
            continue
        goal = _role_of_kind(tables, tile.kind) if tile.measure == TILES else 9 + tile.measure
        short, wait = _shortfall(tables, seat, sight, tile), tables.turns - match.turn
        if number == match.round + 1:
            _note(sight, _NEXT_GOAL, goal, short, wait, 0, 0)
            _note(sight, _NEXT_REWARD, _reward(tables, tile), short, wait, 0, 0)
        else:
            _note(sight, _LATER_GOAL, goal, short, 0, 0, 0)


@inlined
def _shortfall(tables: Tables, seat: Seat, sight: Any, tile: Tile) -> int:
    if tile.measure == WALK:
        return max(tile.at_least - seat.walk_length, 0)
    if tile.measure == CONNECTED:
        return max(tile.at_least - size(seat.zones & sight.reached), 0)
    return max(tile.at_least - counted(tables, seat, tile), 0)


@inlined
def _reward(tables: Tables, tile: Tile) -> int:
    """A small prize, a zone's role if it activates one, or a large prize."""
    for zone in members(tile.activate):
        return tables.role[zone]
    return (PAVING + 1) * (tile.money + 2 * tile.points > 2)


@inlined
def _means(tables: Tables, match: Match, seat: Seat, sight: Any) -> None:
    """Time and money, the variant's numbers and, for a seat alone, the zones that come back."""
    alone = match.players == 1
    _note(sight, _CLOCK, turns_left(tables, match), alone, 0, 0, 0)
    _note(sight, _MONEY, min(seat.money, 14 + seat.money % 2), seat.pending != 0, 0, 0, 0)
    _note(sight, _PRICES, tables.placement_price, tables.discard_income, 0, 0, 0)
    for line in range(tables.lines):
        _note(sight, _LINE, tables.line_function[line], max(tables.line_number[line], 0), 0, 0, 0)
    if alone and match.turn < tables.turns:
        for zone in members(seat.hand.kinds):
            wait = tables.turns - match.turn - 1
            _note(sight, _HAND, tables.role[zone], seat.hand.count[zone] - 1, wait, 0, 0)
