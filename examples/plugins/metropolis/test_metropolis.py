import json

import subdivision_core as sub
from subdivision_core.testing import check_variant


def test_the_variant_keeps_the_engines_promises():
    check_variant("metropolis:metropolis")


def test_the_majority_is_shared():
    two, one = {"A1": "station", "A2": "station"}, {"A1": "station"}
    position = {
        "variant": "metropolis:metropolis",
        "board": "riverside",
        "players": [{"tiles": two}, {"tiles": one}, {"tiles": two}, {"tiles": {}}],
    }
    sheets = sub.loads_position(json.dumps(position)).scores()
    assert [sheet["stations"] for sheet in sheets] == [5, 0, 5, 0]
