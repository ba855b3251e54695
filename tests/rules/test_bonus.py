import pytest
from helpers import money, play, refused, table

import subdivision_core as sub
from subdivision_core.base import measures
from subdivision_core.testing import board_from_diagram


def after_the_round(*diagrams, measure=measures.covered_parcels, at_least=2, **reward):
    tile = sub.BonusTile(id="test:tile", round=2, measure=measure, at_least=at_least, **reward)
    game = table(*diagrams, last_turn=True, tile=tile, money=0)
    return play(game, *(sub.Discard(seat, "civic") for seat in game.to_act))


def test_everyone_who_has_enough_is_paid():
    game = after_the_round("civ park", "civ", "civ civ civ", money=3)
    assert [money(game, seat) for seat in range(3)] == [5, 2, 5]
    assert (game.state.round, game.state.turn) == (2, 1)
    assert game.view(1).bonuses()[0].winners == (0, 2)


def test_everyone_is_measured_before_anyone_is_paid():
    def richest(context):
        return context.money == max(context.all_money)

    game = after_the_round("", "", measure=richest, at_least=1, money=3)
    assert (money(game, 0), money(game, 1)) == (5, 5)


def test_each_zone_of_the_kind_is_activated_before_the_hands_and_the_roll():
    game = after_the_round("civ . . civ\nres", "civ", activate="civic")
    view = game.view(0)
    assert (view.to_act, view.round, view.turn, view.die, view.hand) == ((0,), 2, None, None, ())
    assert {each.source for each in view.pending} == {"A1", "A4"}
    assert refused(game, sub.Discard(0, "civic")).code == "cannot_play_zone"
    assert refused(game, sub.PlaceZone(0, "civic", "D4")).code == "cannot_play_zone"
    assert game.play(sub.EndTurn(0)).view(0).hand == game.deal.hands[1][0]


def test_a_reward_with_nothing_to_activate_needs_no_decision():
    assert after_the_round("park park", activate="civic").state.turn == 1


def test_a_reward_may_be_money_and_several_kinds():
    game = after_the_round("civ . res", money=1, activate=["civic", "residential"])
    assert (money(game), len(game.view(0).pending)) == (3, 2)


@pytest.mark.parametrize(
    ("measure", "expected"),
    [
        (measures.tiles("civic"), 2),
        (measures.tiles("school"), 5),
        (measures.zone_kinds, 2),
        (measures.improvement_kinds, 2),
        (measures.covered_parcels, 8),
        (measures.finished_schools, 1),
        (measures.connected_zones, 2),
        (measures.sidewalk_length, 2),
        (measures.money, 7),
    ],
    ids=lambda value: getattr(value, "id", value),
)
def test_a_measure(measure, expected):
    board = board_from_diagram("""
          civ  sch3 .    .
        com  civ  sch2 .    .
      .    lake lake .    .    .
      sidewalks: A1:E A1:SE A1:W
    """).with_tile("G1", "lake")
    assert measure(sub.Context.solo(board, 7)) == expected
