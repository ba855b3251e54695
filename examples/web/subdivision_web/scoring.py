"""Scoring a real table: a position that is changed one tap at a time."""

import json
from collections.abc import Iterator

from attrs import evolve

import subdivision_core as sub

from . import tables
from .protocol import Bookmark, Refused
from .words import _, term

# No kind of tile can have these ids.
SIDEWALK, ERASER = "sidewalk", "(erase)"


def empty_table(rules: sub.Rules, players: int, registry: sub.Registry) -> sub.Position:
    seats = [{"name": name, "tiles": {}} for name in sub.new_game(players, variant=rules).names]
    text = json.dumps({"board": rules.layout.id, "players": seats})
    return sub.loads_position(text, variant=rules, registry=registry)


def table(position: sub.Position, bookmark: Bookmark) -> tables.Table:
    variant, seats = position.rules.variant, tables.seats_of(position)
    tools = {
        kind.id: {"label": term(kind.id), "colour": kind.colour}
        for kind in variant.zones + variant.improvements
    }
    tools |= {SIDEWALK: {"label": term(SIDEWALK)}, ERASER: {"label": _("erase")}}
    tool = bookmark.choice if bookmark.choice in tools else next(iter(tools))
    bookmark = evolve(bookmark, seat=bookmark.seat % len(seats), choice=tool)
    seat = seats[bookmark.seat]
    edits = _sidewalk_edits(seat.board) if tool == SIDEWALK else _tile_edits(seat.board, tool)
    parts = {
        "mode": "score",
        "heading": _("A table to score"),
        "prompt": _prompt(tool, variant),
        "choices": tools,
        "wants": "edge" if tool == SIDEWALK else "at",
        "targets": {
            place: {"edit": edit, "look": look, "says": says}
            for place, (edit, look, says) in edits.items()
        },
        "fields": [*_fields(position, bookmark.seat, seat)],
    }
    return tables.Table(
        position.rules, seats, bookmark, bookmark.seat, dict.fromkeys(edits, ""), parts
    )


def _fields(position: sub.Position, number: int, seat: tables.Seat) -> Iterator[dict]:
    """What is typed or picked for a seat, and not tapped. Its name is its path in a position."""
    rules = position.rules
    yield {"name": "name", "label": _("Name"), "value": seat.name}
    yield {"name": "money", "label": _("Money"), "value": seat.money}
    for name, count in seat.counters.items():
        yield {"name": f"counters {name}", "label": term(name), "value": count}
    if "awards" in seat.sheet:
        yield {"name": "awards", "label": term("awards"), "value": position.awards[number]}
    held = _cards(json.loads(sub.dumps(position))["players"][number])
    for deck in rules.decks:
        options = {"": "—"} | {id: tables.card_name(id, rules) for id in deck.cards}
        label, cards = term(deck.id).rpartition(":")[2], dict(enumerate(held.get(deck.id, ())))
        for slot in range(deck.keep or deck.draw):
            field = {"name": f"cards {deck.id} {slot}", "label": label, "value": cards.get(slot)}
            yield field | {"options": [*options.items()]}


def _cards(player: dict) -> dict[str, list[str]]:
    """A seat's cards by deck. A file gives the one from ``with_cards`` apart."""
    return player.get("cards", {}) | ({"cards": [player["card"]]} if "card" in player else {})


def _prompt(tool: str, variant: sub.Variant) -> str:
    if tool == SIDEWALK:
        return _("Tap an edge beside a tile to lay a sidewalk there, and again to take it away.")
    if tool == ERASER:
        return _("Tap a tile to take it away, with any sidewalk that then borders no tile.")
    if _tallest(variant, tool) > 1:
        return _("Tap each parcel that has this tile, once for each tile of its stack.")
    return _("Choose a kind of tile, then tap each parcel that has it.")


def _tallest(variant: sub.Variant, kind: str) -> int:
    return next((each.height for each in variant.improvements if each.id == kind), 1)


def _tile_edits(board: sub.Board, tool: str) -> dict[str, tuple[dict, str, str]]:
    """An edit says what is to be there, not what to add, so sending it twice does no harm."""
    edits = {}
    for at in board.layout.parcels:
        height = board.height(at) + 1 if board.tile(at) == tool else 1
        if tool == ERASER or height > _tallest(board.variant, tool):
            tile = None
        else:
            tile = f"{tool}{height}" if height > 1 else tool
        says = f"{at}: {term(board.tile(at) or _('empty'))}"
        edits[at] = {"at": at, "tile": tile}, "plain", says
    return edits


def _sidewalk_edits(board: sub.Board) -> dict[str, tuple[dict, str, str]]:
    edits = {}
    for edge in dict.fromkeys(side for at in board.covered for side in board.sides(at)):
        if edge in board.sidewalks:
            edits[edge] = {"edge": edge, "paved": False}, "plain", f"{term(edge)}: {term(SIDEWALK)}"
        else:
            edits[edge] = {"edge": edge, "paved": True}, "faint", f"{term(edge)}: {_('empty')}"
    return edits


def edited(position: sub.Position, seat: int, edit: dict) -> str:
    """The position's file after an edit. Reading that back checks it."""
    document, seat = json.loads(sub.dumps(position)), seat % len(position.names)
    player, board = document["players"][seat], position.boards[seat]
    match edit:
        case {"at": str(at), "tile": None}:
            player["tiles"].pop(at, None)
            player["sidewalks"] = [
                edge for edge in board.sidewalks if player["tiles"].keys() & board.borders(edge)
            ]
        case {"at": str(at), "tile": tile}:
            player["tiles"][at] = tile
        case {"edge": edge, "paved": is_paved}:
            others = [each for each in board.sidewalks if each != edge]
            player["sidewalks"] = [*others, edge] if is_paved else others
        case {"field": str(field), "value": value}:
            _fill_in(document["players"], player, field, value, position.rules)
        case _:
            raise Refused(_("That cannot be done here."))
    return json.dumps(document)


def _fill_in(
    players: list[dict], player: dict, field: str, value: object, rules: sub.Rules
) -> None:
    match field.split():
        case ["money" | "counters", *_name] if not isinstance(value, int) or value < 0:
            raise Refused(_("Give a whole number, 0 or more."))
        case ["name" | "money" | "awards"]:
            player[field] = value
        case ["counters", name]:
            player.setdefault("counters", {})[name] = value
        case ["cards", id, slot]:
            is_shared = any(deck.id == id and deck.to == "table" for deck in rules.decks)
            for each in players if is_shared else [player]:
                held = {str(n): card for n, card in enumerate(_cards(each).get(id, ()))}
                each["cards"] = _cards(each) | {
                    id: [*filter(None, (held | {slot: value}).values())]
                }
                each.pop("card", None)
        case _:
            raise Refused(_("That cannot be done here."))
