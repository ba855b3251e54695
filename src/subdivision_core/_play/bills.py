"""What is due for a tile: the price of a zone from the hand, and whatever play rules add."""

from collections.abc import Iterator

from .._board.places import named, parcels_in
from .._board.sets import Parcels
from .._rules.behaviour import PlayRule
from .._rules.effects import Pay
from . import asking
from .lookups import Bill, Prices
from .seat import FROM_HAND, Activated
from .story import Story
from .turn import Turn


def prices(turn: Turn, zone: str, among: Parcels) -> Prices:
    """Each price of placing a zone, with its parcels. Only those among the given ones count."""
    priced = turn.layout.prices[turn.table.die]
    for rule in turn.rules.price:
        priced = tuple(_repriced(turn, rule, zone, priced, among))
    return priced


def bill_for(turn: Turn, kind: str, by: Activated, at: str) -> Bill:
    """All that is due for a tile on one parcel."""
    bill: Bill = ()
    if by is FROM_HAND:
        only = turn.layout.parcels[at]
        for price, parcels in prices(turn, kind, only):
            if price and parcels & only:
                bill = (Pay(price),)
    for rule in turn.rules.cost:
        bill += asking.costs(turn, rule, kind, at)
    return bill


def pay_and_build(turn: Turn, kind: str, by: Activated, at: str, source: str) -> None:
    """Meet the bill for an improvement, and put it down."""
    turn.meet(bill_for(turn, kind, by, at))
    turn.put(kind, at, Story.improvement_built, source)


def weight_of(bill: Bill) -> int:
    """All that a bill takes, dollars and counters alike."""
    return sum([due.amount if isinstance(due, Pay) else -due.amount for due in bill])


def dollars_of(bill: Bill) -> int:
    """All the money in a bill."""
    return sum([due.amount for due in bill if isinstance(due, Pay)])


def _repriced(
    turn: Turn, rule: PlayRule, zone: str, priced: Prices, among: Parcels
) -> Iterator[tuple[int, Parcels]]:
    for before, alike in priced:
        if rest := alike & among:
            parcels = parcels_in(turn.board, rest)
            asked = asking.prices(turn, rule, zone, parcels, before)
            for price in {*asked} - {asked[0]}:
                others = named(
                    turn.board, [at for at, n in zip(parcels, asked, strict=True) if n == price]
                )
                rest = Parcels(rest ^ others)
                yield price, others
            yield asked[0], rest
