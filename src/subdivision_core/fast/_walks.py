"""The longest sidewalk.

A network with at most two odd corners is one walk. Any other is searched depth first. A mesh
too dense for that is left to the engine's own search, so the answer is always exact.
"""

from typing import Any

from numba import objmode

from ._compiling import calling_python, compiled, inlined, merged
from ._machine import lowest, members, on_stack, size
from ._records import CORNERS, EDGES, IMPROVEMENTS, SIDEWALK, WORDS, Seat, Tables, record
from ._tables import engines_walk

# About as long as the engine takes over a mesh that needs so many.
_EXACT_STEPS = 3_000_000

_new_map = on_stack(record(ways=("i1", CORNERS), found=("i1", CORNERS)), zeroed=True)
"""For each corner: the slants of its sidewalks, and whether its network has been found."""
_new_network = on_stack(record(corners=("i2", CORNERS + 1), size="i8"))
_new_path = on_stack(
    record(corner=("i2", EDGES + 1), untried=("i1", EDGES + 1), passed=("i8", EDGES + 1))
)
new_walk = on_stack(record(length="i8", points="i8", parcels="i8", tips="i8", steps="i8"))
"""The best walk so far, the parcels along it and at its ends, and the search's steps to spare."""


@compiled
def longest_walk(tables: Tables, seat: Seat) -> tuple[int, int]:
    """The length of the longest walk, and the points of the best that is so long."""
    best = new_walk()
    search_walks(tables, seat, best, _EXACT_STEPS)
    if best.steps < 0:
        return _ask_engine(tables.key, seat)
    return best.length, best.points


@calling_python
def _ask_engine(key: int, seat: Seat) -> tuple[int, int]:
    with objmode(length="int64", points="int64"):
        length, points = engines_walk(key, seat)
    return length, points


@compiled
def search_walks(tables: Tables, seat: Seat, best: Any, steps: int) -> None:
    """Find the best walk, or give up after some steps and leave ``best.steps`` below 0."""
    best.length, best.points, best.parcels, best.tips, best.steps = 0, 0, 0, 0, steps
    if not seat.count[SIDEWALK]:
        return
    chart, network, starts = _new_map(), _new_network(), _new_network()
    starts.size = 0
    for word in range(WORDS):
        for bit in members(seat.sidewalks[word]):
            edge = 64 * word + bit
            chart.ways[tables.ends[edge, 0]] |= 1 << tables.slant[edge]
            chart.ways[tables.ends[edge, 1]] |= 1 << tables.slant[edge]
            starts.corners[starts.size] = tables.ends[edge, 0]
            starts.size += 1
    for index in range(starts.size):
        if not chart.found[starts.corners[index]]:
            _search_network(tables, seat, chart, network, starts.corners[index], best)


@merged
def _search_network(
    tables: Tables, seat: Seat, chart: Any, network: Any, first: int, best: Any
) -> None:
    length, odd, parcels, tips = _trace(tables, chart, network, first)
    if length < best.length:
        return
    if odd <= 2:
        _offer(seat, best, length, parcels, tips)
        return
    # A longest walk ends only at a dead end, or at a fork after going round a loop.
    loops = length - network.size + 1
    for index in range(network.size):
        ways = size(chart.ways[network.corners[index]])
        if ways == 1 or (ways == 3 and loops > 1):
            _walk_from(tables, seat, chart.ways, network.corners[index], best)


@inlined
def _trace(tables: Tables, chart: Any, network: Any, first: int) -> tuple[int, int, int, int]:
    """List a network's corners. Gives its length, its odd corners, its parcels and its tips."""
    network.corners[0], chart.found[first] = first, 1
    listed, done, ends, odd, parcels, tips = 1, 0, 0, 0, 0, 0
    while done < listed:
        corner = network.corners[done]
        done += 1
        ends += size(chart.ways[corner])
        odd += size(chart.ways[corner]) & 1
        tips |= tables.at_corner[corner] * (size(chart.ways[corner]) & 1)
        for slant in members(chart.ways[corner]):
            parcels |= tables.beside[corner, slant]
            other = tables.across[corner, slant]
            network.corners[listed] = other
            listed += 1 - chart.found[other]
            chart.found[other] = 1
    network.size = listed
    return ends // 2, odd, parcels, tips


@compiled
def _walk_from(tables: Tables, seat: Seat, ways: Any, start: int, best: Any) -> None:
    """Offer every walk from a corner. The pieces under foot are taken off the map meanwhile."""
    path = _new_path()
    path.corner[0], path.untried[0], path.passed[0] = start, ways[start], 0
    length = 0
    while best.steps >= 0:
        if not path.untried[length]:
            if not length:
                return
            length -= 1
            _flip(tables, ways, path.corner[length], lowest(path.untried[length]))
            path.untried[length] &= path.untried[length] - 1
            continue
        corner, slant = path.corner[length], lowest(path.untried[length])
        onward = _flip(tables, ways, corner, slant)
        passed = path.passed[length] | tables.beside[corner, slant]
        length += 1
        path.corner[length], path.untried[length] = onward, ways[onward]
        path.passed[length] = passed
        best.steps -= 1
        if length >= best.length and not ways[onward]:
            _offer(seat, best, length, passed, tables.at_corner[start] | tables.at_corner[onward])


@inlined
def _flip(tables: Tables, ways: Any, corner: int, slant: int) -> int:
    """Take a piece off the map, or put it back. Gives its other end."""
    other: int = tables.across[corner, slant]
    ways[corner] ^= 1 << slant
    ways[other] ^= 1 << slant
    return other


@inlined
def _offer(seat: Seat, best: Any, length: int, parcels: int, tips: int) -> None:
    points = walk_points(kinds_on(seat, parcels))
    if length > best.length or points > best.points:
        best.length, best.points, best.parcels, best.tips = length, points, parcels, tips


@inlined
def kinds_on(seat: Seat, parcels: int) -> int:
    """The kinds of tile on some parcels."""
    kinds = 0
    for parcel in members(parcels & ~seat.empty):
        kinds |= 1 << seat.kind[parcel]
    return kinds


@inlined
def zones_among(kinds: int) -> int:
    """How many of a set of kinds are zones."""
    return size(kinds & (1 << IMPROVEMENTS) - 1)


@inlined
def walk_points(kinds: int) -> int:
    """Kinds of zone times kinds of improvement."""
    return zones_among(kinds) * (size(kinds) - zones_among(kinds))
