"""Sets of parcels, of edges and of tiles: integers, which a type checker tells apart."""

from typing import TYPE_CHECKING, Self, TypeVar

if TYPE_CHECKING:

    class _Set(int):
        """It is false when empty, and combines only with a set of the same things."""

        def __and__(self, other: Self) -> Self: ...  # type: ignore[override]
        def __rand__(self, other: Self) -> Self: ...  # type: ignore[override]
        def __or__(self, other: Self) -> Self: ...  # type: ignore[override]
        def __xor__(self, other: Self) -> Self: ...  # type: ignore[override]
        def __ror__(self, other: Self) -> Self: ...  # type: ignore[override]

    class Parcels(_Set):
        """A set of parcels."""

    class Edges(_Set):
        """A set of edges."""

    class Tiles(_Set):
        """A set of tiles that a board might hold: each is a kind of tile on a parcel."""

else:
    Parcels = Edges = Tiles = int

Places = TypeVar("Places", Parcels, Edges)
NO_PARCELS, NO_EDGES = Parcels(0), Edges(0)
ALL_PARCELS, ALL_EDGES = Parcels(-1), Edges(-1)
"""Only for narrowing down: they have no names."""
