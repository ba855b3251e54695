"""The legal actions, as a sequence that makes only the actions asked for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

from .. import _limits
from .._bits import nth, select
from .._content.tables import Site, Tables
from .._geometry import Grid
from .abilities import is_locked
from .actions import Action, Build, Discard, EndTurn, LaySidewalk, PlaceZone
from .deal import Hand
from .state import Pending, Seat, State

_Row = tuple[Action, ...]
"""One zone's action for every parcel or edge."""

# Actions are immutable, so all games share rows of them. A base game uses half this many.
_SHARED_ROWS = 1536


def legal_actions(state: State, player: int) -> Sequence[Action]:
    """Exactly the actions that :func:`apply` accepts from a seat; none if it is not due.

    The order is fixed and edges have their canonical names. The sequence is lazy, so
    ``len`` and ``random.choice`` cost the same however long it is.
    """
    if type(player) is int and player in state.to_act:
        stage = state._stage
        seat, hand = state._seats[player], stage.hands[player]
        return actions_of(stage.tables, player, seat, hand, stage.matching)
    return ()


def actions_of(tables: Tables, player: int, seat: Seat, hand: Hand, matching: int) -> Sequence[Action]:
    """The actions of a seat that is due, which depend on nothing hidden from it."""
    money, bits, pending, _ = seat
    if pending:
        builds = _Builds()
        length = 0 if pending[0][1] and is_locked(tables, pending) else 1
        for _, _, targets in pending:
            length += targets.bit_count()
        builds.tables, builds.player, builds.pending, builds.length = tables, player, pending, length
        return builds
    variant, everywhere = tables.variant, tables.grid.all_parcels
    parcels = matching if money >= variant.matching_price else 0
    if money >= variant.placement_price:
        parcels |= everywhere ^ matching
    plays = _Plays()
    plays.rows = rows = _hand(tables.grid, player, hand)
    plays.parcels = parcels = parcels & bits | everywhere + 1
    plays.length = len(rows) * parcels.bit_count()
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

    __slots__ = ("parcels", "rows")
    parcels: int
    rows: tuple[_Row, ...]

    def __getitem__(self, index: Any) -> Any:
        if type(index) is int and 0 <= index < self.length:
            each = self.parcels.bit_count()
            return self.rows[index // each][nth(self.parcels, index % each)]
        return tuple(self)[index]

    def __iter__(self) -> Iterator[Action]:
        return chain.from_iterable([select(row, self.parcels) for row in self.rows])


class _Builds(_Actions):
    """Each target of each activation, then the end of the turn if the length allows for it."""

    __slots__ = ("pending", "player", "tables")
    pending: tuple[Pending, ...]
    player: int
    tables: Tables

    def __getitem__(self, index: Any) -> Any:
        if type(index) is int and 0 <= index < self.length:
            for site, _, targets in self.pending:
                count = targets.bit_count()
                if index < count:
                    row = _builds(self.tables.grid, self.player, self.tables.sites[site])
                    return row[nth(targets, index)]
                index -= count
            return _END_TURN[self.player]
        return tuple(self)[index]

    def __iter__(self) -> Iterator[Action]:
        actions: list[Action] = []
        for site, _, targets in self.pending:
            actions += select(_builds(self.tables.grid, self.player, self.tables.sites[site]), targets)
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
def _builds(grid: Grid, seat: int, site: Site) -> _Row:
    if site.piece.storeys:
        return tuple([Build(seat, site.piece.id, site.source, at) for at in grid.parcels])
    return tuple([LaySidewalk(seat, site.source, edge) for edge in grid.edges])


_END_TURN = tuple(map(EndTurn, range(_limits.SEATS)))
