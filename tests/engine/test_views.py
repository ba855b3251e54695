import json
from collections import Counter

import attrs
import pytest
import subdivision_metropolis
from helpers import place, play, random_game, table
from subdivision_metropolis import METROPOLIS

import subdivision_core as sub


def test_the_others_show_as_the_turn_began():
    start = table("", "", "")
    placed, discarded = place(start, "A2", player=1), start.play(sub.Discard(1, "luxury"))
    for player in (0, None):
        assert placed.view(player) == discarded.view(player)
        assert sub.view_to_dict(placed.view(player)) == sub.view_to_dict(discarded.view(player))
        assert placed.view(player).to_act == (0, 2)
    assert placed.view(0).scores() == start.scores()
    assert (placed.view(1).money, placed.view(1).boards[1].tile("A2")) == ((2, 0, 2), "civic")


def test_the_view_does_not_depend_on_later_rounds_other_hands_or_the_seed():
    game = sub.new_game(3, seed=1)
    (first, *later), (rolls, *later_rolls) = game.deal.hands, game.deal.rolls
    deal = attrs.evolve(
        game.deal,
        hands=[[first[0], first[2], first[1]], *reversed(later)],
        rolls=[[rolls[0], "star", "star", "star"], *reversed(later_rolls)],
    )
    assert sub.new_game(3, deal=deal).view(0) == game.view(0)


def test_no_hidden_object_is_reachable_from_a_view():
    waiting, seen = [random_game(3, actions=30).view(0)], set()
    while waiting:
        value = waiting.pop()
        assert not isinstance(value, sub.Deal | sub.State | sub.Game)
        if id(value) not in seen:
            seen.add(id(value))
            waiting += value if isinstance(value, tuple) else []
            slots = getattr(type(value), "__slots__", ())
            waiting += [getattr(value, name, None) for name in slots if name != "__weakref__"]


def test_a_view_remembers():
    game = play(place(table("", ""), "A1", "luxury"), sub.Discard(1, "civic"))
    game = game.play(sub.Discard(0, "luxury"))
    view = game.view(0)
    assert [len(hand) for hand in view.hands_held] == [5, 4]
    assert (view.discards, view.placed, view.rolls) == (
        (None, "luxury"),
        (("luxury", None),),
        ("star",) * 2,
    )
    assert (game.view(None).hands_held, game.view(None).discards, game.view(None).hand) == (
        (),
        (),
        (),
    )


def test_a_view_prices_its_actions():
    view = table("").view(0)
    prices = Counter(
        view.price(action) for action in view.legal_actions() if action.zone == "civic"
    )
    assert prices == {0: 8, 2: 30}
    with pytest.raises(sub.InvalidArgument, match="not on the die"):
        view.rules.price("A1", "moon")


@pytest.mark.parametrize("player", [2, -1, True, "0"])
def test_only_seats_have_views(player):
    with pytest.raises(sub.InvalidArgument, match="no seat"):
        table("", "").view(player)


def test_the_json_form_is_plain_and_complete():
    game = next(each for each in random_game(2).history()[30:] if each.view(0).pending)
    data = sub.view_to_dict(game.view(0))
    assert json.loads(json.dumps(data)) == data
    assert [
        sub.action_from_dict(each["action"]) for each in data["legal_actions"]
    ] == game.legal_actions(0)
    assert " ".join(data) == (
        "player step phase round turn die to_act is_over winners players hand must_play_zone "
        "pending offers legal_actions bonuses supply rolls hands_held discards placed cards rules "
        "variant layout other_layouts content memory"
    )
    keys = "name money counters cards layout tiles sidewalks score score_items"
    assert " ".join(data["players"][0]) == keys
    assert " ".join(data["pending"][0]) == "source zone builds built targets options"
    keys = "id round goal reward at_least money points activate progress winners"
    assert " ".join(data["bonuses"][0]) == keys
    assert data["layout"]["parcels"]["D4"] == {
        "symbol": "tree",
        "points": 2,
        "cell": [3, 6],
        "terrain": None,
    }


@pytest.mark.parametrize(
    ("players", "variant"), [(1, "base"), (2, "base"), (4, "base"), (6, METROPOLIS.id)]
)
def test_a_sampled_state_agrees_with_the_view_and_could_have_been_dealt(players, variant):
    registry = sub.Registry([subdivision_metropolis], installed=False)
    for game in random_game(players, variant=variant, registry=registry).history():
        for player in (None, players - 1):
            view = game.view(player)
            state = sub.sample_state(view, game.action_count)
            assert sub.view(state, player) == view
            assert sub.new_game(players, variant=game.rules, deal=state.deal).deal == state.deal


def test_a_sample_keeps_the_hand_that_was_passed_on_and_varies_the_rest():
    game = sub.new_game(4, seed=3)
    game = play(game, *(sub.Discard(seat, game.view(seat).hand[0]) for seat in range(4)))
    samples = [sub.sample_state(game.view(0), seed) for seed in range(20)]
    assert {sample.players[1].hand for sample in samples} == {game.view(1).hand}
    assert len({sample.players[2].hand for sample in samples}) > 5
    assert len({sample.deal.rolls for sample in samples}) == 20
    assert sub.sample_state(game.view(0), 0) == samples[0]
