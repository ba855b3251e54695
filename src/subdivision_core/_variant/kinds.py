"""Kinds of tile, as data."""

import re
from collections.abc import Iterable
from typing import Any

from attrs import Attribute, field, frozen

from .._vocabulary import checks, limits
from .._vocabulary.authors import Authored
from .._vocabulary.text import brief, listing, suggestion
from .._vocabulary.tiles import DIRECTIONS, SIDEWALK
from . import held

IDLE = {"builds": None, "arrows": (), "reach": None, "blocked": False, "at_least": 1, "at_most": 1}
"""The fields of a zone that builds nothing by itself."""
_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")


def _a_kind(kind: checks.HasId, attribute: "Attribute[Any]", value: str) -> None:
    checks.an_id(kind, attribute, value)
    if value == SIDEWALK:
        raise checks.invalid(kind, "a sidewalk is not a tile")
    if value[-1].isdigit():
        raise checks.invalid(
            kind, "a kind's id cannot end in a digit, which would read as a height"
        )


def _a_colour(kind: checks.HasId, _: "Attribute[Any]", value: object) -> None:
    if not isinstance(value, str) or not _COLOUR.fullmatch(value):
        raise checks.invalid(kind, f"colour must look like '#3f7fbf', not {brief(value)}")


def _directions(kind: checks.HasId, _: "Attribute[Any]", arrows: tuple[str, ...]) -> None:
    for arrow in arrows:
        if arrow not in DIRECTIONS:
            raise checks.invalid(
                kind, f"{brief(arrow)} is not a direction{suggestion(arrow, DIRECTIONS)}"
            )


def _clockwise(arrows: str | Iterable[str]) -> tuple[str, ...]:
    names = held.names(arrows)
    return tuple(sorted(names, key=lambda name: (*DIRECTIONS, name).index(name)))


def _name(item: held.Named | None) -> str | None:
    return None if item is None else held.names([item])[0]


def _id(item: held.Named | None) -> str | None:
    return None if item is None else held.an_id(item)


@frozen(kw_only=True)
class ImprovementKind(Authored):
    """A kind of improvement, and how it behaves once built."""

    id: str = field(converter=checks.plain, validator=_a_kind)
    """Its name in actions and files. It needs no namespace, as it lives in one variant."""
    colour: str = field(default="#c9b99a", validator=_a_colour)
    """As ``#rrggbb``."""
    icon: str = field(default="", validator=checks.typed(str))
    """A base tile's name for its picture, or a character or two; by default its initials."""
    height: int = checks.number(1, limits.STACK_HEIGHT, default=1)
    """How many may stand on one parcel."""
    income: int = checks.number(0, default=0)
    """Dollars paid, once, for each pair of it and an adjacent tile of another kind."""
    carries_highway: bool = field(default=False, validator=checks.typed(bool))
    """Whether zones reach the highway through it, as through an empty parcel."""
    supply: int | None = checks.number(0, optional=True, default=None)
    """How many the box holds; with ``None`` only :attr:`Variant.improvement_supply` limits it."""


@frozen(kw_only=True)
class ZoneKind(Authored):
    """A kind of zone, and its ability: what it builds, where, and how many."""

    id: str = field(converter=checks.plain, validator=_a_kind)
    """Its name in actions and files. It needs no namespace, as it lives in one variant."""
    colour: str = field(default="#d98a4e", validator=_a_colour)
    """As ``#rrggbb``."""
    icon: str = field(default="", validator=checks.typed(str))
    """A base tile's name for its picture, or a character or two; by default its initials."""
    per_player: int = checks.number(0, limits.ZONES_PER_PLAYER)
    """How many are shuffled in for each player. Zones that no hand needs stay in the box."""
    builds: str | None = field(default=None, converter=_name)
    """An improvement, ``sidewalk``, or ``None`` for a zone that builds nothing by itself."""
    arrows: tuple[str, ...] = field(
        default=(), converter=_clockwise, validator=[_directions, checks.distinct]
    )
    """The directions in which it builds. With none, it builds all round."""
    reach: int | None = checks.number(1, optional=True, default=None)
    """How many steps away it builds; ``None`` for any distance."""
    blocked: bool = field(default=False, validator=checks.typed(bool))
    """Whether an arrow stops at the first tile."""
    at_least: int = checks.number(1, limits.PIECES_PER_ACTIVATION, default=1)
    """The pieces that an activation must build, unless it is declined."""
    at_most: int = checks.number(1, limits.PIECES_PER_ACTIVATION, default=1)
    """The pieces that an activation may build."""
    ability: str | None = field(default=None, converter=_id)
    """An :class:`Ability` or its id, in place of ``builds`` and the fields that follow it."""

    def __attrs_post_init__(self) -> None:
        if self.ability and any(getattr(self, name) != idle for name, idle in IDLE.items()):
            raise checks.invalid(self, f"an ability stands in place of {listing(IDLE)}")
        if self.at_least > self.at_most:
            problem = f"at_least ({self.at_least}) is more than at_most ({self.at_most})"
            raise checks.invalid(self, problem)
        if self.blocked and not self.arrows:
            raise checks.invalid(self, "only arrows can be blocked, and it has none")
        if self.builds == SIDEWALK and (self.arrows or self.reach):
            raise checks.invalid(self, "sidewalks grow from the zone, so take no arrows or reach")
