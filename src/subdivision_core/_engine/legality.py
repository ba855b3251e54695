"""The legal actions, as sequences that make only the actions asked for."""

from collections.abc import Iterator, Sequence
from typing import Any

from .._board.places import EVERYWHERE, names, nth, nth_of_many, size
from .._vocabulary.checks import expect
from .._vocabulary.tiles import SIDEWALK
from .._vocabulary.values import Immutable, Memo, whole
from .actions import Action, Build, Discard, EndTurn, LaySidewalk, PlaceZone
from .conditions import placing
from .seat import Hand, Seat
from .state import State
from .table import Table

# Actions are immutable and hold only names, so whole lists share those that keep coming up.
_place = Memo(lambda fields: PlaceZone(*fields))
_discard = Memo(lambda fields: Discard(*fields))
_build = Memo(lambda fields: Build(*fields))
_lay = Memo(lambda fields: LaySidewalk(*fields))
_end = Memo(EndTurn)


def legal_actions(state: State, player: int) -> Sequence[Action]:
    """Exactly the actions that :func:`apply` accepts from a seat; none if it is not due.

    The order is fixed and edges have their canonical names. The sequence is lazy, so
    ``len`` and ``random.choice`` cost far less than listing it.
    """
    if type(state) is not State or type(player) is not int:
        expect(state, State, "a state")
        return legal_actions(state, seat) if type(seat := whole(player)) is int else ()
    if player not in state.to_act:
        return ()
    if (seat := state._seats[player]).activations:
        return Uses(player, seat)
    return Picks(state._known.table, player, seat, state._hands[player])


class _Legal(Sequence[Action], Immutable):
    """The legal actions of a seat that is due. Behaves as a tuple, and equals a list too."""

    __slots__ = ("_length", "_player")
    _length: int

    def __len__(self) -> int:
        return self._length

    def __eq__(self, other: object) -> bool:
        if isinstance(other, _Legal | list | tuple):
            return tuple(self) == tuple(other)
        return NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)

    def __repr__(self) -> str:
        return repr(tuple(self))


class Picks(_Legal):
    """Each kind of zone in the hand on each parcel where it may go, and then discarded."""

    __slots__ = ("_board", "_parcels", "_zones")

    def __init__(self, table: Table, player: int, seat: Seat, hand: Hand) -> None:
        self._player, self._board, self._zones = player, seat.board, hand.kinds
        if table.setup.play_rules[player] or not hand.kinds:
            parcels = [placing(table, player, seat, zone, EVERYWHERE)[-1] for zone in hand.kinds]
            self._parcels, self._length = parcels, sum(map(size, parcels)) + len(parcels)
        else:  # Without play rules, every zone may go where any may.
            shared, count = placing(table, player, seat, "", EVERYWHERE)[-1], len(hand.kinds)
            self._parcels, self._length = [shared] * count, (size(shared) + 1) * count

    def __iter__(self) -> Iterator[Action]:
        actions: list[Action] = []
        for zone, parcels in zip(self._zones, self._parcels, strict=True):
            actions += [_place[self._player, zone, at] for at in names(self._board, parcels)]
            actions.append(_discard[self._player, zone])
        return iter(actions)

    def __getitem__(self, index: Any) -> Any:
        if type(index) is not int or not 0 <= index < self._length:
            return tuple(self)[index]
        row = 0
        while index > (count := size(self._parcels[row])):
            index, row = index - count - 1, row + 1
        if index == count:
            return _discard[self._player, self._zones[row]]
        at = nth_of_many(self._board, self._parcels[row], index)
        return _place[self._player, self._zones[row], at]


class Uses(_Legal):
    """Each option or target of each activation, and then the end of the turn if it may end."""

    __slots__ = ("_seat",)

    def __init__(self, player: int, seat: Seat) -> None:
        length = len(seat.options) + (not seat.activations[0].must_go_on)
        for targets in seat.targets:
            length += size(targets)
        self._player, self._seat, self._length = player, seat, length

    def __iter__(self) -> Iterator[Action]:
        player, seat = self._player, self._seat
        actions: list[Action] = []
        for each, targets in zip(seat.activations, seat.targets, strict=True):
            for source, option in seat.options:
                if source == each.source:
                    actions.append(_build[player, option.name, source, option.at])
            places = names(seat.board, targets, each.piece)
            if each.piece == SIDEWALK:
                actions += [_lay[player, each.source, edge] for edge in places]
            else:
                actions += [_build[player, each.piece, each.source, at] for at in places]
        return iter(actions if seat.activations[0].must_go_on else [*actions, _end[player]])

    def __getitem__(self, index: Any) -> Any:
        seat, row = self._seat, 0
        if seat.options or type(index) is not int or not 0 <= index < self._length:
            return tuple(self)[index]
        for targets in seat.targets:
            if index < size(targets):
                used = seat.activations[row]
                place = nth(seat.board, targets, index, used.piece)
                if used.piece == SIDEWALK:
                    return _lay[self._player, used.source, place]
                return _build[self._player, used.piece, used.source, place]
            index, row = index - size(targets), row + 1
        return _end[self._player]
