import pytest

import subdivision_core as sub
from subdivision_core.testing import check_variant, game_from_diagram


def game(cards, *, energy=1, diagram=""):
    seat = f"{diagram}\nhand: industrial\ndie: star\ncounters: energy={energy}"
    mine = " ".join(f"boomtown:{card}" for card in cards.split())
    other = "card: boomtown:teacher\nhand: civic"
    return game_from_diagram(f"{seat}\ncard: {mine}", other, rules="boomtown:boomtown")


def test_the_variant_keeps_the_engines_promises():
    check_variant("boomtown:boomtown", games=2)


def test_a_game_begins_with_a_choice_of_mayor():
    first = sub.new_game(2, seed=1, variant="boomtown:boomtown").legal_actions(0)[0]
    assert first.source == "boomtown:mayors"


def test_industry_makes_energy_that_can_be_shared():
    placed = game("gardener quiet-year", energy=0).play(sub.PlaceZone(0, "industrial", "A1"))
    shared = placed.play(sub.Choose(0, "boomtown:share", "share")).play(sub.Discard(1, "civic"))
    assert [each["energy"] for each in shared.view(0).counters] == [1, 2]
    assert shared.scores()[0]["awards"] == 3


def test_a_power_is_used_once_in_a_turn():
    sell = sub.Choose(0, "boomtown:tycoon", "sell")
    sold = game("tycoon quiet-year", energy=2).play(sell)
    assert sold.view(0).own.counters == {"energy": 1}
    with pytest.raises(sub.IllegalAction, match="not on offer"):
        sold.play(sell)


def test_a_blackout_makes_schools_cost_energy():
    placed = game("tycoon blackout", diagram=". residential").play(
        sub.PlaceZone(0, "industrial", "A1")
    )
    assert placed.play(sub.Build(0, "school", "A2", "A3")).view(0).own.counters == {"energy": 2}
