"""Reading a deal, from a log or from a caller."""

from collections.abc import Mapping

from attrs import asdict, frozen

from .._engine.deal import Deal, deal_faults
from .._rules.rules import Rules
from .._vocabulary.errors import InvalidLog
from .strict import Id, structure


@frozen
class _DealDocument:
    hands: tuple[tuple[tuple[Id, ...], ...], ...]
    rolls: tuple[tuple[Id, ...], ...]
    bonus_tiles: tuple[Id | None, ...]


def read_deal(
    raw: object, rules: Rules, seats: int, *, path: str, tiles_optional: bool = False
) -> Deal:
    """A deal that the box allows, with each hand sorted."""
    if isinstance(raw, Deal | Mapping):
        raw = asdict(raw, recurse=False) if isinstance(raw, Deal) else dict(raw)
    given = structure(raw, _DealDocument, path)
    deal = Deal(given.hands, given.rolls, given.bonus_tiles)
    for fault in deal_faults(deal, rules, seats, tiles_optional=tiles_optional):
        raise InvalidLog(fault.problem, path=path + fault.path)
    hands = tuple(tuple(tuple(sorted(hand)) for hand in dealt) for dealt in deal.hands)
    return Deal(hands, deal.rolls, deal.bonus_tiles)
