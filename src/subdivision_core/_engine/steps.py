"""What happens between decisions: dealing, passing, rolling, bonuses and the end."""

from collections.abc import Sequence

from .._content.board import Board
from .._content.bonus import BonusTile, progress
from .._content.context import contexts
from .._content.rules import Rules
from .._content.variant import PASSES
from .abilities import activate
from .deal import Deal, Hand
from .moves import held_by_others
from .state import Pick, PlayerState, Setup, Stage, State

Picks = tuple[tuple[Pick, ...], ...]
Placed = tuple[tuple[str | None, ...], ...]
Winners = tuple[tuple[int, ...], ...]


def first_state(rules: Rules, names: tuple[str, ...], deal: Deal) -> State:
    """The start of a game, from a deal that the box allows."""
    tiles = {tile.id: tile for tile in rules.bonus_tiles}
    drawn = tuple([None if tile is None else tiles[tile] for tile in deal.bonus_tiles])
    board, money = rules.empty_board(), rules.variant.starting_money
    players = tuple([PlayerState(money, hand, board) for hand in deal.hands[0]])
    return open_step(Setup(rules, names, deal, drawn), 0, players, (), (), ())


def next_state(stage: Stage, players: Sequence[PlayerState]) -> State:
    """Move on from a step that every seat has finished, to the next decision or the end."""
    setup = stage.setup
    variant = setup.rules.variant
    rounds_done, turn = divmod(stage.step + 1, variant.turns + 1)
    picks, placed, winners = stage.picks, stage.placed, stage.bonus_winners
    if turn:
        made: tuple[Pick, ...] = tuple([player._pick for player in players])  # type: ignore[misc]
        picks += (made,)
        placed += (tuple([zone if on_board else None for _, zone, on_board in made]),)

    hands: Sequence[Hand]
    money = [player.money for player in players]
    if not turn:
        hands = setup.deal.hands[rounds_done]
    elif turn < variant.turns:
        held = [player.hand for player in players]
        shift = PASSES[variant.passing[rounds_done % len(variant.passing)]]
        hands = held[-shift:] + held[:-shift]
    else:
        hands = [()] * len(players)
        if rounds_done + 1 < variant.rounds:
            winners += (_reward(setup.tiles[rounds_done], players, money),)

    boards = [player.board for player in players]
    opening = tuple(map(PlayerState, money, hands, boards))
    state = open_step(setup, stage.step + 1, opening, picks, placed, winners)
    if state.to_act or (turn == variant.turns and rounds_done + 1 == variant.rounds):
        return state
    return next_state(state._stage, state.players)


def open_step(
    setup: Setup,
    step: int,
    players: tuple[PlayerState, ...],
    picks: Picks,
    placed: Placed,
    winners: Winners,
) -> State:
    """The state as a step begins, with any bonus money already paid."""
    tables = setup.rules._tables
    rounds_done, turn = divmod(step + 1, tables.variant.turns + 1)
    counters = tables.headroom
    for player in players:
        counters += player.board._counters
    matching = tables.matching[setup.deal.rolls[rounds_done][turn - 1]] if turn else 0
    stage = Stage(setup, step, players, picks, winners, placed, matching, counters)
    if turn:
        return State(stage, players, tuple(range(len(players))))

    tile = setup.tiles[rounds_done - 1] if rounds_done < tables.variant.rounds else None
    if tile is None or not tile.activate:
        return State(stage, players, ())
    rewarded = list(players)
    for seat in winners[-1]:
        money, board = players[seat].money, players[seat].board
        pending = activate(bonus_zones(tile, board), board, held_by_others(stage, seat))
        rewarded[seat] = PlayerState(money, (), board, None, pending)
    due = tuple([seat for seat, player in enumerate(rewarded) if player._pending])
    return State(stage, tuple(rewarded), due)


def bonus_zones(tile: BonusTile, board: Board) -> int:
    """The zones that a tile activates, as bits of the board's layers."""
    tables = board._tables
    layers = sum(tables.grid.all_parcels << tables.tiles[kind].storeys[0] for kind in tile.activate)
    return board._layers & layers & tables.able


def _reward(
    tile: BonusTile | None, players: Sequence[PlayerState], money: list[int]
) -> tuple[int, ...]:
    """Measure every seat, then add the tile's money to the winners'. Returns the winners."""
    if tile is None:
        return ()
    seats = contexts(tuple([player.board for player in players]), tuple(money))
    winners = tuple([seat.player for seat in seats if progress(tile, seat) >= tile.at_least])
    for seat in winners:
        money[seat] += tile.money
    return winners
