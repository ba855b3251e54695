"""The checks that every action passes first: what it is, whose it is, and each name in it."""

from collections.abc import Callable
from typing import Any

from .._vocabulary.errors import Refusal
from . import moves, refusals
from .actions import Action, Build, Choose, Discard, EndTurn, LaySidewalk, PlaceZone
from .calendar import Phase
from .refusals import Refused
from .table import Table
from .turn import Turn

# Each action's rule, and for each field that it is given, the kind of name that the field holds.
_MOVES: dict[type, tuple[Callable[..., None], dict[str, str]]] = {
    PlaceZone: (moves.place_zone, {"zone": "zone", "at": "parcel"}),
    Discard: (moves.discard, {"zone": "zone"}),
    Build: (moves.build, {"improvement": "improvement", "source": "parcel", "at": "parcel"}),
    LaySidewalk: (moves.lay_sidewalk, {"source": "parcel", "edge": "edge"}),
    Choose: (moves.choose, {"source": "source", "name": "choice", "at": "parcel"}),
    EndTurn: (moves.end_turn, {}),
}
# A log without secrets has `None` for these.
_FACE_DOWN = {(Discard, "zone"), (Choose, "name")}


def actor(action: Action, table: Table) -> int:
    """The seat whose action this is."""
    if type(action) not in _MOVES:
        raise refusals.not_an_action(action)
    if type(player := action.player) is not int or not 0 <= player < len(table.seats):
        raise refusals.unknown_player(player, len(table.seats))
    return player


def admit(turn: Turn, action: Action, is_due: bool, is_blind: bool = False) -> None:
    """Check an action's names and that its seat is due, and then give it to its rule."""
    if turn.table.moment.phase is Phase.END:
        raise Refused(Refusal.GAME_OVER, "the game is over")
    move, fields = _MOVES[type(action)]
    names: list[Any] = []
    for field, kind in fields.items():
        name, known = getattr(action, field), turn.layout.names[kind]
        if isinstance(name, str) and name in known:
            names.append(known[name])
        elif name is None and _may_be_none(type(action), field, is_blind):
            names.append(None)
        else:
            raise refusals.unknown_name(turn.board, kind, field, name, known)
    if not is_due:
        raise Refused(
            Refusal.NOT_DUE,
            "{name} has nothing left to decide and is waiting for the others",
            name=turn.name,
        )
    move(turn, *names)


def _may_be_none(kind: type, field: str, is_blind: bool) -> bool:
    return (kind, field) == (Choose, "at") or (is_blind and (kind, field) in _FACE_DOWN)
