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
from typing import NamedTuple

from .. import _limits
from .._bits import components, indices
from .._errors import LimitExceeded
from .._geometry import Grid

# Depth-first search takes about junctions² × 2^loops steps; past this the sweep is quicker.
_DEPTH_FIRST_UP_TO = 6000
_SWEEP_ORDERS_TRIED = 12


class _Run(NamedTuple):
    start: int
    end: int
    length: int
    label: int
    edges: int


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
    best, budget = _Best(), _Budget()
    for network in sorted(components(sidewalks, grid.joined), key=int.bit_count, reverse=True):
        size = network.bit_count()
        if size < best.length:
            break
        at_corner: dict[int, list[int]] = {}
        for edge in indices(network):
            for corner in grid.edge_corners[edge]:
                at_corner.setdefault(corner, []).append(edge)
        odd = [corner for corner, edges in at_corner.items() if len(edges) != 2]
        if len(odd) <= 2:
            best.offer(size, label_of(network), network)
            continue
        junctions = _junctions(grid, at_corner, odd, label_of)
        loops = size - len(at_corner) + 1
        few_loops = len(odd) ** 2 << loops <= _DEPTH_FIRST_UP_TO or not loops
        (_search if few_loops else _sweep)(junctions, best, budget)
    return list(best.walks.values())


def _junctions(
    grid: Grid, at_corner: dict[int, list[int]], odd: list[int], label_of: Callable[[int], int]
) -> _Junctions:
    """The runs that leave each fork and dead end. A run back to its start is listed once."""
    junctions: _Junctions = {corner: [] for corner in odd}
    followed = 0
    for start in odd:
        for first in at_corner[start]:
            if followed >> first & 1:
                continue
            edge, edges = first, 1 << first
            end = sum(grid.edge_corners[edge]) - start
            while end not in junctions:
                edge = sum(at_corner[end]) - edge
                end = sum(grid.edge_corners[edge]) - end
                edges |= 1 << edge
            followed |= edges
            length, label = edges.bit_count(), label_of(edges)
            junctions[start].append(_Run(start, end, length, label, edges))
            if end != start:
                junctions[end].append(_Run(end, start, length, label, edges))
    return junctions


def _search(junctions: _Junctions, best: _Best, budget: _Budget) -> None:
    """Try every walk from every odd corner: one that starts elsewhere could be made longer."""
    for start in junctions:
        walks = [(start, 0, 0, 0)]
        for corner, length, label, used in walks:
            if length >= best.length:
                best.offer(length, label, used)
            for _, end, more, kinds, edges in junctions[corner]:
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
    frontier: list[_Run] = []
    decided = set()
    for corner in _sweep_order(junctions, budget):
        arriving = [index for index, run in enumerate(frontier) if run.end == corner]
        passing = [index for index, run in enumerate(frontier) if run.end != corner]
        fresh = [run for run in junctions[corner] if run.end not in decided]
        decided.add(corner)
        frontier = [frontier[index] for index in passing]
        frontier += [run for run in fresh if run.end != corner]
        choices = list(_choices(fresh))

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


def _choices(runs: list[_Run]) -> Iterator[tuple[_Frontier, int, int, int]]:
    """Each subset of some runs: its frontier entries (-1: used), length, label and edges."""
    for taken in product((0, -1), repeat=len(runs)):
        length = label = edges = 0
        for run, used in zip(runs, taken, strict=True):
            if used:
                length, label, edges = length + run.length, label | run.label, edges | run.edges
        leaving = tuple(used for run, used in zip(runs, taken, strict=True) if run.end != run.start)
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
        corner: sum(run.end != corner for run in runs) for corner, runs in junctions.items()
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
        for run in junctions[corner]:
            if run.end in widening:
                widening[run.end] -= 2
                candidates[run.end] = None
    return cost, order
