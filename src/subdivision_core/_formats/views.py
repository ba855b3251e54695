"""The JSON form of a view."""

from typing import Any

from attrs import asdict

from .._board.board import Board
from .._board.layout import BoardLayout
from .._engine.view import BonusStatus, View
from .._rules.scoring import ScoreSheet
from .._rules.variant import Variant
from .actions import action_to_dict


def view_to_dict(view: View) -> dict[str, Any]:
    """All of a view as plain JSON values, for a front end that has no Python objects.

    The keys are listed in :doc:`/front-ends`. Later releases may add more.
    """
    sheets = view.scores()
    document = {
        "player": view.player,
        "variant": _variant(view.rules.variant),
        "layout": _layout(view.rules.layout),
        "step": view.step,
        "round": view.round,
        "turn": view.turn,
        "die": view.die,
        "to_act": view.to_act,
        "is_over": view.is_over,
        "winners": view.winners,
        "players": [
            {"name": name, "money": money, **_board(board), **_score(sheet)}
            for name, money, board, sheet in zip(
                view.names, view.money, view.boards, sheets, strict=True
            )
        ],
        "hand": view.hand,
        "pending": [asdict(activation) for activation in view.pending],
        "legal_actions": [
            {"action": action_to_dict(action), "price": view.price(action)}
            for action in view.legal_actions()
        ],
        "bonuses": [_bonus(status) for status in view.bonuses()],
        "supply": view.supply(),
        "rolls": view.rolls,
        "hands_held": view.hands_held,
        "discards": view.discards,
        "placed": view.placed,
    }
    return {key: _with_lists(value) for key, value in document.items()}


def _with_lists(value: object) -> object:
    if isinstance(value, dict):
        return {key: _with_lists(item) for key, item in value.items()}
    return [_with_lists(item) for item in value] if isinstance(value, list | tuple) else value


def _variant(variant: Variant) -> dict[str, Any]:
    return asdict(variant, filter=lambda field, _: field.name not in ("boards", "bonus_tiles"))


def _layout(layout: BoardLayout) -> dict[str, Any]:
    parcels = {
        name: {
            "symbol": layout.symbol(name),
            "points": layout.points(name),
            "cell": layout.cell(name),
        }
        for name in layout.parcels
    }
    return {"id": layout.id, "parcels": parcels, "highway": layout.highway}


def _board(board: Board) -> dict[str, Any]:
    tiles = {at: {"kind": kind, "height": board.height(at)} for at, kind in board.tiles.items()}
    return {"tiles": tiles, "sidewalks": board.sidewalks}


def _score(sheet: ScoreSheet) -> dict[str, Any]:
    items = {category: [asdict(item) for item in sheet.explain(category)] for category in sheet}
    return {"score": sheet.to_dict(), "score_items": items}


def _bonus(status: BonusStatus) -> dict[str, Any]:
    keys = ("id", "round", "goal", "reward", "at_least", "money", "activate")
    tile = {key: getattr(status.tile, key) for key in keys}
    return tile | {"progress": status.progress, "winners": status.winners}
