"""Content made again from what a record says of it, where the registry does not have it."""

from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn

from attrs import asdict, frozen

from .._board.layout import BoardLayout
from .._game.errors import InvalidLog
from .._rules.behaviour import Ability, Card, PlayRule
from .._rules.bonus import BonusTile, Measure
from .._vocabulary import limits
from .errors import MissingCode
from .strict import located, structure


@frozen
class _Board:
    revision: int
    shape: tuple[str, ...]
    parcels: dict[str, str]
    highway: str
    id: str | None = None


@frozen
class _Tile:
    revision: int
    round: int
    measure: str | None
    at_least: int
    money: int
    activate: tuple[str, ...]
    points: int = 0


@frozen
class _Code:
    id: str
    revision: int
    choices: tuple[str, ...] = ()


@frozen
class _Card:
    revision: int
    secret: bool
    rule: _Code | None
    ability: _Code | None = None
    board: dict[str, Any] | None = None


def recorded_layout(id: object, raw: object, path: str) -> BoardLayout:
    """A recorded board, drawn again as a diagram."""
    board = structure(raw, _Board, path)
    shape = board.shape[: limits.BOARD_SPAN + 1]
    firsts = [(row, line.lower().find("o")) for row, line in enumerate(shape) if line.strip(".")]
    order = sorted(
        board.parcels, key=lambda at: (len(row := at.rstrip("0123456789")), row, len(at), at)
    )
    parcels, lines = (board.parcels[at] for at in order), []
    for row, line in enumerate(shape):
        # Each row of a diagram starts half a parcel from the one above, with holes if need be.
        start = min((first + abs(row - other) for other, first in firsts), default=0)
        places = line[start::2][: limits.BOARD_SPAN + 1] or "."
        words = ["." if place == "." else next(parcels, "?") for place in places]
        lines.append(" " * min(start, 4 * limits.BOARD_SPAN) + " ".join(words))
    diagram = "\n".join([*lines, f"highway: {board.highway or 'none'}"])
    with located(path):
        return BoardLayout(id=str(id), revision=board.revision, diagram=diagram)


def recorded_tile(
    id: str, raw: object, path: str, measure_of: Callable[[str | None], Any]
) -> BonusTile | None:
    """A recorded bonus tile, if there is a function for the id of its measure."""
    tile = structure(raw, _Tile, path)
    values: dict[str, Any] = asdict(tile) | {"measure": measure_of(tile.measure)}
    with located(path):
        return BonusTile(id=id, **values) if values["measure"] else None


def absent_measure(fault: InvalidLog, id: str | None) -> Callable[..., int]:
    """Stands in for the measure of a tile that was not drawn, and fails if it is ever asked."""
    fail = partial(_fail, fault)
    return Measure(id=id, label=id, count=fail) if id else fail


def absent_card(fault: InvalidLog, id: str, raw: object, path: str, *, awards: bool) -> Card:
    """Stands in for a card that nobody has held, and fails if anyone ever does."""
    card, fail = structure(raw, _Card, path), partial(_fail, fault)
    text, parts = fault.args[0], dict[str, Any]()
    with located(path):
        if rule := card.rule:
            reacts = {"each_turn": fail if awards else None}  # That puts awards on the sheet.
            parts["rule"] = PlayRule(
                id=rule.id, revision=rule.revision, text=text, forbid=fail, **reacts
            )
        if card.ability:
            parts["ability"] = Ability(**asdict(card.ability), text=text, options=fail)
        if card.board:
            parts["board"] = recorded_layout(card.board.get("id"), card.board, path)
        return Card(
            id=id, revision=card.revision, secret=card.secret, text=text, score=fail, **parts
        )


def _fail(fault: InvalidLog, *_: object) -> NoReturn:
    raise MissingCode(*fault.args, path=fault.path)
