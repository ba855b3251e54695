"""A game's result, actions and review, told for people and listed for programs."""

import json
from collections.abc import Iterator, Sequence
from itertools import takewhile

from .. import Choose, Game, InvalidArgument, Position, View, action_to_dict, dumps, score_player
from .._rows import Row
from .._vocabulary.messages import tr
from .._vocabulary.text import printable
from ..bots._review import adviser_for, review
from ..events import CardKept, Event, MoneyPaid, PlayerFinished, ZoneDiscarded
from ..render._advice import Advice
from ..render._scene import card_lines, scene_of
from ..render._story import story
from .console import show_progress
from .logs import Shown

COLUMNS = (
    *("file", "number", "step", "round", "turn", "seat", "name", "action"),
    *("zone", "improvement", "source", "at", "edge", "price", "money", "total", "comment"),
)


def narration(shown: Shown) -> Iterator[str]:
    """A line for each event and comment, with its action's number, and the text of each card."""
    comments = shown.game.comments
    in_force: list[str] = []
    for moment, events, _ in story(shown.game, secrets=shown.secrets):
        own = _own(events)
        # A comment is about the move, so it comes before the next turn begins.
        remarks = comments.get(moment.action_count - 1, "").splitlines()
        told = [event.text for event in own]
        told += [tr("Comment: {text}", text=line) for line in remarks]
        told += [event.text for event in events[len(own) + 1 :]]
        before = moment.previous
        if moment.rules.cards and (before is None or before.state.step != moment.state.step):
            cards = card_lines(scene_of(moment, secrets=shown.secrets))
            told += [line for line in cards if line not in in_force]
            in_force = cards
        for line, text in enumerate(told):
            yield f"{'' if line else moment.action_count:>4}  {printable(text)}"


def _own(events: Sequence[Event]) -> list[Event]:
    """An action's events, up to the end of its seat's turn."""
    return [*takewhile(lambda event: not isinstance(event, PlayerFinished), events)]


def result_json(table: Game | View | Position) -> dict[str, object]:
    """Scores as a log has them, and the winners."""
    head = {} if isinstance(table, Position) else {"finished": table.is_over}
    return {**head, "scores": [each.to_dict() for each in table.scores()], "winners": table.winners}


def story_json(shown: Shown) -> dict[str, object]:
    """The events and comments of :func:`narration`."""
    told = story(shown.game, secrets=shown.secrets)
    return {
        "events": [event.to_dict() for _, events, _ in told for event in events],
        "comments": [{"number": n + 1, "text": text} for n, text in shown.game.comments.items()],
    }


def boards_json(shown: Shown) -> dict[str, object]:
    """Each seat as a position has it."""
    return {"boards": json.loads(dumps(shown.position()))["players"]}


def action_rows(shown: Shown, file: str) -> Iterator[Row]:
    """A row of :data:`COLUMNS` for each action, then any choice and counters."""
    comments = shown.game.comments
    for after, events, _ in story(shown.game, secrets=shown.secrets):
        if after.previous is None or (action := after.last_action) is None:
            continue
        fields, seat, then = action_to_dict(action), action.player, after.previous.state
        own, player = _own(events), after.state.players[seat]
        if isinstance(action, Choose):
            fields["choice"] = fields.pop("name")
        for event in own:  # These are as they may be told, and the action is not.
            if isinstance(event, ZoneDiscarded):
                fields["zone"] = event.zone
            elif isinstance(event, CardKept):
                fields["choice"] = event.card
        row: Row = {
            "file": file,
            "number": after.action_count,
            "step": then.step,
            "round": then.round,
            "turn": then.turn,
            "seat": fields.pop("player"),
            "name": after.names[seat],
            "action": fields.pop("type"),
            "price": sum(event.amount for event in own if isinstance(event, MoneyPaid)),
            "money": player.money,
            "total": _total(after, seat, secrets=shown.secrets),
            "comment": comments.get(after.action_count - 1),
        }
        yield row | {f"{name}_count": count for name, count in player.counters.items()} | fields


def _total(game: Game, seat: int, *, secrets: bool) -> int:
    """A seat's total as it stands. Without secrets, its cards count as a spectator sees them."""
    sheet = score_player(game.state, seat)
    if secrets or not any(card.secret for card in game.rules.cards):
        return sheet.total
    return sheet.total - sheet.get("cards", 0) + score_player(game.view(None), seat).get("cards", 0)


def advice_on(game: Game) -> list[Advice]:
    """Judge every action, which takes about as long as the strongest bot playing every seat."""
    if not game.secrets_known:
        raise InvalidArgument(tr("this log does not show the hands, so it cannot be reviewed"))

    def advance(done: int, count: int) -> None:
        show_progress(tr("Reviewing action {number} of {count}", number=done, count=count))

    advance(0, game.action_count)
    judge = adviser_for(game.view(None))
    return [
        Advice(game.at(each.number), each.played, each.better, each.points, judge)
        for each in review(game, progress=advance)
    ]


def advice_json(game: Game, advice: list[Advice]) -> dict[str, object]:
    """The members that a review adds to a result."""
    turns = [
        {
            "number": each.before.action_count + 1,
            "seat": each.played.player,
            "round": each.before.state.round,
            "turn": each.before.state.turn,
            "played": action_to_dict(each.played),
            "better": action_to_dict(each.better),
            "points": round(each.points, 1),
        }
        for each in advice
    ]
    return {"judge": adviser_for(game.view(None)), "review": turns}
