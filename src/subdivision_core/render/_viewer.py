"""The replay page. Python works out every frame; the page's script only shows them."""

import json
from collections.abc import Sequence
from importlib.resources import files
from itertools import pairwise
from string import Template
from typing import Any

from .. import Board, BonusStatus, Game, InvalidArgument, ScoreItem, action_to_dict
from .._vocabulary.text import brief, listing, printable
from . import _art as art
from . import _svg_board as layers
from ._scene import Scene, heading, offer, scene_of

_SEAT_COLOURS = ("#d1495b", "#00798c", "#c98a1b", "#5b4b9a", "#3f8f4a", "#8c5e3c")
_CHART = (440, 250)


def to_html(game: Game) -> str:
    """One self-contained page that replays a game. It shows every hand, as a log does."""
    if not isinstance(game, Game):
        raise InvalidArgument(f"only a whole game can be replayed, not {brief(game)}")
    history = game.history()
    scenes = [scene_of(moment) for moment in history]
    sheets: dict[str, int] = {}
    frames = [_frame(moment, scene, sheets) for moment, scene in zip(history, scenes, strict=True)]
    data = {"frames": frames, "sheets": list(map(json.loads, sheets))}
    variant = game.rules.variant
    pieces = {f"zone {zone.id}": layers.tile_face(zone) for zone in variant.zones}
    pieces |= {f"die {face}": art.at(0, 0, art.die(face), scale=2) for face in variant.die}
    assets = files(__package__) / "viewer"
    return Template((assets / "page.html").read_text("utf-8")).substitute(
        title=art.safe(listing(game.names)),
        subtitle=art.safe(f"{variant.id} on {game.rules.layout.id}"),
        seats="".join(_seat(number, scenes) for number in range(len(game.names))),
        bonuses="".join(
            f"<li><b>{art.safe(tile.id)}</b>. {art.safe(offer(tile))}<small></small></li>"
            for tile in filter(None, game.view(None).bonus_tiles)
        ),
        key="".join(
            f"<li>{_alone(layers.tile_face(kind), kind.id)}{art.safe(kind.id)}</li>"
            for kind in variant.zones + variant.improvements
        ),
        chart=_chart(scenes),
        pieces="".join(
            f'<div data-piece="{art.safe(name)}">{_alone(face, name)}</div>'
            for name, face in pieces.items()
        ),
        last=game.action_count,
        # Nothing inside a script element may look like a tag.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        style=(assets / "style.css").read_text("utf-8"),
        script=(assets / "script.js").read_text("utf-8"),
    )


def _alone(face: str, name: str) -> str:
    return art.document(80, 84, art.at(40, 42, face), name)


def _frame(game: Game, scene: Scene, sheets: dict[str, int]) -> dict[str, Any]:
    view = game.view(None)
    action = action_to_dict(game.last_action) if game.last_action else {}
    seats = []
    for seat in scene.seats:
        items = {category: seat.sheet.explain(category) for category in seat.sheet}
        sheet = [
            {
                "points": seat.sheet[category],
                "places": [place for item in found for place in _places(seat.board, item)],
                "why": printable("; ".join(f"{item.points:+} {item.note}" for item in found)),
            }
            for category, found in items.items()
        ]
        index = sheets.setdefault(json.dumps(sheet), len(sheets))
        seats.append(
            {"money": seat.money, "hand": seat.hand, "total": seat.sheet.total, "sheet": index}
        )
    return {
        "heading": heading(view),
        "step": view.step,
        "round": view.round + view.is_over,
        "die": view.die,
        "due": view.to_act,
        "winners": scene.winners,
        "seats": seats,
        "bonuses": [_standing(status, scene) for status in view.bonuses()],
        "events": [
            printable(event.text) for event in game.events() if event.type != "player_finished"
        ],
        "actor": action.get("player"),
        "place": action.get("at") or action.get("edge"),
    }


def _places(board: Board, item: ScoreItem) -> tuple[str, ...]:
    return (*item.parcels, *map(board.canonical_edge, item.edges))


def _standing(status: BonusStatus, scene: Scene) -> str:
    if status.winners is None:
        counts = zip(scene.seats, status.progress, strict=True)
        return ", ".join(f"{seat.name} {count}" for seat, count in counts)
    names = [scene.seats[seat].name for seat in status.winners]
    return f"Won by {listing(names) if names else 'nobody'}"


def _seat(number: int, scenes: Sequence[Scene]) -> str:
    seat = scenes[0].seats[number]
    layout = seat.board.layout
    boards = [scene.seats[number].board for scene in scenes]
    tiles, sidewalks = _pieces_by_frame(boards)
    everything = dict.fromkeys(layout.parcels + boards[-1].sidewalks, "")
    picture = layers.ground(layout, layout.parcels) + tiles + layers.highway(layout) + sidewalks
    picture += layers.marks(layout, everything)
    lines = "".join(
        f'<button type="button"><span>{art.safe(category)}</span><b></b></button>'
        for category in seat.sheet
    )
    return (
        f'<section class="seat" style="--seat:{_seat_colour(number)}"><header>'
        f'<h2>{art.safe(seat.name)}</h2><span class="badge"></span><span class="money"></span>'
        f'<b class="total"></b></header>'
        f'<div class="board">{art.document(*layers.size(layout), picture, seat.name)}</div>'
        f'<div class="hand"></div><div class="sheet">{lines}</div><p class="why"></p></section>'
    )


def _pieces_by_frame(boards: Sequence[Board]) -> tuple[str, str]:
    """The tiles and the sidewalks, each marked with the frame that adds it.

    A higher stack simply covers the lower one.
    """
    tiles, sidewalks = [], []
    for frame, (before, after) in enumerate(pairwise(boards), 1):
        if after == before:
            continue
        for parcel in after.covered:
            if after.height(parcel) != before.height(parcel):
                tiles.append(f'<g data-from="{frame}">{layers.tile(after, parcel)}</g>')
        for edge in set(after.sidewalks) - set(before.sidewalks):
            sidewalks.append(f'<g data-from="{frame}">{layers.sidewalk(after.layout, edge)}</g>')
    return "".join(tiles), "".join(sidewalks)


def _seat_colour(number: int) -> str:
    return _SEAT_COLOURS[number % len(_SEAT_COLOURS)]


def _chart(scenes: Sequence[Scene]) -> str:
    width, height = _CHART
    left, right, top, bottom = 36, width - 10, 10, height - 22
    totals = [[seat.sheet.total for seat in scene.seats] for scene in scenes]
    low, high = min(0, *map(min, totals)), max(1, *map(max, totals))

    def x(frame: int) -> float:
        return left + (right - left) * frame / max(len(scenes) - 1, 1)

    def y(points: int) -> float:
        return bottom - (bottom - top) * (points - low) / (high - low)

    parts = []
    for points in sorted({low, 0, high}):
        parts.append(f'<path d="M{left} {y(points):.1f}H{right}" stroke="#0002"/>')
        parts.append(art.label(points, left - 6, round(y(points)) + 4, 13, ' text-anchor="end"'))
    starts = {scene.view.round: n for n, scene in reversed(list(enumerate(scenes))) if scene.view}
    for number, frame in starts.items():
        parts.append(f'<path d="M{x(frame):.1f} {top}V{bottom}" stroke="#0002"/>')
        parts.append(
            art.label(f"Round {number}", round(x(frame)), height - 5, 13, ' text-anchor="start"')
        )
    for number, line in enumerate(zip(*totals, strict=True)):
        path = " ".join(f"{x(frame):.1f},{y(total):.1f}" for frame, total in enumerate(line))
        parts.append(
            f'<polyline points="{path}" fill="none" stroke="{_seat_colour(number)}" '
            'stroke-width="2.5"/>'
        )
    parts.append(
        f'<path id="cursor" data-span="{right - left}" d="M{left} {top}V{bottom}" '
        f'stroke="{art.INK}" stroke-width="2"/>'
    )
    return art.document(
        width, height, f'<g fill="{art.INK}">{"".join(parts)}</g>', "Scores over time"
    )
