"""The five things that a player can do."""

from typing import TypeAlias, final

from attrs import frozen


@final
@frozen
class PlaceZone:
    """Place a zone from the hand on an empty parcel, paying for it first."""

    player: int
    """The seat that acts."""
    zone: str
    """A kind of zone in its hand."""
    at: str
    """The parcel."""


@final
@frozen
class Discard:
    """Discard a zone from the hand, face down, for money."""

    player: int
    """The seat that acts."""
    zone: str
    """A kind of zone in its hand."""


@final
@frozen
class Build:
    """Build one improvement with an activated zone."""

    player: int
    """The seat that acts."""
    improvement: str
    """The kind of improvement."""
    source: str
    """The parcel of the activated zone."""
    at: str
    """The parcel to build on."""


@final
@frozen
class LaySidewalk:
    """Lay one sidewalk with an activated zone."""

    player: int
    """The seat that acts."""
    source: str
    """The parcel of the activated zone."""
    edge: str
    """The edge, by either of its names."""


@final
@frozen
class EndTurn:
    """Decline every activation that is left."""

    player: int
    """The seat that acts."""


Action: TypeAlias = PlaceZone | Discard | Build | LaySidewalk | EndTurn
"""Any action. The five are closed, so a ``match`` over them can be checked as exhaustive."""
