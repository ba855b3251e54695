"""Reading a deal, from a log or from a caller."""

from collections.abc import Mapping

from attrs import asdict, evolve, frozen

from .._engine.deal import Deal, deal_faults
from .._engine.position import Position
from .._engine.start import start_of, with_position
from .._rules.rules import Rules
from .._vocabulary.errors import InvalidLog
from .strict import Id, structure


@frozen
class _DealDocument:
    hands: tuple[tuple[tuple[Id, ...], ...], ...]
    rolls: tuple[tuple[Id, ...], ...]
    bonus_tiles: tuple[Id | None, ...]
    cards: tuple[Id, ...] = ()


def read_deal(
    raw: object,
    rules: Rules,
    seats: int,
    *,
    path: str,
    tiles_optional: bool = False,
    start: Position | None = None,
) -> Deal:
    """A deal that the box allows, with each hand sorted."""
    if isinstance(raw, Deal | Mapping):
        raw = asdict(raw, recurse=False) if isinstance(raw, Deal) else dict(raw)
    given = structure(raw, _DealDocument, path)
    deal = Deal(given.hands, given.rolls, given.bonus_tiles, given.cards)
    if start:
        # An ordinary deal serves too, and gives way wherever the position says otherwise.
        if not any(deal_faults(deal, rules, seats, tiles_optional=True)):
            deal = with_position(deal, start)
        tiles_optional = tiles_optional or start.bonus_tiles is not None
    begun = start_of(start)
    for fault in deal_faults(deal, rules, seats, tiles_optional=tiles_optional, start=begun):
        raise InvalidLog(fault.problem, path=path + fault.path)
    hands = tuple(tuple(tuple(sorted(hand)) for hand in dealt) for dealt in deal.hands)
    deal = evolve(deal, hands=hands)
    if start and with_position(deal, start) != deal:
        raise InvalidLog("the deal disagrees with the start position", path=path)
    return deal
