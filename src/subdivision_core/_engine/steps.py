"""What happens between decisions: dealing, passing, rolling, bonuses and the end."""

from collections.abc import Sequence

from .._board import places
from .._rules.bonus import BonusTile
from .abilities import settle
from .calendar import Moment, moment_at, passing
from .deal import Deal
from .effects import react
from .seat import Hand, Pick, Seat
from .standing import standing_at
from .state import Stage, State
from .story import Story
from .table import Table
from .turn import Turn


def next_state(stage: Stage, seats: Sequence[Seat], story: Story | None) -> State:
    """Move on from a step that every seat has finished, to the next decision or the end."""
    before, deal, picks = stage
    setup = before.setup
    moment = moment_at(setup.rules.variant, before.moment.step + 1)
    boards, money, awards, hands, made, _, _ = zip(*seats, strict=True)
    if before.moment.turn:
        picks += (made,)
    table = Table(setup, moment, roll(deal, moment), boards, money, awards, before.bonus_winners)
    if story:
        story.step = moment.step

    if moment.turn == 1:
        table, hands = start_round(table, story), dealt_hands(deal, table)
    elif moment.turn:
        direction, shift = passing(setup.rules.variant, moment.round)
        hands = hands[-shift:] + hands[:-shift]
        if story:
            story.hands_passed(direction)
    else:
        hands = ((),) * len(seats)
        if not moment.is_end:
            table = _give_bonus(table, setup.tiles[moment.round - 2], story)
        elif story:
            story.game_over(standing_at(table, deal.cards))
    return begin_step(Stage(table, deal, picks), hands, story)


def begin_step(stage: Stage, hands: Sequence[Hand], story: Story | None) -> State:
    """The state as a step begins; or, if it asks nothing of anyone, as the next one does."""
    table = stage.table
    seats = list(map(Seat, table.boards, table.money, table.awards, hands))
    due = [*range(len(seats))] if table.moment.turn else []
    if story and table.die:
        story.die_rolled(table.moment, table.die)
    if table.pending:
        seats = [_with_pending(table, player, seat) for player, seat in enumerate(seats)]
        due = [n for n, seat in enumerate(seats) if table.pending[n] is None or seat.activations]
    if due or table.moment.is_end:
        return State(stage, tuple(seats), tuple(due))
    return next_state(stage, seats, story)


def roll(deal: Deal, moment: Moment) -> str | None:
    """What the die shows. A log without secrets may stop before a turn's roll."""
    if moment.turn and moment.round <= len(deal.rolls):
        rolls = deal.rolls[moment.round - 1]
        return rolls[moment.turn - 1] if moment.turn <= len(rolls) else None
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
    started, turns = story.events[-1:], _turns(table, story)
    for turn in turns:
        react(turn, started)
    return _after(table, turns)


def _give_bonus(table: Table, tile: BonusTile | None, story: Story | None) -> Table:
    """The table once all who meet a tile's goal have its reward. All are measured first."""
    if tile is None:
        return table._replace(bonus_winners=(*table.bonus_winners, ()))
    turns = _turns(table, story)
    winners = [turn for turn in turns if tile.progress(turn.context()) >= tile.at_least]
    for turn in winners:
        turn.money += tile.money
        if story:
            story.bonus_won(turn.player, tile)
        if tile.points:
            turn.award(tile.points, tile.id)
        if tile.activate:
            tiles = places.tiles_on(turn.board, places.everywhere(turn.board))
            turn.activate([(at, kind) for at, kind in tiles if kind in tile.activate])
    pending = tuple([tuple(turn.pending.items()) for turn in turns])
    return _after(table, turns)._replace(
        bonus_winners=(*table.bonus_winners, tuple([turn.player for turn in winners])),
        pending=pending if any(pending) else (),
    )


def _turns(table: Table, story: Story | None) -> list[Turn]:
    holdings = zip(table.boards, table.money, table.awards, strict=True)
    return [Turn(table, player, Seat(*own, ()), story) for player, own in enumerate(holdings)]


def _after(table: Table, turns: Sequence[Turn]) -> Table:
    boards, money, awards = zip(*[(t.board, t.money, t.awards) for t in turns], strict=True)
    return table._replace(boards=boards, money=money, awards=awards)


def _with_pending(table: Table, player: int, seat: Seat) -> Seat:
    pending = table.pending[player]
    if pending is None:
        return seat
    if table.moment.turn:
        seat = seat._replace(pick=Pick(seat.hand))  # It played before the game's start position.
    if not pending:
        return seat
    turn = Turn(table, player, seat)
    turn.pending = dict(pending)
    return settle(turn)
