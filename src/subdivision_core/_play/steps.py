"""What happens between decisions: deliveries, cards, bonuses, hands, the roll and the end."""

from collections.abc import Callable, Iterable

from .._board import places
from .._board.board import laid_on
from .._rules.bonus import BonusTile
from .._rules.effects import Award
from .._rules.holdings import Cards, Holdings
from .._vocabulary.values import replaced
from .asking import reaction
from .calendar import Moment, Phase, passing
from .deal import Deal, draw_in_force, roll
from .decks import row_of
from .effects import apply_reaction, react
from .options import settle
from .rules import Rules, layout_for
from .seat import NO_HAND, NOTHING_LEFT, ZONE_TO_PLAY, Hand, Seat
from .standing import Standing
from .state import State
from .story import Notes, Story, told
from .table import Past, Seats, Setup, face_down, set_table
from .turn import Turn

Picks = tuple[tuple[Hand, ...], ...]


def next_state(done: State, notes: Notes) -> State:
    """Move on from a step that every seat has finished, to the next decision or the end."""
    table, holdings = done._table, [seat.holdings for seat in _delivered(done, notes)]
    moment, spent = table.setup.rules._lookups.calendar[table.moment.step + 1], table.past.cards
    for deck in moment.fresh:
        shown = tuple([each.cards[deck] for each in _shown(done)])
        spent = replaced(spent, deck, (*spent[deck], shown))
        holdings = [each._replace(cards=replaced(each.cards, deck, ())) for each in holdings]
    decisions = ZONE_TO_PLAY if moment.turn else NOTHING_LEFT
    seats = tuple([Seat(each, decisions) for each in holdings])
    picks = (*done._picks, done._hands) if table.moment.turn else done._picks
    past = Past(table.past.bonus_winners, spent)
    opening = Opening(table.setup, moment, past, seats, done.deal, picks, notes)
    opening.set_going()
    return moved_on(opening.state(), notes)


def moved_on(state: State, notes: Notes) -> State:
    """A state; or, if its step asks nothing of anyone, that in which the next one begins."""
    return state if state.to_act or state.is_over else next_state(state, notes)


def _shown(done: State) -> list[Holdings]:
    return [face_down(seat.holdings, done.rules) for seat in done._seats]


def _delivered(done: State, notes: Notes) -> Seats:
    """The seats once all that was sent has arrived, by sender's seat and then as sent."""
    seats = done._seats
    for send, rule in [sent for seat in seats for sent in seat.sent]:
        turn = Turn(done._table, send.seat, seats[send.seat], notes=notes)
        apply_reaction(turn, send.effects, rule)
        seats = replaced(seats, send.seat, turn.seat())
    return seats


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
        self._seat(tuple([self.with_cards(*each, notes) for each in enumerate(seats)]))

    def with_cards(self, player: int, seat: Seat, notes: Notes) -> Seat:
        """A seat with the cards that are in force for it, and with those that it must keep."""
        rules, cards = self.setup.rules, seat.holdings.cards
        if not rules.decks:
            return seat
        for index, deck in enumerate(rules.decks):
            had, holder = cards[index], None if deck.to == "table" else player
            count = len(had) if is_kept(rules, self.moment, index) else deck._in_force
            if len(had) < count or None in had:
                row = row_of(draw_in_force(self.deal, deck, index, self.moment), deck, player)
                cards = replaced(cards, index, row[:count])
                # The table's are told once.
                for id in row[len(had) : count] if holder == player or player == 0 else ():
                    notes.append((Story.card_drawn, holder, deck.id, rules._lookups.cards.get(id)))
        board = laid_on(seat.holdings.board, layout_for(rules, cards).empty_board)
        holdings = seat.holdings._replace(board=board, cards=cards)
        decisions = seat.decisions._replace(keeping=still_to_keep(rules, self.moment, cards))
        return seat._replace(holdings=holdings, decisions=decisions)

    def set_going(self) -> None:
        """Do all that opens a step."""
        moment, rules = self.moment, self.setup.rules
        if moment.phase is Phase.BONUS:
            self._give_bonus(self.setup.tiles[moment.round - 2])
        elif moment.phase is Phase.END:
            self.notes.append((Story.game_over, Standing(rules, self.table.holdings, moment, None)))
        elif moment.turn:
            self._begin_turn()

    def tell_roll(self) -> None:
        """Tell what the die shows, if that is known."""
        if self.table.die:
            self.notes.append((Story.die_rolled, self.moment, self.table.die))

    def state(self) -> State:
        """The state in which the seats decide, with their cards' powers on offer."""
        binding = self.table.binding
        self._each([n for n, rules in enumerate(binding) if rules.powers], _offer_powers)
        open_ones = [
            n
            for n, seat in enumerate(self.seats)
            if seat.decisions.activations or seat.decisions.offers
        ]
        self._each(open_ones, settle)
        due = tuple([player for player, seat in enumerate(self.seats) if seat.is_due])
        return State(self.table, due, self.seats, self._hands(), self.picks, self.deal)

    def _seat(self, seats: Seats) -> None:
        self.seats = seats
        self.table = set_table(
            self.setup, self.moment, roll(self.deal, self.moment), self.past, seats
        )

    def _each(self, players: Iterable[int], act: Callable[[Turn], Seat | None]) -> None:
        """Let some seats act at once: none sees what another does."""
        seats = self.seats
        for player in players:
            turn = Turn(self.table, player, seats[player], notes=self.notes)
            seats = replaced(seats, player, act(turn) or turn.seat())
        if seats != self.seats:
            self._seat(seats)

    def _begin_turn(self) -> None:
        moment, binding = self.moment, self.table.binding
        if moment.turn == 1:
            started = (Story.round_started, moment.round)
            self.notes.append(started)
            if reacting := [player for player, rules in enumerate(binding) if rules.react]:
                events = told([started], self.setup.names, moment.step)
                self._each(reacting, lambda turn: react(turn, events))
        elif self.picks:
            self.notes.append(
                (Story.hands_passed, passing(self.setup.rules.variant, moment.round)[0])
            )
        self.tell_roll()
        self._each([player for player, rules in enumerate(binding) if rules.each_turn], _each_turn)

    def _give_bonus(self, tile: BonusTile | None) -> None:
        standing = Standing(self.setup.rules, self.table.holdings, self.moment, None)
        won: tuple[int, ...] = ()
        if tile:
            progress = [
                tile.progress(standing.context(player)) for player in range(len(self.seats))
            ]
            won = tuple(
                [player for player, measure in enumerate(progress) if measure >= tile.at_least]
            )
            self._each(won, lambda turn: _reward(turn, tile))
        self.past = self.past._replace(bonus_winners=(*self.past.bonus_winners, won))
        self._seat(self.seats)

    def _hands(self) -> tuple[Hand, ...]:
        if self.moment.turn:
            return tuple(map(Hand, hands_for(self.setup, self.moment, self.deal, self.picks)))
        if self.moment.phase is Phase.KEEP:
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
