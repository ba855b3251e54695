"""The bonus tiles. All are our own designs."""

from .._rules.bonus import BonusTile
from . import measures
from .measures import tiles

BONUS_TILES = (
    BonusTile(id="mixed-use", round=2, measure=measures.zone_kinds, at_least=4, money=3),
    BonusTile(id="pocket-parks", round=2, measure=tiles("park"), at_least=2, money=2),
    BonusTile(id="waterfront", round=2, measure=tiles("lake"), at_least=2, activate="civic"),
    BonusTile(id="paved-way", round=2, measure=tiles("road"), at_least=2, money=2),
    BonusTile(
        id="first-bell", round=2, measure=tiles("school"), at_least=2, activate="residential"
    ),
    BonusTile(id="evening-stroll", round=2, measure=measures.sidewalk_length, at_least=3, money=2),
    BonusTile(id="nest-egg", round=2, measure=measures.money, at_least=3, activate="luxury"),
    BonusTile(
        id="ground-broken",
        round=2,
        measure=measures.covered_parcels,
        at_least=9,
        activate="commercial",
    ),
    BonusTile(id="town-hall", round=3, measure=tiles("civic"), at_least=3, money=4),
    BonusTile(id="main-street", round=3, measure=tiles("commercial"), at_least=2, money=2),
    BonusTile(id="factory-row", round=3, measure=tiles("industrial"), at_least=3, money=4),
    BonusTile(id="gated-lane", round=3, measure=tiles("luxury"), at_least=3, money=4),
    BonusTile(
        id="full-houses", round=3, measure=tiles("residential"), at_least=3, activate="residential"
    ),
    BonusTile(id="master-plan", round=3, measure=measures.zone_kinds, at_least=5, activate="civic"),
    BonusTile(
        id="amenities",
        round=3,
        measure=measures.improvement_kinds,
        at_least=4,
        activate="commercial",
    ),
    BonusTile(
        id="rainy-day-fund", round=3, measure=measures.money, at_least=5, activate="industrial"
    ),
    BonusTile(id="boom-town", round=3, measure=measures.covered_parcels, at_least=19, money=3),
    BonusTile(id="green-belt", round=4, measure=tiles("park"), at_least=4, money=4),
    BonusTile(id="lake-district", round=4, measure=tiles("lake"), at_least=4, activate="civic"),
    BonusTile(id="road-grid", round=4, measure=tiles("road"), at_least=8, activate="commercial"),
    BonusTile(
        id="graduation",
        round=4,
        measure=measures.finished_schools,
        at_least=1,
        activate="residential",
    ),
    BonusTile(id="promenade", round=4, measure=measures.sidewalk_length, at_least=8, money=4),
    BonusTile(id="commuter-belt", round=4, measure=measures.connected_zones, at_least=12, money=2),
    BonusTile(
        id="complete-town",
        round=4,
        measure=measures.improvement_kinds,
        at_least=4,
        activate="luxury",
    ),
    BonusTile(id="surplus", round=4, measure=measures.money, at_least=9, activate="industrial"),
)
