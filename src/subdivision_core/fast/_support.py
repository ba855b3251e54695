"""Which rules the kernel can run: data, and the base game's own functions."""

from collections.abc import Iterator
from functools import partial
from inspect import signature
from typing import Any

import numba

from .. import BonusTile, InvalidArgument, Measure, Rules, ScoringRule
from .._vocabulary.checks import expect
from .._vocabulary.limits import NUMBER
from ..base import measures, scoring
from . import _records as records

_JIT_IS_OFF = numba.config.DISABLE_JIT  # type: ignore[attr-defined]
_NO_COMPILER = "the kernel runs only when compiled, and NUMBA_DISABLE_JIT turns that off"

_FUNCTIONS: dict[Any, int] = {
    scoring.parks: records.PARKS,
    scoring.sidewalks: records.SIDEWALKS,
    scoring.schools: records.SCHOOLS,
    scoring.money: records.DOLLARS,
    scoring.highway: records.HIGHWAY,
    scoring.parcels: records.EMPTY_PARCELS,
}
# By their functions, since a measure that has been through a pickle is a copy.
_MEASURES: dict[Any, int] = {
    measures.zone_kinds.count: records.ZONE_KINDS,
    measures.improvement_kinds.count: records.IMPROVEMENT_KINDS,
    measures.covered_parcels.count: records.COVERED,
    measures.finished_schools.count: records.FINISHED,
    measures.connected_zones.count: records.CONNECTED,
    measures.sidewalk_length.count: records.WALK,
    measures.money.count: records.MONEY,
}
_COUNT_TILES = getattr(measures.tiles("park").count, "func", None)


def supports(rules: Rules) -> bool:
    """Whether the kernel can run a variant on a board.

    It runs all that a content file can describe without code, on up to 64 parcels. It runs
    nothing while ``NUMBA_DISABLE_JIT`` is set.

    >>> from subdivision_core import new_game
    >>> supports(new_game(1).rules)
    True
    """
    expect(rules, Rules, "rules, such as a game's .rules")
    return obstacle(rules) is None


def obstacle(rules: Rules) -> str | None:
    """Why the kernel cannot run some rules, if it cannot. It names the first at fault."""
    if _JIT_IS_OFF:
        return _NO_COMPILER
    fault = next(_obstacles(rules), None)
    return fault and f"the kernel cannot run {rules.variant.id!r}: {fault}"


def require_compiler() -> None:
    """Refuse to go on while Numba's compiler is turned off."""
    if _JIT_IS_OFF:
        raise InvalidArgument(_NO_COMPILER)


def _obstacles(rules: Rules) -> Iterator[str]:
    if (parcels := len(rules.layout.parcels)) > records.PARCELS:
        yield f"its board {rules.layout.id!r} has {parcels} parcels, more than {records.PARCELS}"
    yield from (f"its ability {each.id!r} is code" for each in rules.abilities)
    yield from (f"its play rule {each.id!r} is code" for each in rules.play_rules)
    yield from (f"it deals the card {each.id!r}" for each in rules.cards)
    for rule in rules.tie_breaks:
        if line_of(rules, rule) is None:
            yield f"its tie-break {rule.id!r} is not one of the base game's scoring rules"
    for index, rule in enumerate(rules.scoring_rules):
        if line_of(rules, rule) is None:
            yield f"its scoring rule {rule.id!r} is not one of the base game's"
        if index == records.SCORING_LINES:
            yield f"its scoring rule {rule.id!r} is one more than {records.SCORING_LINES}"
    for tile in rules.bonus_tiles:
        if measure_of(rules, tile) is None:
            yield f"the measure of its bonus tile {tile.id!r} is not one of the base game's"


def kinds_of(rules: Rules) -> dict[str, int]:
    """The kernel's number for each kind of tile."""
    zones = {zone.id: number for number, zone in enumerate(rules.variant.zones)}
    improvements = enumerate(rules.variant.improvements, records.IMPROVEMENTS)
    return zones | {kind.id: number for number, kind in improvements}


def line_of(rules: Rules, rule: ScoringRule) -> tuple[int, int] | None:
    """A scoring rule's function and the number that it is tuned to, if it is the base game's."""
    function: Any = rule.score
    tuned: dict[str, Any] = {}
    if type(function) is partial and not function.args:
        function, tuned = function.func, function.keywords
    line = _found(_FUNCTIONS, function)
    if line is None or not _has_kinds(rules, line == records.PARKS, line == records.SCHOOLS):
        return None
    _, *parameters = signature(function).parameters.values()
    numbers = {parameter.name: parameter.default for parameter in parameters} | tuned
    number = next(iter(numbers.values()), 1)
    if len(numbers) > len(parameters) or type(number) is not int or abs(number) > NUMBER:
        return None
    return None if line == records.DOLLARS and not number else (line, number)


def measure_of(rules: Rules, tile: BonusTile) -> tuple[int, int] | None:
    """A tile's measure and the kind that it counts, if it is the base game's."""
    count = tile.measure.count if type(tile.measure) is Measure else tile.measure
    if type(count) is partial and count.func is _COUNT_TILES:
        kind = kinds_of(rules).get(count.args[0])
        return None if kind is None else (records.TILES, kind)
    measure = _found(_MEASURES, count)
    if measure is None or not _has_kinds(rules, False, measure == records.FINISHED):
        return None
    return measure, 0


def _found(known: dict[Any, int], function: object) -> int | None:
    """Looks by identity, as a plugin's callable need not be hashable."""
    return next((number for each, number in known.items() if each is function), None)


def _has_kinds(rules: Rules, park: bool, school: bool) -> bool:
    """Whether the variant has the kinds that a base function names."""
    kinds = kinds_of(rules)
    has_school = kinds.get("school", records.NOTHING) >= records.IMPROVEMENTS
    return (not park or "park" in kinds) and (not school or has_school)
