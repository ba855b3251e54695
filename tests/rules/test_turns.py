from collections import Counter

import pytest
from helpers import money, place, play, refused, table, variant

import subdivision_core as sub


def everyone_discards(game):
    return play(game, *(sub.Discard(seat, game.view(seat).hand[0]) for seat in game.to_act))


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_set_up(players):
    game = sub.new_game(players, seed=1)
    dealt = Counter(zone for hands in game.deal.hands for hand in hands for zone in hand)
    assert dealt == dict.fromkeys(sub.Zone, 4 * players)
    assert [(player.money, len(player.hand)) for player in game.state.players] == [(2, 5)] * players
    assert [tile.round for tile in game.view(None).bonus_tiles] == [2, 3, 4]
    assert game.to_act == tuple(range(players))


@pytest.mark.parametrize(("at", "left"), [("A1", 2), ("D4", 2), ("A2", 0)])
def test_the_rolled_symbol_and_the_tree_are_free_and_the_rest_costs_two(at, left):
    assert money(place(table("", die="star"), at)) == left


def test_lake_income_comes_too_late_to_pay_for_the_placement():
    error = refused(table("lake . lake", money=1), sub.PlaceZone(0, "civic", "A2"))
    assert error.code == "cannot_afford"


def test_a_discard_pays_two_and_needs_no_money():
    assert money(table("", money=0).play(sub.Discard(0, "luxury"))) == 2


def test_a_full_board_leaves_only_discards():
    full = "\n".join("road " * size for size in (4, 5, 6, 7, 6, 5, 4))
    assert {type(action) for action in table(full).legal_actions(0)} == {sub.Discard}


@pytest.mark.parametrize("players", [1, 3, 4])
def test_hands_pass_left_in_odd_rounds_and_right_in_even_ones(players):
    game = sub.new_game(players, seed=5, variant=variant(bonus_tiles=[]))
    for shift in (1, -1, 1, -1):
        for _ in range(3):
            kept = [game.view(seat).hand[1:] for seat in range(players)]
            game = everyone_discards(game)
            assert [game.view((seat + shift) % players).hand for seat in range(players)] == kept
        game = everyone_discards(game)
    assert game.is_over


def test_the_last_zone_is_thrown_away_for_nothing():
    game = sub.new_game(2, seed=5, variant=variant(bonus_tiles=[]))
    for _ in range(4):
        game = everyone_discards(game)
    assert (game.state.round, game.state.turn, money(game)) == (2, 1, 10)
    assert game.view(0).hand == game.deal.hands[1][0]


def test_the_turn_waits_for_everyone():
    game = sub.new_game(3, seed=1)
    game = game.play(sub.Discard(1, game.view(1).hand[0]))
    assert (game.to_act, game.state.step, game.state.die) == ((0, 2), 0, game.deal.rolls[0][0])
    assert not game.legal_actions(1)
    assert game.winners == ()


def test_a_game_has_nineteen_steps():
    game = sub.new_game(1, seed=2, variant=variant(bonus_tiles=[]))
    for _ in range(16):
        game = everyone_discards(game)
    state = game.state
    assert (state.is_over, state.step, state.round, state.turn, state.die) == (
        True,
        19,
        4,
        None,
        None,
    )
