"""What the box holds, and what some boards leave in it."""

from collections.abc import Mapping, Sequence

from .._board.board import Board
from .._board.places import pieces_on
from .._variant.variant import Variant
from .._vocabulary.tiles import SIDEWALK
from .._vocabulary.values import FrozenMap

Limit = tuple[str | None, int]
"""What counts toward a limit of the box (``None``: all improvements), and how many it holds."""


def zones_in_box(variant: Variant, seats: int) -> list[str]:
    """The zones that are shuffled for a game."""
    zones = []
    for zone in variant.zones:
        zones += [zone.id] * (zone.per_player * seats)
    return zones


def limits_of(variant: Variant) -> Mapping[str, tuple[Limit, ...]]:
    """The limits on each improvement, and on sidewalks."""
    shared = None, variant.improvement_supply
    stated = {kind.id: [(kind.id, kind.supply), shared] for kind in variant.improvements}
    stated[SIDEWALK] = [(SIDEWALK, variant.sidewalk_supply)]
    return FrozenMap(
        {
            piece: tuple((counted, most) for counted, most in limits if most is not None)
            for piece, limits in stated.items()
        }
    )


def left_in_box(
    limits: Mapping[str, tuple[Limit, ...]], boards: Sequence[Board]
) -> dict[str | None, int]:
    """For all that has a limit, how many some boards leave: below 0 if they have overdrawn it."""
    left = {counted: most for each in limits.values() for counted, most in each}
    for board in boards:
        for counted in left:
            left[counted] -= pieces_on(board, counted)
    return left
