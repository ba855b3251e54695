"""A game's actions, told for people and listed for programs."""

import json
from collections.abc import Iterator
from itertools import pairwise, takewhile

from .. import Build, Game, action_to_dict, dumps, score_player
from .._rows import Row
from .._vocabulary.messages import tr
from .._vocabulary.text import printable
from ..events import MoneyPaid
from ..render._scene import card_lines, scene_of

COLUMNS = (
    *("file", "number", "step", "round", "turn", "seat", "name", "action"),
    *("zone", "improvement", "source", "at", "edge", "price", "money", "total", "comment"),
)


def narration(game: Game) -> Iterator[str]:
    """The cards, then a line for each choice, event and comment, with its action's number."""
    comments = game.comments
    yield from (f"{'':4}  {line}" for line in card_lines(scene_of(game.at(0), secrets=True)))
    for moment in game.history():
        told = [event.text for event in moment.events()]
        # A comment is about the move, so it comes before the next turn begins.
        types = [event.type for event in moment.events()]
        end = types.index("player_finished") if "player_finished" in types else len(told)
        remarks = comments.get(moment.action_count - 1, "").splitlines()
        told[end : end + 1] = [tr("Comment: {text}", text=line) for line in remarks]
        for line, text in enumerate([*_choice(moment), *told]):
            yield f"{'' if line else moment.action_count:>4}  {printable(text)}"


def _choice(game: Game) -> Iterator[str]:
    """The option that the last action took, if any. Events tell only its effects."""
    if isinstance(action := game.last_action, Build):
        zone = game.state.players[action.player].board.tile(action.source)
        if game.rules.variant.zone(str(zone)).ability:
            facts = action_to_dict(action) | {"name": game.names[action.player]}
            yield tr("{name} chooses {improvement:term} on {at}, from {source}.", **facts)


def story_json(game: Game) -> dict[str, object]:
    """The events and comments of :func:`narration`."""
    return {
        "events": [event.to_dict() for moment in game.history() for event in moment.events()],
        "comments": [{"number": n + 1, "text": text} for n, text in game.comments.items()],
    }


def boards_json(game: Game) -> dict[str, object]:
    """Each seat as a position has it."""
    return {"boards": json.loads(dumps(game.position()))["players"]}


def action_rows(game: Game, file: str) -> list[Row]:
    """A row of :data:`COLUMNS` for each action."""
    comments, rows = game.comments, []
    for action, (before, after) in zip(game.actions, pairwise(game.history()), strict=True):
        fields, seat, then = action_to_dict(action), action.player, before.state
        own = takewhile(lambda event: event.type != "player_finished", after.events())
        row: Row = {
            "file": file,
            "number": after.action_count,
            "step": then.step,
            "round": then.round,
            "turn": then.turn,
            "seat": fields.pop("player"),
            "name": game.names[seat],
            "action": fields.pop("type"),
            "price": sum(event.amount for event in own if isinstance(event, MoneyPaid)),
            "money": after.state.players[seat].money,
            "total": score_player(after.state, seat).total,
            "comment": comments.get(before.action_count),
        }
        rows.append(row | fields)
    return rows
