"""What one seat may know."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import chain

from attrs import field, frozen

from .._board.board import Board
from .._board.shape import Drawn
from .._play import refusals
from .._play.actions import Action, Build, Choose, PlaceZone
from .._play.bills import bill_for, dollars_of
from .._play.deal import draws_of
from .._play.decks import choices_of, row_of
from .._play.door import actor, names_in
from .._play.legality import actions_of
from .._play.moves import MOVES
from .._play.reducer import act
from .._play.refusals import Refused
from .._play.seat import FROM_HAND, NO_HAND, Hand, Use
from .._play.state import AtTable, PlayerState, State, player_state
from .._play.story import Note, Story, told
from .._play.turn import Turn
from .._rules.bonus import BonusTile
from .._rules.effects import Option
from .._rules.holdings import Cards
from .._rules.scoring import ScoreSheet
from .._vocabulary.checks import expect, seat_number
from .._vocabulary.errors import InvalidArgument
from .._vocabulary.values import Immutable, replaced
from ..events import Event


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
class OpenOffer(Immutable):
    """Some options that a seat may take with :class:`Choose`: an ability's, or cards to keep."""

    source: str
    """The id of the ability or the deck."""
    at: str | None
    """The parcel that the offer was made for, if any."""
    required: bool
    """Whether it comes before anything else."""
    options: tuple[Option, ...]
    """Those that are legal now; perhaps none. A card's has the card's id as its name."""


@frozen
class BonusStatus(Immutable):
    """A face-up bonus tile, and how everyone is doing."""

    tile: BonusTile
    """The tile."""
    progress: tuple[int, ...]
    """Each seat's measure now, to hold against ``tile.at_least``."""
    winners: tuple[int, ...] | None
    """The seats that won it; ``None`` until it has been checked."""


@frozen(repr=False)
class View(AtTable, Drawn):
    """All that one seat may know, and no more: enough for a front end or a bot.

    Other seats' holdings show as they stood when the step under way began. Methods compute their
    answers on each call, from the view alone. Two views are equal when the seat cannot tell them
    apart.
    """

    player: int | None
    """The seat that is looking; ``None`` for a spectator."""
    rolls: tuple[str, ...]
    """The roll of every turn so far."""
    placed: tuple[tuple[str | None, ...], ...]
    """For each finished turn, the zone that each seat placed; ``None`` for a discard."""
    _hand: Hand = NO_HAND
    _picks: tuple[Hand, ...] = ()
    """The seat's hand as each finished turn left it."""
    _drawn: tuple[tuple[Cards, ...], ...] = ()
    """For each deck, the cards that the seat has drawn from it each time."""

    @property
    def own(self) -> PlayerState:
        """The board, money, counters, cards and hand of the seat that is looking.

        :raises InvalidArgument: for a spectator.
        """
        if self.player is None:
            raise InvalidArgument("a spectator has no board of their own")
        return player_state(self._seats[self.player].holdings, self._hand)

    @property
    def bonus_tiles(self) -> tuple[BonusTile | None, ...]:
        """The tile for each round after the first."""
        return self._table.setup.tiles

    @property
    def boards(self) -> tuple[Board, ...]:
        """Each seat's board."""
        return tuple([seat.holdings.board for seat in self._seats])

    @property
    def money(self) -> tuple[int, ...]:
        """Each seat's dollars."""
        return tuple([seat.holdings.money for seat in self._seats])

    @property
    def counters(self) -> tuple[Mapping[str, int], ...]:
        """Each seat's counters, by name."""
        return tuple([seat.holdings.counters for seat in self._seats])

    @property
    def cards(self) -> tuple[str | None, ...]:
        """Each seat's card from ``with_cards``, if the variant has any; ``None`` while secret."""
        return tuple(
            [seat.holdings.cards[0][0] for seat in self._seats if self.rules.variant.cards]
        )

    @property
    def hand(self) -> tuple[str, ...]:
        """The seat's zones, sorted."""
        return self._hand.zones

    @property
    def must_play_zone(self) -> bool:
        """Whether the seat has yet to place or discard its zone of this turn."""
        return self.player is not None and self._seats[self.player].decisions.must_play

    @property
    def hands_held(self) -> tuple[tuple[str, ...], ...]:
        """The hand with which this seat began each turn so far, the one under way included."""
        return tuple([hand.held for hand in self._hands()])

    @property
    def discards(self) -> tuple[str | None, ...]:
        """For each turn in which this seat has played, the zone that it discarded, or ``None``."""
        hands = self._picks if self.must_play_zone else self._hands()
        return tuple([hand.discarded for hand in hands])

    @property
    def pending(self) -> tuple[Activation, ...]:
        """The seat's activations that are still open."""
        if self.player is None:
            return ()
        seat, pending = self._seats[self.player], []
        uses = {use.by.source: use for use in seat.uses}
        for each in seat.decisions.activations:
            _, targets, options = uses.get(each.source, Use(each))
            targets = targets or tuple(dict.fromkeys([str(option.at) for option in options]))
            pending.append(
                Activation(each.source, each.zone.id, each.piece, each.built, targets, options)
            )
        return tuple(pending)

    @property
    def offers(self) -> tuple[OpenOffer, ...]:
        """The seat's open offers, or in a keep step the decks that it must keep a card of."""
        if self.player is None:
            return ()
        holdings, decisions, _, uses = self._seats[self.player]
        options = {use.by.source: use.options for use in uses}
        offers = [
            OpenOffer(each.source, each.at, each.required, options.get(each.source, ()))
            for each in decisions.offers
        ]
        for deck, drawn, kept in zip(
            self.rules.decks, self._hand.drawn, holdings.cards, strict=False
        ):
            if deck.id in decisions.keeping:
                cards = [Option(str(card), None, ()) for card in choices_of(drawn, kept)]
                offers.append(OpenOffer(deck.id, None, True, tuple(cards)))
        return tuple(offers)

    def cards_of(self, seat: int) -> tuple[str | None, ...]:
        """The ids of the cards in force for a seat, deck by deck; ``None`` for a hidden one."""
        return self._seats[seat_number(seat, len(self._seats))].holdings.all_cards

    def legal_actions(self) -> Sequence[Action]:
        """What this seat may do now, as :func:`legal_actions` lists it."""
        if self.player is None:
            return ()
        return actions_of(self._table, self.player, self._seats[self.player], self._hand)

    def price(self, action: Action) -> int:
        """The dollars that an action would cost: a price, any rule's cost, an option's payments."""
        if isinstance(action, PlaceZone) and self.die:
            self.rules.price(action.at, self.die)  # Refuses an unknown parcel.
            player = action.player if self.player is None else self.player
            turn = self._turn(seat_number(player, len(self.names)))
            return dollars_of(bill_for(turn, action.zone, FROM_HAND, action.at))
        if isinstance(action, Build | Choose) and action.player == self.player:
            with suppress(Refused):
                turn = self._turn(action.player)
                MOVES[type(action)](turn, *names_in(action, turn, False))
                return sum([note[2] for note in turn.notes if note[0] is Story.money_paid])
        return 0

    def preview(self, action: Action) -> "Preview":
        """What one of this seat's actions would do, as far as the end of its own step.

        It is made from the view alone, so it shows no roll, hand or move of another seat. To draft
        a whole turn, preview the next action from the preview's view.

        :raises IllegalAction: as :meth:`Game.play` would, and for another seat's action.
        """
        try:
            if (player := actor(action, self._table)) != self.player:
                raise refusals.not_this_seat(self.names[player])
            seat, due = act(turn := self._turn(player), action, self.to_act)
        except Refused as reason:
            raise reason.error(action, self.rules) from None
        seats, memory = replaced(self._seats, player, seat), (self._picks, self._drawn)
        after = View(self._table, due, seats, player, self.rolls, self.placed, turn.hand, *memory)
        return Preview(after, player not in due, tuple(turn.notes))

    def scores(self) -> tuple[ScoreSheet, ...]:
        """Every seat's score on the boards in view, without the points of others' secret cards."""
        return self._standing().sheets()

    def supply(self) -> dict[str, int | None]:
        """How many more of each improvement, and of ``sidewalk``, the box could give this seat.

        ``None`` means no limit.
        """
        turn = self._turn(self.player or 0)
        limits = turn.lookups.limits
        return {
            piece: max(int(turn.supply(piece)), 0) if limits[piece] else None for piece in limits
        }

    def bonuses(self) -> tuple[BonusStatus, ...]:
        """The game's bonus tiles, with everyone's progress on the boards in view."""
        seats = [*map(self._standing().context, range(len(self.names)))]
        winners = dict(enumerate(self._table.past.bonus_winners))
        return tuple(
            BonusStatus(tile, tuple(map(tile.progress, seats)), winners.get(index))
            for index, tile in enumerate(self.bonus_tiles)
            if tile is not None
        )

    def __repr__(self) -> str:
        who = "a spectator" if self.player is None else f"seat {self.player}"
        return f"<View for {who} at {self._table.moment}>"

    def _hands(self) -> tuple[Hand, ...]:
        return (*self._picks, self._hand) if self.turn and self.player is not None else self._picks

    def _turn(self, player: int) -> Turn:
        return Turn(self._table, player, self._seats[player], self._hand)


@frozen
class Preview(Immutable):
    """What an action would do, from :meth:`View.preview`."""

    view: View
    """The seat's view afterwards. It stays in the same step, and is never over."""
    ends_turn: bool
    """Whether the seat would then have nothing left to decide in this step."""
    _notes: tuple[Note, ...] = field(eq=False, repr=False)

    @property
    def events(self) -> tuple[Event, ...]:
        """What the action would cause for this seat."""
        return told(self._notes, self.view.names, self.view.step, self.view.rules)


def view(state: State, player: int | None) -> View:
    """What one seat may know of a state, or with ``None`` what a spectator may."""
    expect(state, State, "a state")
    table, deal, picks = state._table, state.deal, state._picks
    start, now = table.setup.start.moment, table.moment
    rolls = tuple(chain(*deal.rolls))[start.turns_before : now.turns_before + bool(now.turn)]
    placed = tuple([tuple([hand.placed for hand in hands]) for hands in picks])
    if player is None:
        return View(table, state.to_act, table.seats, None, rolls, placed)
    if not deal.hands:
        raise InvalidArgument("this game's hands are not known, so only a spectator has a view")
    player = seat_number(player, len(table.seats))
    seats = replaced(table.seats, player, state._seats[player])
    own = tuple([hands[player] for hands in picks])
    drawn = tuple(
        tuple([row_of(draw, deck, player) for draw in draws_of(deal, deck)[first : latest + 1]])
        for deck, first, latest in zip(state.rules.decks, start.draws, now.draws, strict=True)
    )
    return View(table, state.to_act, seats, player, rolls, placed, state._hands[player], own, drawn)
