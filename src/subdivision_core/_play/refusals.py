"""The words of each refusal. The rules that decide on them are in ``conditions`` and ``moves``.

A message may use only what the acting seat may know, since servers pass it on. Its facts become the
error's ``details``, but for those named ``shown…``, which are words or functions that give words.
"""

from collections.abc import Iterable
from functools import partial
from itertools import accumulate
from typing import Any

from .._board.board import Board
from .._rules.behaviour import PlayRule
from .._rules.calling import in_play
from .._rules.effects import Count
from .._variant.kinds import ZoneKind
from .._vocabulary.authors import HasAuthors
from .._vocabulary.errors import IllegalAction, Refusal
from .._vocabulary.messages import tr, translated, words_of
from .._vocabulary.text import brief, suggestion
from .asking import objections
from .bills import bill_for, dollars_of
from .lookups import Bill
from .seat import FROM_HAND, Activated, Offered
from .turn import MONEY, Turn


class Refused(Exception):
    """A rule's reason against something. It is put into words only if a player is to read it."""

    def __init__(self, code: Refusal, template: str, /, **facts: Any) -> None:
        self.code, self.template, self.facts = code, template, facts

    def error(self, action: object, rules: HasAuthors) -> IllegalAction:
        """The error for the action that was refused."""
        details = {key: fact for key, fact in self.facts.items() if not key.startswith("shown")}
        with words_of(rules):
            words = {key: fact() if callable(fact) else fact for key, fact in self.facts.items()}
            message = tr(self.template, **words)
        return IllegalAction(message, code=self.code, action=action, details=details)


def given(value: object) -> dict[str, Any]:
    """The facts about a value from outside, which may be anything at all."""
    shown = brief(value)
    text = value[:200] if isinstance(value, str) else shown
    # JSON can carry half of a surrogate pair, which could not be sent back as UTF-8.
    return {"given": text.encode(errors="backslashreplace").decode(), "shown": shown}


def not_an_action(action: object) -> Refused:
    return Refused(
        Refusal.NOT_AN_ACTION,
        "{shown} is not a PlaceZone, Discard, Build, LaySidewalk, Choose or EndTurn",
        **given(action),
    )


def unknown_player(player: object, seats: int) -> Refused:
    code, facts = Refusal.UNKNOWN_PLAYER, given(player) | {"last": seats - 1}
    if seats == 1:
        return Refused(code, "there is no seat {shown}; the only seat is 0", **facts)
    return Refused(code, "there is no seat {shown}; the seats are 0 to {last}", **facts)


def not_due(turn: Turn) -> Refused:
    return Refused(
        Refusal.NOT_DUE,
        "{name} has nothing left to decide and is waiting for the others",
        name=turn.name,
    )


def stale_ticket(name: str, ticket: object, current: int) -> Refused:
    code, facts = Refusal.STALE_TICKET, given(ticket) | {"name": name, "ticket": current}
    if type(ticket) is not int:
        return Refused(code, "a ticket is a whole number, not {shown}", **facts)
    return Refused(
        code, "this request is out of date: {name} has moved or taken a move back since", **facts
    )


def not_this_seat(name: str) -> Refused:
    return Refused(Refusal.NOT_DUE, "this is not {name}'s view, so it has no such move", name=name)


def unknown_name(
    board: Board, kind: str, field: str, name: object, known: Iterable[str]
) -> Refused:
    facts = given(name) | {"field": field}
    if kind in ("parcel", "edge"):
        why = board._grid.no_edge if kind == "edge" else board._grid.no_parcel
        code = Refusal.UNKNOWN_EDGE if kind == "edge" else Refusal.UNKNOWN_PARCEL
        return Refused(code, "{shown}", **facts | {"shown": partial(why, name)})
    facts["shown_hint"] = suggestion(name, sorted(known))
    if kind == "zone":
        return Refused(Refusal.UNKNOWN_ZONE, "there is no zone {shown}{shown_hint}", **facts)
    if kind == "improvement":
        code = Refusal.UNKNOWN_IMPROVEMENT
        return Refused(code, "there is no improvement {shown}{shown_hint}", **facts)
    if kind == "source":
        code = Refusal.NOT_OFFERED
        return Refused(code, "there is no ability or deck {shown}{shown_hint}", **facts)
    return Refused(Refusal.NOT_OFFERED, "there is no option or card {shown}{shown_hint}", **facts)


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
    return Refused(
        Refusal.MUST_FINISH_BUILDING,
        "the {zone:term} zone at {source} must first build {shown}",
        **_zone(activation),
        piece=activation.piece,
        missing=activation.needed,
        shown=partial(_more, activation.needed, activation.piece),
    )


def _more(count: int, piece: str) -> str:
    return tr("{count} more {piece:term}", "{count} more {piece:plural}", count=count, piece=piece)


def not_activated(turn: Turn, source: str) -> Refused:
    code, facts = Refusal.NOT_ACTIVATED, [each.source for each in turn.activations]
    if not facts:
        return Refused(code, "{source} has no activation left to use", source=source, activated=[])
    return Refused(
        code,
        "{source} has no activation left to use; try {activated:or}",
        source=source,
        activated=facts,
    )


def must_choose(turn: Turn, sources: Iterable[str]) -> Refused:
    code, facts = Refusal.MUST_CHOOSE, {"name": turn.name, "sources": [*sources]}
    if turn.keeping:
        return Refused(code, "{name} must first keep a card of {sources:and}", **facts)
    return Refused(code, "{name} must first choose an option of {sources:or}", **facts)


def not_open(turn: Turn, source: str) -> Refused:
    code = Refusal.NOT_OFFERED
    return Refused(code, "{source:term} is not on offer to {name}", source=source, name=turn.name)


def not_drawn(turn: Turn, deck: str, card: str, at: str | None) -> Refused:
    code, facts = Refusal.NOT_OFFERED, {"source": deck, "choice": card, "at": at}
    if at is not None:
        return Refused(code, "a card is kept without a parcel, and not on {at}", **facts)
    return Refused(
        code, "{choice:term} is not among the cards that {name} may keep", **facts, name=turn.name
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
        code, "the {zone:term} zone at {source} builds {piece:plural}, not {wanted:plural}", **facts
    )


def not_offered(by: Activated | Offered, choice: str, at: str | None) -> Refused:
    if isinstance(by, Activated):  # To a front end this is a build, so it has a build's code.
        return Refused(
            Refusal.OUT_OF_REACH,
            "the {zone:term} zone at {source} does not offer {choice:term} on {at}",
            **_zone(by),
            choice=choice,
            at=at,
        )
    code, facts = Refusal.NOT_OFFERED, {"source": by.source, "choice": choice, "at": at}
    if at is None:
        return Refused(code, "{source:term} does not offer {choice:term} without a parcel", **facts)
    return Refused(code, "{source:term} does not offer {choice:term} on {at}", **facts)


def cannot_meet(turn: Turn, bill: Bill, lacking: str) -> Refused:
    code, name = Refusal.CANNOT_AFFORD, turn.name
    if lacking == MONEY:
        facts = {"price": dollars_of(bill), "name": name, "money": turn.money}
        return Refused(code, "that costs ${price} and {name} has ${money}", **facts)
    counts = [due.amount for due in bill if isinstance(due, Count) and due.name == lacking]
    return Refused(
        code,
        "that takes {needed} {counter:term} and {name} has {value}",
        counter=lacking,
        needed=-min(accumulate(counts)),
        name=name,
        value=turn.counters[lacking],
    )


# The reasons of the conditions: each is given the seat, the piece, its builder and the place.


def occupied(turn: Turn, _kind: str, _by: Activated, at: str) -> Refused:
    board, code = turn.board, Refusal.PARCEL_OCCUPIED
    tile, height = board.tile(at), board.height(at)
    facts = {"at": at, "tile": tile, "height": height}
    if tile in turn.lookups.zones:
        return Refused(code, "{at} already holds {tile:a} zone", **facts)
    if height > 1:
        return Refused(code, "{at} already holds {tile:a} {height} high", **facts)
    return Refused(code, "{at} already holds {tile:a}", **facts)


def forbidden(turn: Turn, kind: str, _by: Activated, at: str) -> Refused:
    def reason(rule: PlayRule) -> str:
        return objections(turn, rule, kind, [at]).get(at, "")

    rule = next(rule for rule in turn.rules.forbid if in_play(reason, rule))
    facts = {"rule": rule.id, "reason": in_play(reason, rule), "kind": kind, "at": at}
    # A rule may translate its own reason, so it is asked again in the player's language.
    return Refused(Refusal.FORBIDDEN, "{shown}", **facts, shown=lambda: translated(reason(rule)))


def too_dear(turn: Turn, kind: str, by: Activated, at: str) -> Refused:
    bill = bill_for(turn, kind, by, at)
    if (lacking := turn.lacks(bill) or MONEY) != MONEY or by is not FROM_HAND:
        return cannot_meet(turn, bill, lacking)
    return Refused(
        Refusal.CANNOT_AFFORD,
        "{at} shows {symbol:a} and the die shows {die:a}; "
        "placing there costs ${price} and {name} has ${money}",
        at=at,
        symbol=turn.board.layout.symbol(at),
        die=turn.table.die,
        price=dollars_of(bill),
        name=turn.name,
        money=turn.money,
    )


def out_of_supply(turn: Turn, piece: str, by: Activated, _place: str) -> Refused:
    code, left = Refusal.OUT_OF_SUPPLY, max(turn.supply(piece), 0)
    if not left:
        return Refused(code, "the box has no {piece:plural} left", piece=piece, left=left)
    facts = {"piece": piece, "left": left, "needed": by.needed}
    return Refused(code, "the box has fewer than {needed} {piece:plural} left", **facts)


def out_of_reach(_turn: Turn, _kind: str, by: Activated, at: str) -> Refused:
    return Refused(
        Refusal.OUT_OF_REACH,
        "the {zone:term} zone at {source} cannot reach {at}: it builds {shown}",
        **_zone(by),
        at=at,
        arrows=[*by.zone.arrows],
        reach=by.zone.reach,
        blocked=by.zone.blocked,
        shown=partial(_reach, by.zone),
    )


def _reach(zone: ZoneKind) -> str:
    where = [tr("along its arrows ({arrows:and})", arrows=zone.arrows)] if zone.arrows else []
    if zone.reach:
        where += [tr("within {count} step", "within {count} steps", count=zone.reach)]
    where += [tr("up to the first tile")] if zone.blocked else []
    return tr(", ").join(where) or tr("around itself")


def no_room(_turn: Turn, piece: str, by: Activated, _place: str) -> Refused:
    return Refused(
        Refusal.NO_ROOM,
        "the {zone:term} zone at {source} must build {needed} {piece:plural}, "
        "and the rest would not fit",
        **_zone(by),
        piece=piece,
        needed=by.needed,
    )


def paved(_turn: Turn, _piece: str, _by: Activated, edge: str) -> Refused:
    return Refused(Refusal.EDGE_OCCUPIED, "{edge} already has a sidewalk", edge=edge)


def beside_no_tile(_turn: Turn, _piece: str, _by: Activated, edge: str) -> Refused:
    code = Refusal.EDGE_BORDERS_NO_TILE
    return Refused(code, "{edge} borders no tile, and a sidewalk must", edge=edge)


def not_joined(_turn: Turn, _piece: str, by: Activated, edge: str) -> Refused:
    code, facts = Refusal.SIDEWALK_NOT_JOINED, _zone(by) | {"edge": edge}
    if by.built:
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
