"""What a new tile earns: the rule for lakes, and for any other improvement with an income."""

from collections.abc import Mapping

Neighbours = list[tuple[str, str]]
"""The parcel and kind of each tile beside one."""


def income(
    incomes: Mapping[str, int], kind: str, at: str, neighbours: Neighbours
) -> dict[str, int]:
    """The dollars that each parcel pays for a tile that covers an empty parcel.

    It makes a pair with each tile beside it of another kind. For each such pair, each of the two
    that has an income pays it.
    """
    paid: dict[str, int] = {}
    for parcel, other in neighbours:
        if other != kind and kind in incomes:
            paid[at] = paid.get(at, 0) + incomes[kind]
        if other != kind and other in incomes:
            paid[parcel] = incomes[other]
    return paid
