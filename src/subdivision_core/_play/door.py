"""The checks that every action passes first: what it is, whose it is, and each name in it."""

from typing import Any

from .._vocabulary.errors import Refusal
from . import refusals
from .actions import NAMES, Action, Choose, Discard
from .refusals import Refused
from .table import Table
from .turn import Turn

# A log without secrets has `None` for these.
_FACE_DOWN = {(Discard, "zone"), (Choose, "name")}


def actor(action: Action, table: Table) -> int:
    """The seat whose action this is."""
    if type(action) not in NAMES:
        raise refusals.not_an_action(action)
    if type(player := action.player) is not int or not 0 <= player < len(table.seats):
        raise refusals.unknown_player(player, len(table.seats))
    if table.moment.phase == "end":
        raise Refused(Refusal.GAME_OVER, "the game is over")
    return player


def names_in(action: Action, turn: Turn, is_blind: bool) -> list[Any]:
    """The usual form of each name in an action, if the game has them all."""
    names: list[str | None] = []
    for field, known in turn.layout.names[type(action)]:
        name = getattr(action, field)
        try:
            names.append(known[name])
        except (KeyError, TypeError):
            if name is not None or not _may_be_none(type(action), field, is_blind):
                kind = NAMES[type(action)][field]
                raise refusals.unknown_name(turn.board, kind, field, name, known) from None
            names.append(None)
    return names


def _may_be_none(kind: type, field: str, is_blind: bool) -> bool:
    return (kind, field) == (Choose, "at") or (is_blind and (kind, field) in _FACE_DOWN)
