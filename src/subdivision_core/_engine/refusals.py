"""The words of each refusal. The rules that decide on them are in ``conditions`` and ``moves``.

A message may use only what every seat could be shown, since servers pass it on. Its
facts become the error's ``details``, but for those named ``shown…``, which are already words.
"""

from typing import Any

from .._board import places
from .._rules.behaviour import objection
from .._rules.kinds import ZoneKind
from .._rules.rules import Rules
from .._vocabulary.errors import IllegalAction, Refusal
from .._vocabulary.messages import tr, translated
from .._vocabulary.text import brief, suggestion
from .turn import Turn


class Refused(Exception):
    """A rule's reason against something. It is put into words only if a player is to read it."""

    def __init__(self, code: Refusal, template: str, /, **facts: Any) -> None:
        self.code, self.template, self.facts = code, template, facts

    def error(self, action: object) -> IllegalAction:
        """The error for the action that was refused."""
        details = {key: fact for key, fact in self.facts.items() if not key.startswith("shown")}
        message = tr(self.template, **self.facts)
        return IllegalAction(message, code=self.code, action=action, details=details)


def given(value: object) -> dict[str, Any]:
    """The facts about a value from outside, which may be anything at all."""
    shown = brief(value)
    return {"given": str(value)[:200] if isinstance(value, str) else shown, "shown": shown}


def not_an_action(action: object) -> Refused:
    return Refused(
        Refusal.NOT_AN_ACTION,
        "{shown} is not a PlaceZone, Discard, Build, LaySidewalk or EndTurn",
        **given(action),
    )


def unknown_player(player: object, seats: int) -> Refused:
    code, facts = Refusal.UNKNOWN_PLAYER, given(player) | {"last": seats - 1}
    if seats == 1:
        return Refused(code, "there is no seat {shown}; the only seat is 0", **facts)
    return Refused(code, "there is no seat {shown}; the seats are 0 to {last}", **facts)


def unknown_name(rules: Rules, field: str, name: object, known: Any) -> Refused:
    facts = given(name) | {"field": field}
    if field in ("zone", "improvement"):
        facts["shown_hint"] = suggestion(name, known)
        if field == "zone":
            return Refused(Refusal.UNKNOWN_ZONE, "there is no zone {shown}{shown_hint}", **facts)
        code = Refusal.UNKNOWN_IMPROVEMENT
        return Refused(code, "there is no improvement {shown}{shown_hint}", **facts)
    facts["shown"] = places.why_unknown(rules.layout, name, edge=field == "edge")
    code = Refusal.UNKNOWN_EDGE if field == "edge" else Refusal.UNKNOWN_PARCEL
    return Refused(code, "{shown}", **facts)


def zone_already_played(turn: Turn) -> Refused:
    if turn.table.moment.turn:
        return Refused(
            Refusal.CANNOT_PLAY_ZONE,
            "{name} has played a zone this turn, and may only build or end the turn",
            name=turn.name,
        )
    return Refused(
        Refusal.CANNOT_PLAY_ZONE,
        "{name} plays no zone in a bonus step, and may only build or end the turn",
        name=turn.name,
    )


def unfinished(turn: Turn, source: str) -> Refused:
    zone, facts = _zone_at(turn, source)
    code, missing = Refusal.MUST_FINISH_BUILDING, zone.at_least - turn.pending[source]
    facts |= {"piece": zone.builds, "missing": missing}
    if missing == 1:
        return Refused(
            code, "the {zone:term} zone at {source} must first build 1 more {piece:term}", **facts
        )
    return Refused(
        code,
        "the {zone:term} zone at {source} must first build {missing} more {piece:term}s",
        **facts,
    )


def wrong_piece(turn: Turn, piece: str, source: str) -> Refused:
    zone, facts = _zone_at(turn, source)
    if zone.ability:
        return Refused(
            Refusal.WRONG_PIECE,
            "the {zone:term} zone at {source} offers {choices:or}, not {wanted:term}",
            **facts,
            choices=[*turn.lookups.abilities[zone.ability].choices],
            wanted=piece,
        )
    return Refused(
        Refusal.WRONG_PIECE,
        "the {zone:term} zone at {source} builds {piece:term}s, not {wanted:term}s",
        **facts,
        piece=zone.builds,
        wanted=piece,
    )


def not_offered(turn: Turn, choice: str, at: str, source: str) -> Refused:
    return Refused(
        Refusal.OUT_OF_REACH,
        "the {zone:term} zone at {source} does not offer {choice:term} on {at}",
        **_zone_at(turn, source)[1],
        choice=choice,
        at=at,
    )


# The reasons of `conditions`. Each is told the piece, the place, and the source if there is one.


def occupied(turn: Turn, _piece: str, at: str, _source: str) -> Refused:
    board, code = turn.board, Refusal.PARCEL_OCCUPIED
    facts = {"at": at, "tile": board.tile(at), "height": board.height(at)}
    if at in board.zones:
        return Refused(code, "{at} already holds {tile:a} zone", **facts)
    if board.height(at) > 1:
        return Refused(code, "{at} already holds {tile:a} {height} high", **facts)
    return Refused(code, "{at} already holds {tile:a}", **facts)


def forbidden(turn: Turn, kind: str, at: str, _source: str) -> Refused:
    found = objection(turn.play_rules, turn.context(), kind, at)
    rule, reason = (found[0].id, found[1]) if found else (None, "")
    facts = {"rule": rule, "reason": reason, "kind": kind, "at": at}
    return Refused(Refusal.FORBIDDEN, "{shown}", **facts, shown=translated(reason))


def too_dear(turn: Turn, zone: str, at: str, _source: str) -> Refused:
    return Refused(
        Refusal.CANNOT_AFFORD,
        "{at} shows {symbol:a} and the die shows {die:a}; "
        "placing there costs ${price} and {name} has ${money}",
        at=at,
        symbol=turn.board.layout.symbol(at),
        die=turn.table.die,
        price=turn.price(zone, at),
        name=turn.name,
        money=turn.money,
    )


def out_of_supply(turn: Turn, piece: str, _at: str, source: str) -> Refused:
    code, left = Refusal.OUT_OF_SUPPLY, turn.supply(piece)
    if not left:
        return Refused(code, "the box has no {piece:term}s left", piece=piece, left=left)
    needed = _zone_at(turn, source)[0].at_least - turn.pending[source]
    facts = {"piece": piece, "left": left, "needed": needed}
    return Refused(code, "the box has fewer than {needed} {piece:term}s left", **facts)


def out_of_reach(turn: Turn, _piece: str, at: str, source: str) -> Refused:
    zone, facts = _zone_at(turn, source)
    where = [tr("along its arrows ({arrows:and})", arrows=zone.arrows)] if zone.arrows else []
    if zone.reach:
        steps = zone.reach
        where += [tr("within 1 step") if steps == 1 else tr("within {steps} steps", steps=steps)]
    where += [tr("up to the first tile")] if zone.blocked else []
    return Refused(
        Refusal.OUT_OF_REACH,
        "the {zone:term} zone at {source} cannot reach {at}: it builds {shown}",
        **facts,
        at=at,
        arrows=[*zone.arrows],
        reach=zone.reach,
        blocked=zone.blocked,
        shown=tr(", ").join(where) or tr("around itself"),
    )


def no_room(turn: Turn, piece: str, _at: str, source: str) -> Refused:
    zone, facts = _zone_at(turn, source)
    return Refused(
        Refusal.NO_ROOM,
        "the {zone:term} zone at {source} must build {needed} {piece:term}s, "
        "and the rest would not fit",
        **facts,
        piece=piece,
        needed=zone.at_least - turn.pending[source],
    )


def paved(_turn: Turn, _piece: str, edge: str, _source: str) -> Refused:
    return Refused(Refusal.EDGE_OCCUPIED, "{edge} already has a sidewalk", edge=edge)


def beside_no_tile(_turn: Turn, _piece: str, edge: str, _source: str) -> Refused:
    code = Refusal.EDGE_BORDERS_NO_TILE
    return Refused(code, "{edge} borders no tile, and a sidewalk must", edge=edge)


def not_joined(turn: Turn, _piece: str, edge: str, source: str) -> Refused:
    code, facts = Refusal.SIDEWALK_NOT_JOINED, _zone_at(turn, source)[1] | {"edge": edge}
    if turn.pending[source]:
        return Refused(
            code, "{edge} is not joined to a sidewalk of the {zone:term} zone at {source}", **facts
        )
    return Refused(
        code,
        "{edge} is not on a side, or joined to a sidewalk, of the {zone:term} zone at {source}",
        **facts,
    )


def _zone_at(turn: Turn, source: str) -> tuple[ZoneKind, dict[str, Any]]:
    zone = turn.lookups.able_zones[str(turn.board.tile(source))]
    return zone, {"zone": zone.id, "source": source}
