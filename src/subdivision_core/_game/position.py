"""Positions: a table at one moment, without its past."""

from collections.abc import Mapping

from attrs import evolve, field, frozen

from .._board.board import Board
from .._board.shape import Drawn
from .._play.calendar import Start
from .._play.rules import Rules
from .._play.seat import NO_HAND, ZONE_TO_PLAY, Hand, Seat, Zones
from .._play.standing import Standing
from .._play.state import State
from .._play.steps import hands_for
from .._play.table import Seats, as_others_see
from .._rules.holdings import Holdings
from .._rules.scoring import ScoreSheet
from .._vocabulary.checks import seat_number


@frozen(repr=False)
class Position(Drawn):
    """Some players' boards and holdings, to score or to start a game from.

    Nobody checks that play could reach it. Whatever is ``None`` is not given, and a game that
    starts here draws it as usual.

    >>> position = loads_position('{"board": "ring-road", "tiles": {"A1": "civic"}}')
    >>> position.scores()[0]["highway"]
    5
    """

    rules: Rules
    """What it is scored by."""
    names: tuple[str, ...]
    """The players' names."""
    hands: tuple[Zones | None, ...]
    """Each player's zones."""
    _seats: Seats
    _began: tuple[Seat | None, ...]
    """Each seat that has acted in the step under way, as the others still see it."""
    _picks: tuple[Hand, ...]
    """The zone that each has placed or discarded in that step, or the cards that it drew."""
    round: int | None = None
    """The round. Without one it is scored as a finished game, and a game begins with round 1."""
    turn: int | None = None
    """The turn that is under way. Without one, the round is about to begin."""
    die: str | None = None
    """The roll for that turn."""
    bonus_tiles: tuple[str | None, ...] | None = None
    """The id of the tile for each round after the first."""
    _keep_before_turn: int | None = None
    """The turn whose keep step is under way."""
    _ended_a_game: bool = field(default=False, eq=False)
    """Whether play is known to have ended here, and so turned every card face up."""

    @property
    def boards(self) -> tuple[Board, ...]:
        """Each player's board."""
        return tuple(seat.holdings.board for seat in self._seats)

    @property
    def money(self) -> tuple[int, ...]:
        """Each player's dollars."""
        return tuple(seat.holdings.money for seat in self._seats)

    @property
    def awards(self) -> tuple[int, ...]:
        """The points that each player has been awarded."""
        return tuple(seat.holdings.awarded for seat in self._seats)

    @property
    def counters(self) -> tuple[Mapping[str, int], ...]:
        """Each player's counters, by name."""
        return tuple(seat.holdings.counters for seat in self._seats)

    @property
    def cards(self) -> tuple[str | None, ...]:
        """The id of each player's card from ``with_cards``."""
        plain = [seat.holdings.cards[0] if self.rules.variant.cards else () for seat in self._seats]
        return tuple(cards[0] if cards else None for cards in plain)

    @property
    def pending(self) -> tuple[tuple[tuple[str, int], ...] | None, ...]:
        """For a player who has played a zone, each activated parcel and the pieces it has built.

        Without a turn, these are the activations of the round's bonus step.
        """
        return tuple(
            None if left.must_play else tuple((one.source, one.built) for one in left.activations)
            for _, left, _, _ in self._seats
        )

    @property
    def winners(self) -> tuple[int, ...]:
        """The players who would win if the game ended here."""
        return self._standing().winners()

    def cards_of(self, seat: int) -> tuple[str | None, ...]:
        """The ids of the cards that it gives a seat, deck by deck."""
        return self._seats[seat_number(seat, len(self._seats))].holdings.all_cards

    def scores(self) -> tuple[ScoreSheet, ...]:
        """Each player's score.

        :raises LimitExceeded: if a very large board's sidewalks are too tangled to search.
        """
        return self._standing().sheets()

    def __repr__(self) -> str:
        return f"<Position of {self.rules.variant.id} for {list(self.names)}>"

    @property
    def _is_under_way(self) -> bool:
        """Whether a step has begun, so that the rules have had their say at its opening."""
        is_bonus = any(pending is not None for pending in self.pending)
        return bool(self.turn or self._keep_before_turn or is_bonus)

    def _start(self) -> Start:
        """Where a game that starts from here begins."""
        phases = {"keep", "turn"}
        if self._is_under_way:
            phases = {"turn" if self.turn else "keep" if self._keep_before_turn else "bonus"}
        when = self.round or 1, self.turn or self._keep_before_turn or 1
        calendar = self.rules._lookups.calendar
        moment = next(m for m in calendar if (m.round, m.next_turn) == when and m.phase in phases)
        began = enumerate(self._as_begun()._seats if moment.turn else ())
        return Start(moment, tuple(n for n, seat in began if not seat.decisions.must_play))

    def _as_begun(self) -> "Position":
        """The table before any seat acted in the step under way."""
        seats = tuple(began or seat for began, seat in zip(self._began, self._seats, strict=True))
        return evolve(self, seats=seats, began=(None,) * len(seats), picks=(NO_HAND,) * len(seats))

    def _standing(self) -> Standing:
        moment = self.rules._lookups.calendar[-1]
        if self.round or self._is_under_way:
            moment = evolve(self._start().moment, turn=self.turn)
        return Standing(self.rules, tuple(seat.holdings for seat in self._seats), moment, self.die)


def at_rest(rules: Rules, names: tuple[str, ...], holdings: tuple[Holdings, ...] = ()) -> Position:
    """A position that gives nothing but some holdings; by default those of a new game."""
    variant, none = rules.variant, (None,) * len(names)
    cards = ((),) * len(rules.decks)
    usual = Holdings(rules.empty_board(), variant.starting_money, (), variant.counters, cards)
    seats = tuple(Seat(each, ZONE_TO_PLAY) for each in holdings or [usual] * len(names))
    return Position(rules, names, none, seats, none, (NO_HAND,) * len(names))


def position_of(state: State) -> Position:
    """The position of a state, with as many of its secrets as the state knows."""
    table, rules, deal, moment = state._table, state.rules, state.deal, state._table.moment
    if state.is_over:
        return evolve(at_rest(rules, state.names, table.holdings), ended_a_game=True)
    is_keep = moment.phase == "keep"

    def stored(seat: Seat) -> Seat:
        return Seat(seat.holdings, ZONE_TO_PLAY if is_keep else seat.decisions, seat.sent)

    hands = [hand.zones for hand in state._hands]
    if is_keep and moment.next_turn > 1:
        hands = [*hands_for(table.setup, moment, deal, state._picks)]
    are_known = deal.hands and (moment.turn or moment.next_turn > 1)
    return Position(
        rules,
        state.names,
        tuple(hand if are_known else None for hand in hands),
        tuple(map(stored, state._seats)),
        tuple(
            None if as_others_see(seat, rules) == began else stored(began)
            for seat, began in zip(state._seats, table.seats, strict=True)
        ),
        tuple(hand._replace(held=()) for hand in state._hands),
        state.round,
        state.turn,
        state.die,
        deal.bonus_tiles,
        moment.next_turn if is_keep else None,
    )
