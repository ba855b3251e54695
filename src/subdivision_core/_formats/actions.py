"""The JSON form of actions."""

from typing import Any

from attrs import NOTHING, field, fields_dict, make_class

from .._game.errors import InvalidLog
from .._play.actions import Action, Build, Choose, Discard, EndTurn, LaySidewalk, PlaceZone
from .._play.rules import Rules
from .._vocabulary.checks import expect, plain
from .._vocabulary.errors import IllegalAction, InvalidArgument, Refusal
from .._vocabulary.text import brief
from .names import tile_name
from .strict import ContentId, Place, structure, tagged

_KINDS: dict[str, Any] = {
    "place_zone": PlaceZone,
    "discard": Discard,
    "build": Build,
    "lay_sidewalk": LaySidewalk,
    "choose": Choose,
    "end_turn": EndTurn,
}
_TYPES = {kind: name for name, kind in _KINDS.items()}
_FIELDS = {kind: tuple(fields_dict(kind)) for kind in _TYPES}
_TILES = ("zone", "improvement", "name")
_READ_AS: dict[str, Any] = {"player": int, "comment": str | None} | dict.fromkeys(_TILES, str)
_CHOOSE: dict[str, Any] = _READ_AS | {"source": ContentId, "at": Place | None}


def _document(kind: type) -> type:
    types, optional = (_CHOOSE, ("at", "comment")) if kind is Choose else (_READ_AS, ("comment",))
    keys = {
        key: field(type=types.get(key, Place), default=None if key in optional else NOTHING)
        for key in (*_FIELDS[kind], "comment")
    }
    return make_class(kind.__name__, {"type": field(type=str)} | keys)


_DOCUMENTS = {kind: _document(kind) for kind in _FIELDS}
_FACE_DOWN: dict[type, str] = {Discard: "zone", Choose: "name"}


def action_to_dict(action: Action) -> dict[str, Any]:
    """An action as a log holds it.

    >>> action_to_dict(PlaceZone(player=0, zone="civic", at="D4"))
    {'type': 'place_zone', 'player': 0, 'zone': 'civic', 'at': 'D4'}
    """
    if type(action) not in _TYPES:
        raise InvalidArgument(f"{brief(action)} is not an action")
    members = {"type": _TYPES[type(action)]}
    for key in _FIELDS[type(action)]:
        members[key] = value if type(value := getattr(action, key)) is str else plain(value)
    return members


def action_from_dict(data: object, *, rules: Rules | None = None) -> Action:
    """The inverse of :func:`action_to_dict`, safe for JSON from strangers.

    Names may have any letter case and stray spaces. Whether the action is legal is for
    :func:`apply` to say.

    :param rules: the game's, to match names against its own ids, however those are spelt.
    :raises IllegalAction: with the code ``not_an_action``, if the shape is wrong.
    """
    if rules is not None:
        expect(rules, Rules, "a game's rules")
    try:
        return read_action(data, "action", rules)
    except InvalidLog as error:
        code, details = Refusal.NOT_AN_ACTION, {"given": brief(data), "path": error.path}
        raise IllegalAction(str(error), code=code, action=data, details=details) from None


def read_action(raw: Any, path: str, rules: Rules | None, *, face_down: bool = False) -> Action:
    """One action as a person may have typed it. A face-down zone or card is ``null``."""
    kind = tagged(raw, _KINDS, "action", path)
    hidden = _FACE_DOWN.get(kind) if face_down and raw.get(_FACE_DOWN.get(kind)) is None else None
    given: Any = structure(raw | {hidden: ""} if hidden else raw, _DOCUMENTS[kind], path)
    members = {key: getattr(given, key) for key in _FIELDS[kind]}
    members |= {key: tile_name(members[key], rules) for key in _TILES if key in members}
    action: Action = kind(**members | {hidden: None} if hidden else members)
    return action
