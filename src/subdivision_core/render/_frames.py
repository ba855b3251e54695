"""What the replay page shows after each action, written as changes so that it stays small."""

from collections.abc import Hashable, Iterable
from typing import Any, TypeVar

from .. import (
    Board,
    BoardLayout,
    BonusStatus,
    Game,
    ScoreItem,
    ScoreSheet,
    action_to_dict,
    score_player,
)
from .._vocabulary.text import printable
from ..events import Event
from . import _svg_board as layers
from ._advice import Advice
from ._reasons import Drawing, reasons
from ._scene import heading, outcome, scene_of
from ._story import story

# Scoring a board costs as much as it has parcels. Past this many actions times parcels, scoring
# after each action would take far longer than the replay itself.
_SCORING_BUDGET = 250_000

_Key = TypeVar("_Key", bound=Hashable)
_Sheet = dict[str, tuple[ScoreItem, ...]]


class _Numbered(dict[_Key, int]):
    """Gives each thing a number when it is first asked for, so that the page holds it once."""

    def __missing__(self, key: _Key) -> int:
        return self.setdefault(key, len(self))


class Recording:
    """A game's ``frames``, its ``steps``, and each seat's ``changes``.

    An action changes its own seat alone, and the end of a step all of them. So a score that
    depends on other boards catches up when the step ends, as it does for the players.
    """

    def __init__(self, game: Game, *, secrets: bool) -> None:
        self._secrets = secrets
        self.frames: list[dict[str, Any]] = []
        self.steps: list[dict[str, Any]] = []
        self.changes: list[list[dict[str, Any]]] = [[] for _ in game.names]
        self._shown: list[dict[str, object]] = [{} for _ in game.names]
        self._pieces = _Numbered[tuple[BoardLayout, Drawing]]()
        self._reasons = _Numbered[tuple[str, str, tuple[int, ...]]]()
        self._zones = [zone.id for zone in game.rules.variant.zones]
        moments = [*story(game, secrets=secrets)]
        self._last = len(moments) - 1
        self.scored_by_round = self._last * len(game.rules.layout.parcels) > _SCORING_BUDGET
        for moment in moments:
            self._record(*moment)
        for number, text in game.comments.items():
            if number < self._last:
                self.frames[number + 1]["comment"] = "\n".join(map(printable, text.splitlines()))

    def advise(self, advice: Advice) -> None:
        """Put advice on the frame before its move."""
        seat = advice.played.player
        board = advice.before.state.players[seat].board
        moves = [action_to_dict(advice.played), action_to_dict(advice.better)]
        places = [move.get("at") or move.get("edge") for move in moves]
        marks = [(layers.move, place, bool(n)) for n, place in enumerate(places) if place]
        self.frames[advice.before.action_count]["advice"] = {
            "seat": seat,
            "points": round(advice.points, 1),
            "lines": advice.lines(),
            "marks": self._drawn(board, marks),
            "zones": [self._zones.index(move["zone"]) if "zone" in move else -1 for move in moves],
        }

    def to_dict(self) -> dict[str, Any]:
        """All that the page's script reads. A piece is some SVG, and a reason explains a score."""
        return {
            "frames": self.frames,
            "steps": self.steps,
            "changes": self.changes,
            "pieces": [draw(layout, *facts) for layout, (draw, *facts) in self._pieces],
            "reasons": list(self._reasons),
        }

    def _record(self, game: Game, events: list[Event], text: str) -> None:
        before, actor = game.previous, game.last_action and game.last_action.player
        places = _places(events)
        is_scored = (
            not self.scored_by_round
            or before is None
            or before.state.round != game.state.round
            or game.action_count == self._last
        )
        if actor is not None and before and before.state.step == game.state.step:
            sheet = self._sheet(game, actor) if is_scored else None
            self._change(game, actor, places.get(actor, ()), sheet)
        else:
            self._open_step(game, is_scored=is_scored)
            for seat, player in enumerate(game.state.players):
                board = player.board
                changed = places.get(seat, ()) if before else board.covered + board.sidewalks
                sheet = _explained(self._scene.seats[seat].sheet) if is_scored else None
                self._change(game, seat, changed, sheet)
        frame: dict[str, Any] = {"step": len(self.steps) - 1, "actor": actor, "text": text}
        if actor is not None and actor in places:
            marks = [(layers.mark, place) for place in places[actor]]
            frame["marks"] = self._drawn(game.state.players[actor].board, marks)
        self.frames.append(frame)

    def _sheet(self, game: Game, seat: int) -> _Sheet:
        sheet = _explained(score_player(game.state, seat))
        if not self._secrets and None in self._view.cards[seat : seat + 1]:
            sheet["cards"] = self._scene.seats[seat].sheet.explain("cards")
        return sheet

    def _open_step(self, game: Game, *, is_scored: bool) -> None:
        self._view = view = game.view(None)
        step = {"heading": heading(view), "round": view.round + view.is_over, "die": view.die}
        if is_scored:
            self._scene = scene_of(game, secrets=self._secrets)
            step |= {"winners": self._scene.winners, "bonuses": [*map(self._race, view.bonuses())]}
        self.steps.append(step)

    def _race(self, status: BonusStatus) -> str:
        if status.winners is not None:
            return outcome(status, self._scene)
        counts = zip(self._scene.seats, status.progress, strict=True)
        return " · ".join(f"{seat.name} {count}" for seat, count in counts)

    def _change(self, game: Game, seat: int, places: Iterable[str], sheet: _Sheet | None) -> None:
        """Note what is new about a seat: each fact by its name, and each piece by its place."""
        player = game.state.players[seat]
        board = player.board
        facts: dict[str, object] = {
            "due": seat in game.to_act,
            "money": player.money,
            "hand": [*map(self._zones.index, player.hand)] if self._secrets else [],
        }
        for place in places:
            if ":" in place:
                facts[f"sidewalk {place}"] = self._drawn(board, [(layers.sidewalk, place)])
            else:
                stacks = [layers.stack(board, place)] if board.tile(place) else []
                facts[f"tile {place}"] = self._drawn(board, [(layers.tile, *it) for it in stacks])
        for category, items in (sheet or {}).items():
            why = [
                self._reasons[f"{points:+}" if points else "0", note, self._drawn(board, marks)]
                for points, note, marks in reasons(game.rules, board, category, items)
            ]
            facts[f"line {category}"] = sum(item.points for item in items), why
        shown = self._shown[seat]
        change = {name: fact for name, fact in facts.items() if shown.get(name) != fact}
        shown |= change
        if sheet:
            change["total"] = sum(item.points for items in sheet.values() for item in items)
        self.changes[seat].append({"frame": game.action_count, **change})

    def _drawn(self, board: Board, drawings: Iterable[Drawing]) -> tuple[int, ...]:
        layout = board.layout
        return tuple(self._pieces[layout, drawing] for drawing in drawings)


def _places(events: Iterable[Event]) -> dict[int | None, list[str]]:
    """By seat, the parcels and edges that some events changed."""
    places: dict[int | None, list[str]] = {}
    for event in events:
        if place := getattr(event, "at", None) or getattr(event, "edge", None):
            places.setdefault(getattr(event, "player", None), []).append(place)
    return places


def _explained(sheet: ScoreSheet) -> _Sheet:
    return {category: sheet.explain(category) for category in sheet}
