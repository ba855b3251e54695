"""The JSON form of actions."""

from typing import Any

from attrs import fields_dict

from .._game.errors import InvalidLog
from .._play.actions import Action, Build, Choose, Discard, EndTurn, LaySidewalk, PlaceZone
from .._play.rules import Rules
from .._vocabulary.checks import expect, plain
from .._vocabulary.errors import IllegalAction, InvalidArgument, Refusal
from .._vocabulary.text import brief
from .names import tile_name
from .parsing import child
from .strict import ContentId, Hook, Place, converter, missing_key, tagged, unknown_key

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
_OPTIONAL = {(Choose, "at"), *((kind, "comment") for kind in _TYPES)}


def _hook(kind: type, key: str) -> Hook:
    name: Any = str if key in (*_TILES, "comment") else Place
    name = ContentId if (kind, key) == (Choose, "source") else name
    return converter.get_structure_hook(int if key == "player" else name)


_HOOKS = {kind: {key: _hook(kind, key) for key in (*_FIELDS[kind], "comment")} for kind in _TYPES}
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
    values: list[object] = []
    hooks, hidden = _HOOKS[kind], face_down and _FACE_DOWN.get(kind)
    try:
        for key in raw:
            if key not in hooks and key != "type":
                raise unknown_key(key, hooks)
        for key, read in hooks.items():
            if (value := raw.get(key)) is None and (key == hidden or (kind, key) in _OPTIONAL):
                values.append(None)
            elif key not in raw:
                raise missing_key(key)
            else:
                value = read(value, None)
                values.append(tile_name(value, rules) if key in _TILES else value)
    except InvalidLog as error:
        raise InvalidLog(*error.args, path=child(path, str(key))) from None
    action: Action = kind(*values[:-1])  # The last is the comment.
    return action
