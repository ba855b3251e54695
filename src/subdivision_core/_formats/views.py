"""The JSON form of a view, as it is written."""

import json
from typing import Any

from attrs import asdict

from .._board.board import Board, written_tiles
from .._board.layout import BoardLayout
from .._engine.seat import Seat
from .._engine.view import Activation, BonusStatus, View, knowledge_of
from .._rules.rules import Rules
from .._rules.scoring import ScoreSheet
from .._vocabulary.checks import expect
from .._vocabulary.messages import translated
from .actions import action_to_dict
from .record import write_record

_UNSHOWN = ("boards", "bonus_tiles")


def view_to_dict(view: View) -> dict[str, Any]:
    """All of a view as plain JSON values, for a front end that has no Python objects.

    The keys are listed in :doc:`/front-ends`. Later releases may add more.
    """
    expect(view, View, "a view")
    rules, sheets = view.rules, view.scores()
    document = {
        "player": view.player,
        "variant": asdict(rules.variant, filter=lambda field, _: field.name not in _UNSHOWN),
        "layout": _layout(rules.layout),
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
        "pending": [*map(_activation, view.pending)],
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
        "cards": view.cards,
        "rules": _texts(rules),
        "content": write_record(rules, None),
        "memory": _memory(view),
    }
    plain: dict[str, Any] = json.loads(json.dumps(document, default=asdict))
    return plain


def _memory(view: View) -> dict[str, Any]:
    """What :func:`view_from_dict` needs, and a page does not."""
    table, seats, _, _ = knowledge_of(view)
    return {
        "first_step": table.setup.start.moment.step,
        "had_played": table.setup.start.played,
        "bonus_tiles": [tile and tile.id for tile in view.bonus_tiles],
        "bonus_winners": table.bonus_winners,
        "began": [*map(_holdings, table.seats)],
        "own": None if view.player is None else _holdings(seats[view.player]),
    }


def _holdings(seat: Seat) -> dict[str, Any]:
    return {
        "tiles": written_tiles(seat.board),
        "sidewalks": seat.board.sidewalks,
        "money": seat.money,
        "awards": seat.awards,
        "pending": [{"source": at, "built": built} for at, built in seat.pending],
        "reactivated": seat.reactivated,
    }


def _texts(rules: Rules) -> dict[str, Any]:
    return {
        key: [
            {"id": each.id, "text": translated(each.text)} | {k: getattr(each, k) for k in more}
            for each in getattr(rules, key)
        ]
        for key, *more in (("abilities", "choices"), ("play_rules",), ("cards", "secret"))
    }


def _activation(activation: Activation) -> dict[str, Any]:
    members = asdict(activation)
    for option, written in zip(activation.options, members["options"], strict=True):
        written["effects"] = [
            {"type": type(effect).__name__.lower(), **asdict(effect)} for effect in option.effects
        ]
    return members


def _layout(layout: BoardLayout) -> dict[str, Any]:
    parcels = {
        name: {
            "symbol": layout.symbol(name),
            "points": layout.points(name),
            "cell": layout.cell(name),
            "terrain": layout.terrain(name),
        }
        for name in layout.parcels
    }
    return {"id": layout.id, "parcels": parcels, "highway": layout.highway}


def _board(board: Board) -> dict[str, Any]:
    tiles = {at: {"kind": kind, "height": board.height(at)} for at, kind in board.tiles.items()}
    return {"tiles": tiles, "sidewalks": board.sidewalks}


def _score(sheet: ScoreSheet) -> dict[str, Any]:
    items = {category: sheet.explain(category) for category in sheet}
    return {"score": sheet.to_dict(), "score_items": items}


def _bonus(status: BonusStatus) -> dict[str, Any]:
    keys = ("id", "round", "goal", "reward", "at_least", "money", "activate", "points")
    tile = {key: getattr(status.tile, key) for key in keys}
    return tile | {"progress": status.progress, "winners": status.winners}
