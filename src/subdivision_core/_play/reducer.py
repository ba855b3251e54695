"""The reducer: an action's rule changes its seat, play rules react, and the step may end."""

from .._rules.calling import in_play
from .._vocabulary.checks import expect
from .._vocabulary.values import replaced
from ..events import Event
from .actions import Action
from .door import actor, admit
from .effects import react
from .options import settle
from .refusals import Refused
from .seat import Seat
from .state import State
from .steps import next_state
from .story import Notes, Story, heard_by_rules, told
from .turn import Turn


def apply(state: State, action: Action) -> State:
    """The state after an action. Pure, and always validating.

    Passing hands, rolls, bonuses and the end of the game follow by themselves.

    :raises IllegalAction: unless :func:`legal_actions` lists the action.
    :raises PluginError: if a plugin's function fails.
    """
    return _advanced(state, action, [])


def events_of(state: State, action: Action) -> tuple[Event, ...]:
    """Everything that an action would cause, with nothing hidden: the next roll included.

    :raises IllegalAction: as :func:`apply` does.
    """
    notes: Notes = []
    _advanced(state, action, notes)
    return told(notes, state.names, state.step, state.rules)


def _advanced(state: State, action: Action, notes: Notes) -> State:
    expect(state, State, "a state")
    try:
        return in_play(_advance, state, action, notes)
    except Refused as reason:
        raise reason.error(action, state.rules) from None


def _advance(state: State, action: Action, notes: Notes) -> State:
    table, due = state._table, state.to_act
    player = actor(action, table)
    turn = Turn(table, player, state._seats[player], state._hands[player], notes)
    seat = act(turn, action, player in due, is_blind=not state.deal.hands)
    if not seat.is_due:
        due = tuple([other for other in due if other != player])
    seats, hands = replaced(state._seats, player, seat), replaced(state._hands, player, turn.hand)
    state = State(table, due, seats, hands, state._picks, state.deal)
    return state if due else next_state(state, notes)


def act(turn: Turn, action: Action, is_due: bool, is_blind: bool = False) -> Seat:
    """A seat after its action and its play rules' reactions. It needs no secret but its own."""
    admit(turn, action, is_due, is_blind)
    if turn.rules.react:
        react(
            turn, told(heard_by_rules(turn.notes), turn.table.setup.names, turn.table.moment.step)
        )
    if not (seat := settle(turn)).is_due:
        turn.tell(Story.player_finished)
    return seat
