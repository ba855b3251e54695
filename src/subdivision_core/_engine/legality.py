"""The legal actions, as a sequence that makes only the actions asked for."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import overload

from .._bits import indices, nth
from .._content.tables import Site, Tables
from .._geometry import Grid
from .abilities import is_locked
from .actions import Action, Build, Discard, EndTurn, LaySidewalk, PlaceZone
from .deal import Hand
from .state import Pending, PlayerState, State

# Actions are immutable, so every game shares them. The base game fills under half of this.
_SHARED_ACTIONS = 1 << 16


def legal_actions(state: State, player: int) -> Sequence[Action]:
    """Exactly the actions that :func:`apply` accepts from a seat; none if it is not due.

    The order is fixed and edges have their canonical names. The sequence is lazy, so
    ``len`` and ``random.choice`` cost the same however long it is.
    """
    if type(player) is int and player in state.to_act:
        return actions_of(player, state.players[player], state._stage.matching)
    return ()


def actions_of(seat: int, player: PlayerState, matching: int) -> Sequence[Action]:
    """The actions of a seat that is due, which depend on nothing hidden from it."""
    board = player.board
    tables = board._tables
    if pending := player._pending:
        return _Builds(tables, seat, pending, not is_locked(pending, board))
    variant, grid = tables.variant, tables.grid
    parcels = matching if player.money >= variant.matching_price else 0
    if player.money >= variant.placement_price:
        parcels |= grid.all_parcels ^ matching
    discard = grid.all_parcels + 1
    return _Picks(grid, seat, _distinct(player.hand), parcels & ~board._covered | discard)


class _Actions(Sequence[Action]):
    """Behaves as the tuple of its actions would, and equals a list of them too."""

    __slots__ = ("_length",)
    _length: int

    @abstractmethod
    def _at(self, index: int) -> Action: ...

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> Action: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Action, ...]: ...
    def __getitem__(self, index: int | slice) -> Action | tuple[Action, ...]:
        if type(index) is int and 0 <= index < self._length:
            return self._at(index)
        return tuple(self)[index]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, _Actions | list | tuple):
            return tuple(self) == tuple(other)
        return NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))


class _Picks(_Actions):
    """Each zone of a hand on each parcel, where the bit past the last parcel is the discard."""

    __slots__ = ("_grid", "_parcels", "_seat", "_zones")

    def __init__(self, grid: Grid, seat: int, zones: Hand, parcels: int) -> None:
        self._grid = grid
        self._seat = seat
        self._zones = zones
        self._parcels = parcels
        self._length = len(zones) * parcels.bit_count()

    def _at(self, index: int) -> Action:
        each = self._parcels.bit_count()
        parcel = nth(self._parcels, index % each)
        return _pick(self._grid, self._seat, self._zones[index // each], parcel)

    def __iter__(self) -> Iterator[Action]:
        grid, seat, parcels = self._grid, self._seat, indices(self._parcels)
        return iter([_pick(grid, seat, zone, at) for zone in self._zones for at in parcels])


class _Builds(_Actions):
    """Each target of each pending activation, then the end of the turn if that is allowed."""

    __slots__ = ("_may_end", "_pending", "_seat", "_tables")

    def __init__(
        self, tables: Tables, seat: int, pending: tuple[Pending, ...], may_end: bool
    ) -> None:
        self._tables = tables
        self._seat = seat
        self._pending = pending
        self._may_end = may_end
        length = 1 if may_end else 0
        for _, _, targets in pending:
            length += targets.bit_count()
        self._length = length

    def _at(self, index: int) -> Action:
        for site, _, targets in self._pending:
            count = targets.bit_count()
            if index < count:
                tables = self._tables
                return _build(tables.grid, self._seat, tables.sites[site], nth(targets, index))
            index -= count
        return _end_turn(self._seat)

    def __iter__(self) -> Iterator[Action]:
        grid, sites, seat = self._tables.grid, self._tables.sites, self._seat
        for site, _, targets in self._pending:
            yield from [_build(grid, seat, sites[site], target) for target in indices(targets)]
        if self._may_end:
            yield _end_turn(seat)


@lru_cache(maxsize=4096)
def _distinct(hand: Hand) -> Hand:
    return tuple(dict.fromkeys(hand))


@lru_cache(maxsize=_SHARED_ACTIONS)
def _pick(grid: Grid, seat: int, zone: str, parcel: int) -> Action:
    if parcel == len(grid.parcels):
        return Discard(seat, zone)
    return PlaceZone(seat, zone, grid.parcels[parcel])


@lru_cache(maxsize=_SHARED_ACTIONS)
def _build(grid: Grid, seat: int, site: Site, target: int) -> Action:
    if site.piece.storeys:
        return Build(seat, site.piece.id, site.source, grid.parcels[target])
    return LaySidewalk(seat, site.source, grid.edges[target])


_end_turn = lru_cache(maxsize=None)(EndTurn)
