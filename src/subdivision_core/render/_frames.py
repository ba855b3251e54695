"""What the replay page shows after each action, written as changes so that it stays small."""

from collections.abc import Hashable, Iterable
from typing import Any, TypeVar

from .. import (
    Board,
    BoardLayout,
    BonusStatus,
    Context,
    Game,
    State,
    View,
    action_to_dict,
    score_player,
)
from .._vocabulary.text import printable
from ..events import Event
from . import _svg_board as layers
from ._advice import Advice
from ._reasons import Drawing, reasons
from ._scene import heading, outcome
from ._story import story
from ._wording import card_line, counters_text, offer_text

# Scoring a board costs as much as it has parcels. Past this many actions times parcels, scoring
# after each action would take far longer than the replay itself.
_SCORING_BUDGET = 250_000

_Key = TypeVar("_Key", bound=Hashable)
_Facts = dict[str, object]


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
        self._hidden_step = None if secrets else game.state.step
        self.frames: list[dict[str, Any]] = []
        self.steps: list[dict[str, Any]] = []
        self.changes: list[list[dict[str, Any]]] = [[] for _ in game.names]
        self._shown: list[_Facts] = [{} for _ in game.names]
        self._pieces = _Numbered[tuple[BoardLayout, Drawing]]()
        self._reasons = _Numbered[tuple[str, str, tuple[int, ...]]]()
        self._notes = _Numbered[str]()
        self._zones = [zone.id for zone in game.rules.variant.zones]
        moments = [*story(game, secrets=secrets)]
        self._last = len(moments) - 1
        self.scored_by_round = self._last * len(game.rules.layout.parcels) > _SCORING_BUDGET
        self._shows_offers = secrets and game.secrets_known and not self.scored_by_round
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
        """All that the page's script reads. Pieces are SVG; notes tell of cards and offers."""
        return {
            "frames": self.frames,
            "steps": self.steps,
            "changes": self.changes,
            "pieces": [draw(layout, *facts) for layout, (draw, *facts) in self._pieces],
            "reasons": list(self._reasons),
            "notes": list(self._notes),
        }

    def _record(self, game: Game, events: list[Event], text: str) -> None:
        before, actor = game.previous, game.last_action and game.last_action.player
        is_scored = (
            not self.scored_by_round
            or before is None
            or before.state.round != game.state.round
            or game.action_count == self._last
        )
        seats: Iterable[int] = range(len(game.names))
        if actor is not None and before and before.state.step == game.state.step:
            seats = [actor]
        else:
            self._open_step(game, is_scored=is_scored)
        # A game may start from the middle of a step, whose moves nobody else has seen yet.
        table = self._public if game.state.step == self._hidden_step else game.state
        places = _places(events)
        marks: tuple[int, ...] = ()
        for seat in seats:
            context = table.context(seat)
            board = context.board
            changed = places.get(seat, []) if before else [*board.covered, *board.sidewalks]
            facts = self._holdings(game, context) | self._pieces_on(board, changed)
            self._change(game, seat, facts | (self._scores(table, context) if is_scored else {}))
            if seat == actor:
                marks = self._drawn(board, [(layers.mark, at) for at in dict.fromkeys(changed)])
        self.frames.append(
            {"step": len(self.steps) - 1, "actor": actor, "text": text, "marks": marks}
        )

    def _open_step(self, game: Game, *, is_scored: bool) -> None:
        self._public = view = game.view(None)
        step = {"heading": heading(view), "round": view.round + view.is_over, "die": view.die}
        if is_scored:
            races = [_race(status, view) for status in view.bonuses()]
            step |= {"winners": view.winners, "bonuses": races}
        self.steps.append(step)

    def _holdings(self, game: Game, context: Context) -> _Facts:
        rules, seat, own = game.rules, context.player, game.state.players[context.player]
        cards = own.cards if self._secrets else self._public.cards_of(seat)
        notes = [card_line(rules, card) for card in cards]
        if self._shows_offers:
            name = printable(game.names[seat])
            notes += [offer_text(rules, name, offer) for offer in game.view(seat).offers]
        return {
            "due": seat in game.to_act,
            "money": context.money,
            "counters": counters_text(context.counters),
            "hand": [*map(self._zones.index, own.hand)] if self._secrets else [],
            "notes": [self._notes[note] for note in notes],
        }

    def _pieces_on(self, board: Board, places: Iterable[str]) -> _Facts:
        facts: _Facts = {}
        for place in places:
            if ":" in place:
                facts[f"sidewalk {place}"] = self._drawn(board, [(layers.sidewalk, place)])
            else:
                stacks = [layers.stack(board, place)] if board.tile(place) else []
                facts[f"tile {place}"] = self._drawn(board, [(layers.tile, *it) for it in stacks])
        return facts

    def _scores(self, table: State | View, context: Context) -> _Facts:
        sheet, board = score_player(table, context.player), context.board
        lines = {category: sheet.explain(category) for category in sheet}
        if not self._secrets and any(card.secret for card in table.rules.cards):
            lines["cards"] = score_player(self._public, context.player).explain("cards")
        facts: _Facts = {"total": sum(item.points for items in lines.values() for item in items)}
        for category, items in lines.items():
            why = [
                self._reasons[f"{points:+}" if points else "0", note, self._drawn(board, marks)]
                for points, note, marks in reasons(table.rules, board, category, items)
            ]
            facts[f"line {category}"] = sum(item.points for item in items), why
        return facts

    def _change(self, game: Game, seat: int, facts: _Facts) -> None:
        """Note those of a seat's facts that are new. The chart needs every total."""
        shown = self._shown[seat]
        change = {
            key: fact for key, fact in facts.items() if key == "total" or shown.get(key) != fact
        }
        shown |= change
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


def _race(status: BonusStatus, view: View) -> str:
    if status.winners is not None:
        return outcome(status, view)
    counts = zip(view.names, status.progress, strict=True)
    return printable(" · ".join(f"{name} {count}" for name, count in counts))
