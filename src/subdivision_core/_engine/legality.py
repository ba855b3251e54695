"""The legal actions, as a sequence that makes only the actions asked for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

from .. import _limits
from .._bits import nth, select
from .._geometry import Grid
from .._tiles import SIDEWALK
from .actions import Action, Build, Discard, EndTurn, LaySidewalk, PlaceZone
from .deal import Hand
from .state import Pending, State

_Row = tuple[Action, ...]
"""One zone's action for every parcel or edge."""

# Actions are immutable, so all games share rows of them. A base game uses half this many.
_SHARED_ROWS = 1536


def legal_actions(state: State, player: int) -> Sequence[Action]:
    """Exactly the actions that :func:`apply` accepts from a seat; none if it is not due.

    The order is fixed and edges have their canonical names. The sequence is lazy, so
    ``len`` and ``random.choice`` cost the same however long it is.
    """
    if type(player) is not int or player not in state.to_act:
        return ()
    money, bits, pending, choices, _ = state._seats[player]
    stage = state._stage
    grid = stage.tables.grid
    if pending:
        builds = _Builds()
        builds.grid = grid
        builds.player = player
        builds.pending = pending
        builds.length = choices
        return builds
    for price, affordable in stage.roll.bands:  # noqa: B007 # pragma: no branch - the last is $0
        if money >= price:
            break
    plays = _Plays()
    plays.rows = rows = _hand(grid, player, stage.hands[player])
    plays.parcels = parcels = affordable & bits | grid.all_parcels + 1
    plays.each = each = parcels.bit_count()
    plays.length = len(rows) * each
    return plays


class _Actions(Sequence[Action]):
    """Behaves as the tuple of its actions would, and equals a list of them too."""

    __slots__ = ("length",)
    length: int

    def __len__(self) -> int:
        return self.length

    def __eq__(self, other: object) -> bool:
        if isinstance(other, _Actions | list | tuple):
            return tuple(self) == tuple(other)
        return NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))


class _Plays(_Actions):
    """Each different zone of a hand, on each parcel that the seat can afford, or discarded."""

    __slots__ = ("each", "parcels", "rows")
    each: int
    parcels: int
    rows: tuple[_Row, ...]

    def __getitem__(self, index: Any) -> Any:
        if type(index) is int and index >= 0:
            return self.rows[index // self.each][nth(self.parcels, index % self.each)]
        return tuple(self)[index]

    def __iter__(self) -> Iterator[Action]:
        return chain.from_iterable([select(row, self.parcels) for row in self.rows])


class _Builds(_Actions):
    """Each target of each activation, then the end of the turn if the length allows for it."""

    __slots__ = ("grid", "pending", "player")
    grid: Grid
    pending: tuple[Pending, ...]
    player: int

    def __getitem__(self, index: Any) -> Any:
        if type(index) is int and 0 <= index < self.length:
            for site, _, targets in self.pending:
                count = targets.bit_count()
                if index < count:
                    row = _builds(self.grid, self.player, site.source, site.piece.id)
                    return row[nth(targets, index)]
                index -= count
            return _END_TURN[self.player]
        return tuple(self)[index]

    def __iter__(self) -> Iterator[Action]:
        actions: list[Action] = []
        for site, _, targets in self.pending:
            actions += select(_builds(self.grid, self.player, site.source, site.piece.id), targets)
        actions.append(_END_TURN[self.player])
        return iter(actions[: self.length])


@lru_cache(maxsize=_SHARED_ROWS)
def _hand(grid: Grid, seat: int, hand: Hand) -> tuple[_Row, ...]:
    return tuple([_plays(grid, seat, zone) for zone in dict.fromkeys(hand)])


@lru_cache(maxsize=_SHARED_ROWS)
def _plays(grid: Grid, seat: int, zone: str) -> _Row:
    """A zone on each parcel and, one past the last, its discard."""
    return (*[PlaceZone(seat, zone, parcel) for parcel in grid.parcels], Discard(seat, zone))


@lru_cache(maxsize=_SHARED_ROWS)
def _builds(grid: Grid, seat: int, source: str, piece: str) -> _Row:
    if piece == SIDEWALK:
        return tuple([LaySidewalk(seat, source, edge) for edge in grid.edges])
    return tuple([Build(seat, piece, source, parcel) for parcel in grid.parcels])


_END_TURN = tuple(map(EndTurn, range(_limits.SEATS)))
