"""What one seat may know."""

from collections.abc import Sequence
from itertools import chain, repeat
from typing import NamedTuple

from attrs import frozen

from .._board.board import Board
from .._board.places import Places, names
from .._board.shape import Drawn
from .._rules.bonus import BonusTile
from .._rules.effects import Option, Pay
from .._rules.lookups import Activated
from .._rules.scoring import ScoreSheet
from .._vocabulary.checks import expect
from .._vocabulary.errors import InvalidArgument
from .._vocabulary.values import Immutable
from .actions import Action, Build, PlaceZone
from .calendar import turns_through
from .legality import Picks, Uses
from .seat import NO_HAND, Hand, Seat, seat_number
from .standing import Standing, standing_at
from .state import AtTable, State
from .table import Table, replaced
from .turn import Turn


@frozen
class Activation(Immutable):
    """An activated zone that has not been used up."""

    source: str
    """The zone's parcel."""
    zone: str
    """Its kind."""
    builds: str
    """An improvement, ``sidewalk``, or the id of the zone's :class:`Ability`."""
    built: int
    """The pieces that it has built so far."""
    targets: tuple[str, ...]
    """The parcels or edges on which it could be used now; perhaps none."""
    options: tuple[Option, ...] = ()
    """For an :class:`Ability`, the options that are legal now."""


@frozen
class BonusStatus(Immutable):
    """A face-up bonus tile, and how everyone is doing."""

    tile: BonusTile
    """The tile."""
    progress: tuple[int, ...]
    """Each seat's measure now, to hold against ``tile.at_least``."""
    winners: tuple[int, ...] | None
    """The seats that won it; ``None`` until it has been checked."""


class Knowledge(NamedTuple):
    """What a view holds behind its properties."""

    table: Table
    seats: tuple[Seat, ...]
    """The table's, but with the seat's own as it stands."""
    hand: Hand = NO_HAND
    picks: tuple[Hand, ...] = ()
    """The seat's own, of the finished turns."""


@frozen(repr=False)
class View(AtTable, Drawn):
    """All that one seat may know, and no more: enough for a front end or a bot.

    Other seats' boards and money show as they stood when the step under way began.
    Methods compute their answers on each call, from the view alone. Two views are equal
    exactly when the seat cannot tell them apart.
    """

    player: int | None
    """The seat that is looking; ``None`` for a spectator."""
    to_act: tuple[int, ...]
    """The seats that have a decision to make."""
    rolls: tuple[str, ...]
    """The roll of every turn so far."""
    placed: tuple[tuple[str | None, ...], ...]
    """For each finished turn, the zone that each seat placed; ``None`` for a discard."""
    cards: tuple[str | None, ...]
    """The id of each seat's card, if the variant has any; ``None`` while it is a secret."""
    _known: Knowledge

    @property
    def bonus_tiles(self) -> tuple[BonusTile | None, ...]:
        """The tile for each round after the first."""
        return self._table.setup.tiles

    @property
    def boards(self) -> tuple[Board, ...]:
        """Each seat's board."""
        return tuple([seat.board for seat in self._known.seats])

    @property
    def money(self) -> tuple[int, ...]:
        """Each seat's dollars."""
        return tuple([seat.money for seat in self._known.seats])

    @property
    def hand(self) -> tuple[str, ...]:
        """The seat's zones, sorted."""
        return self._known.hand.zones

    @property
    def hands_held(self) -> tuple[tuple[str, ...], ...]:
        """The hand with which this seat began each turn so far, the one under way included."""
        return tuple([hand.held for hand in self._hands()])

    @property
    def discards(self) -> tuple[str | None, ...]:
        """For each turn in which this seat has played, the zone that it discarded, or ``None``."""
        is_picking = self.player in self.to_act and not self.pending
        hands = self._known.picks if is_picking else self._hands()
        return tuple([hand.discarded for hand in hands])

    @property
    def pending(self) -> tuple[Activation, ...]:
        """The seat's activations that are still open."""
        if self.player is None:
            return ()
        seat = self._known.seats[self.player]
        return tuple(map(_shown, repeat(seat), seat.activations, seat.targets))

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won; none until the game is over, or if a solo target was missed."""
        return self._standing().winners() if self.is_over else ()

    def legal_actions(self) -> Sequence[Action]:
        """What this seat may do now, as :func:`legal_actions` lists it."""
        if self.player is None or self.player not in self.to_act:
            return ()
        if (seat := self._known.seats[self.player]).activations:
            return Uses(self.player, seat)
        return Picks(self._table, self.player, seat, self._known.hand)

    def price(self, action: Action) -> int:
        """What an action would cost in this turn: a placement, or the payments of an option."""
        if isinstance(action, PlaceZone) and self.die:
            self.rules.price(action.at, self.die)  # Refuses an unknown parcel.
            player = action.player if self.player is None else self.player
            return self._turn(seat_number(player, len(self.names))).price(action.zone, action.at)
        return sum(
            effect.amount
            for activation in self.pending
            for option in activation.options
            if action == Build(self.player, option.name, activation.source, option.at)
            for effect in option.effects
            if isinstance(effect, Pay)
        )

    def scores(self) -> tuple[ScoreSheet, ...]:
        """Every seat's score on the boards in view, without the points of others' secret cards."""
        return self._standing().sheets()

    def supply(self) -> dict[str, int | None]:
        """How many more of each improvement, and of ``sidewalk``, the box could give this seat.

        ``None`` means no limit.
        """
        turn = self._turn(self.player or 0)
        return {piece: turn.supply(piece) for piece in turn.lookups.supplies}

    def bonuses(self) -> tuple[BonusStatus, ...]:
        """The game's bonus tiles, with everyone's progress on the boards in view."""
        seats = [*map(self._standing().context, range(len(self.names)))]
        winners = dict(enumerate(self._table.bonus_winners))
        return tuple(
            BonusStatus(tile, tuple(map(tile.progress, seats)), winners.get(index))
            for index, tile in enumerate(self.bonus_tiles)
            if tile is not None
        )

    def __repr__(self) -> str:
        who = "a spectator" if self.player is None else f"seat {self.player}"
        return f"<View for {who} at {self._table.moment}>"

    def _hands(self) -> tuple[Hand, ...]:
        _, _, hand, picks = self._known
        return (*picks, hand) if self.turn and self.player is not None else picks

    def _turn(self, player: int) -> Turn:
        return Turn(self._table, player, self._known.seats[player])

    def _standing(self) -> Standing:
        return standing_at(self._table, self._known.seats, self.cards)


def _shown(seat: Seat, shown: Activated, targets: Places) -> Activation:
    options = tuple([option for source, option in seat.options if source == shown.source])
    places = names(seat.board, targets, shown.piece) or dict.fromkeys(one.at for one in options)
    return Activation(shown.source, shown.zone.id, shown.piece, shown.built, (*places,), options)


def view(state: State, player: int | None) -> View:
    """What one seat may know of a state, or with ``None`` what a spectator may."""
    expect(state, State, "a state")
    table, deal, picks = state._table, state.deal, state._known.picks
    setup, variant = table.setup, table.setup.rules.variant
    if player is None:
        known = Knowledge(table, table.seats)
    elif deal.hands:
        player = seat_number(player, len(setup.names))
        seats = replaced(table.seats, player, state._seats[player])
        own = tuple([hands[player] for hands in picks])
        known = Knowledge(table, seats, state._hands[player], own)
    else:
        raise InvalidArgument("this game's hands are not known, so only a spectator has a view")
    before, through = setup.start.turns_before(variant), turns_through(variant, table.moment)
    rolls = tuple(chain(*deal.rolls))[before:through]
    placed = tuple([tuple([hand.placed for hand in hands]) for hands in picks])
    cards = tuple(
        card if setup.open_cards[seat] or seat == player or table.moment.is_end else None
        for seat, card in enumerate(deal.cards)
    )
    return View(player, state.to_act, rolls, placed, cards, known)


def knowledge_of(view: View) -> Knowledge:
    """All that is behind a view, for writing it out."""
    return view._known
