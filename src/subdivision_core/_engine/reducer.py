"""The reducer: an action's rule changes its seat, play rules react, and the step may end."""

from typing import NoReturn

from attrs import fields

from .._rules.rules import lookups_of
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
    stage, due, move = state._stage, state.to_act, MOVES.get(type(action))
    table = stage.table
    setup = table.setup
    try:
        if move is None:
            raise refusals.not_an_action(action)
        if type(player := action.player) is not int or player not in due:
            _refuse_seat(state, action)
        known = setup.lookups.known
        for field in _NAMES[type(action)]:
            if type(name := getattr(action, field)) is not str or name not in known[field]:
                _check_names(state, action)
        if setup.play_rules[player]:
            # Rules react to events, so those are told even if nobody else is listening.
            heard = story or Story(setup.names, state.step)
            seat = move(table, state._seats[player], action, heard)
            seat = react(table, player, seat, heard.events, heard)
        else:
            seat = move(table, state._seats[player], action, story)
    except Refused as reason:
        raise reason.error(action) from None

    if seat.activations:
        seat = settle(table, player, seat)
    changed = [*state._seats]
    changed[player] = seat
    seats = tuple(changed)
    if seat.activations:
        return State(stage, seats, due)
    if story:
        story.player_finished(player)
    if len(due) == 1:
        return next_state(stage, seats, story)
    if player == due[0]:
        return State(stage, seats, due[1:])
    position = due.index(player)
    return State(stage, seats, due[:position] + due[position + 1 :])


def _refuse_seat(state: State, action: Action) -> NoReturn:
    """Say why an action is for no seat that is due."""
    player, names = action.player, state.names
    if type(player) is not int or not 0 <= player < len(names):
        raise refusals.unknown_player(player, len(names))
    if state.is_over:
        raise Refused(Refusal.GAME_OVER, "the game is over")
    _check_names(state, action)
    raise Refused(
        Refusal.NOT_DUE,
        "{name} has nothing left to decide and is waiting for the others",
        name=names[player],
    )


def _check_names(state: State, action: Action) -> None:
    if type(action) is Discard and action.zone is None and not state.deal.hands:
        return  # It lies face down, in a log without secrets.
    for field in _NAMES[type(action)]:
        name, known = getattr(action, field), lookups_of(state.rules).known[field]
        if not isinstance(name, str) or name not in known:
            raise refusals.unknown_name(state.rules, field, name, known)
