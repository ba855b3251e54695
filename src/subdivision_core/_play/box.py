"""What the box holds."""

from collections.abc import Mapping
from types import MappingProxyType

from .._variant.variant import Variant
from .._vocabulary.tiles import SIDEWALK

Counted = str | None
"""What a limit of the box counts: sidewalks, one kind of improvement, or with ``None`` all."""


def zones_in_box(variant: Variant, seats: int) -> list[str]:
    """The zones that are shuffled for a game."""
    zones = []
    for zone in variant.zones:
        zones += [zone.id] * (zone.per_player * seats)
    return zones


def pieces_in_box(variant: Variant) -> Mapping[Counted, int]:
    """How many the box holds of all that has a limit."""
    stated: dict[Counted, int | None] = {kind.id: kind.supply for kind in variant.improvements}
    stated |= {None: variant.improvement_supply, SIDEWALK: variant.sidewalk_supply}
    return MappingProxyType({counted: most for counted, most in stated.items() if most is not None})


def limits_on(piece: str, box: Mapping[Counted, int]) -> tuple[Counted, ...]:
    """The limits that one piece counts toward."""
    return tuple(each for each in ([piece] if piece == SIDEWALK else [piece, None]) if each in box)
