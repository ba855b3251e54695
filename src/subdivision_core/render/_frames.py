"""What the replay page shows after each action, written as changes so that it stays small.

Whatever is drawn on a board is a numbered *piece* of SVG. A set of pieces is written as those
that have come or gone since the seat's last change.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import Any

from .. import (
    Board,
    BonusStatus,
    Game,
    PlayerState,
    ScoreItem,
    ScoreSheet,
    action_to_dict,
    score_player,
)
from .._vocabulary.messages import joined, tr
from .._vocabulary.text import printable
from . import _svg_board as layers
from ._advice import Advice
from ._routes import routes
from ._scene import Scene, heading, outcome, scene_of
from ._story import story

Sheet = dict[str, tuple[ScoreItem, ...]]
Drawing = tuple[Callable[..., str], *tuple[Any, ...]]
"""A function of ``_svg_board``, and what it takes after the layout."""


class Recording:
    """A game's ``frames``, its ``steps``, and each seat's ``changes``.

    An action redraws its own seat alone, and the end of a step all of them. So a score that
    depends on other boards catches up when the step ends, as it does for the players.
    """

    def __init__(self, game: Game, advice: Iterable[Advice], *, secrets: bool) -> None:
        self._secrets = secrets
        self.frames: list[dict[str, Any]] = []
        self.steps: list[dict[str, Any]] = []
        self.changes: list[list[dict[str, Any]]] = [[] for _ in game.names]
        self._layout = game.rules.layout
        self._pieces: dict[Drawing, int] = {}
        self._reasons: dict[tuple[str, str], int] = {}
        self._shown: dict[Hashable, set[int]] = {}
        self._lines: dict[tuple[int, str], object] = {}
        for moment, text in story(game, secrets=secrets):
            self._record(moment, text)
        reviewed = {each.before.action_count: "\n".join(each.lines()) for each in advice}
        for key, remarks in (("comment", game.comments), ("review", reviewed)):
            for number, text in remarks.items():
                if number + 1 < len(self.frames):
                    self.frames[number + 1][key] = "\n".join(map(printable, text.splitlines()))

    def to_dict(self) -> dict[str, Any]:
        """All that the page's script reads."""
        return {
            "frames": self.frames,
            "steps": self.steps,
            "changes": self.changes,
            "pieces": [draw(self._layout, *facts) for draw, *facts in self._pieces],
            "reasons": list(self._reasons),
        }

    def _record(self, game: Game, text: str) -> None:
        action = action_to_dict(game.last_action) if game.last_action else {}
        actor, place = action.get("player"), action.get("at") or action.get("edge")
        if game.previous and game.previous.state.step == game.state.step:
            seat = action["player"]
            self._change(game, seat, game.state.players[seat], self._sheet(game, seat))
        else:
            self._open_step(game)
        self.frames.append(
            {
                "step": len(self.steps) - 1,
                "actor": actor,
                "marks": self._numbered([(layers.mark, place)] if place else []),
                "text": text,
            }
        )

    def _sheet(self, game: Game, seat: int) -> Sheet:
        sheet = _explained(score_player(game.state, seat))
        if not self._secrets and None in self._view.cards[seat : seat + 1]:
            sheet["cards"] = self._scene.seats[seat].sheet.explain("cards")
        return sheet

    def _open_step(self, game: Game) -> None:
        self._view = view = game.view(None)
        self._scene = scene = scene_of(game, secrets=self._secrets)
        self.steps.append(
            {
                "heading": heading(view),
                "round": view.round + view.is_over,
                "die": view.die,
                "winners": scene.winners,
                "bonuses": [_standing(status, scene) for status in view.bonuses()],
            }
        )
        for seat, player in enumerate(game.state.players):
            self._change(game, seat, player, _explained(scene.seats[seat].sheet))

    def _change(self, game: Game, seat: int, player: PlayerState, sheet: Sheet) -> None:
        board = player.board
        tiles = ((layers.tile, *stack) for stack in layers.stacks(board))
        sidewalks = ((layers.sidewalk, edge) for edge in board.sidewalks)
        lines = {}
        for category, items in sheet.items():
            points = sum(item.points for item in items)
            reasons, marks = _explanation(board, category, items)
            if self._lines.get((seat, category)) != (reasons, marks):
                self._lines[seat, category] = reasons, marks
                numbers = [self._reasons.setdefault(each, len(self._reasons)) for each in reasons]
                lines[category] = [points, numbers, self._toggled((seat, "line", category), marks)]
        self.changes[seat].append(
            {
                "frame": game.action_count,
                "due": seat in game.to_act,
                "money": player.money,
                "hand": player.hand if self._secrets else (),
                "total": sum(item.points for items in sheet.values() for item in items),
                "tiles": self._toggled((seat, "tiles"), tiles),
                "sidewalks": self._toggled((seat, "sidewalks"), sidewalks),
                "lines": lines,
            }
        )

    def _numbered(self, drawings: Iterable[Drawing]) -> list[int]:
        return [self._pieces.setdefault(drawing, len(self._pieces)) for drawing in drawings]

    def _toggled(self, layer: Hashable, drawings: Iterable[Drawing]) -> list[int]:
        before = self._shown.get(layer, set())
        self._shown[layer] = set(self._numbered(drawings))
        return sorted(before ^ self._shown[layer])


def _explained(sheet: ScoreSheet) -> Sheet:
    return {category: sheet.explain(category) for category in sheet}


def _explanation(
    board: Board, category: str, items: tuple[ScoreItem, ...]
) -> tuple[list[tuple[str, str]], list[Drawing]]:
    """The points and words of each item, and what to draw for them."""
    reasons = [(f"{item.points:+}", printable(str(item.note))) for item in items]
    parcels = [parcel for item in items for parcel in item.parcels]
    edges = [edge for item in items for edge in item.edges]
    marks: list[Drawing] = [(layers.mark, place) for place in parcels + edges]
    # A variant may score the highway in another way, which these routes would not explain.
    if category == "highway" and set(parcels) == set(board.connected_zones):
        marks += [(layers.leg, *leg) for leg in routes(board)]
        if failing := [zone for zone in board.zones if zone not in parcels]:
            marks += [(layers.crossed, zone) for zone in failing]
            reasons.append(("0", tr("cut off from the highway: {zones}", zones=joined(failing))))
    return reasons, marks


def _standing(status: BonusStatus, scene: Scene) -> str:
    if status.winners is not None:
        return outcome(status, scene)
    counts = zip(scene.seats, status.progress, strict=True)
    return " · ".join(f"{seat.name} {count}" for seat, count in counts)
