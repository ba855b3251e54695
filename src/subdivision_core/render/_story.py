"""Moves in the words of the game's own story."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from itertools import takewhile

from .. import Action, Build, Game, View, action_to_dict, events_of, sample_state
from .._vocabulary.messages import tr
from .._vocabulary.text import printable
from ..events import Event, PlayerFinished


def told(view: View, action: Action) -> str:
    """What a legal action would do, as far as the seat can know before it plays it."""
    events = events_of(sample_state(view, seed=0), action)
    own = takewhile(lambda event: not isinstance(event, PlayerFinished), events)
    return _sentences([*choice(view, action), *(event.text for event in own)])


def choice(table: Game | View, action: Action | None) -> Iterator[str]:
    """The option that an action takes, if any. Events tell only its effects."""
    if isinstance(action, Build):
        seat = action.player
        board = table.boards[seat] if isinstance(table, View) else table.state.players[seat].board
        if table.rules.variant.zone(str(board.tile(action.source))).ability:
            facts = action_to_dict(action) | {"name": table.names[action.player]}
            yield tr("{name} chooses {improvement:term} on {at}, from {source}.", **facts)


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
        texts = [event.text for event in events if not isinstance(event, PlayerFinished)]
        yield moment, events, _sentences([*choice(before or moment, moment.last_action), *texts])


def _kind(event: Event) -> object:
    return event.step, event.type, getattr(event, "player", None)


def _sentences(texts: Iterable[str]) -> str:
    return printable(" ".join(texts))
