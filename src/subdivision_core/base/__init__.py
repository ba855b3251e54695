"""The base game: a plugin like any other, and a box of parts for yours.

Derive variants from :data:`BASE`. Build bonus tiles from :mod:`~subdivision_core.base.measures`,
and reuse or retune the rules in :mod:`~subdivision_core.base.scoring`.
"""

from collections.abc import Iterable

from .._board.layout import BoardLayout
from .._rules.bonus import BonusTile
from .._rules.scoring import ScoringRule
from .._variant.kinds import ImprovementKind, ZoneKind
from .._variant.variant import Variant
from .._vocabulary.hooks import hookimpl
from . import measures, scoring
from ._boards import CROSSTOWN, RING_ROAD
from ._bonus_tiles import BONUS_TILES
from ._kinds import Improvement, Zone

__all__ = ["BASE", "measures", "scoring"]

_SCORING_RULES = (
    ScoringRule(id="parks", category="parks", score=scoring.parks),
    ScoringRule(id="sidewalks", category="sidewalks", score=scoring.sidewalks),
    ScoringRule(id="schools", category="schools", score=scoring.schools),
    ScoringRule(id="money", category="money", score=scoring.money),
    ScoringRule(id="highway", category="highway", score=scoring.highway),
    ScoringRule(id="parcels", category="parcels", score=scoring.parcels),
)

BASE = Variant(
    id="base",
    boards=[RING_ROAD, CROSSTOWN],
    bonus_tiles=BONUS_TILES,
    scoring_rules=_SCORING_RULES,
    zones=[
        ZoneKind(
            id=Zone.CIVIC,
            colour="#8d959e",
            per_player=4,
            builds=Improvement.PARK,
            arrows=["E", "NW", "SW"],
        ),
        ZoneKind(id=Zone.COMMERCIAL, colour="#3d7fd1", per_player=4, builds="sidewalk", at_most=3),
        ZoneKind(
            id=Zone.INDUSTRIAL,
            colour="#f0c232",
            per_player=4,
            builds=Improvement.ROAD,
            reach=2,
            at_least=2,
            at_most=2,
        ),
        ZoneKind(
            id=Zone.LUXURY,
            colour="#8e5bbf",
            per_player=4,
            builds=Improvement.LAKE,
            arrows=["W", "NE", "SE"],
        ),
        ZoneKind(
            id=Zone.RESIDENTIAL, colour="#3c9a55", per_player=4, builds=Improvement.SCHOOL, reach=1
        ),
    ],
    improvements=[
        ImprovementKind(id=Improvement.PARK, colour="#bfe3a0", supply=47),
        ImprovementKind(id=Improvement.SCHOOL, colour="#f3b89a", supply=47, height=3),
        ImprovementKind(id=Improvement.LAKE, colour="#a5dcf0", supply=47, income=1),
        ImprovementKind(id=Improvement.ROAD, colour="#5a5e66", carries_highway=True),
    ],
    die=["circle", "square", "triangle", "diamond", "star", "cross"],
    min_players=1,
    max_players=4,
    rounds=4,
    turns=4,
    hand_size=5,
    passing=["left", "right"],
    starting_money=2,
    matching_price=0,
    placement_price=2,
    discard_income=2,
    improvement_supply=141,
    sidewalk_supply=64,
)
"""The published game, with our rulings, boards and bonus tiles."""


@hookimpl
def subdivision_board_layouts() -> Iterable[BoardLayout]:
    """Register the two sides of the board."""
    return RING_ROAD, CROSSTOWN


@hookimpl
def subdivision_bonus_tiles() -> Iterable[BonusTile]:
    """Register the bonus tiles."""
    return BONUS_TILES


@hookimpl
def subdivision_scoring_rules() -> Iterable[ScoringRule]:
    """Register the scoring categories."""
    return _SCORING_RULES


@hookimpl
def subdivision_variants() -> Iterable[Variant]:
    """Register the base variant."""
    return [BASE]
