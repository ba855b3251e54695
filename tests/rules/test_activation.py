import pytest
from helpers import BASE_ONLY, money, place, play, refused, table, targets

from subdivision_core import Build, EndTurn


def centre(zone):
    return f"""
          . . . .
         . . . . .
        . . . . . .
       . . . {zone} . . .
    """


def test_a_placement_activates_its_neighbours_but_not_itself_or_others():
    game = table("""
          civ  .    .    lux
        res  park .    .    .
    """)
    assert {each.source for each in place(game, "A2", "industrial").view(0).pending} == {"A1"}


def test_improvements_activate_nothing():
    game = place(table(". res . civ"), "A1").play(Build(0, "school", "A2", "A3"))
    assert game.state.turn == 2


def test_civic_arrows_run_to_the_rim_and_tiles_do_not_block_them():
    game = place(table(centre("civic")), "D5")
    assert targets(game, "D4") == {"D6", "D7", "C3", "B2", "A1", "E3", "F2", "G1"}


def test_luxury_arrows_point_the_other_three_ways():
    game = place(table(centre("luxury")), "D5")
    assert targets(game, "D4") == {"D3", "D2", "D1", "C4", "B4", "A4", "E4", "F4", "G4"}


def test_the_highway_blocks_nothing():
    game = place(table(centre("civic"), rules=BASE_ONLY.rules(board="crosstown")), "C4")
    assert {"C3", "B2", "A1"} <= targets(game, "D4")


def test_a_school_goes_next_door_on_an_empty_parcel_or_a_school_under_three_high():
    game = table("""
          .    .    .    .
        .    sch  sch2 .    .
       .   sch3 res  park  .   .
    """)
    assert targets(place(game, "D3"), "C3") == {"B2", "B3", "D4"}


def test_an_improvement_may_cover_the_tree_and_costs_nothing():
    game = place(table("civ\n.\n.\n. . res", money=0, die="star"), "D2")
    game = game.play(Build(0, "school", "D3", "D4"))
    assert (game.state.players[0].board.tile("D4"), money(game)) == ("school", 0)


def test_roads_go_within_two_steps_and_need_not_touch():
    game = place(table("ind"), "A2")
    assert targets(game, "A1") == {"A3", "B1", "B2", "B3", "C1", "C2", "C3"}
    game = play(game, Build(0, "road", "A1", "A3"), Build(0, "road", "A1", "C1"))
    assert game.state.players[0].board.parcels("road") == ("A3", "C1")


def test_after_one_road_only_the_second_is_legal():
    game = place(table("ind . civ"), "A2").play(Build(0, "road", "A1", "B1"))
    assert {(type(action), action.source) for action in game.legal_actions(0)} == {(Build, "A1")}
    assert refused(game, EndTurn(0)).code == "must_finish_building"
    assert refused(game, Build(0, "park", "A3", "A4")).code == "must_finish_building"
    assert targets(game.play(Build(0, "road", "A1", "B2")), "A3")


def test_room_for_one_road_builds_none():
    game = table("""
          ind  .    park
        park park park
      park park .
    """)
    assert place(game, "A2").state.turn == 2


def test_activations_are_used_once_in_any_order_or_declined():
    game = place(table("res . civ"), "A2")
    school, park = Build(0, "school", "A1", "B1"), Build(0, "park", "A3", "A4")
    assert play(game, school, park).state == play(game, park, school).state
    assert refused(game.play(school), school).code == "not_activated"
    assert game.play(EndTurn(0)).state.players[0].board.improvements == ()


@pytest.mark.parametrize(
    ("diagram", "earned"), [("lake", 1), ("lake . lake", 2), ("park . . lake", 0)]
)
def test_a_zone_earns_a_dollar_for_each_lake_beside_it(diagram, earned):
    assert money(place(table(diagram, die="diamond"), "A2")) == 2 + earned


def test_a_new_lake_earns_for_each_neighbour_but_lakes_and_counts_a_stack_once():
    game = table("""
          park .    lux  .
        .    lake sch3 .    .
    """)
    game = place(game, "A4")
    assert money(game.play(Build(0, "lake", "A3", "A2"))) == money(game) + 3


def test_a_new_school_pays_the_lake_and_raising_one_does_not():
    game = place(table(". res . lake\n. . sch lake", die="star"), "A1")
    assert money(game.play(Build(0, "school", "A2", "A3"))) == 4
    assert money(game.play(Build(0, "school", "A2", "B3"))) == 2
