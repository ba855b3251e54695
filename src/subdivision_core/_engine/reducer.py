"""The reducer: an action's rule changes its seat, play rules react, and the step may end."""

from .._vocabulary.checks import expect
from .._vocabulary.errors import Refusal
from ..events import Event
from . import refusals
from .abilities import settle
from .actions import Action
from .effects import react
from .moves import MOVES, require_known_names
from .refusals import Refused
from .state import State
from .steps import next_state
from .story import Story
from .table import replaced
from .turn import Turn


def apply(state: State, action: Action) -> State:
    """The state after an action. Pure, and always validating.

    Passing hands, rolls, bonuses and the end of the game follow by themselves.

    :raises IllegalAction: unless :func:`legal_actions` lists the action.
    :raises PluginError: if a plugin's function fails.
    """
    return advance(state, action, None)


def events_of(state: State, action: Action) -> tuple[Event, ...]:
    """Everything that an action would cause, with nothing hidden.

    :raises IllegalAction: as :func:`apply` does.
    """
    expect(state, State, "a state")
    story = Story(state.names, state.step)
    advance(state, action, story)
    return tuple(story.events)


def advance(state: State, action: Action, story: Story | None) -> State:
    """As :func:`apply`, telling a story of it if there is one."""
    if type(state) is not State:
        expect(state, State, "a state")
    stage, seats, hands, due = state._known, [*state._seats], state._hands, state.to_act
    try:
        if (
            type(action) not in MOVES
            or type(player := action.player) is not int
            or player not in due
        ):
            raise _why_not_due(state, action)
        turn = Turn(stage.table, player, seats[player], hands[player], story)
        move = MOVES[type(action)]
        if turn.play_rules:
            # Rules react to events, so those are told even if nobody else is listening.
            turn.story = story or Story(state.names, state.step)
            move(turn, action)
            react(turn, turn.story.events)
        else:
            move(turn, action)
    except Refused as reason:
        raise reason.error(action) from None

    seats[player] = seat = settle(turn)
    if turn.hand is not hands[player]:
        hands = replaced(hands, player, turn.hand)
    if not seat.activations:
        if story:
            story.player_finished(player)
        due = due[1:] if due[0] == player else tuple(other for other in due if other != player)
        if not due:
            return next_state(stage, tuple(seats), hands, story)
    return State(stage, tuple(seats), hands, due)


def _why_not_due(state: State, action: Action) -> Refused:
    """The reason against what is no action of a seat that is due."""
    if type(action) not in MOVES:
        return refusals.not_an_action(action)
    player, names = action.player, state.names
    if type(player) is not int or not 0 <= player < len(names):
        return refusals.unknown_player(player, len(names))
    if state.is_over:
        return Refused(Refusal.GAME_OVER, "the game is over")
    turn = Turn(state._known.table, player, state._seats[player])
    require_known_names(turn, action, face_down=not state.deal.hands)
    return Refused(
        Refusal.NOT_DUE,
        "{name} has nothing left to decide and is waiting for the others",
        name=turn.name,
    )
