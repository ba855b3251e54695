"""Moves in the words of the game's own story."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator

from .. import Action, Game, View
from .._vocabulary.text import printable
from ..events import Event, PlayerFinished


def told(view: View, action: Action) -> str:
    """What a legal action would do, as far as the seat can know before it plays it."""
    return _sentences(view.preview(action).events)


def story(game: Game, *, secrets: bool) -> Iterator[tuple[Game, list[Event], str]]:
    """The game at its start and after each action, with what happened as events and in words.

    Without secrets it stops where the last step ended, and has only what a spectator was told.
    """
    heard: dict[object, deque[Event]] = defaultdict(deque)
    for event in () if secrets else game.events_since(None, 0):
        heard[_kind(event)].append(event)
    for moment in game.history():
        events, before = [*moment.events()], moment.previous
        if not secrets:
            if before and before.state.step == game.state.step:
                return
            events = [same.popleft() for event in events if (same := heard[_kind(event)])]
        yield moment, events, _sentences(events)


def _kind(event: Event) -> object:
    return event.step, event.type, getattr(event, "player", None)


def _sentences(events: Iterable[Event]) -> str:
    return printable(" ".join(each.text for each in events if not isinstance(each, PlayerFinished)))
