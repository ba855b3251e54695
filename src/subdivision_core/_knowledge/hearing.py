"""Events as a seat, or a spectator, hears of them."""

from .._play.state import State
from .._play.story import Note, Story, told
from ..events import CardDrawn, CardKept, Event, ZoneDiscarded


def as_heard(event: Event, listener: int | None, state: State) -> Event:
    """An event without another seat's discarded zone or secret card."""
    note: Note
    match event:
        case ZoneDiscarded() if event.player != listener:
            note = Story.zone_discarded, event.player, event.amount, None
        case CardDrawn() if event.player != listener and event.card in state.rules._lookups.secrets:
            note = Story.card_drawn, event.player, event.deck, None
        case CardKept() if event.player != listener and event.card in state.rules._lookups.secrets:
            note = Story.card_kept, event.player, event.deck, None
        case _:
            return event
    return told([note], state.names, event.step, state.rules)[0]
