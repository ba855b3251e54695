import pytest

import subdivision_core as sub
from subdivision_core.testing import check_variant, game_from_diagram


def game(diagram):
    rules = sub.Registry.default().rules("fenland:fenland")
    return game_from_diagram(f"{diagram}\nhand: civic\ndie: star", rules=rules)


def test_the_variant_keeps_the_engines_promises():
    check_variant("fenland:fenland")


def test_marsh_must_be_drained_and_then_scores():
    on_marsh = sub.PlaceZone(0, "civic", "B4")
    with pytest.raises(sub.IllegalAction, match="B4 is marsh"):
        game(".").play(on_marsh)
    assert game(". . windmill").play(on_marsh).scores()[0]["awards"] == 3


def test_the_works_offer_peat_windmills_and_causeways():
    activated = game(". industrial").play(sub.PlaceZone(0, "civic", "A1"))
    assert activated.play(sub.Build(0, "peat", "A2", "A2")).view(0).money == (4,)
    built = activated.play(sub.Build(0, "windmill", "A2", "A3")).view(0)
    assert (built.money, built.boards[0].parcels("windmill")) == ((1,), ("A3",))
    paved = activated.play(sub.Build(0, "causeway", "A2", "A3")).view(0)
    assert paved.boards[0].parcels("road") == ("A3", "A4")


def test_a_goal_counts_each_tile_once():
    assert game("park lake park . \ncard: fenland:angler").scores()[0]["cards"] == 3
