"""Looking one action ahead from a view."""

from typing import NamedTuple

from .. import Action, Activation, Context, State, View, apply, sample_state
from .. import view as view_of


class Preview(NamedTuple):
    """A view after an action."""

    view: View
    ends_turn: bool


_states: dict[int, tuple[View, State]] = {}


def preview(view: View, action: Action) -> Preview:
    """What an action would lead to."""
    _, state = known = _states.get(id(view)) or (view, sample_state(view, 0))
    if len(_states) > 500:
        _states.clear()
    state = apply(state, action)
    after = view_of(state, view.player)
    _states.update({id(view): known, id(after): (after, state)})
    return Preview(after, after.step != view.step or view.player not in after.to_act)


def pending(view: View, step: int) -> tuple[Activation, ...]:
    """The activations of one step."""
    return view.pending if view.step == step else ()


def context(view: View) -> Context:
    """The seat's own context."""
    return view._standing().context(view.player or 0)


def total(view: View) -> int:
    """The seat's own total."""
    return view._standing().sheet(view.player or 0).total
