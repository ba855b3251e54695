"""The exact search for the longest sidewalk.

A walk that uses no piece twice is a connected set of edges with at most two odd corners.
So a network with at most two counts whole. Any other is reduced to its *runs*, the stretches
between forks and dead ends, and then searched depth first if it has few loops, or swept by
dynamic programming if it is dense.

Ties matter, since the best-scoring walk counts. Each edge carries a *label*, the kinds of
tile that it borders as bits. A walk is dropped only when another is longer, or as long with
all of its kinds, so the result serves any score that never falls as kinds are added.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from .._vocabulary import limits
from .._vocabulary.errors import LimitExceeded
from .bits import components, indices
from .grid import Grid

# Depth-first search takes about junctions² × 2^loops steps; past this the sweep is quicker.
_DEPTH_FIRST_UP_TO = 6000
_SWEEP_ORDERS_TRIED = 12
# So few ties cost more to weed out than to score.
_TIES_KEPT = 3

_Labeller = Callable[[int], int]
_Run = tuple[int, int]
"""A stretch that leaves a junction: the junction that it ends at, and its edges."""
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
        self.left = limits.SIDEWALK_SEARCH_STEPS

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise LimitExceeded(
                "the sidewalks are too tangled to find the longest walk within "
                f"{limits.SIDEWALK_SEARCH_STEPS:,} steps"
            )


def longest_walks(grid: Grid, sidewalks: int, label_of: _Labeller) -> list[int]:
    """The edges of the longest walks. ``label_of`` gives the label of a set of edges."""
    # The largest first, so that those too small to matter need not be searched.
    networks = sorted(components(sidewalks, grid.joined), key=int.bit_count, reverse=True)
    try:
        return _longest_among(grid, networks, label_of)
    except LimitExceeded:
        if not limits.must_answer.get():
            raise
    walks = (_walk_on(grid, sidewalks, corner) for corner in range(len(grid.at_corner)))
    return [max(walks, key=int.bit_count)]


def _longest_among(grid: Grid, networks: list[int], label_of: _Labeller) -> list[int]:
    found: list[int] = []
    most, budget = 0, _Budget()
    for network in networks:
        if network.bit_count() < most:
            break
        walks = _longest_in(grid, network, label_of, budget)
        if (length := walks[0].bit_count()) > most:
            most, found = length, [*walks]
        elif length == most:
            found += walks
    if len(found) <= _TIES_KEPT:
        return found
    best = _Best()
    for walk in found:
        budget.spend(most // 8 + len(best.walks))
        best.offer(most, label_of(walk), walk)
    return list(best.walks.values())


def _walk_on(grid: Grid, sidewalks: int, corner: int) -> int:
    """The walk from a corner that always takes the last edge left."""
    walk = 0
    while leaving := sidewalks & ~walk & grid.at_corner[corner]:
        edge = leaving.bit_length() - 1
        walk |= 1 << edge
        corner = (grid.corner_masks[edge] ^ 1 << corner).bit_length() - 1
    return walk


def _longest_in(grid: Grid, network: int, label_of: _Labeller, budget: _Budget) -> Sequence[int]:
    odd = _odd_corners(grid, network)
    if odd.bit_count() <= 2:
        return [network]
    junctions = _junctions(grid, network, odd)
    loops = sum(map(len, junctions.values())) // 2 - len(junctions) + 1
    if not loops or len(junctions) ** 2 << loops <= _DEPTH_FIRST_UP_TO:
        return sorted(_search(junctions, loops, budget))
    return _sweep(junctions, label_of, budget)


def _odd_corners(grid: Grid, edges: int) -> int:
    """The dead ends and forks, since no more than three edges meet at a corner."""
    corners = 0
    while edges:
        edge = edges.bit_length() - 1
        corners ^= grid.corner_masks[edge]
        edges ^= 1 << edge
    return corners


def _junctions(grid: Grid, network: int, odd: int) -> _Junctions:
    """The runs that leave each fork and dead end. Each is listed at both of its ends."""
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
            runs.append((end, edges))
            junctions[end].append((start, edges))
    return junctions


def _search(junctions: _Junctions, loops: int, budget: _Budget) -> set[int]:
    """The longest of all walks from odd corners: one from elsewhere could be made longer."""
    longest: set[int] = set()
    most = 0
    # Without loops, a longest walk joins two dead ends, so one of them need not be tried.
    starts = junctions if loops else [at for at, runs in junctions.items() if len(runs) == 1][1:]
    for start in starts:
        walks = [(start, 0)]
        for corner, used in walks:
            for end, edges in junctions[corner]:
                if not used & edges:
                    walks.append((end, used | edges))
            if (length := used.bit_count()) > most:
                most, longest = length, {used}
            elif length == most:
                longest.add(used)
        budget.spend(len(walks))
    return longest


def _sweep(junctions: _Junctions, label_of: _Labeller, budget: _Budget) -> list[int]:
    """Decide the runs junction by junction, keeping the best for each state of the frontier.

    The frontier is the runs that lead from decided junctions to undecided ones. Its state
    says for each run which connected part of the walk it belongs to (0: unused), and how
    many odd corners have been used up.
    """
    best, start = _Best(), _Best()
    start.offer(0, 0, 0)
    states: dict[tuple[_Frontier, int], _Best] = {((), 0): start}
    frontier: list[int] = []
    decided = set()
    for corner in _sweep_order(junctions, budget):
        arriving = [index for index, end in enumerate(frontier) if end == corner]
        passing = [index for index, end in enumerate(frontier) if end != corner]
        fresh = [run for run in dict.fromkeys(junctions[corner]) if run[0] not in decided]
        decided.add(corner)
        frontier = [frontier[index] for index in passing]
        frontier += [end for end, _ in fresh if end != corner]
        choices = list(_choices(corner, fresh, label_of))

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
    return list(best.walks.values())


def _choices(
    corner: int, runs: list[_Run], label_of: _Labeller
) -> Iterator[tuple[_Frontier, int, int, int]]:
    """Each subset of some runs: its frontier entries (-1: used), length, label and edges."""
    for taken in product((0, -1), repeat=len(runs)):
        leaving: _Frontier = ()
        edges = 0
        for (end, pieces), used in zip(runs, taken, strict=True):
            if end != corner:
                leaving += (used,)
            if used:
                edges |= pieces
        yield leaving, edges.bit_count(), label_of(edges), edges


def _renumber(parts: _Frontier) -> _Frontier:
    numbers = {0: 0}
    return tuple([numbers.setdefault(part, len(numbers)) for part in parts])


def _sweep_order(junctions: _Junctions, budget: _Budget) -> list[int]:
    """An order that keeps the frontier narrow, since states multiply with its width."""
    corners = list(junctions)
    starts = corners[:: max(1, len(corners) // _SWEEP_ORDERS_TRIED)]
    return min(_greedy_order(junctions, start, budget) for start in starts)[1]


def _greedy_order(junctions: _Junctions, start: int, budget: _Budget) -> tuple[int, list[int]]:
    widening = {corner: sum(end != corner for end, _ in runs) for corner, runs in junctions.items()}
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
        for end, _ in junctions[corner]:
            if end in widening:
                widening[end] -= 2
                candidates[end] = None
    return cost, order
