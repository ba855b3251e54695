"""The readings that others play, and other abilities, as variants."""

import pytest
from helpers import BASE_ONLY, money, place, play, refused, sheet, table, targets, variant

import subdivision_core as sub
from subdivision_core.base import scoring

FORKED = """
      civ  park .    lux
    lake res  .    .
    sidewalks: A1:E A1:SE A2:SW A1:SW A2:SE
    sidewalks: A4:E A4:SE A4:SW A4:W A4:NW A4:NE
"""


def test_placing_anywhere_costs_one():
    assert money(place(table("", rules=variant(placement_price=1)), "A2")) == 1
    flat = variant(placement_price=1, matching_price=1)
    assert money(place(table("", rules=flat), "A1")) == 1
    assert {type(each) for each in table("", rules=flat, money=0).legal_actions(0)} == {sub.Discard}


def test_up_to_two_roads():
    game = place(table("ind", rules=variant().with_zone("industrial", at_least=1)), "A2")
    game = game.play(sub.Build(0, "road", "A1", "B1"))
    assert targets(game, "A1")
    assert game.play(sub.EndTurn(0)).state.players[0].board.count("road") == 1


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"arrows": ["SE"]}, {"B2", "D4", "E4", "F4", "G4"}),
        ({"arrows": ["SE"], "reach": 3}, {"B2", "D4"}),
        ({"arrows": ["SE"], "blocked": True}, {"B2"}),
    ],
)
def test_arrows_that_point_elsewhere_reach_only_so_far_or_are_blocked(changes, expected):
    rules = variant().with_zone("civic", **changes)
    assert targets(place(table("civ\n.\n. . lake", rules=rules), "A2"), "A1") == expected


def largest_network(context):
    networks = context.board.networks()
    most = max((len(network.edges) for network in networks), default=0)
    return scoring.best_sidewalk(each for each in networks if len(each.edges) == most)


def best_network(context):
    return scoring.best_sidewalk(context.board.networks())


def scored_by(function):
    rule = sub.ScoringRule(id="test:network", category="sidewalks", score=function)
    changed = variant().with_scoring(rule, replacing="sidewalks")
    return BASE_ONLY.extended(rule, changed).rules(changed.id)


def test_scoring_a_whole_network():
    town = "civ park\nlake . res\nsidewalks: A1:E A1:NE A1:NW A1:SE A1:SW A2:SW A2:SE"
    assert sheet(town)["sidewalks"] == 2
    assert sheet(town, rules=scored_by(largest_network))["sidewalks"] == 4


def test_scoring_the_best_network():
    assert sheet(FORKED, rules=scored_by(largest_network))["sidewalks"] == 0
    assert sheet(FORKED, rules=scored_by(best_network))["sidewalks"] == 4


def test_an_unlimited_supply():
    rules = variant(improvement_supply=None, sidewalk_supply=None)
    for kind in rules.improvements:
        rules = rules.with_improvement(kind, supply=None)
    parks = "\n".join("park " * size for size in (4, 5, 6, 7, 6, 5, 4))
    game = table("civ", parks, parks, rules=rules)
    assert set(game.view(0).supply().values()) == {None}
    assert targets(place(game, "A2"), "A1")


def test_a_blocked_arrow_that_must_build_two_cannot_wall_itself_in():
    rules = variant().with_zone("civic", arrows="E", blocked=True, at_least=2, at_most=2)
    game = place(table("civ", rules=rules), "B1")
    assert targets(game, "A1") == {"A3", "A4"}
    assert refused(game, sub.Build(0, "park", "A1", "A2")).code == "no_room"
    game = game.play(sub.Build(0, "park", "A1", "A3"))
    assert "first tile" in str(refused(game, sub.Build(0, "park", "A1", "A4")))


def test_room_counts_the_storeys_of_a_stack():
    rules = variant().with_zone("residential", at_least=2, at_most=2)
    assert targets(place(table("res\nsch park", rules=rules), "A2"), "A1") == {"B1"}
    assert place(table("res\nsch2 park", rules=rules), "A2").state.turn == 2


def test_sidewalks_that_must_come_in_threes():
    rules = variant().with_zone("commercial", at_least=3)
    game = play(place(table("com", rules=rules), "A2"), sub.LaySidewalk(0, "A1", "A1:E"))
    assert refused(game, sub.EndTurn(0)).code == "must_finish_building"


def test_a_zone_may_build_anywhere_or_nothing():
    rules = variant().with_zone("civic", arrows=()).with_zone("luxury", builds=None)
    game = place(table("civ . lux", rules=rules), "A2")
    assert [(each.source, len(each.targets)) for each in game.view(0).pending] == [("A1", 34)]


def test_two_kinds_that_pay_both_pay_for_their_pair():
    game = place(table("civ . . lake", rules=variant().with_improvement("park", income=3)), "B1")
    assert money(game.play(sub.Build(0, "park", "A1", "A3"))) == money(game) + 4
