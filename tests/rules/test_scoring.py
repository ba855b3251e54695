import pytest
from helpers import random_game, sheet

import subdivision_core as sub

WALLED_IN = """
      lake lake .
    lake civ  {}
  .    lake lake
"""


def test_the_categories_come_in_the_order_of_the_rules():
    assert list(sheet("")) == ["parks", "sidewalks", "schools", "money", "highway", "parcels"]
    with pytest.raises(KeyError):
        sheet("")["lakes"]


def test_a_park_scores_each_neighbour_but_parks_and_a_stack_once():
    assert sheet("sch3 park park\n. civ")["parks"] == 2


def test_only_full_schools_score():
    assert sheet("sch sch2 sch3 sch3")["schools"] == 16


@pytest.mark.parametrize(("money", "points"), [(0, 0), (1, 0), (5, 2)])
def test_money_scores_in_whole_pairs(money, points):
    assert sheet("", money)["money"] == points


@pytest.mark.parametrize(("gate", "points"), [("park", 0), ("road", 5), (".", 5)])
def test_the_highway_reaches_through_empty_parcels_and_roads(gate, points):
    assert sheet(WALLED_IN.format(gate))["highway"] == points


def test_the_highway_does_not_reach_through_zones():
    assert sheet(WALLED_IN.format("res")).explain("highway")[0].parcels == ("B3",)


def test_the_empty_tree_is_an_empty_parcel_for_the_highway():
    diagram = """
              .    .    .    .
           .    .    .    .    .
        .    .    .    .    .    .
      .    .    lake .    lake .    .
        .    .    lake civ  lake .
           .    .    lake lake .
    """
    assert sheet(diagram, board="crosstown")["highway"] == 5
    assert (
        sheet(diagram.replace("lake .    lake", "lake park lake"), board="crosstown")["highway"]
        == 0
    )


def test_empty_parcels_cost_their_penalty_and_the_tree_gives_two():
    assert sheet("")["parcels"] == -58
    assert sheet("road\n. road")["parcels"] == -55
    assert sheet(".\n.\n.\n. . . road")["parcels"] == -60


def test_the_sidewalk_scores_kinds_of_zone_times_kinds_of_improvement():
    scored = sheet("""
          civ  res  civ  .
        .    park lake lux
        sidewalks: A1:SE A2:SW A2:SE A3:SW
    """)
    assert scored["sidewalks"] == 4
    (item,) = scored.explain("sidewalks")
    assert (item.parcels, len(item.edges)) == (("A1", "A2", "A3", "B2", "B3"), 4)


def test_the_longest_sidewalk_counts_and_not_the_best():
    assert sheet("civ park . civ\nsidewalks: A1:E A4:E A4:NE")["sidewalks"] == 0


def test_of_equally_long_sidewalks_the_best_counts():
    assert sheet("civ . civ park\nsidewalks: A1:W A3:E")["sidewalks"] == 1


def test_a_fork_counts_two_arms():
    assert sheet("civ park\nlake . res\nsidewalks: A1:E A1:SE A2:SW A1:SW A2:SE")["sidewalks"] == 4


def test_a_loop_with_a_tail_counts_whole():
    diagram = "civ park\nsidewalks: A1:E A1:SE A1:SW A1:W A1:NW A1:NE A2:NW"
    assert len(sheet(diagram).explain("sidewalks")[0].edges) == 7


def test_one_seat_scores_as_it_does_with_the_others():
    state = random_game(3).state
    assert tuple(sub.score_player(state, seat) for seat in range(3)) == sub.score(state)
    for each in sub.score(state):
        assert each.total == sum(item.points for key in each for item in each.explain(key))
