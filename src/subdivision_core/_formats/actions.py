"""The JSON form of actions."""

from typing import Any

from attrs import asdict, field, fields_dict, make_class

from .._engine.actions import Action, Build, Discard, EndTurn, LaySidewalk, PlaceZone
from .._rules.rules import Rules
from .._vocabulary.checks import expect, plain
from .._vocabulary.errors import IllegalAction, InvalidArgument, InvalidLog, Refusal
from .._vocabulary.text import brief
from .names import tile_name
from .strict import Place, structure, tagged

_KINDS: dict[str, Any] = {
    "place_zone": PlaceZone,
    "discard": Discard,
    "build": Build,
    "lay_sidewalk": LaySidewalk,
    "end_turn": EndTurn,
}
_TYPES = {kind: name for name, kind in _KINDS.items()}
_BY_KEYS = {("type", *fields_dict(kind)): kind for kind in _TYPES}
_TILES = ("zone", "improvement")
_READ_AS: dict[str, Any] = dict.fromkeys(("type", *_TILES), str)
_READ_AS |= {"player": int, "comment": str | None}
_DOCUMENTS = {
    kind: make_class(
        kind.__name__,
        {key: field(type=_READ_AS.get(key, Place)) for key in keys}
        | {"comment": field(type=_READ_AS["comment"], default=None)},
    )
    for keys, kind in _BY_KEYS.items()
}


def action_to_dict(action: Action) -> dict[str, Any]:
    """An action as a log holds it.

    >>> action_to_dict(PlaceZone(player=0, zone="civic", at="D4"))
    {'type': 'place_zone', 'player': 0, 'zone': 'civic', 'at': 'D4'}
    """
    if type(action) not in _TYPES:
        raise InvalidArgument(f"{brief(action)} is not an action")
    members = asdict(action, recurse=False)
    texts = {key: plain(value) for key, value in members.items() if isinstance(value, str)}
    return {"type": _TYPES[type(action)], **members, **texts}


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


def as_written(raw: Any) -> Any:
    """An action whose keys are just as we write them, its values unchecked; or else ``None``."""
    if type(raw) is dict and (kind := _BY_KEYS.get(tuple(raw))):
        values = iter(raw.values())
        if next(values) == _TYPES[kind]:
            return kind(*values)
    return None


def read_action(raw: Any, path: str, rules: Rules | None, *, face_down: bool = False) -> Action:
    """One action as a person may have typed it. A face-down discard has ``null`` for its zone."""
    kind = tagged(raw, _KINDS, "action", path)
    is_hidden = face_down and kind is Discard and raw.get("zone") is None
    members = asdict(structure(raw | {"zone": ""} if is_hidden else raw, _DOCUMENTS[kind], path))
    members |= {key: tile_name(members[key], rules) for key in _TILES if key in members}
    del members["type"], members["comment"]
    action: Action = kind(**members | {"zone": None} if is_hidden else members)
    return action
