"""The reducer."""

from .actions import Action
from .moves import MOVES
from .refusals import refusal
from .state import State
from .steps import next_state


def apply(state: State, action: Action) -> State:
    """The state after an action. Pure, and always validating.

    Passing hands, rolls, bonuses and the end of the game follow by themselves.

    :raises IllegalAction: unless :func:`legal_actions` lists the action.
    :raises PluginError: if a bonus tile's measure fails.
    """
    stage, due = state._stage, state.to_act
    after = None
    try:
        move = MOVES[type(action)]
        seat = action.player
        if type(seat) is int and seat in due:
            after = move(stage, seat, state.players[seat], action)
    except (KeyError, TypeError):
        pass  # An unknown or unhashable name, which the refusal will explain.
    if after is None:
        raise refusal(state, action)

    players = [*state.players]
    players[seat] = after
    if after._pending:
        return State(stage, tuple(players), due)
    if len(due) == 1:
        return next_state(stage, players)
    position = due.index(seat)
    return State(stage, tuple(players), due[:position] + due[position + 1 :])
