from helpers import place, play, refused, table, targets, variant

from subdivision_core import Build, Discard, LaySidewalk


def filled(*runs):
    """A board with runs of tiles in reading order, such as ``("park", 20)``."""
    words = iter([word for word, count in runs for _ in range(count)] + ["."] * 37)
    return "\n".join(" ".join(next(words) for _ in range(size)) for size in (4, 5, 6, 7, 6, 5, 4))


def test_the_box_has_47_parks():
    others = filled(("park", 37))
    assert targets(place(table("civ", others, filled(("park", 9))), "A2"), "A1")
    assert 0 not in place(table("civ", others, filled(("park", 10))), "A2").to_act


def test_every_tile_of_a_stack_counts():
    game = table("res . civ", filled(("sch3", 15), ("sch2", 1)))
    assert game.view(0).supply()["school"] == 0
    assert refused(place(game, "A2"), Build(0, "school", "A1", "B1")).code == "out_of_supply"


def test_roads_count_only_against_the_141_and_one_left_builds_none():
    def with_roads(last):
        others = [filled(("road", 37)), filled(("sch3", 15), ("road", 22)), filled(("lake", last))]
        return place(table("ind . civ", *others), "A2")

    assert with_roads(35).view(0).supply()["road"] == 2
    assert targets(with_roads(35), "A1")
    assert not targets(with_roads(36), "A1")
    assert "fewer than 2 roads" in str(refused(with_roads(36), Build(0, "road", "A1", "B1")))
    assert targets(with_roads(36), "A3")
    assert 0 not in with_roads(37).to_act


def test_a_players_own_builds_count_at_once():
    game = place(table("com", "", rules=variant(sidewalk_supply=2)), "A2")
    game = play(game, LaySidewalk(0, "A1", "A1:E"), LaySidewalk(0, "A1", "A1:NE"))
    assert game.to_act == (1,)


def test_the_table_may_overdraw_on_the_turn_that_a_piece_runs_out():
    game = table("civ", "civ", filled(("park", 37)), filled(("park", 9)), money=9)
    for seat in (0, 1):
        game = place(game, "A2", player=seat).play(Build(seat, "park", "A1", "A3"))
    game = play(game, Discard(2, "civic"), Discard(3, "civic"))
    assert sum(player.board.count("park") for player in game.state.players) == 48
    assert game.view(0).supply()["park"] == 0
    assert 0 not in place(game, "B1", "luxury").to_act
