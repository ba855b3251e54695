"""The reducer."""

from .actions import Action
from .moves import MOVES
from .refusals import refusal
from .state import PENDING, State, new_state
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
        player = action.player
        if type(player) is int and player in due:
            after = move(stage, player, state._seats[player], action)
    except (KeyError, TypeError):
        pass  # An unknown or unhashable name, which the refusal will explain.
    if after is None:
        raise refusal(state, action)

    seats = [*state._seats]
    seats[player] = after
    if after[PENDING]:
        return new_state(stage, tuple(seats), due)
    if len(due) == 1:
        return next_state(stage, tuple(seats))
    if player == due[0]:
        return new_state(stage, tuple(seats), due[1:])
    position = due.index(player)
    return new_state(stage, tuple(seats), due[:position] + due[position + 1 :])
