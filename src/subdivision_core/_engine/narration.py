"""Events, worked out from the states around an action, so that the reducer never pays for them."""

from collections.abc import Iterator, Sequence

from .. import events
from .._board.board import Board, new_board
from .._rules.scoring import leaders
from .._vocabulary.text import a, counted, listing
from ..events import Event
from .abilities import income
from .actions import Action, Build, Discard, EndTurn, LaySidewalk, PlaceZone
from .reducer import apply
from .scoring import score
from .state import State, round_and_turn
from .steps import bonus_zones
from .view import view


def events_of(state: State, action: Action) -> tuple[Event, ...]:
    """Everything that an action would cause, with nothing hidden.

    :raises IllegalAction: as :func:`apply` does.
    """
    after = apply(state, action)
    own = _seat_events(state, action, secret=False)
    return (*own, *_finishing(state, action, after), *table_events(state.step, after))


def events_seen(
    player: int | None, step: Sequence[tuple[State, Action]], after: State
) -> tuple[Event, ...]:
    """What a seat learns from the last of a step's actions so far.

    What the others did is held back until the step ends, and then told seat by seat.
    """
    state, action = step[-1]
    seen = [*_seat_events(state, action, secret=False)] if action.player == player else []
    if after.step != state.step:
        for earlier, taken in sorted(step, key=lambda pair: pair[1].player):
            if taken.player != player:
                seen += _seat_events(earlier, taken, secret=True)
    return (*seen, *_finishing(state, action, after), *table_events(state.step, after))


def _seat_events(state: State, action: Action, *, secret: bool) -> Iterator[Event]:
    seat, name = action.player, state.names[action.player]
    board = state.players[seat].board
    match action:
        case PlaceZone(zone=zone, at=at):
            if price := view(state, seat).price(action):
                yield events.MoneyPaid(f"{name} pays ${price}.", seat, price)
            yield events.ZonePlaced(f"{name} places {a(zone)} zone on {at}.", seat, zone, at)
            yield from _income(name, seat, board, at, zone)
            tables = board._tables
            around = tables.around[tables.grid.parcel_index[at]]
            yield from _activated(name, seat, board, board._bits & around & tables.able)
        case Discard(zone=zone):
            amount = board.variant.discard_income
            text = f"{name} discards {'a' if secret else a(zone)} zone for ${amount}."
            yield events.ZoneDiscarded(text, seat, None if secret else zone, amount)
        case Build(improvement=kind, source=source, at=at):
            height = board.height(at) + 1
            what = f"raises the {kind} on {at} to {height}" if height > 1 else None
            text = f"{name} {what or f'builds {a(kind)} on {at}'}, from {source}."
            yield events.ImprovementBuilt(text, seat, kind, source, at, height)
            if height == 1:
                yield from _income(name, seat, board, at, kind)
        case LaySidewalk(source=source):
            edge = board.canonical_edge(action.edge)
            text = f"{name} lays a sidewalk on {edge}, from {source}."
            yield events.SidewalkLaid(text, seat, source, edge)
        case EndTurn():  # pragma: no branch - the five actions are closed
            sources = tuple(activation.source for activation in view(state, seat).pending)
            text = f"{name} declines what is left from {listing(sources)}."
            yield events.ActivationsDeclined(text, seat, sources)


def _income(name: str, seat: int, board: Board, at: str, kind: str) -> Iterator[Event]:
    around = board._bits & board._tables.around[board._grid.parcel(at)]
    if amount := income(board._tables, around, board._piece(kind)):
        paying = {earner.id for earner, _, _ in board._tables.earners}
        kinds = {near: board.tile(near) for near in board.adjacent_tiles(at, excluding=kind)}
        payers = {near: tile for near, tile in {at: kind, **kinds}.items() if tile in paying}
        sources = listing(f"the {tile} on {near}" for near, tile in payers.items())
        text = f"{name} earns ${amount} from {sources}."
        yield events.IncomeEarned(text, seat, amount, tuple(payers))


def _activated(name: str, seat: int, board: Board, zones: int) -> Iterator[Event]:
    if zones:
        parcels = new_board(board._tables, zones).zones
        text = f"{name} activates {listing(f'{board.tile(at)} {at}' for at in parcels)}."
        yield events.ZonesActivated(text, seat, parcels)


def _finishing(state: State, action: Action, after: State) -> Iterator[Event]:
    if after.step != state.step or action.player not in after.to_act:
        yield events.PlayerFinished(f"{state.names[action.player]} is done.", action.player)


def table_events(since: int, state: State) -> Iterator[Event]:
    """What happened by itself after step ``since``, up to a state. The game opens from -1."""
    variant = state.rules.variant
    for step in range(since + 1, state.step + 1):
        number, turn = round_and_turn(variant, step)
        if turn == 1:
            yield events.RoundStarted(f"Round {number} begins with new hands.", number)
        elif turn:
            direction = variant.passing[(number - 1) % len(variant.passing)]
            text = f"Hands pass {direction}." if len(state.players) > 1 else "The hand comes back."
            yield events.HandsPassed(text, direction)
        if turn:
            symbol = state.deal.rolls[number - 1][turn - 1]
            text = f"Round {number}, turn {turn}: the die shows {a(symbol)}."
            yield events.DieRolled(text, number, turn, symbol)
        elif step == state.step and state.is_over:
            yield _game_over(state)
        else:
            yield from _bonus(state, number)


def _bonus(state: State, number: int) -> Iterator[Event]:
    tile = state._stage.setup.tiles[number - 2]
    if tile is not None:
        for seat in state._stage.bonus_winners[number - 2]:
            name, board = state.names[seat], state.players[seat].board
            text = f"{name} wins {tile.id} ({tile.goal}): {tile.reward}."
            yield events.BonusWon(text, seat, tile.id, tile.money)
            yield from _activated(name, seat, board, bonus_zones(board._tables, tile, board._bits))


def _game_over(state: State) -> Event:
    sheets = score(state)
    winners = leaders(sheets)
    names = listing(state.names[seat] for seat in winners)
    verb = "wins" if len(winners) == 1 else "share the win"
    text = f"The game is over: {names} {verb} with {counted(sheets[winners[0]].total, 'point')}."
    return events.GameOver(text, tuple(sheet.total for sheet in sheets), winners)
