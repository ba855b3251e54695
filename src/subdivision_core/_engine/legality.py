"""The legal actions, as a sequence that makes only the actions asked for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from .._board.bits import nth, select
from .._board.grid import Grid
from .._quick import quick
from .._vocabulary import limits
from .._vocabulary.tiles import SIDEWALK
from .actions import Action, Build, Discard, EndTurn, LaySidewalk, PlaceZone
from .hands import CHOICES
from .state import Pending, State

# Actions are immutable, so all games share rows of them. A base game uses half this many.
_SHARED_ROWS = 1536
_END_TURN = tuple(map(EndTurn, range(limits.SEATS)))
_new_place, _new_discard = quick(PlaceZone), quick(Discard)
_new_build, _new_sidewalk = quick(Build), quick(LaySidewalk)


def legal_actions(state: State, player: int) -> Sequence[Action]:
    """Exactly the actions that :func:`apply` accepts from a seat; none if it is not due.

    The order is fixed and edges have their canonical names. The sequence is lazy, so
    ``len`` and ``random.choice`` cost the same however long it is.
    """
    if type(player) is not int or player not in state.to_act:
        return ()
    money, bits, pending, length, _ = state._seats[player]
    stage = state._stage
    actions = _Actions()
    if not pending:
        for price, affordable in stage.roll.bands:  # noqa: B007 # pragma: no branch - the last is $0
            if money >= price:
                break
        actions._zones = zones = CHOICES[stage.hands[player]][0]
        actions._parcels = parcels = affordable & bits
        actions._each = each = parcels.bit_count() + 1
        length = len(zones) * each
    actions._grid = stage.tables.grid
    actions._player = player
    actions._pending = pending
    actions._length = length
    return actions


class _Actions(Sequence[Action]):
    """Behaves as the tuple of its actions would, and equals a list of them too.

    With activations pending, these are each target of each, and then the end of the turn if
    the length allows for it. Otherwise they are each zone on each parcel, or discarded.
    """

    __slots__ = ("_each", "_grid", "_length", "_parcels", "_pending", "_player", "_zones")
    _each: int  # The actions for one zone: its parcels, and its discard.
    _grid: Grid
    _length: int
    _parcels: int
    _pending: tuple[Pending, ...]
    _player: int
    _zones: tuple[str, ...]

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: Any) -> Any:
        if type(index) is not int or not 0 <= index < self._length:
            return tuple(self)[index]
        if not self._pending:
            zone = self._zones[index // self._each]
            index %= self._each
            if index + 1 == self._each:
                return _new_discard(self._player, zone)
            return _new_place(self._player, zone, self._grid.parcels[nth(self._parcels, index)])
        for site, _, targets in self._pending:
            count = targets.bit_count()
            if index >= count:
                index -= count
            elif site.piece.storeys:
                parcel = self._grid.parcels[nth(targets, index)]
                return _new_build(self._player, site.piece.id, site.source, parcel)
            else:
                return _new_sidewalk(
                    self._player, site.source, self._grid.edges[nth(targets, index)]
                )
        return _END_TURN[self._player]

    def __iter__(self) -> Iterator[Action]:
        grid, player = self._grid, self._player
        actions: list[Action] = []
        if self._pending:
            for site, _, targets in self._pending:
                actions += select(_builds(grid, player, site.source, site.piece.id), targets)
            actions.append(_END_TURN[player])
        else:
            for zone in self._zones:
                actions += select(_plays(grid, player, zone), self._parcels | grid.all_parcels + 1)
        return iter(actions[: self._length])

    def __eq__(self, other: object) -> bool:
        if isinstance(other, _Actions | list | tuple):
            return tuple(self) == tuple(other)
        return NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))


@lru_cache(maxsize=_SHARED_ROWS)
def _plays(grid: Grid, player: int, zone: str) -> tuple[Action, ...]:
    """A zone on each parcel and, one past the last, its discard."""
    return (*[_new_place(player, zone, parcel) for parcel in grid.parcels], Discard(player, zone))


@lru_cache(maxsize=_SHARED_ROWS)
def _builds(grid: Grid, player: int, source: str, piece: str) -> tuple[Action, ...]:
    if piece == SIDEWALK:
        return tuple([_new_sidewalk(player, source, edge) for edge in grid.edges])
    return tuple([_new_build(player, piece, source, parcel) for parcel in grid.parcels])
