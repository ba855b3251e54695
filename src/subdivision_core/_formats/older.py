"""All that is particular to logs and positions of versions 1 and 2."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from attrs import asdict, evolve, frozen

from .._game.errors import InvalidLog
from .._game.game import Game
from .._play.rules import Rules
from .._rules.holdings import Holdings
from .._variant.variant import Variant
from .._vocabulary import limits
from .._vocabulary.errors import SubdivisionError
from ..base import BASE
from .record import Record
from .strict import check_range, structure


@frozen
class _Changes:
    revision: int
    changes: dict[str, Any]


def as_played(version: int, rules: Rules, replay: Callable[[Rules], Game]) -> Game:
    """A log's game. Before version 3, a reaction went on past a ``Pay`` that was not met.

    A finished game to which that made no difference is one of today's.
    """
    play_rules = (*rules.play_rules, *(card.rule for card in rules.cards if card.rule))
    if version >= 3 or not any(rule.react for rule in play_rules):
        return replay(rules)
    game = replay(evolve(rules, skips_unpaid=True))
    with suppress(SubdivisionError):
        if game.is_over and _course(today := replay(rules)) == _course(game):
            return today
    return game


def _course(game: Game) -> list[object]:
    return [state._seats for state in game.states()]


def variant_from_changes(
    id: str, board: str, record: Record, seats: int, has_drawn: bool
) -> Variant:
    """The variant of a log with no ``definition``. What that leaves out played no part in it."""
    path = "$.content.variant"
    given, values = structure(record.variant, _Changes, path), asdict(BASE)
    changes, tiles = dict(given.changes), record.bonus_tiles
    keeps_base = any(":" not in id for id in tiles) or not (tiles or has_drawn)
    for key in ("zones", "improvements"):
        kinds = {kind["id"]: kind for kind in values[key]}
        hint = dict[str, dict[str, Any] | None]
        for name, own in structure(changes.get(key, {}), hint, f"{path}.changes.{key}").items():
            kinds[name] = None if own is None else kinds.get(name, {}) | own | {"id": name}
        changes[key] = [*filter(None, kinds.values())]
        keeps_base &= all(kinds.values())
    values |= changes | {
        "id": id,
        "revision": given.revision,
        "max_players": min(max(seats, BASE.max_players), limits.SEATS),
        "boards": BASE.boards if board in BASE.boards else [board],
        "bonus_tiles": [*dict.fromkeys([*BASE.bonus_tiles * keeps_base, *tiles])],
        "scoring_rules": [*record.scoring_rules],
        "cards": [*record.cards],
    }
    return structure(values, Variant, f"{path}.changes")


def check_deal(version: int, deal: dict[str, Any]) -> None:
    """In version 1 every log had its hands."""
    if version == 1 and "hands" not in deal:
        problem = "the key 'hands' is missing; only a log of version 2 or later may leave it out"
        raise InvalidLog(problem, path="$.deal.hands")


def check_holdings(version: int, holdings: Holdings, path: str) -> None:
    """In version 1 a board's zones all came from the draft, and money was a typed number."""
    if version > 1:
        return
    check_range(holdings.money, 0, limits.NUMBER, f"{path}.money")
    board, variant = holdings.board, holdings.board.variant
    for zone in variant.zones:
        if (count := board.count(zone.id)) > (most := zone.per_player * variant.max_players) > 0:
            problem = f"the board has {count} {zone.id} tiles, and the box holds {most}"
            raise InvalidLog(problem, path=f"{path}.tiles")
