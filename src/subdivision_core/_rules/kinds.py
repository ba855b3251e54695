"""Kinds of tile, as data."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from attrs import field, frozen

from .._board.grid import DIRECTIONS
from .._vocabulary import checks, limits
from .._vocabulary.text import brief, suggestion
from .._vocabulary.tiles import SIDEWALK

if TYPE_CHECKING:
    from attrs import Attribute

_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")


def _a_kind(kind: checks.HasId, attribute: Attribute[Any], value: str) -> None:
    checks.an_id(kind, attribute, value)
    if value == SIDEWALK:
        raise checks.invalid(kind, "a sidewalk is not a tile")
    if value[-1].isdigit():
        raise checks.invalid(
            kind, "a kind's id cannot end in a digit, which would read as a height"
        )


def _a_colour(kind: checks.HasId, _: Attribute[Any], value: object) -> None:
    if not isinstance(value, str) or not _COLOUR.fullmatch(value):
        raise checks.invalid(kind, f"colour must look like '#3f7fbf', not {brief(value)}")


def _directions(kind: checks.HasId, _: Attribute[Any], arrows: tuple[str, ...]) -> None:
    for arrow in arrows:
        if arrow not in DIRECTIONS:
            raise checks.invalid(
                kind, f"{brief(arrow)} is not a direction{suggestion(arrow, DIRECTIONS)}"
            )


def _clockwise(arrows: str | Iterable[str]) -> tuple[str, ...]:
    names = checks.ids(arrows)
    return tuple(sorted(names, key=lambda name: (*DIRECTIONS, name).index(name)))


def _piece(builds: str | ImprovementKind | None) -> str | None:
    return None if builds is None else checks.ids([builds])[0]


@frozen(kw_only=True)
class ImprovementKind:
    """A kind of improvement, and how it behaves once built."""

    id: str = field(converter=checks.plain, validator=_a_kind)
    """Its name in actions and files. It needs no namespace, as it lives in one variant."""
    colour: str = field(default="#c9b99a", validator=_a_colour)
    """As ``#rrggbb``."""
    icon: str = field(default="", validator=checks.typed(str))
    """A base tile's name for its picture, or a character or two; by default its initials."""
    height: int = field(default=1, validator=checks.whole(1, limits.STACK_HEIGHT))
    """How many may stand on one parcel."""
    income: int = field(default=0, validator=checks.whole(0))
    """Dollars paid, once, for each pair of it and an adjacent tile of another kind."""
    carries_highway: bool = field(default=False, validator=checks.typed(bool))
    """Whether zones reach the highway through it, as through an empty parcel."""
    supply: int | None = field(default=None, validator=checks.whole(0, optional=True))
    """How many the box holds; with ``None`` only :attr:`Variant.improvement_supply` limits it."""


@frozen(kw_only=True)
class ZoneKind:
    """A kind of zone, and its ability: what it builds, where, and how many."""

    id: str = field(converter=checks.plain, validator=_a_kind)
    """Its name in actions and files. It needs no namespace, as it lives in one variant."""
    colour: str = field(default="#d98a4e", validator=_a_colour)
    """As ``#rrggbb``."""
    icon: str = field(default="", validator=checks.typed(str))
    """A base tile's name for its picture, or a character or two; by default its initials."""
    per_player: int = field(validator=checks.whole(0, limits.ZONES_PER_PLAYER))
    """How many are shuffled in for each player. Zones that no hand needs stay in the box."""
    builds: str | None = field(default=None, converter=_piece)
    """An improvement, ``sidewalk``, or ``None`` for a zone with no ability."""
    arrows: tuple[str, ...] = field(
        default=(), converter=_clockwise, validator=[_directions, checks.distinct]
    )
    """The directions in which it builds. With none, it builds all round."""
    reach: int | None = field(default=None, validator=checks.whole(1, optional=True))
    """How many steps away it builds; ``None`` for any distance."""
    blocked: bool = field(default=False, validator=checks.typed(bool))
    """Whether an arrow stops at the first tile."""
    at_least: int = field(default=1, validator=checks.whole(1, limits.PIECES_PER_ACTIVATION))
    """The pieces that an activation must build, unless it is declined."""
    at_most: int = field(default=1, validator=checks.whole(1, limits.PIECES_PER_ACTIVATION))
    """The pieces that an activation may build."""

    def __attrs_post_init__(self) -> None:
        if self.at_least > self.at_most:
            problem = f"at_least ({self.at_least}) is more than at_most ({self.at_most})"
            raise checks.invalid(self, problem)
        if self.blocked and not self.arrows:
            raise checks.invalid(self, "only arrows can be blocked, and it has none")
        if self.builds == SIDEWALK and (self.arrows or self.reach):
            raise checks.invalid(self, "sidewalks grow from the zone, so take no arrows or reach")
