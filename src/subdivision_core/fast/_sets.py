"""Sets of parcels, which are the bits of one word, and of edges, which take several."""

from typing import Any

from ._compiling import inlined
from ._machine import nth, size
from ._records import WORDS


@inlined
def has(bits: int, member: int) -> bool:
    """Whether a set has a member."""
    return bits >> member & 1 != 0


@inlined
def has_edge(edges: Any, edge: int) -> bool:
    """Whether a set of edges has one."""
    return has(edges[edge >> 6], edge & 63)


@inlined
def add_edges(edges: Any, more: Any) -> None:
    """Add one set of edges to another."""
    for word in range(WORDS):
        edges[word] |= more[word]


@inlined
def count_edges(edges: Any) -> int:
    """How many edges a set has."""
    count = 0
    for word in range(WORDS):
        count += size(edges[word])
    return count


@inlined
def nth_edge(edges: Any, n: int) -> int:
    """A set's edge by its place, from 0."""
    found = passed = before = 0
    for word in range(WORDS - 1):
        passed += size(edges[word])
        found, before = (word + 1, passed) if passed <= n else (found, before)
    return 64 * found + nth(edges[found], n - before)


@inlined
def around(tables: Any, parcels: int) -> int:
    """The parcels that are adjacent to any of a set."""
    near = 0
    for byte in range(8):
        near |= tables.around[byte, parcels >> 8 * byte & 255]
    return near
