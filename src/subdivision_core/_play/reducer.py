"""The reducer: an action's rule changes its seat, play rules react, and the step may end."""

from .._vocabulary.checks import expect
from ..events import Event
from . import refusals
from .actions import Action
from .door import actor, names_in
from .effects import react
from .moves import MOVES
from .options import settle
from .refusals import Refused
from .seat import NOTHING_LEFT, Seat
from .state import State
from .steps import next_state
from .story import Notes, Story, heard_by_rules, told
from .turn import Turn

Due = tuple[int, ...]


def apply(state: State, action: Action) -> State:
    """The state after an action. Pure, and always validating.

    Passing hands, rolls, bonuses and the end of the game follow by themselves.

    :raises IllegalAction: unless :func:`legal_actions` lists the action.
    :raises PluginError: if a plugin's function fails.
    """
    return _advance(state, action, [])


def events_of(state: State, action: Action) -> tuple[Event, ...]:
    """Everything that an action would cause, with nothing hidden: the next roll included.

    :raises IllegalAction: as :func:`apply` does.
    """
    notes: Notes = []
    _advance(state, action, notes)
    return told(notes, state.names, state.step, state.rules)


def _advance(state: State, action: Action, notes: Notes) -> State:
    if type(state) is not State:
        expect(state, State, "a state")
    table, seats, hands = state._table, [*state._seats], [*state._hands]
    try:
        player = actor(action, table)
        turn = Turn(table, player, seats[player], hands[player], notes)
        seats[player], due = act(turn, action, state.to_act, not state.deal.hands)
    except Refused as reason:
        raise reason.error(action, state.rules) from None
    hands[player] = turn.hand
    if due:
        return State(table, due, tuple(seats), tuple(hands), state._picks, state.deal)
    return next_state(state, tuple(seats), tuple(hands), notes)


def act(turn: Turn, action: Action, due: Due, is_blind: bool = False) -> tuple[Seat, Due]:
    """A seat after its action and its rules' reactions, and who is then due.

    It needs no secret but that seat's own.
    """
    names, player = names_in(action, turn, is_blind), turn.player
    if player not in due:
        raise refusals.not_due(turn)
    MOVES[type(action)](turn, *names)
    if turn.rules.react:
        react(turn, heard_by_rules(turn.notes))
    seat = settle(turn)
    if seat.decisions is NOTHING_LEFT:
        turn.notes.append((Story.player_finished, player))
        place = due.index(player)
        due = due[:place] + due[place + 1 :]
    return seat, due
