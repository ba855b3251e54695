"""One seat's turn: its legal moves, and what each does to it."""

# mypy: warn-return-any=False

from typing import Any

import numpy as np

from ._compiling import compiled, inlined
from ._machine import members, nth, size
from ._moves import BUILD, DISCARD, END, PAVE, PLACE, move_of, parts_of
from ._records import (
    ANY_IMPROVEMENT,
    EDGES,
    IMPROVEMENTS,
    NOTHING,
    PARCELS,
    SIDEWALK,
    WORDS,
    Hand,
    Seat,
    Tables,
)
from ._sets import add_edges, has, nth_edge
from ._targets import ability_at, is_locked, no_edges, open_edges, open_parcels, survey

MOST_MOVES = PARCELS * EDGES + 1
"""No seat ever has more legal moves."""
# A multiplication takes a quarter of the time of a division.
_RECIPROCALS = 2**32 // np.maximum(np.arange(PARCELS + 2, dtype=np.int64), 1) + 1


@inlined
def affordable(tables: Tables, seat: Seat, matching: int) -> int:
    """The empty parcels that a seat can pay for."""
    cheap = matching if seat.money >= tables.matching_price else 0
    dear = ~matching if seat.money >= tables.placement_price else 0
    return seat.empty & (cheap | dear)


@inlined
def count_moves(tables: Tables, seat: Seat, matching: int) -> int:
    """How many legal moves a seat that is due has."""
    if seat.pending:
        return seat.choices
    return size(seat.hand.kinds) * (size(affordable(tables, seat, matching)) + 1)


@inlined
def nth_move(tables: Tables, seat: Seat, matching: int, n: int) -> int:
    """One of :func:`list_moves`, by its place, without listing the others."""
    if not seat.pending:
        parcels = affordable(tables, seat, matching)
        each = size(parcels) + 1
        place = n * _RECIPROCALS[each] >> 32
        zone, n = nth(seat.hand.kinds, place), n - place * each
        if n == each - 1:
            return move_of(DISCARD, zone, 0, 0)
        return move_of(PLACE, zone, 0, nth(parcels, n))
    for source in members(seat.pending):
        if n < seat.options[source]:
            kind = ability_at(tables, seat, source).builds
            if kind != SIDEWALK:
                return move_of(BUILD, kind, source, nth(open_parcels(tables, seat, source), n))
            edges = no_edges().edges
            open_edges(tables, seat, source, edges)
            return move_of(PAVE, kind, source, nth_edge(edges, n))
        n -= seat.options[source]
    return move_of(END, 0, 0, 0)


@compiled
def list_moves(tables: Tables, seat: Seat, matching: int, moves: Any) -> int:
    """Write the legal moves of a seat that is due into an array, and say how many they are."""
    count = 0
    if not seat.pending:
        for zone in members(seat.hand.kinds):
            for parcel in members(affordable(tables, seat, matching)):
                count = _listed(moves, count, move_of(PLACE, zone, 0, parcel))
            count = _listed(moves, count, move_of(DISCARD, zone, 0, 0))
        return count
    for source in members(seat.pending):
        kind = ability_at(tables, seat, source).builds
        if not seat.options[source]:
            continue
        if kind != SIDEWALK:
            for parcel in members(open_parcels(tables, seat, source)):
                count = _listed(moves, count, move_of(BUILD, kind, source, parcel))
            continue
        edges = no_edges().edges
        open_edges(tables, seat, source, edges)
        for word in range(WORDS):
            for bit in members(edges[word]):
                count = _listed(moves, count, move_of(PAVE, kind, source, 64 * word + bit))
    return count if is_locked(tables, seat) else _listed(moves, count, move_of(END, 0, 0, 0))


@inlined
def _listed(moves: Any, count: int, move: int) -> int:
    moves[count] = move
    return count + 1


@inlined
def make_move(tables: Tables, seat: Seat, matching: int, move: int) -> None:
    """Change a seat by a legal move. Its turn is over if nothing is pending afterwards."""
    verb, kind, source, target = parts_of(move)
    if verb == PLACE:
        take(seat.hand, kind)
        seat.money -= tables.matching_price if has(matching, target) else tables.placement_price
        seat.pending = tables.adjacent[target] & seat.able
        seat.money += _income(tables, seat, kind, target)
        put_tile(tables, seat, kind, target)
    elif verb == BUILD:
        _use(tables, seat, source)
        seat.money += _income(tables, seat, kind, target) * has(seat.empty, target)
        seat.supply[kind] -= 1
        seat.supply[ANY_IMPROVEMENT] -= 1
        put_tile(tables, seat, kind, target)
    elif verb == PAVE:
        _use(tables, seat, source)
        seat.supply[SIDEWALK] -= 1
        put_sidewalk(seat, target)
    elif verb == DISCARD:
        take(seat.hand, kind)
        seat.money += tables.discard_income
    else:
        seat.pending, seat.begun = 0, NOTHING
    if seat.pending:
        survey(tables, seat)


@inlined
def take(hand: Hand, zone: int) -> None:
    """Take a zone out of a hand."""
    hand.count[zone] -= 1
    hand.kinds &= ~((hand.count[zone] == 0) << zone)


@inlined
def _use(tables: Tables, seat: Seat, source: int) -> None:
    """Count a piece against an activation, which gives up any other that had begun."""
    seat.built = 1 + seat.built * (seat.begun == source)
    goes_on = seat.built < ability_at(tables, seat, source).at_most
    begun = (seat.begun != NOTHING) << (seat.begun & 63)
    seat.pending = seat.pending & ~(begun | 1 << source) | goes_on << source
    seat.begun = source if goes_on else NOTHING


@inlined
def _income(tables: Tables, seat: Seat, kind: int, parcel: int) -> int:
    """What a new tile earns with its neighbours of other kinds: the rule for lakes."""
    near, earned = tables.adjacent[parcel] & ~seat.empty, 0
    for earner in members(tables.paying):
        # A new earner pairs with all tiles but its own kind; any other tile, with the earners.
        pairs = near & (seat.improvements[earner] ^ -int(kind == IMPROVEMENTS + earner))
        earned += tables.income[IMPROVEMENTS + earner] * size(pairs)
    return earned


@inlined
def put_tile(tables: Tables, seat: Seat, kind: int, parcel: int) -> None:
    """Put a tile on an empty parcel, or on its stack."""
    here, is_zone = 1 << parcel, kind < IMPROVEMENTS
    height = seat.height[parcel] + 1
    seat.kind[parcel], seat.height[parcel] = kind, height
    seat.count[kind] += 1
    seat.count[ANY_IMPROVEMENT] += not is_zone
    seat.kinds |= 1 << kind
    seat.empty &= ~here
    seat.zones |= here * is_zone
    seat.improvements[kind % IMPROVEMENTS] |= here * (not is_zone)
    seat.able |= here * (is_zone & (tables.abilities[kind % IMPROVEMENTS].builds != NOTHING))
    seat.parks |= here * (kind == tables.park)
    seat.earners |= here * (tables.income[kind] != 0)
    seat.carriers |= here * tables.carries_highway[kind]
    seat.unfinished = seat.unfinished & ~here | here * (height < tables.height[kind])
    add_edges(seat.bordered, tables.sides[parcel])


@inlined
def put_sidewalk(seat: Seat, edge: int) -> None:
    """Lay a sidewalk on a free edge."""
    seat.sidewalks[edge >> 6] |= 1 << (edge & 63)
    seat.count[SIDEWALK] += 1
