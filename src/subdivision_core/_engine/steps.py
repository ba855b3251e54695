"""What happens between decisions: dealing, passing, rolling, bonuses and the end."""

from attrs import evolve

from .._board import places
from .._rules.bonus import BonusTile
from .abilities import settle
from .calendar import Moment, moment_at, passing
from .deal import Deal
from .effects import react
from .seat import HANDS, NO_HAND, Hand, Seat
from .standing import Standing, standing_at
from .state import Stage, State
from .story import Story
from .table import Table
from .turn import Turn

Seats = tuple[Seat, ...]
Hands = tuple[Hand, ...]


def next_state(stage: Stage, seats: Seats, hands: Hands, story: Story | None) -> State:
    """Move on from a step that every seat has finished, to the next decision or the end."""
    before, deal = stage.table, stage.deal
    setup, winners, variant = before.setup, before.bonus_winners, before.setup.rules.variant
    picks = (*stage.picks, hands) if before.moment.turn else stage.picks
    moment = moment_at(variant, before.moment.step + 1)
    if story:
        story.step = moment.step
    if not moment.turn and not moment.is_end:
        seats, won = _give_bonus(before, seats, moment.round, story)
        winners += (won,)
    boards = [seat.board for seat in seats]
    # A turn can take only so much from the box, but a bonus may activate any number of zones.
    plenty = bool(moment.turn) and places.stay_within(boards, *setup.lookups.plenty)
    table = Table(setup, moment, roll(deal, moment), seats, winners, plenty)

    if moment.turn and moment.turn > 1:
        direction, shift = passing(variant, moment.round)
        hands = tuple([HANDS[hand.zones] for hand in hands[-shift:] + hands[:-shift]])
        if story:
            story.hands_passed(direction)
    else:
        hands = dealt_hands(deal, table)
        if moment.turn:
            table = start_round(table, story)
        elif story and moment.is_end:
            story.game_over(standing_at(table, seats, deal.cards))
    return begin_step(Stage(table, deal, picks), hands, story)


def begin_step(stage: Stage, hands: Hands, story: Story | None) -> State:
    """The state as a step begins; or, if it asks nothing of anyone, as the next one does."""
    table = stage.table
    seats, due, start = table.seats, table.setup.players, table.setup.start
    if story and table.die:
        story.die_rolled(table.moment, table.die)
    if not table.moment.turn:
        seats, due = _with_activations(table, due)
    elif start.played and start.moment == table.moment:
        seats, due = _with_activations(table, start.played)
    if due or table.moment.is_end:
        return State(stage, seats, hands, due)
    return next_state(stage, seats, hands, story)


def roll(deal: Deal, moment: Moment) -> str | None:
    """What the die shows. A log without secrets may stop before a turn's roll."""
    number, turn = moment.round, moment.turn
    if turn and number <= len(deal.rolls) and turn <= len(deal.rolls[number - 1]):
        return deal.rolls[number - 1][turn - 1]
    return None


def dealt_hands(deal: Deal, table: Table) -> Hands:
    """The hands for the table's round; empty outside a turn, or if the deal is a secret."""
    if table.moment.turn and deal.hands:
        return tuple([HANDS[zones] for zones in deal.hands[table.moment.round - 1]])
    return (NO_HAND,) * len(table.seats)


def start_round(table: Table, story: Story | None) -> Table:
    """The table once every seat's play rules have reacted to a new round."""
    if not story and not any(table.setup.play_rules):
        return table
    story = story or Story(table.setup.names, table.moment.step)
    story.round_started(table.moment.round)
    started = story.events[-1:]
    turns = [Turn(table, player, seat, story=story) for player, seat in enumerate(table.seats)]
    for turn in turns:
        react(turn, started)
    return evolve(table, seats=tuple([turn.seat() for turn in turns]))


def _give_bonus(
    table: Table, seats: Seats, number: int, story: Story | None
) -> tuple[Seats, tuple[int, ...]]:
    """The seats once all who meet a round's goal have its reward, and who those are."""
    if not (tile := table.setup.tiles[number - 2]):
        return seats, ()
    standing = Standing(table.setup.rules, seats, (), (number, None, None))
    rewarded, won = [*seats], []
    for player in table.setup.players:
        if tile.progress(standing.context(player)) >= tile.at_least:
            won.append(player)
            rewarded[player] = _reward(Turn(table, player, seats[player], story=story), tile)
    return tuple(rewarded), tuple(won)


def _reward(turn: Turn, tile: BonusTile) -> Seat:
    turn.money += tile.money
    if turn.story:
        turn.story.bonus_won(turn.player, tile)
    if tile.points:
        turn.award(tile.points, tile.id)
    zones = places.spots(turn.board, tile.activate) & turn.lookups.able
    turn.activate(places.tiles_on(turn.board, zones))
    return turn.seat()


def _with_activations(table: Table, past_picking: tuple[int, ...]) -> tuple[Seats, tuple[int, ...]]:
    """The seats with what their activations can do, and those that have anything to decide."""
    seats, due = [*table.seats], []
    for player, seat in enumerate(table.seats):
        if seat.activations:
            seats[player] = settle(Turn(table, player, seat))
        if seats[player].activations or player not in past_picking:
            due.append(player)
    return tuple(seats), tuple(due)
