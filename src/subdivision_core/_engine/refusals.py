"""The words of each refusal. The rules that decide on them are in ``conditions`` and ``moves``.

A message may use only what every seat could be shown, since servers pass it on. Its
facts become the error's ``details``, but for those named ``shown…``, which are already words.
"""

from typing import Any, NamedTuple

from .._board import places
from .._board.layout import BoardLayout
from .._rules.behaviour import objection
from .._rules.lookups import BY_EFFECT, Activated
from .._vocabulary.errors import IllegalAction, Refusal
from .._vocabulary.messages import language, tr, translated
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


def unknown_name(layout: BoardLayout, field: str, name: object, known: Any) -> Refused:
    facts = given(name) | {"field": field}
    if field in ("zone", "improvement"):
        facts["shown_hint"] = suggestion(name, sorted(known))
        if field == "zone":
            return Refused(Refusal.UNKNOWN_ZONE, "there is no zone {shown}{shown_hint}", **facts)
        code = Refusal.UNKNOWN_IMPROVEMENT
        return Refused(code, "there is no improvement {shown}{shown_hint}", **facts)
    facts["shown"] = places.why_unknown(layout, name, edge=field == "edge")
    code = Refusal.UNKNOWN_EDGE if field == "edge" else Refusal.UNKNOWN_PARCEL
    return Refused(code, "{shown}", **facts)


def zone_already_played(turn: Turn) -> Refused:
    code, name = Refusal.CANNOT_PLAY_ZONE, turn.name
    if turn.table.moment.turn:
        return Refused(
            code,
            "{name} has played a zone this turn, and may only build or end the turn",
            name=name,
        )
    return Refused(
        code, "{name} plays no zone in a bonus step, and may only build or end the turn", name=name
    )


def unfinished(activation: Activated) -> Refused:
    code = Refusal.MUST_FINISH_BUILDING
    facts = _zone(activation) | {"piece": activation.piece, "missing": activation.needed}
    if facts["missing"] == 1:
        return Refused(
            code, "the {zone:term} zone at {source} must first build 1 more {piece:term}", **facts
        )
    return Refused(
        code,
        "the {zone:term} zone at {source} must first build {missing} more {piece:term}s",
        **facts,
    )


def wrong_piece(activation: Activated, wanted: str) -> Refused:
    code, facts = Refusal.WRONG_PIECE, _zone(activation) | {"wanted": wanted}
    if activation.ability:
        facts["choices"] = [*activation.ability.choices]
        return Refused(
            code, "the {zone:term} zone at {source} offers {choices:or}, not {wanted:term}", **facts
        )
    facts["piece"] = activation.piece
    return Refused(
        code, "the {zone:term} zone at {source} builds {piece:term}s, not {wanted:term}s", **facts
    )


def not_offered(activation: Activated, choice: str, at: str) -> Refused:
    return Refused(
        Refusal.OUT_OF_REACH,
        "the {zone:term} zone at {source} does not offer {choice:term} on {at}",
        **_zone(activation),
        choice=choice,
        at=at,
    )


class Case(NamedTuple):
    """A piece that fails one of the ``conditions`` on some place. Their reasons follow."""

    turn: Turn
    piece: str
    place: str
    builder: Activated = BY_EFFECT


def occupied(case: Case) -> Refused:
    board, at, code = case.turn.board, case.place, Refusal.PARCEL_OCCUPIED
    facts = {"at": at, "tile": board.tile(at), "height": board.height(at)}
    if at in board.zones:
        return Refused(code, "{at} already holds {tile:a} zone", **facts)
    if board.height(at) > 1:
        return Refused(code, "{at} already holds {tile:a} {height} high", **facts)
    return Refused(code, "{at} already holds {tile:a}", **facts)


def forbidden(case: Case) -> Refused:
    turn, kind, at, _ = case

    def ask() -> tuple[str | None, str]:
        found = objection(turn.play_rules, turn.context(), kind, at)
        return (found[0].id, found[1]) if found else (None, "")

    # A rule may translate its own reason, and details never change with the language.
    with language("en"):
        rule, reason = ask()
    facts = {"rule": rule, "reason": reason, "kind": kind, "at": at}
    return Refused(Refusal.FORBIDDEN, "{shown}", **facts, shown=translated(ask()[1]))


def too_dear(case: Case) -> Refused:
    turn, zone, at, _ = case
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


def out_of_supply(case: Case) -> Refused:
    code, left = Refusal.OUT_OF_SUPPLY, case.turn.supply(case.piece)
    if not left:
        return Refused(code, "the box has no {piece:term}s left", piece=case.piece, left=left)
    facts = {"piece": case.piece, "left": left, "needed": case.builder.needed}
    return Refused(code, "the box has fewer than {needed} {piece:term}s left", **facts)


def out_of_reach(case: Case) -> Refused:
    zone = case.builder.zone
    where = [tr("along its arrows ({arrows:and})", arrows=zone.arrows)] if zone.arrows else []
    if steps := zone.reach:
        where += [tr("within 1 step") if steps == 1 else tr("within {steps} steps", steps=steps)]
    where += [tr("up to the first tile")] if zone.blocked else []
    return Refused(
        Refusal.OUT_OF_REACH,
        "the {zone:term} zone at {source} cannot reach {at}: it builds {shown}",
        **_zone(case.builder),
        at=case.place,
        arrows=[*zone.arrows],
        reach=zone.reach,
        blocked=zone.blocked,
        shown=tr(", ").join(where) or tr("around itself"),
    )


def no_room(case: Case) -> Refused:
    return Refused(
        Refusal.NO_ROOM,
        "the {zone:term} zone at {source} must build {needed} {piece:term}s, "
        "and the rest would not fit",
        **_zone(case.builder),
        piece=case.piece,
        needed=case.builder.needed,
    )


def paved(case: Case) -> Refused:
    return Refused(Refusal.EDGE_OCCUPIED, "{edge} already has a sidewalk", edge=case.place)


def beside_no_tile(case: Case) -> Refused:
    code = Refusal.EDGE_BORDERS_NO_TILE
    return Refused(code, "{edge} borders no tile, and a sidewalk must", edge=case.place)


def not_joined(case: Case) -> Refused:
    code, facts = Refusal.SIDEWALK_NOT_JOINED, _zone(case.builder) | {"edge": case.place}
    if case.builder.built:
        return Refused(
            code, "{edge} is not joined to a sidewalk of the {zone:term} zone at {source}", **facts
        )
    return Refused(
        code,
        "{edge} is not on a side, or joined to a sidewalk, of the {zone:term} zone at {source}",
        **facts,
    )


def _zone(activation: Activated) -> dict[str, Any]:
    return {"zone": activation.zone.id, "source": activation.source}
