"""The JSON form of actions."""

from operator import attrgetter
from typing import Any

from attrs import field, fields_dict, make_class

from .._engine.actions import Action, Build, Discard, EndTurn, LaySidewalk, PlaceZone
from .._vocabulary.errors import IllegalAction, InvalidArgument, InvalidLog, Refusal
from .._vocabulary.text import as_id, brief, suggestion
from .strict import Id, Place, converter, structure

TYPES: dict[type[Action], str] = {
    PlaceZone: "place_zone",
    Discard: "discard",
    Build: "build",
    LaySidewalk: "lay_sidewalk",
    EndTurn: "end_turn",
}
_READ_AS = {
    "player": int,
    "zone": Id,
    "improvement": Id,
    "source": Place,
    "at": Place,
    "edge": Place,
}


def _spelling(name: str) -> str:
    return as_id(name).replace("_", "").replace("-", "")


def _document(kind: type[Action]) -> type:
    """An action's JSON object as a class, whose field types say how names are tidied."""
    members = {"type": field(type=str)}
    members |= {name: field(type=_READ_AS[name]) for name in fields_dict(kind)}
    return make_class(f"{kind.__name__}Document", members)


_READERS = {
    name: (kind, _document(kind), attrgetter("type", *fields_dict(kind)))
    for kind, name in TYPES.items()
}
_READERS |= {_spelling(name): reader for name, reader in _READERS.items()}


def action_to_dict(action: Action) -> dict[str, Any]:
    """An action as a log holds it.

    >>> action_to_dict(PlaceZone(player=0, zone="civic", at="D4"))
    {'type': 'place_zone', 'player': 0, 'zone': 'civic', 'at': 'D4'}
    """
    if type(action) not in TYPES:
        raise InvalidArgument(f"{brief(action)} is not an action")
    members = converter.unstructure(action)
    plain = {key: str(value) for key, value in members.items() if isinstance(value, str)}
    return {"type": TYPES[type(action)], **members, **plain}


def action_from_dict(data: object) -> Action:
    """The inverse of :func:`action_to_dict`, safe for JSON from strangers.

    Names may have any letter case and stray spaces. Whether the action is legal is for
    :func:`apply` to say.

    :raises IllegalAction: with the code ``not_an_action``, if the shape is wrong.
    """
    try:
        return read_action(data, "action")
    except InvalidLog as error:
        raise IllegalAction(str(error), code=Refusal.NOT_AN_ACTION, action=data) from None


def read_action(raw: object, path: str) -> Action:
    """One action of a file."""
    if not isinstance(raw, dict):
        raise InvalidLog(f"expected an object, found {brief(raw)}", path=path)
    if "type" not in raw:
        near = [key for key in raw if key not in _READ_AS]
        found = f"; is {brief(near[0])} meant to be it?" if near else ""
        raise InvalidLog(f"the key 'type' is missing{found}", path=f"{path}.type")
    name = raw["type"]
    reader = isinstance(name, str) and (_READERS.get(name) or _READERS.get(_spelling(name)))
    if not reader:
        problem = f"{brief(name)} is not a type of action{suggestion(name, TYPES.values())}"
        raise InvalidLog(problem, path=f"{path}.type")
    kind, document, members = reader
    return kind(*members(structure(raw, document, path))[1:])
