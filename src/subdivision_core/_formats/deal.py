"""Reading a deal, from a log or from a caller."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

from attrs import asdict, evolve

from .._game.errors import InvalidLog
from .._game.position import Position
from .._game.start import start_of, with_position
from .._knowledge.blind import completed
from .._play.deal import Deal, deal_faults, draw_deal, generator
from .._play.rules import Rules
from .names import resolve, tile_name
from .strict import ContentId, class_hook, converter, register, structure

_Ids = tuple[ContentId | None, ...]
_Rolls = tuple[tuple[str | None, ...], ...]
_Decks = dict[ContentId, tuple[tuple[_Ids, ...], ...]]
register(
    Deal, class_hook(Deal, converter, rolls=_Rolls, bonus_tiles=_Ids, cards=_Ids, decks=_Decks)
)


def read_deal(
    raw: object, rules: Rules, seats: int, *, path: str, start: Position | None = None
) -> Deal:
    """A caller's deal. An ordinary one serves with a start too, and gives way to it."""
    if isinstance(raw, Deal | Mapping):
        raw = asdict(raw, recurse=False) if isinstance(raw, Deal) else dict(raw)
    deal = _read(raw, rules, path)
    usual = start_of(rules, None)
    if start and not any(deal_faults(deal, rules, seats, tiles_optional=True, start=usual)):
        deal = with_position(deal, start)
    return _checked(deal, rules, seats, start, path, tiles_optional=False)


def stored_deal(
    raw: dict[str, Any], rules: Rules, seats: int, start: Position | None, *, tiles_optional: bool
) -> Deal:
    """A log's deal, which has no hands if the log has no secrets."""
    deal, moment = _read({"hands": ()} | raw, rules, "$.deal"), start_of(rules, start).moment
    past = moment.round - 1
    deal = evolve(deal, bonus_tiles=(None,) * past + deal.bonus_tiles[past:])
    if "hands" in raw:
        return _checked(deal, rules, seats, start, "$.deal", tiles_optional=tiles_optional)
    unknown: Any = (None,) * rules.variant.turns
    rolls = tuple(each or (unknown if n < past else ()) for n, each in enumerate(deal.rolls))
    while rolls and not rolls[-1]:
        rolls = rolls[:-1]
    given = (start.cards if start else (None,) * seats) if rules.variant.cards else ()
    cards = tuple(card or own for card, own in zip_longest(deal.cards, given))
    deal = evolve(deal, rolls=rolls + (unknown,) * (past - len(rolls)), cards=cards)
    filler = draw_deal(rules, seats, chance := generator(0))
    filler = with_position(filler, start, chance) if start else filler
    whole = completed(deal, rules, filler, moment.turns_before)
    _checked(whole, rules, seats, start, "$.deal", tiles_optional=tiles_optional)
    return deal


def _read(raw: object, rules: Rules, path: str) -> Deal:
    given, die = structure(raw, Deal, path), rules.variant.die
    typed = {zone for dealt in given.hands for hand in dealt for zone in hand}
    ids = {zone: tile_name(zone, rules) for zone in typed}.__getitem__
    hands = tuple(tuple(tuple(map(ids, hand)) for hand in dealt) for dealt in given.hands)
    rolls: Any = tuple(tuple(each and resolve(each, die) for each in row) for row in given.rolls)
    return evolve(given, hands=hands, rolls=rolls)


def _checked(
    deal: Deal, rules: Rules, seats: int, start: Position | None, path: str, *, tiles_optional: bool
) -> Deal:
    """A deal that the box and the start allow, with each hand sorted."""
    optional = tiles_optional or bool(start and start.bonus_tiles is not None)
    for fault in deal_faults(
        deal, rules, seats, tiles_optional=optional, start=start_of(rules, start)
    ):
        raise InvalidLog(fault.problem, path=path + fault.path)
    hands = tuple(tuple(tuple(sorted(hand)) for hand in dealt) for dealt in deal.hands)
    deal = evolve(deal, hands=hands)
    if start and with_position(deal, start) != deal:
        raise InvalidLog("the deal disagrees with the start position", path=path)
    return deal
