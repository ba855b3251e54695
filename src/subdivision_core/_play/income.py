"""What a new tile earns: the rule for lakes, and for any other improvement with an income."""

from collections.abc import Mapping

from .._board import places
from .._board.board import Board


def income(incomes: Mapping[str, int], board: Board, kind: str, at: str) -> dict[str, int]:
    """The dollars that each parcel pays for a tile that covers an empty parcel.

    It makes a pair with each tile beside it of another kind. For each such pair, each of the two
    that has an income pays it.
    """
    paid: dict[str, int] = {}
    for parcel, other in places.tiles_on(board, places.beside(board, at)):
        if other != kind and kind in incomes:
            paid[at] = paid.get(at, 0) + incomes[kind]
        if other != kind and other in incomes:
            paid[parcel] = incomes[other]
    return paid
