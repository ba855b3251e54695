"""The reducer: an action's rule changes its seat, play rules react, and the step may end."""

from attrs import fields

from .._vocabulary.checks import expect
from .._vocabulary.errors import Refusal
from ..events import Event
from . import refusals
from .abilities import settle
from .actions import Action, Discard
from .effects import react
from .moves import MOVES
from .refusals import Refused
from .state import State
from .steps import next_state
from .story import Story
from .table import replaced
from .turn import Turn

_NAMES = {kind: [field.name for field in fields(kind)][1:] for kind in MOVES}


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
    stage, due = state._stage, state.to_act
    try:
        player = _actor(state, action)
        turn = Turn(stage.table, player, state._seats[player], story)
        if turn.play_rules:
            # Rules react to events, so those are told even if nobody else is listening.
            heard = turn.story = story or Story(state.names, state.step)
            MOVES[type(action)](turn, action)
            react(turn, heard.events)
        else:
            MOVES[type(action)](turn, action)
    except Refused as reason:
        raise reason.error(action) from None

    seat = settle(turn)
    seats = replaced(state._seats, player, seat)
    if seat.activations:
        return State(stage, seats, due)
    if story:
        story.player_finished(player)
    if len(due) == 1:
        return next_state(stage, seats, story)
    position = due.index(player)
    return State(stage, seats, due[:position] + due[position + 1 :])


def _actor(state: State, action: Action) -> int:
    """The seat that acts, once all that every action needs is in order."""
    if type(action) not in _NAMES:
        raise refusals.not_an_action(action)
    player, setup = action.player, state._stage.table.setup
    if type(player) is not int or not 0 <= player < len(setup.names):
        raise refusals.unknown_player(player, len(setup.names))
    if not state.to_act:
        raise Refused(Refusal.GAME_OVER, "the game is over")
    known = setup.lookups.known
    for field in _NAMES[type(action)]:
        name = getattr(action, field)
        if not (isinstance(name, str) and name in known[field]):
            is_face_down = name is None and type(action) is Discard and not state.deal.hands
            if not is_face_down:
                raise refusals.unknown_name(setup.rules, field, name, known[field])
    if player not in state.to_act:
        raise Refused(
            Refusal.NOT_DUE,
            "{name} has nothing left to decide and is waiting for the others",
            name=setup.names[player],
        )
    return player
