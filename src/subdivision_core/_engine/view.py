"""What one seat may know."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from attrs import frozen

from .._board import places
from .._board.board import Board
from .._rules.bonus import BonusTile
from .._rules.effects import Option, Pay
from .._rules.rules import Rules
from .._rules.scoring import ScoreSheet
from .._vocabulary.checks import expect
from .._vocabulary.errors import InvalidArgument
from .._vocabulary.values import Immutable
from .actions import Action, Build, PlaceZone
from .calendar import turns_through
from .legality import Legal
from .seat import Pick, Seat, seat_number
from .standing import Standing, standing_at
from .state import State
from .table import Table, replaced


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
    seat: Seat | None
    picks: tuple[Pick, ...]
    """The seat's own, of the finished turns."""


@frozen(repr=False)
class View(Immutable):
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
    def rules(self) -> Rules:
        """What the game is played by."""
        return self._known.table.setup.rules

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, by seat."""
        return self._known.table.setup.names

    @property
    def bonus_tiles(self) -> tuple[BonusTile | None, ...]:
        """The tile for each round after the first."""
        return self._known.table.setup.tiles

    @property
    def step(self) -> int:
        """The turns and bonus steps so far; pass it back to :meth:`Game.play`."""
        return self._known.table.moment.step

    @property
    def is_over(self) -> bool:
        """Whether the last turn has ended."""
        return not self.to_act

    @property
    def round(self) -> int:
        """The round, from 1. A bonus step belongs to the round that it leads into."""
        return self._known.table.moment.round

    @property
    def turn(self) -> int | None:
        """The turn of the round, from 1; ``None`` in a bonus step and at the end."""
        return self._known.table.moment.turn

    @property
    def die(self) -> str | None:
        """The symbol rolled for this turn; ``None`` in a bonus step and at the end."""
        return self._known.table.die

    @property
    def boards(self) -> tuple[Board, ...]:
        """Each seat's board."""
        table, seat, _ = self._known
        return replaced(table.boards, self.player or 0, seat.board) if seat else table.boards

    @property
    def money(self) -> tuple[int, ...]:
        """Each seat's dollars."""
        table, seat, _ = self._known
        return replaced(table.money, self.player or 0, seat.money) if seat else table.money

    @property
    def hand(self) -> tuple[str, ...]:
        """The seat's zones, sorted."""
        return seat.hand if (seat := self._known.seat) else ()

    @property
    def hands_held(self) -> tuple[tuple[str, ...], ...]:
        """The hand with which this seat began each turn so far, the one under way included."""
        _, seat, picks = self._known
        current = [seat.pick.held if seat.pick else seat.hand] if seat and self.turn else []
        return (*[pick.held for pick in picks], *current)

    @property
    def discards(self) -> tuple[str | None, ...]:
        """For each turn in which this seat has played, the zone that it discarded, or ``None``."""
        _, seat, picks = self._known
        return tuple(pick.discarded for pick in (*picks, seat and seat.pick) if pick)

    @property
    def pending(self) -> tuple[Activation, ...]:
        """The seat's activations that are still open."""
        seat = self._known.seat
        return tuple([_shown(seat, n) for n in range(len(seat.activations))]) if seat else ()

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won; none until the game is over, or if a solo target was missed."""
        return self._standing().winners() if self.is_over else ()

    def legal_actions(self) -> Sequence[Action]:
        """What this seat may do now, as :func:`legal_actions` lists it."""
        table, seat, _ = self._known
        is_due = self.player in self.to_act
        return Legal(table, self.player or 0, seat) if seat and is_due else ()

    def price(self, action: Action) -> int:
        """What an action would cost in this turn: a placement, or the payments of an option."""
        if isinstance(action, PlaceZone) and self.die:
            self.rules.price(action.at, self.die)  # Refuses an unknown parcel.
            player = action.player if self.player is None else self.player
            player = seat_number(player, len(self.names))
            return self._known.table.price(player, self._seat(player), action.zone, action.at)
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
        table, player = self._known.table, self.player or 0
        board = self._seat(player).board
        return {piece: table.supply(player, board, piece) for piece in table.setup.lookups.supplies}

    def bonuses(self) -> tuple[BonusStatus, ...]:
        """The game's bonus tiles, with everyone's progress on the boards in view."""
        seats = [*map(self._standing().context, range(len(self.names)))]
        winners = dict(enumerate(self._known.table.bonus_winners))
        return tuple(
            BonusStatus(tile, tuple(map(tile.progress, seats)), winners.get(index))
            for index, tile in enumerate(self.bonus_tiles)
            if tile is not None
        )

    def __repr__(self) -> str:
        who = "a spectator" if self.player is None else f"seat {self.player}"
        return f"<View for {who} at {self._known.table.moment}>"

    def __str__(self) -> str:
        from ..render import to_text

        return to_text(self)

    def _repr_svg_(self) -> str:
        from ..render import to_svg

        return to_svg(self)

    def _seat(self, player: int) -> Seat:
        """The seat as it stands; for a spectator, any seat as the step began."""
        table, seat, _ = self._known
        return seat or Seat(table.boards[player], table.money[player], (), ())

    def _standing(self) -> Standing:
        table, seat, _ = self._known
        awards = replaced(table.awards, self.player or 0, seat.awards) if seat else table.awards
        return standing_at(table, self.cards, (self.boards, self.money, awards))


def _shown(seat: Seat, index: int) -> Activation:
    shown = seat.activations[index]
    options = tuple([option for source, option in seat.options if source == shown.source])
    names = places.names(seat.board, seat.targets[index], shown.piece)
    names = names or (*dict.fromkeys(option.at for option in options),)
    return Activation(shown.source, shown.zone.id, shown.piece, shown.built, names, options)


def view(state: State, player: int | None) -> View:
    """What one seat may know of a state, or with ``None`` what a spectator may."""
    expect(state, State, "a state")
    table, deal, picks = state._stage
    setup, variant = table.setup, table.setup.rules.variant
    if player is None:
        known = Knowledge(table, None, ())
    elif deal.hands:
        player = seat_number(player, len(setup.names))
        known = Knowledge(table, state._seats[player], tuple([made[player] for made in picks]))
    else:
        raise InvalidArgument("this game's hands are not known, so only a spectator has a view")
    before = turns_through(variant, setup.start.moment) - bool(setup.start.moment.turn)
    rolls = tuple(chain(*deal.rolls))[before : turns_through(variant, table.moment)]
    placed = tuple([tuple([pick.placed for pick in made]) for made in picks])
    cards = tuple(
        card if setup.open_cards[seat] or seat == player or table.moment.is_end else None
        for seat, card in enumerate(deal.cards)
    )
    return View(player, state.to_act, rolls, placed, cards, known)


def knowledge_of(view: View) -> Knowledge:
    """All that is behind a view, for writing it out."""
    return view._known
