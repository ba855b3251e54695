"""What the kernel works on: plain records of a fixed size, which it changes in place.

Parcels and edges are numbered in the layout's order. A *kind* is a zone's place in its variant,
or ``IMPROVEMENTS`` plus an improvement's. No word is unsigned, because Numba makes a float
of signed and unsigned words together. Small indexes are, which spares a test for their sign.
"""

from typing import Any, TypeAlias

import numpy as np

from .._vocabulary.limits import KINDS, ROUNDS, SEATS, TURNS

Tables: TypeAlias = Any
Tile: TypeAlias = Any
Hand: TypeAlias = Any
Seat: TypeAlias = Any
Match: TypeAlias = Any

PARCELS = 64
EDGES = CORNERS = 6 * PARCELS
WORDS = EDGES // 64
SCORING_LINES = 32

NOTHING = -1
IMPROVEMENTS = KINDS
SIDEWALK = 2 * KINDS
ANY_IMPROVEMENT = SIDEWALK + 1
PIECES = 80
"""Room for a count of each of those, rounded up to whole vector registers."""
PLENTY = 20_000
"""A supply that the largest table cannot use up."""

PARKS, SIDEWALKS, SCHOOLS, DOLLARS, HIGHWAY, EMPTY_PARCELS = range(6)
"""The scoring functions."""
TILES, ZONE_KINDS, IMPROVEMENT_KINDS, COVERED, FINISHED, CONNECTED, WALK, MONEY = range(8)
"""The measures."""
IDLE, PLAIN, STACKING, PAYING, CARRYING, PAVING = range(6)
"""How the bots tell improvements apart, and zones by what they build."""

_SET = _NUMBER = "i8"
_EDGE_SET = (_SET, WORDS)
_COUNTS = ("i2", PIECES)


def record(**fields: Any) -> np.dtype[Any]:
    """A type of record."""
    return np.dtype(list(fields.items()), align=True)


def blank(kind: np.dtype[Any], count: int = 1) -> Any:
    """An array of records that hold zeros."""
    return np.zeros(count, kind)


ABILITY = record(
    builds=_NUMBER,  # A kind, SIDEWALK or NOTHING.
    at_least=_NUMBER,
    at_most=_NUMBER,
    blocked_arrows=_SET,  # The directions of its arrows, if tiles block them.
    reach=(_SET, PARCELS),  # From each parcel, on an empty board.
)

TABLES = record(
    key=_NUMBER,  # Finds the rules that these were made from.
    # The layout.
    parcels=_SET,
    by_highway=_SET,
    points=(_NUMBER, PARCELS),
    adjacent=(_SET, PARCELS),
    around=(_SET, (8, 256)),  # The neighbours of each byte of a set of parcels.
    next_in_line=("i1", (PARCELS, 6)),
    sides=(_SET, (PARCELS, WORDS)),
    joined=(_SET, (EDGES, WORDS)),
    ends=("u2", (EDGES, 2)),
    slant=("u1", EDGES),  # 0 to 2. The edges at a corner all slant differently.
    across=("u2", (CORNERS, 3)),  # From a corner, by slant: the edge's other end,
    beside=(_SET, (CORNERS, 3)),  # and the parcels that it borders.
    at_corner=(_SET, CORNERS),
    # The variant.
    rounds=_NUMBER,
    turns=_NUMBER,
    hand_size=_NUMBER,
    passes=("i1", ROUNDS),
    starting_money=_NUMBER,
    matching_price=_NUMBER,
    placement_price=_NUMBER,
    discard_income=_NUMBER,
    zone_kinds=_NUMBER,
    improvement_kinds=_NUMBER,
    per_player=(_NUMBER, KINDS),
    abilities=(ABILITY, KINDS),
    height=("i1", SIDEWALK),
    income=(_NUMBER, SIDEWALK),
    paying=_SET,  # The improvements with an income.
    carries_highway=("i1", SIDEWALK),
    box=_COUNTS,
    role=("i1", SIDEWALK),
    faces=(_SET, PARCELS),  # Which sixths of the die give a parcel the matching price.
    park=_NUMBER,
    school=_NUMBER,
    # The score sheet.
    lines=_NUMBER,
    line_function=(_NUMBER, SCORING_LINES),
    line_number=(_NUMBER, SCORING_LINES),
)
"""A variant on a layout: all that play looks up."""

TILE = record(
    index=_NUMBER,  # In the rules' bonus tiles; NOTHING for a round that has none.
    round=_NUMBER,
    measure=_NUMBER,
    kind=_NUMBER,
    at_least=_NUMBER,
    money=_NUMBER,
    points=_NUMBER,
    activate=_SET,
)
"""A bonus tile."""

ROLL = record(face=_NUMBER, matching=_SET)
"""A face of the die, and the parcels that have the matching price under it."""

HAND = record(kinds=_SET, count=("i1", KINDS))

SEAT = record(
    money=_NUMBER,
    awards=_NUMBER,
    # The board.
    empty=_SET,
    zones=_SET,
    able=_SET,  # The zones that have an ability.
    parks=_SET,
    earners=_SET,
    carriers=_SET,
    unfinished=_SET,  # The stacks that have room.
    kinds=_SET,
    improvements=(_SET, KINDS),  # The parcels with each.
    sidewalks=_EDGE_SET,
    bordered=_EDGE_SET,
    kind=("u1", PARCELS),  # Only of covered parcels.
    height=("i1", PARCELS),
    count=_COUNTS,
    # The networks of the zone that was last asked about, so that they need not be traced again.
    paver=_NUMBER,
    paved=_EDGE_SET,
    joined=_EDGE_SET,
    # The longest sidewalk, as the bots last noted it.
    walk_length=_NUMBER,
    walk_parcels=_SET,
    walk_tips=_SET,  # The parcels at its two ends.
    # The step under way.
    supply=_COUNTS,
    hand=HAND,
    pending=_SET,  # The activated zones. Empty, unless something could be built.
    begun=_NUMBER,  # The one that has built some of its pieces, or NOTHING,
    built=_NUMBER,  # and how many.
    options=("i2", PARCELS),  # How many targets each pending zone has,
    choices=_NUMBER,  # and how many moves they allow in all, ending the turn included.
)

MATCH = record(
    chance="u8",
    players=_NUMBER,
    round=_NUMBER,  # From 0.
    turn=_NUMBER,  # From 1, or 0 in the bonus step that opens a round.
    due=_SET,  # Empty once the game is over.
    matching=_SET,  # Of this turn's roll.
    seats=(SEAT, SEATS),
    # By round.
    tiles=(TILE, ROUNDS),
    winners=(_SET, ROUNDS),
    rolls=(ROLL, ROUNDS * TURNS),  # At round × turns + turn − 1.
    dealt=(HAND, ROUNDS * SEATS),  # At round × players + player.
)
"""A game under way, with its deal."""
