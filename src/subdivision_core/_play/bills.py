"""What is due for a tile: the price of a zone from the hand, and whatever play rules add."""

from collections.abc import Sequence

from .._board import places
from .._board.places import Parcels
from .._rules.effects import Pay
from . import asking
from .lookups import Bill, by_price
from .seat import FROM_HAND, Activated
from .turn import Turn


def bills(turn: Turn, kind: str, by: Activated, among: Parcels) -> Sequence[tuple[Bill, Parcels]]:
    """Some parcels, grouped by what is due for a tile there."""
    priced = _prices(turn, kind, among) if by is FROM_HAND else [((), among)]
    if not turn.rules.cost:
        return priced
    return [
        (price + asking.costs(turn, kind, at), turn.layout.parcels[at])
        for price, parcels in priced
        for at in places.parcels_in(turn.board, parcels)
    ]


def bill_for(turn: Turn, kind: str, by: Activated, at: str) -> Bill:
    """What is due for a tile on one parcel."""
    return bills(turn, kind, by, turn.layout.parcels[at])[0][0]


def dollars_of(bill: Bill) -> int:
    """All the money in a bill."""
    return sum([due.amount for due in bill if isinstance(due, Pay)])


def _prices(turn: Turn, zone: str, among: Parcels) -> Sequence[tuple[Bill, Parcels]]:
    printed = turn.layout.prices[turn.table.die]
    priced = [(bill, parcels & among) for bill, parcels in printed if parcels & among]
    if not turn.rules.price:
        return priced
    parcels: list[str] = []
    prices: list[int] = []
    for bill, alike in priced:
        parcels += places.parcels_in(turn.board, alike)
        prices += [dollars_of(bill)] * alike.bit_count()
    for rule in turn.rules.price:
        prices = asking.prices(turn, rule, zone, parcels, prices)
    return by_price(turn.board, zip(parcels, prices, strict=True))
