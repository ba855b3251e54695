"""Sets of parcels or edges held as the bits of an integer."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import compress
from operator import getitem, or_
from typing import TypeVar

T = TypeVar("T")

_DIGITS_TO_FLAGS = bytes.maketrans(b"01", b"\0\1")
# Up to this many members, stepping from bit to bit beats scanning them all.
_SPARSE = 5


def indices(mask: int) -> list[int]:
    """The members, ascending."""
    found = []
    while mask:
        index = mask.bit_length() - 1
        found.append(index)
        mask ^= 1 << index
    found.reverse()
    return found


def select(items: Sequence[T], mask: int) -> tuple[T, ...]:
    """The items at the members' positions."""
    if mask.bit_count() > _SPARSE:
        return tuple(compress(items, bin(mask)[:1:-1].encode().translate(_DIGITS_TO_FLAGS)))
    found: tuple[T, ...] = ()
    while mask:
        index = mask.bit_length() - 1
        found += (items[index],)
        mask ^= 1 << index
    return found[::-1]


def union(table: Sequence[int], mask: int) -> int:
    """The union of the table's entries for all members."""
    total = 0
    while mask:
        index = mask.bit_length() - 1
        total |= table[index]
        mask ^= 1 << index
    return total


def by_bytes(table: Sequence[T], join: Callable[[T, T], T], empty: T) -> tuple[tuple[T, ...], ...]:
    """For each eight entries of a table, every subset of them joined, indexed by its byte."""
    chunks = []
    for start in range(0, len(table), 8):
        joined = [empty]
        for entry in table[start : start + 8]:
            joined += [join(earlier, entry) for earlier in joined]
        chunks.append(tuple(joined))
    return tuple(chunks)


def union_by_bytes(chunks: Sequence[Sequence[int]], mask: int) -> int:
    """As :func:`union`, but eight members at a time, which is quicker for full sets."""
    return reduce(or_, map(getitem, chunks, mask.to_bytes(len(chunks), "little")))


def flood(start: int, through: int, links: Sequence[int]) -> tuple[int, int]:
    """The members of ``through`` that are connected to ``start``, and all that they link to."""
    fringe = 0
    frontier = start & through
    unseen = through ^ frontier
    while frontier:
        index = frontier.bit_length() - 1
        fringe |= links[index]
        frontier ^= 1 << index
        if not frontier:
            frontier = fringe & unseen
            unseen ^= frontier
    return through ^ unseen, fringe


def components(mask: int, links: Sequence[int]) -> list[int]:
    """The connected parts of a set, ordered by their first members."""
    parts = []
    while mask:
        part, _ = flood(mask & -mask, mask, links)
        parts.append(part)
        mask ^= part
    return parts
