"""What play looks up in a set of rules, worked out once."""

from collections.abc import Callable, Container, Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from .._board import places
from .._board.board import Board
from .._board.places import Places
from .._vocabulary.tiles import SIDEWALK
from .behaviour import Ability
from .kinds import ZoneKind
from .variant import Variant


class Prices(NamedTuple):
    """What placing a zone costs under one face of the die, play rules aside."""

    by_parcel: Mapping[str, int]
    bands: tuple[tuple[int, Places], ...]
    """Each price, highest first, with the parcels that cost no more."""


class Lookups(NamedTuple):
    """Tables by id."""

    able_zones: Mapping[str, ZoneKind]
    """The zones that do something when they are activated."""
    abilities: Mapping[str, Ability]
    incomes: Mapping[str, int]
    supplies: Mapping[str, tuple[tuple[str | None, int], ...]]
    """The limits on each piece: what counts toward each (``None``: all improvements), how many."""
    prices: Mapping[str, Prices]
    known: Mapping[str, Container[str]]
    """The names that each field of an action may hold."""


def look_up(
    variant: Variant, board: Board, abilities: Iterable[Ability], price: Callable[[str, str], int]
) -> Lookups:
    """The tables of a variant, from its empty board, its abilities and its prices."""
    kinds, layout = variant.improvements, board.layout
    supplies: dict[str, list[tuple[str | None, int | None]]] = {
        kind.id: [(kind.id, kind.supply), (None, variant.improvement_supply)] for kind in kinds
    }
    supplies[SIDEWALK] = [(SIDEWALK, variant.sidewalk_supply)]
    choices = [choice for ability in abilities for choice in ability.choices]
    return Lookups(
        MappingProxyType({zone.id: zone for zone in variant.zones if zone.builds or zone.ability}),
        MappingProxyType({ability.id: ability for ability in abilities}),
        MappingProxyType({kind.id: kind.income for kind in kinds}),
        MappingProxyType(
            {
                piece: tuple((counted, most) for counted, most in limits if most is not None)
                for piece, limits in supplies.items()
            }
        ),
        MappingProxyType({die: _prices(board, die, price) for die in {*variant.die}}),
        MappingProxyType(
            {
                "zone": tuple(zone.id for zone in variant.zones),
                "improvement": (*(kind.id for kind in kinds), *choices),
                "source": places.parcel_names(layout),
                "at": places.parcel_names(layout),
                "edge": places.edge_names(layout),
            }
        ),
    )


def _prices(board: Board, die: str, price: Callable[[str, str], int]) -> Prices:
    by_parcel = {parcel: price(parcel, die) for parcel in board.layout.parcels}

    def up_to(most: int) -> tuple[int, Places]:
        return most, places.where(board, places.everywhere(board), lambda at: by_parcel[at] <= most)

    bands = map(up_to, sorted({*by_parcel.values()}, reverse=True))
    return Prices(MappingProxyType(by_parcel), tuple(bands))
