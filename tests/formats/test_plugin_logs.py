import json
import sys

import pytest
import subdivision_harbour as harbour
import subdivision_metropolis
from attrs import evolve
from helpers import BASE_ONLY, invalid, log_of, random_game, variant

import subdivision_core as sub

ONE_TILE = harbour.HARBOUR.derive(id=harbour.HARBOUR.id, bonus_tiles=harbour.MARINA)
REGISTRY = BASE_ONLY.extended(harbour, ONE_TILE)
GAME = random_game(2, variant=ONE_TILE.id, registry=REGISTRY)
LOG = log_of(GAME)


def test_only_a_game_that_leaves_the_base_game_has_content():
    assert "content" not in log_of(sub.new_game(1, registry=REGISTRY))
    assert (
        log_of(sub.new_game(1, board="harbour:bay", registry=REGISTRY))["content"]["board"][
            "revision"
        ]
        == 1
    )


def test_content_records_only_what_differs():
    registry = BASE_ONLY.extended(subdivision_metropolis)
    log = log_of(sub.new_game(6, variant="metropolis:metropolis", registry=registry))
    assert log["content"]["variant"]["changes"] == {
        "rounds": 5,
        "improvement_supply": 240,
        "sidewalk_supply": 96,
        "zones": {"transit": {"per_player": 5, "builds": "station", "arrows": ["E", "W"]}},
        "improvements": {"station": {"carries_highway": True, "supply": 30}},
    }
    fewer = variant(zones=variant().zones[1:], rounds=3, bonus_tiles=[])
    assert log_of(sub.new_game(1, variant=fewer))["content"]["variant"]["changes"]["zones"] == {
        "civic": None
    }


def test_without_the_plugin_it_says_what_to_install_and_imports_nothing(tmp_path, monkeypatch):
    (tmp_path / "named_by_a_log.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    assert "pass registry=" in str(invalid(sub.loads, LOG, registry=BASE_ONLY))
    requires = [{"distribution": "named_by_a_log", "version": "1.0"}]
    log = LOG | {"variant": "named_by_a_log:x", "content": LOG["content"] | {"requires": requires}}
    assert "install named_by_a_log 1.0" in str(invalid(sub.loads, log))
    assert "named_by_a_log" not in sys.modules


@pytest.mark.parametrize(
    ("changed", "item", "path"),
    [
        (
            evolve(harbour.VIEWS, revision=2),
            "scoring rule 'harbour:views'",
            '.scoring_rules["harbour:views"].revision',
        ),
        (
            evolve(harbour.MARINA, money=5),
            "bonus tile 'harbour:marina'",
            '.bonus_tiles["harbour:marina"].money',
        ),
        (
            evolve(harbour.BAY, diagram=harbour.BAY.diagram.replace("tree+2", "tree+3")),
            "board 'harbour:bay'",
            ".board.parcels.C3",
        ),
        (evolve(ONE_TILE, rounds=3), "variant 'harbour:harbour'", ".variant.changes.rounds"),
        (ONE_TILE.with_zone("civic", reach=1), "variant", ".variant.changes.zones"),
        (ONE_TILE.without_scoring("parks"), "scoring rule 'parks'", ".scoring_rules.parks"),
    ],
)
def test_a_changed_item_is_named(changed, item, path):
    error = invalid(sub.loads, LOG, registry=REGISTRY.extended(changed))
    assert error.path == f"$.content{path}"
    assert f"the {item}" in str(error)


def test_a_changed_highway_is_told_by_the_edges_that_differ():
    bay = evolve(harbour.BAY, diagram=harbour.BAY.diagram + " C2:E")
    error = invalid(sub.loads, LOG, registry=REGISTRY.extended(bay))
    assert 'it had nothing, and has "C2:E"' in str(error)


def test_a_plugin_that_only_added_things_still_replays():
    grown = evolve(ONE_TILE, boards=["crosstown", harbour.BAY], max_players=6)
    grown = grown.with_bonus_tiles("nest-egg", "boom-town").with_zone("civic", colour="#000000")
    assert sub.loads(json.dumps(LOG), registry=REGISTRY.extended(grown)).scores() == GAME.scores()


def test_content_may_be_left_out_but_must_match_the_deal():
    bare = {key: value for key, value in LOG.items() if key != "content"}
    assert sub.loads(json.dumps(bare), registry=REGISTRY) == GAME
    log = LOG | {"content": LOG["content"] | {"bonus_tiles": {}}}
    assert invalid(sub.loads, log, registry=REGISTRY).path == "$.deal.bonus_tiles"
