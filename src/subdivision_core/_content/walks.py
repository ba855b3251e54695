"""The exact search for the longest sidewalk.

A walk that uses no piece twice is a connected set of edges with at most two odd corners.
So a network with at most two counts whole. Any other is reduced to its *runs*, the stretches
between forks and dead ends, and then searched depth first if it has few loops, or swept by
dynamic programming if it is dense.

Ties matter, since the best-scoring walk counts. Each edge carries a *label*, the kinds of
tile that it borders as bits. A walk is dropped only when another is longer, or as long with
all of its kinds, so the result serves any score that never falls as kinds are added.
"""

from collections.abc import Callable, Iterator
from itertools import product

from .. import _limits
from .._bits import components, indices
from .._errors import LimitExceeded
from .._geometry import Grid

# Depth-first search takes about junctions² × 2^loops steps; past this the sweep is quicker.
_DEPTH_FIRST_UP_TO = 6000
_SWEEP_ORDERS_TRIED = 12


_Run = tuple[int, int, int, int]
"""A stretch that leaves a junction: the junction that it ends at, its length, label and edges."""
_Junctions = dict[int, list[_Run]]
_Frontier = tuple[int, ...]


class _Best:
    """The longest walks offered so far: one for each label that no other contains."""

    __slots__ = ("length", "walks")

    def __init__(self) -> None:
        self.length = -1
        self.walks: dict[int, int] = {}

    def offer(self, length: int, label: int, edges: int) -> None:
        if length > self.length:
            self.length, self.walks = length, {label: edges}
        elif length == self.length and all(label & ~other for other in self.walks):
            self.walks = {other: walk for other, walk in self.walks.items() if other & ~label}
            self.walks[label] = edges


class _Budget:
    """Counted, not timed, so that the same board fails or scores on every machine."""

    __slots__ = ("left",)

    def __init__(self) -> None:
        self.left = _limits.SIDEWALK_SEARCH_STEPS

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise LimitExceeded(
                "the sidewalks are too tangled to find the longest walk within "
                f"{_limits.SIDEWALK_SEARCH_STEPS:,} steps"
            )


def longest_walks(grid: Grid, sidewalks: int, label_of: Callable[[int], int]) -> list[int]:
    """The edges of the longest walks. ``label_of`` gives the label of a set of edges."""
    networks = components(sidewalks, grid.joined)
    if len(networks) > 1:
        networks.sort(key=int.bit_count, reverse=True)
    elif not networks:
        return []
    # Mostly the largest network has no fork and no rival.
    size = networks[0].bit_count()
    unrivalled = len(networks) == 1 or networks[1].bit_count() < size
    if unrivalled and _odd_corners(grid, networks[0]).bit_count() <= 2:
        return networks[:1]

    best, budget = _Best(), _Budget()
    for network in networks:
        size = network.bit_count()
        if size < best.length:
            break
        odd = _odd_corners(grid, network)
        if odd.bit_count() <= 2:
            best.offer(size, label_of(network), network)
            continue
        junctions = _junctions(grid, network, odd, label_of)
        loops = sum(map(len, junctions.values())) // 2 - len(junctions) + 1
        few_loops = loops <= 0 or len(junctions) ** 2 << loops <= _DEPTH_FIRST_UP_TO
        (_search if few_loops else _sweep)(junctions, best, budget)
    return list(best.walks.values())


def _odd_corners(grid: Grid, edges: int) -> int:
    """The dead ends and forks, since no more than three edges meet at a corner."""
    corners = 0
    while edges:
        edge = edges.bit_length() - 1
        corners ^= grid.corner_masks[edge]
        edges ^= 1 << edge
    return corners


def _junctions(grid: Grid, network: int, odd: int, label_of: Callable[[int], int]) -> _Junctions:
    """The runs that leave each fork and dead end. A run back to its start is listed once."""
    junctions: _Junctions = {corner: [] for corner in indices(odd)}
    for start, runs in junctions.items():
        while leaving := network & grid.at_corner[start]:
            end, edges = start, 0
            while not edges or end not in junctions:
                edge = leaving.bit_length() - 1
                edges |= 1 << edge
                network ^= 1 << edge
                end = (grid.corner_masks[edge] ^ 1 << end).bit_length() - 1
                leaving = network & grid.at_corner[end]
            length, label = edges.bit_count(), label_of(edges)
            runs.append((end, length, label, edges))
            if end != start:
                junctions[end].append((start, length, label, edges))
    return junctions


def _search(junctions: _Junctions, best: _Best, budget: _Budget) -> None:
    """Try every walk from every odd corner: one that starts elsewhere could be made longer."""
    for start in junctions:
        walks = [(start, 0, 0, 0)]
        for corner, length, label, used in walks:
            if length >= best.length:
                best.offer(length, label, used)
            for end, more, kinds, edges in junctions[corner]:
                if not used & edges:
                    walks.append((end, length + more, label | kinds, used | edges))  # noqa: B909
        budget.spend(len(walks))


def _sweep(junctions: _Junctions, best: _Best, budget: _Budget) -> None:
    """Decide the runs junction by junction, keeping the best for each state of the frontier.

    The frontier is the runs that lead from decided junctions to undecided ones. Its state
    says for each run which connected part of the walk it belongs to (0: unused), and how
    many odd corners have been used up.
    """
    start = _Best()
    start.offer(0, 0, 0)
    states: dict[tuple[_Frontier, int], _Best] = {((), 0): start}
    frontier: list[int] = []
    decided = set()
    for corner in _sweep_order(junctions, budget):
        arriving = [index for index, end in enumerate(frontier) if end == corner]
        passing = [index for index, end in enumerate(frontier) if end != corner]
        fresh = [run for run in junctions[corner] if run[0] not in decided]
        decided.add(corner)
        frontier = [frontier[index] for index in passing]
        frontier += [end for end, *_ in fresh if end != corner]
        choices = list(_choices(corner, fresh))

        following: dict[tuple[_Frontier, int], _Best] = {}
        for (parts, odd), before in states.items():
            budget.spend(len(choices) * (len(before.walks) + len(parts) // 4))
            met = [parts[index] for index in arriving if parts[index]]
            others = tuple([-1 if parts[index] in met else parts[index] for index in passing])
            for leaving, length, label, edges in choices:
                odd_now = odd + (len(met) + sum(leaving)) % 2
                if odd_now > 2:
                    continue
                parts_now = others + leaving
                if -1 in parts_now or not (met or length):
                    key = (_renumber(parts_now), odd_now)
                    after = following.get(key) or following.setdefault(key, _Best())
                elif any(parts_now):
                    continue  # This part is closed off, so the others could never join it.
                else:
                    after = best
                if before.length + length >= after.length:
                    for kinds, walk in before.walks.items():
                        after.offer(before.length + length, kinds | label, walk | edges)
        states = following


def _choices(corner: int, runs: list[_Run]) -> Iterator[tuple[_Frontier, int, int, int]]:
    """Each subset of some runs: its frontier entries (-1: used), length, label and edges."""
    for taken in product((0, -1), repeat=len(runs)):
        leaving: _Frontier = ()
        length = label = edges = 0
        for (end, more, kinds, pieces), used in zip(runs, taken, strict=True):
            if end != corner:
                leaving += (used,)
            if used:
                length, label, edges = length + more, label | kinds, edges | pieces
        yield leaving, length, label, edges


def _renumber(parts: _Frontier) -> _Frontier:
    numbers = {0: 0}
    return tuple([numbers.setdefault(part, len(numbers)) for part in parts])


def _sweep_order(junctions: _Junctions, budget: _Budget) -> list[int]:
    """An order that keeps the frontier narrow, since states multiply with its width."""
    corners = list(junctions)
    starts = corners[:: max(1, len(corners) // _SWEEP_ORDERS_TRIED)]
    return min(_greedy_order(junctions, start, budget) for start in starts)[1]


def _greedy_order(junctions: _Junctions, start: int, budget: _Budget) -> tuple[int, list[int]]:
    widening = {
        corner: sum(end != corner for end, *_ in runs) for corner, runs in junctions.items()
    }
    order: list[int] = []
    candidates = {start: None}
    width = cost = 0
    while candidates:
        budget.spend(len(candidates) // 4 + 1)
        corner = min(candidates, key=widening.__getitem__)
        del candidates[corner]
        order.append(corner)
        width += widening.pop(corner)
        cost += 3**width
        for end, *_ in junctions[corner]:
            if end in widening:
                widening[end] -= 2
                candidates[end] = None
    return cost, order
