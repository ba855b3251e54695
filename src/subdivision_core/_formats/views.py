"""The JSON form of a view, as it is written."""

import json
import marshal
from typing import Any
from weakref import finalize

from attrs import asdict

from .._board.layout import BoardLayout
from .._board.places import parcels_in, vacant
from .._knowledge.view import BonusStatus, View
from .._play.actions import Action, PlaceZone
from .._play.bills import prices
from .._play.rules import Rules
from .._play.standing import Standing
from .._rules.effects import Option
from .._rules.scoring import ScoreItem
from .._vocabulary.checks import expect
from .._vocabulary.errors import LimitExceeded
from .._vocabulary.messages import translated, words_of
from .actions import action_to_dict
from .record import write_record
from .seats import effect_to_dict, write_seat

_UNSHOWN = ("boards", "bonus_tiles", "_")
# By the identity of some rules. Unmarshalling is the quickest way to a fresh copy.
_UNCHANGING: dict[int, bytes] = {}


def view_to_dict(view: View) -> dict[str, Any]:
    """All of a view as plain JSON values, for a front end that has no Python objects.

    The keys are listed in :doc:`/front-ends`. Later releases may add more.
    """
    expect(view, View, "a view")
    with words_of(view.rules):
        standing = view._standing()
        players = [_player(view, standing, seat) for seat in range(len(view.names))]
        can_be_scored = all(each["score"] for each in players)
        return {
            "player": view.player,
            "step": view.step,
            "phase": view.phase,
            "round": view.round,
            "turn": view.turn,
            "die": view.die,
            "to_act": [*view.to_act],
            "is_over": view.is_over,
            "winners": [*view.winners] if can_be_scored else [],
            "players": players,
            "hand": [*view.hand],
            "must_play_zone": view.must_play_zone,
            "pending": [*map(_with_options, view.pending)],
            "offers": [*map(_with_options, view.offers)],
            "legal_actions": _legal_actions(view),
            "bonuses": [*map(_bonus, view.bonuses())],
            "supply": view.supply(),
            "rolls": [*view.rolls],
            "hands_held": [*map(list, view.hands_held)],
            "discards": [*view.discards],
            "placed": [*map(list, view.placed)],
            "cards": [*view.cards],
            "rules": _texts(view.rules),
            **_unchanging(view.rules),
            "memory": _memory(view),
        }


def _unchanging(rules: Rules) -> dict[str, Any]:
    if id(rules) not in _UNCHANGING:
        layouts = [each.empty_board.layout for each in rules._layouts.values()]
        variant = asdict(rules.variant, filter=lambda field, _: not field.name.startswith(_UNSHOWN))
        document = {
            "variant": variant,
            "layout": _layout(rules.layout),
            "other_layouts": [_layout(layout) for layout in layouts[1:]],
            "content": write_record(rules),
        }
        _UNCHANGING[id(rules)] = marshal.dumps(json.loads(json.dumps(document)))
        finalize(rules, _UNCHANGING.pop, id(rules), None)
    return dict(marshal.loads(_UNCHANGING[id(rules)]))


def _player(view: View, standing: Standing, seat: int) -> dict[str, Any]:
    holdings = view._seats[seat].holdings
    board = holdings.board
    try:
        sheet = standing.sheet(seat)
        score = sheet.to_dict()
        items = {category: [*map(_item, sheet.explain(category))] for category in sheet}
    except LimitExceeded:  # Play goes on with sidewalks that are too tangled to score.
        score, items = {}, {}
    return {
        "name": view.names[seat],
        "money": holdings.money,
        "counters": dict(holdings.counters),
        "cards": [*holdings.all_cards],
        "layout": board.layout.id,
        "tiles": {at: {"kind": board.tile(at), "height": board.height(at)} for at in board.covered},
        "sidewalks": [*board.sidewalks],
        "score": score,
        "score_items": items,
    }


def _item(item: ScoreItem) -> dict[str, Any]:
    parcels, edges = [*item.parcels], [*item.edges]
    return {"points": item.points, "parcels": parcels, "edges": edges, "note": item.note}


def _legal_actions(view: View) -> list[dict[str, Any]]:
    if view.player is None:
        return []
    turn = view._turn(view.player)
    may_cost = bool(turn.rules.cost or turn.lookups.abilities)
    placing = {
        (zone, at): price
        for zone in (dict.fromkeys(view.hand) if turn.must_play and not turn.rules.cost else ())
        for price, parcels in prices(turn, zone, vacant(turn.board))
        for at in parcels_in(turn.board, parcels)
    }

    def price_of(action: Action) -> int:
        if placing and isinstance(action, PlaceZone):
            return placing[action.zone, action.at]
        return view.price(action) if may_cost else 0

    return [
        {"action": action_to_dict(each), "price": price_of(each)} for each in view.legal_actions()
    ]


def _memory(view: View) -> dict[str, Any]:
    """What :func:`view_from_dict` needs, and a page does not."""
    table, rules = view._table, view.rules
    own = None if view.player is None else view._seats[view.player]
    return {
        "first_step": table.setup.start.moment.step,
        "had_played": [*table.setup.start.played],
        "bonus_tiles": [tile and tile.id for tile in view.bonus_tiles],
        "bonus_winners": [*map(list, table.past.bonus_winners)],
        "past_cards": [[[*map(list, draw)] for draw in deck] for deck in table.past.cards],
        "drawn": [[*map(list, deck)] for deck in view._drawn],
        "began": [write_seat(seat, rules) for seat in table.seats],
        "own": own and write_seat(own, rules),
    }


def _texts(rules: Rules) -> dict[str, Any]:
    def texts(items: Any) -> list[dict[str, Any]]:
        return [{"id": each.id, "text": each.text and translated(each.text)} for each in items]

    abilities, cards = texts(rules.abilities), texts(rules.cards)
    for written, ability in zip(abilities, rules.abilities, strict=True):
        written["choices"] = [*ability.choices]
    for written, card in zip(cards, rules.cards, strict=True):
        written |= {"secret": card.secret, "name": translated(card.name or card.id)}
    return {
        "abilities": abilities,
        "play_rules": texts(rules.play_rules),
        "cards": cards,
        "scoring_rules": texts(rules.scoring_rules),
        "tie_breaks": texts(rules.tie_breaks),
    }


def _with_options(open_one: Any) -> dict[str, Any]:
    members = asdict(open_one, recurse=False) | {"options": [*map(_option, open_one.options)]}
    return members | ({"targets": [*members["targets"]]} if "targets" in members else {})


def _option(option: Option) -> dict[str, Any]:
    return {"name": option.name, "at": option.at, "effects": [*map(effect_to_dict, option.effects)]}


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


def _bonus(status: BonusStatus) -> dict[str, Any]:
    keys = ("id", "round", "goal", "reward", "at_least", "money", "points")
    winners = None if status.winners is None else [*status.winners]
    tile = {key: getattr(status.tile, key) for key in keys} | {"activate": [*status.tile.activate]}
    return tile | {"progress": [*status.progress], "winners": winners}
