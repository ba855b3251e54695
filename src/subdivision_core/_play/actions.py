"""The six things that a player can do."""

from typing import TypeAlias, final

from attrs import field, frozen

from .._vocabulary.values import Immutable, whole_field


@final
@frozen
class PlaceZone(Immutable):
    """Place a zone from the hand on an empty parcel, paying for it first."""

    player: int = field(converter=whole_field)
    """The seat that acts."""
    zone: str
    """A kind of zone in its hand."""
    at: str
    """The parcel."""


@final
@frozen
class Discard(Immutable):
    """Discard a zone from the hand, face down, for money."""

    player: int = field(converter=whole_field)
    """The seat that acts."""
    zone: str
    """A kind of zone in its hand."""


@final
@frozen
class Build(Immutable):
    """Build one improvement with an activated zone, or take an option of its ability."""

    player: int = field(converter=whole_field)
    """The seat that acts."""
    improvement: str
    """The kind of improvement, or the name of the option."""
    source: str
    """The parcel of the activated zone."""
    at: str
    """The parcel to build on, or that the option points at."""


@final
@frozen
class LaySidewalk(Immutable):
    """Lay one sidewalk with an activated zone."""

    player: int = field(converter=whole_field)
    """The seat that acts."""
    source: str
    """The parcel of the activated zone."""
    edge: str
    """The edge, by either of its names."""


@final
@frozen
class Choose(Immutable):
    """Take an option that no zone offers: that of an open offer, or a card to keep."""

    player: int = field(converter=whole_field)
    """The seat that acts."""
    source: str
    """The id of the ability or the deck."""
    name: str
    """The name of the option, or the id of the card."""
    at: str | None = None
    """The parcel that the option points at, if any."""


@final
@frozen
class EndTurn(Immutable):
    """Decline every activation and offer that is left."""

    player: int = field(converter=whole_field)
    """The seat that acts."""


Action: TypeAlias = PlaceZone | Discard | Build | LaySidewalk | Choose | EndTurn
"""Any action. The six are closed, so a ``match`` over them can be checked as exhaustive."""

NAMES: dict[type, dict[str, str]] = {
    PlaceZone: {"zone": "zone", "at": "parcel"},
    Discard: {"zone": "zone"},
    Build: {"improvement": "improvement", "source": "parcel", "at": "parcel"},
    LaySidewalk: {"source": "parcel", "edge": "edge"},
    Choose: {"source": "source", "name": "choice", "at": "parcel"},
    EndTurn: {},
}
"""The kind of name that each field of each action holds."""
