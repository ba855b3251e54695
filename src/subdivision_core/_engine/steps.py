"""What happens between decisions: dealing, passing, rolling, bonuses and the end."""

from .._board.board import new_board
from .._board.tables import Roll, Tables
from .._rules.bonus import BonusTile
from .._rules.context import contexts
from .._rules.rules import Rules
from .._rules.variant import PASSES
from .._vocabulary import limits
from .abilities import activate, settle
from .deal import Deal
from .hands import NO_PICK, Hand, Pick
from .state import PENDING, Picks, Seat, Setup, Stage, State, Winners, new_stage, new_state

_EVERYONE = tuple(tuple(range(seats)) for seats in range(limits.SEATS + 1))
_NO_ROLL = Roll()


def first_state(rules: Rules, names: tuple[str, ...], deal: Deal) -> State:
    """The start of a game, from a deal that the box allows."""
    drawn: list[BonusTile | None] = [None] * len(deal.bonus_tiles)
    for tile in rules.bonus_tiles:
        if tile.id in deal.bonus_tiles:
            drawn[tile.round - 2] = tile
    seat: Seat = (rules.variant.starting_money, rules.empty_board()._bits, (), 0, NO_PICK)
    setup = Setup(rules, names, deal, tuple(drawn))
    return open_step(setup, 0, (seat,) * len(names), deal.hands[0], (), ())


def next_state(stage: Stage, seats: tuple[Seat, ...]) -> State:
    """Move on from a step that every seat has finished, to the next decision or the end."""
    setup, variant = stage.setup, stage.tables.variant
    step, picks, winners = stage.step + 1, stage.picks, stage.bonus_winners
    rounds_done, turn = divmod(step, variant.turns + 1)
    if not turn:
        return open_step(setup, step, seats, setup.deal.hands[rounds_done], picks, winners)

    # For so few seats, plain loops beat `zip` and comprehensions.
    made: tuple[Pick, ...] = ()
    left: tuple[Hand, ...] = ()
    for _, _, _, _, pick in seats:
        made += (pick,)
        left += (pick.left,)
    picks += (made,)
    if turn < variant.turns:
        shift = PASSES[variant.passing[rounds_done % len(variant.passing)]]
        return open_step(setup, step, seats, left[-shift:] + left[:-shift], picks, winners)

    no_hands = ((),) * len(seats)
    if rounds_done + 1 == variant.rounds:
        return open_step(setup, step, seats, no_hands, picks, winners)
    won, seats = _reward(stage.tables, setup.tiles[rounds_done], seats)
    state = open_step(setup, step, seats, no_hands, picks, (*winners, won))
    return state if state.to_act else next_state(state._stage, seats)


def open_step(
    setup: Setup,
    step: int,
    seats: tuple[Seat, ...],
    hands: tuple[Hand, ...],
    picks: Picks,
    winners: Winners,
) -> State:
    """The state as a step begins, with any bonus money already paid."""
    tables = setup.rules._tables
    rounds_done, turn = divmod(step + 1, tables.variant.turns + 1)
    money: tuple[int, ...] = ()
    boards: tuple[int, ...] = ()
    total = tables.headroom
    for dollars, bits, _, _, _ in seats:
        money += (dollars,)
        boards += (bits,)
        total += bits
    roll = tables.rolls[setup.deal.rolls[rounds_done][turn - 1]] if turn else _NO_ROLL
    scarce = not turn or total + tables.one_turn & tables.overflow != 0
    stage = new_stage(
        setup, step, money, boards, hands, picks, winners, tables, roll, total, scarce
    )
    if turn:
        return new_state(stage, seats, _EVERYONE[len(seats)])

    tile = setup.tiles[rounds_done - 1] if rounds_done < tables.variant.rounds else None
    if tile is None or not tile.activate:
        return new_state(stage, seats, ())
    rewarded, due = list(seats), []
    for player in winners[-1]:
        dollars, bits, _, _, pick = seats[player]
        pending = activate(tables, bonus_zones(tables, tile, bits))
        rewarded[player] = settle(stage, player, dollars, bits, pending, pick)
        if rewarded[player][PENDING]:
            due.append(player)
    return new_state(stage, tuple(rewarded), tuple(due))


def bonus_zones(tables: Tables, tile: BonusTile, bits: int) -> int:
    """The bits of the zones that a tile activates."""
    layers = 0
    for kind in tile.activate:
        layers |= tables.grid.all_parcels << tables.tiles[kind].storeys[0]
    return bits & layers & tables.able


def _reward(
    tables: Tables, tile: BonusTile | None, seats: tuple[Seat, ...]
) -> tuple[tuple[int, ...], tuple[Seat, ...]]:
    """The winners of a tile, all measured before any is paid, and the seats once they are."""
    if tile is None:
        return (), seats
    money, bits, _, _, picks = zip(*seats)  # noqa: B905
    winners, paid = [], list(seats)
    for context in contexts(tuple([new_board(tables, each) for each in bits]), money):
        if tile.progress(context) >= tile.at_least:
            player = context.player
            winners.append(player)
            paid[player] = money[player] + tile.money, bits[player], (), 0, picks[player]
    return tuple(winners), tuple(paid)
