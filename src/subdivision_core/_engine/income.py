"""What a new tile earns: the rule for lakes, and for any other improvement with an income."""

from collections.abc import Iterable, Mapping


def income(
    incomes: Mapping[str, int], kind: str, at: str, neighbours: Iterable[tuple[str, str]]
) -> dict[str, int]:
    """The dollars that each parcel pays when a tile of some kind covers an empty one.

    The tile makes a pair with each neighbouring tile of another kind. For each such pair, each
    of the two that has an income pays it once. Raising a stack makes no new pair.
    """
    paid: dict[str, int] = {}
    for parcel, other in neighbours:
        if other != kind:
            if amount := incomes.get(kind):
                paid[at] = paid.get(at, 0) + amount
            if amount := incomes.get(other):
                paid[parcel] = amount
    return paid
