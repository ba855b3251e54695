"""The total that a seat can expect: its score by the variant's rules, plus a learnt promise.

The promise is a small network. The rows of a seat's features are added up, the negative sums are
dropped, and the rest are weighed by how many turns are left.
"""

# mypy: warn-return-any=False

from functools import cache
from importlib.resources import files
from typing import Any, TypeAlias

import numpy as np

from ...fast._compiling import compiled, inlined
from ...fast._machine import on_stack, size
from ...fast._records import SIDEWALKS, Match, Seat, Tables, record
from ...fast._scoring import tile_points
from ...fast._walks import kinds_on, new_walk, search_walks, walk_points
from ._features import HORIZON, ROWS, look, new_sight, turns_left
from ._rows import LANES, add_row, rectified_dot

Weights: TypeAlias = Any
"""``ROWS`` rows for the features, and then one for each phase."""
PHASES = 2 * (HORIZON + 1)
# A bot can do with a good walk where the best would take long to find.
_WALK_STEPS = 2000

new_sums = on_stack(record(row=("f4", LANES)), zeroed=True)


@cache
def learnt_weights() -> Weights:
    """The weights that ``tests/benchmarks/train_value.py`` wrote."""
    with (files(__package__) / "weights.npz").open("rb") as file:
        return np.load(file)["weights"].astype(np.float32)


@compiled
def note_walk(tables: Tables, seat: Seat) -> None:
    """Bring a seat's note of its longest sidewalk up to date."""
    best = new_walk()
    search_walks(tables, seat, best, _WALK_STEPS)
    seat.walk_length, seat.walk_parcels, seat.walk_tips = best.length, best.parcels, best.tips


@compiled
def value(tables: Tables, weights: Weights, match: Match, seat: Seat) -> float:
    """The final total to expect, for a seat that has played its zone for this step."""
    sight, phase = new_sight(), phase_of(tables, match, seat)
    look(tables, match, seat, sight)
    if not phase:
        note_walk(tables, seat)
        return float(score_in_sight(tables, seat, sight))
    return score_in_sight(tables, seat, sight) + promise(weights, sight, phase, new_sums().row)


@inlined
def phase_of(tables: Tables, match: Match, seat: Seat) -> int:
    """The turns left, and whether anything is pending. It is 0 when nothing is left to do."""
    return 2 * min(turns_left(tables, match), HORIZON) + (seat.pending != 0)


@inlined
def score_in_sight(tables: Tables, seat: Seat, sight: Any) -> int:
    """A seat's score, by its noted walk and from what :func:`look` has worked out."""
    points, connected = seat.awards, size(seat.zones & sight.reached)
    for line in range(tables.lines):
        if tables.line_function[line] == SIDEWALKS:
            points += walk_points(kinds_on(seat, seat.walk_parcels))
        else:
            points += tile_points(tables, seat, line, connected)
    return points


@inlined
def promise(weights: Weights, sight: Any, phase: int, sums: Any) -> float:
    """The points still to come. ``sums`` begins as zeros."""
    for index in range(sight.count):
        add_row(sums, weights[sight.rows[index]])
    return rectified_dot(sums, weights[ROWS + phase])
