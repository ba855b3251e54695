"""What happens between decisions: deliveries, cards, bonuses, hands, the roll and the end."""

from collections.abc import Callable, Iterable

from .._board import places
from .._board.board import laid_on
from .._rules.bonus import BonusTile
from .._rules.context import Context
from .._rules.effects import Award
from .._rules.holdings import Cards
from .._vocabulary.values import packed, replaced
from .asking import reaction
from .calendar import Moment, passing
from .deal import Deal, draw_in_force, roll
from .decks import row_of
from .effects import apply_reaction, react
from .options import settle
from .rules import Rules
from .seat import NO_HAND, NOTHING_LEFT, ZONE_TO_PLAY, Hand, Seat
from .standing import Standing
from .state import State
from .story import Notes, Story
from .table import Past, Seats, Setup, Table, face_down, set_table
from .turn import Turn

Picks = tuple[tuple[Hand, ...], ...]
_SETTLED = (ZONE_TO_PLAY, NOTHING_LEFT)


def next_state(done: State, seats: Seats, hands: tuple[Hand, ...], notes: Notes) -> State:
    """Move on from a step that every seat has finished, to the next decision or the end."""
    table, seats = done._table, _delivered(done._table, seats, notes)
    moment, past = table.setup.rules._lookups.calendar[table.moment.step + 1], table.past
    for deck in moment.fresh:
        past, seats = _put_away(deck, past, seats, table.setup.rules)
    if moment.turn:
        seats = tuple([packed(Seat, (seat.holdings, ZONE_TO_PLAY, (), ())) for seat in seats])
    picks = (*done._picks, hands) if table.moment.turn else done._picks
    opening = Opening(table.setup, moment, past, seats, done.deal, picks, notes)
    opening.set_going()
    return moved_on(opening.state(), notes)


def moved_on(state: State, notes: Notes) -> State:
    """A state; or, if its step asks nothing of anyone, that in which the next one begins."""
    if state.to_act or state.is_over:
        return state
    return next_state(state, state._seats, state._hands, notes)


def _delivered(table: Table, seats: Seats, notes: Notes) -> Seats:
    """The seats once all that was sent has arrived, by sender's seat and then as sent."""
    for sender, seat in enumerate(seats):
        for send, rule in seat.sent:
            turn = Turn(table, send.seat, seats[send.seat], notes=notes)
            apply_reaction(turn, send.effects, rule)
            seats = replaced(seats, send.seat, turn.seat())
            seats = replaced(seats, sender, seats[sender]._replace(sent=()))
    return seats


def _put_away(deck: int, past: Past, seats: Seats, rules: Rules) -> tuple[Past, Seats]:
    """Take the cards of the deck at some position out of force. Secret ones stay unseen."""
    shown = tuple([face_down(seat.holdings, rules).cards[deck] for seat in seats])
    holdings = [
        seat.holdings._replace(cards=replaced(seat.holdings.cards, deck, ())) for seat in seats
    ]
    return past._replace(cards=replaced(past.cards, deck, (*past.cards[deck], shown))), tuple(
        map(Seat, holdings)
    )


class Opening:
    """A working copy of the whole table, while a step begins."""

    def __init__(
        self,
        setup: Setup,
        moment: Moment,
        past: Past,
        seats: Seats,
        deal: Deal,
        picks: Picks,
        notes: Notes,
    ) -> None:
        self.setup, self.moment, self.past = setup, moment, past
        self.deal, self.picks, self.notes = deal, picks, notes
        notes.append((Story.step_begun, moment.step))
        self.drawn: Notes = []
        if moment.fresh or (setup.rules.decks and moment == setup.start.moment):
            seats = tuple([self.with_cards(*each) for each in enumerate(seats)])
        self._seat(seats)

    def with_cards(self, player: int, seat: Seat) -> Seat:
        """A seat with the cards that are in force for it, and with those that it must keep."""
        rules, cards = self.setup.rules, seat.holdings.cards
        for index, deck in enumerate(rules.decks):
            had, holder = cards[index], None if deck.to == "table" else player
            size = len(had) if is_kept(rules, self.moment, index) else deck._in_force
            if len(had) < size or None in had:
                row = row_of(draw_in_force(self.deal, deck, index, self.moment), deck, player)
                cards = replaced(cards, index, row[:size])
                # The table's are told once.
                for id in row[len(had) : size] if holder == player or player == 0 else ():
                    self.drawn.append(
                        (Story.card_drawn, holder, deck.id, rules._lookups.cards.get(id))
                    )
        board = laid_on(seat.holdings.board, rules._binding[cards].layout.empty_board)
        holdings = seat.holdings._replace(board=board, cards=cards)
        decisions = seat.decisions._replace(keeping=still_to_keep(rules, self.moment, cards))
        return seat._replace(holdings=holdings, decisions=decisions)

    def set_going(self) -> None:
        """Do all that opens a step."""
        moment, rules = self.moment, self.setup.rules
        if moment.phase == "bonus":
            self._give_bonus(self.setup.tiles[moment.round - 2])
        elif moment.phase == "end":
            self.notes.append((Story.game_over, Standing(rules, self.table.holdings, moment, None)))
        elif moment.turn:
            self._begin_turn()
        else:
            self.notes += self.drawn

    def tell_roll(self) -> None:
        """Tell what the die shows, if that is known."""
        if self.table.die:
            self.notes.append((Story.die_rolled, self.moment, self.table.die))

    def state(self) -> State:
        """The state in which the seats decide, with their cards' powers on offer."""
        seats, due = self.seats, []
        for player, seat in enumerate(seats):
            if seat.decisions not in _SETTLED or self.table.binding[player].powers:
                turn = Turn(self.table, player, seat)
                _offer_powers(turn)
                seats = replaced(seats, player, settle(turn))
            if seats[player].decisions != NOTHING_LEFT:
                due.append(player)
        if seats is not self.seats:
            self._seat(seats)
        return State(self.table, tuple(due), seats, self._hands(), self.picks, self.deal)

    def _seat(self, seats: Seats) -> None:
        self.seats = seats
        self.table = set_table(
            self.setup, self.moment, roll(self.deal, self.moment), self.past, seats
        )

    def _each(self, players: Iterable[int], act: Callable[[Turn], None]) -> None:
        """Let some seats act at once: none sees what another does."""
        seats = self.seats
        for player in players:
            act(turn := Turn(self.table, player, seats[player], notes=self.notes))
            seats = replaced(seats, player, turn.seat())
        if seats is not self.seats:
            self._seat(seats)

    def _begin_turn(self) -> None:
        moment, binding = self.moment, [*enumerate(self.table.binding)]
        if moment.turn == 1:
            self.notes += (started := (Story.round_started, moment.round), *self.drawn)
            self._each(
                [n for n, rules in binding if rules.react], lambda turn: react(turn, [started])
            )
        else:
            direction, _ = passing(self.setup.rules.variant, moment.round)
            self.notes += ((Story.hands_passed, direction), *self.drawn)
        self.tell_roll()
        self._each([n for n, rules in binding if rules.each_turn], _each_turn)

    def _give_bonus(self, tile: BonusTile | None) -> None:
        won = []
        for player, holdings in enumerate(self.table.holdings):
            context = Context(
                player, holdings.board, holdings, self.table.holdings, self.moment.round
            )
            if tile and tile.progress(context) >= tile.at_least:
                won.append(player)
        self.past = self.past._replace(bonus_winners=(*self.past.bonus_winners, tuple(won)))
        if tile and won:
            self._each(won, lambda turn: _reward(turn, tile))
        if self.table.past is not self.past:
            self._seat(self.seats)

    def _hands(self) -> tuple[Hand, ...]:
        if self.moment.turn:
            dealt = hands_for(self.setup, self.moment, self.deal, self.picks)
            return tuple([packed(Hand, (held, None, None, ())) for held in dealt])
        if self.moment.phase == "keep":
            return cards_to_keep(self.setup, self.moment, self.deal)
        return (NO_HAND,) * len(self.seats)


def is_kept(rules: Rules, moment: Moment, deck: int) -> bool:
    """Whether seats choose among the cards of the deck at some position in this step."""
    return deck in moment.fresh and bool(rules.decks[deck].keep)


def still_to_keep(rules: Rules, moment: Moment, cards: tuple[Cards, ...]) -> tuple[str, ...]:
    """The decks of which a seat with some cards has yet to keep one."""
    return tuple(
        deck.id
        for index, deck in enumerate(rules.decks)
        if is_kept(rules, moment, index) and len(cards[index]) < deck._in_force
    )


def cards_to_keep(setup: Setup, moment: Moment, deal: Deal) -> tuple[Hand, ...]:
    """Each seat's hand in a keep step."""
    draws = [
        draw_in_force(deal, deck, index, moment) if is_kept(setup.rules, moment, index) else None
        for index, deck in enumerate(setup.rules.decks)
    ]
    return tuple(
        Hand(drawn=tuple([draw[player] if draw else () for draw in draws]))
        for player in range(len(setup.names))
    )


def hands_for(
    setup: Setup, moment: Moment, deal: Deal, picks: Picks
) -> tuple[tuple[str, ...], ...]:
    """Each seat's zones for the turn that a step is or leads into; none if they are a secret."""
    if not deal.hands:
        return ((),) * len(setup.names)
    if moment.next_turn == 1 or not picks:
        return deal.hands[moment.round - 1]
    _, shift = passing(setup.rules.variant, moment.round)
    return tuple([hand.zones for hand in picks[-1][-shift:] + picks[-1][:-shift]])


def _each_turn(turn: Turn) -> None:
    for rule in turn.rules.each_turn:
        apply_reaction(turn, reaction(turn, rule, rule.each_turn), rule.id)


def _offer_powers(turn: Turn) -> None:
    for ability in turn.rules.powers:
        if turn.must_play and ability not in turn.offered:
            turn.offer(ability)


def _reward(turn: Turn, tile: BonusTile) -> None:
    turn.earn(tile.money, Story.bonus_won, tile)
    if tile.points:
        turn.award(Award(tile.points, tile.id), tile.id)
    turn.activate(places.tiles_on(turn.board, places.of_kinds(turn.board, tile.activate)))
