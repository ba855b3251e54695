"""What happens between decisions: dealing, passing, rolling, bonuses and the end."""

from collections.abc import Sequence
from itertools import islice, repeat

from .._board import places
from .._rules.bonus import BonusTile
from .._rules.context import Context
from .._rules.effects import Award
from .abilities import settle
from .calendar import Moment, moment_at, passing
from .changes import activate, resumed
from .deal import Deal
from .effects import applied, react
from .seat import Hand, Pick, Seat, make_seat
from .standing import standing_at
from .state import Picks, Stage, State
from .story import Story
from .table import Table, lay_table, pending_of


def next_state(stage: Stage, seats: Sequence[Seat], story: Story | None) -> State:
    """Move on from a step that every seat has finished, to the next decision or the end."""
    before, deal, picks = stage
    setup, variant = before.setup, before.setup.rules.variant
    moment = moment_at(variant, before.moment.step + 1)
    boards, money, awards, hands, made = islice(zip(*seats), 5)  # noqa: B905
    if before.moment.turn:
        picks += (made,)
    die = roll(deal, moment)
    table = lay_table(setup, moment, die, boards, money, awards, before.bonus_winners)
    if story:
        story.step = moment.step

    if moment.turn == 1:
        table, hands = start_round(table, story), dealt_hands(deal, table)
    elif moment.turn:
        direction, shift = passing(variant, moment.round)
        hands = hands[-shift:] + hands[:-shift]
        if story:
            story.hands_passed(direction)
    else:
        hands = ((),) * len(seats)
        if not moment.is_end:
            table = _give_bonus(table, seats, story)
        elif story:
            story.game_over(standing_at(table, deal.cards))
    return begin_step(table, deal, picks, hands, story)


def begin_step(
    table: Table, deal: Deal, picks: Picks, hands: Sequence[Hand], story: Story | None
) -> State:
    """The state as a step begins; or, if it asks nothing of anyone, as the next one does."""
    stage, seats = Stage(table, deal, picks), _seats(table, hands)
    due = table.setup.players if table.moment.turn else ()
    if story and table.die:
        story.die_rolled(table.moment, table.die)
    if table.pending:
        seats, due = _with_pending(table, seats)
    if due or table.moment.is_end:
        return State(stage, seats, due)
    return next_state(stage, seats, story)


def roll(deal: Deal, moment: Moment) -> str | None:
    """What the die shows. A log without secrets may stop before a turn's roll."""
    number, turn = moment.round, moment.turn
    if turn and number <= len(deal.rolls) and turn <= len(deal.rolls[number - 1]):
        return deal.rolls[number - 1][turn - 1]
    return None


def dealt_hands(deal: Deal, table: Table) -> tuple[Hand, ...]:
    """The hands for the table's round; empty if the deal is a secret."""
    return deal.hands[table.moment.round - 1] if deal.hands else ((),) * len(table.boards)


def start_round(table: Table, story: Story | None) -> Table:
    """The table once every seat's play rules have reacted to a new round."""
    if not story and not any(table.setup.play_rules):
        return table
    story = story or Story(table.setup.names, table.moment.step)
    story.round_started(table.moment.round)
    started = story.events[-1:]
    seats = [react(table, n, seat, started, story) for n, seat in enumerate(_seats(table))]
    return _with_seats(table, seats, table.bonus_winners)


def _give_bonus(table: Table, finished: Sequence[Seat], story: Story | None) -> Table:
    """The table once all who meet the tile's goal have its reward. All are measured first."""
    boards, money, number = table.boards, table.money, table.moment.round
    tile, seats, won = table.setup.tiles[number - 2], [*finished], []
    for player, board in enumerate(boards):
        context = Context(player, board, money[player], boards, money, number)
        if tile and tile.progress(context) >= tile.at_least:
            won.append(player)
            seats[player] = _rewarded(table, player, seats[player], tile, story)
    return _with_seats(table, seats, (*table.bonus_winners, tuple(won)))


def _rewarded(table: Table, player: int, seat: Seat, tile: BonusTile, story: Story | None) -> Seat:
    if story:
        story.bonus_won(player, tile)
    if tile.points:
        seat = applied(table, player, seat, Award(tile.points, tile.id), tile.id, story)
    board = seat.board
    zones = places.spots(board, table.setup.lookups.able_kinds.intersection(tile.activate))
    activations = activate(table, player, board, places.tiles_on(board, zones), story)
    return Seat(board, seat.money + tile.money, seat.awards, (), None, activations)


def _seats(table: Table, hands: Sequence[Hand] = ()) -> tuple[Seat, ...]:
    """Each seat as the table has it, with nothing played."""
    nothing = repeat(())
    fields = table.boards, table.money, table.awards, hands or nothing, repeat(None)
    return tuple(map(make_seat, zip(*fields, nothing, nothing, nothing, nothing)))  # noqa: B905


def _with_seats(table: Table, seats: list[Seat], winners: tuple[tuple[int, ...], ...]) -> Table:
    boards, money, awards, _, _, activations, *_ = zip(*seats)  # noqa: B905
    pending = tuple(map(pending_of, activations)) if any(activations) else ()
    return lay_table(table.setup, table.moment, table.die, boards, money, awards, winners, pending)


def _with_pending(
    table: Table, opening: Sequence[Seat]
) -> tuple[tuple[Seat, ...], tuple[int, ...]]:
    """The seats with the activations that they begin a step with, and those that are due."""
    seats, due = [*opening], []
    for player, pending in enumerate(table.pending):
        if pending is not None and table.moment.turn:  # It played before the start position.
            seats[player] = seats[player]._replace(pick=Pick(seats[player].hand))
        if pending:
            activations = resumed(table, table.boards[player], pending)
            seats[player] = settle(table, player, Seat(*seats[player][:5], activations))
        if pending is None or seats[player].activations:
            due.append(player)
    return tuple(seats), tuple(due)
