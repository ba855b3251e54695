from helpers import place, play, refused, table, targets

from subdivision_core import Build, EndTurn, LaySidewalk
from subdivision_core.testing import board_from_diagram

A1_SIDES = {"A1:E", "A1:SE", "A1:SW", "A1:W", "A1:NW", "A1:NE"}


def lay(*edges, source="A1"):
    return [LaySidewalk(0, source, edge) for edge in edges]


def test_the_first_piece_goes_on_a_side_of_the_zone_rim_included():
    assert targets(place(table("com"), "A2"), "A1") == A1_SIDES


def test_later_pieces_join_the_network_and_border_a_tile():
    game = play(place(table("com"), "A2"), *lay("A1:SE"))
    assert targets(game, "A1") == {"A1:E", "A1:SW", "A2:SW"}
    assert refused(game, *lay("A1:NW")).code == "sidewalk_not_joined"
    assert refused(game, *lay("A1:SE")).code == "edge_occupied"
    assert refused(play(game, *lay("A1:SW")), *lay("B1:E")).code == "edge_borders_no_tile"


def test_a_first_piece_may_extend_only_a_network_that_belongs_to_the_zone():
    game = place(table("com park . park\nsidewalks: A1:E A2:NW A4:E"), "B1")
    assert targets(game, "A1") == A1_SIDES - {"A1:E"} | {"A2:SW", "A2:NE"}


def test_a_network_that_only_touches_a_corner_does_not_belong():
    game = place(table("com park\nsidewalks: A2:NW"), "B1")
    assert targets(game, "A1") == A1_SIDES


def test_networks_merge():
    game = play(place(table("com park\nsidewalks: A2:NW A2:NE"), "B1"), *lay("A1:E"))
    assert "A2:E" in targets(game, "A1")


def test_three_pieces_at_most_and_fewer_by_choice():
    game = play(place(table("com"), "A2"), *lay("A1:E"))
    assert play(game, *lay("A1:NE", "A1:NW")).state.turn == 2
    assert game.play(EndTurn(0)).state.players[0].board.sidewalks == ("A1:E",)


def test_another_activation_gives_up_the_rest():
    game = play(place(table("com . civ\n. res"), "A2"), *lay("A1:E"), Build(0, "park", "A3", "A4"))
    assert [each.source for each in game.view(0).pending] == ["B2"]


def test_either_name_of_an_edge_works_and_history_keeps_the_canonical_one():
    game = play(place(table("com"), "A2"), *lay("A2:W"))
    assert game.actions[-1] == LaySidewalk(0, "A1", "A1:E")


def test_a_blocked_activation_waits_for_another_build_to_make_room():
    # B2 is ringed by tiles, so placing there opens no edge, and all the others are paved.
    town = """
          com  res  .
        park .    park
      .    park park
    """
    board = board_from_diagram(town)
    paved = dict.fromkeys(edge for parcel in board.covered for edge in board.sides(parcel))
    game = place(table(f"{town}sidewalks: {' '.join(paved)}"), "B2")
    assert {each.source: bool(each.targets) for each in game.view(0).pending} == {
        "A1": False,
        "A2": True,
    }
    assert targets(game.play(Build(0, "school", "A2", "A3")), "A1") == {"A3:NW", "A3:SE"}
