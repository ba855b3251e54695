"""States, games and lists of actions as values."""

import copy
import multiprocessing
import os
import pickle
import random
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from types import MappingProxyType

import attrs
import pytest
import town
from helpers import ROOT, random_game
from subdivision_boomtown import BOOMTOWN

import subdivision_core as sub
from subdivision_core._vocabulary.values import FrozenMap, Memo
from subdivision_core.testing import game_from_diagram

MIDGAME = next(game for game in random_game(3).history()[40:] if game.view(0).pending)


def test_nothing_reachable_from_a_state_can_be_changed():
    waiting, seen = [MIDGAME.state, MIDGAME], set()
    while waiting:
        value = waiting.pop()
        if id(value) in seen or isinstance(value, int | float | str | None) or callable(value):
            continue
        seen.add(id(value))
        if isinstance(value, tuple | frozenset | MappingProxyType):
            waiting += value.values() if isinstance(value, MappingProxyType) else value
            continue
        if isinstance(value, FrozenMap):
            with pytest.raises(TypeError):
                value["key"] = None
        if isinstance(value, FrozenMap | Memo):  # A memo only ever gains what it would compute.
            waiting += value.values()
            continue
        assert not hasattr(value, "__dict__")
        for field in attrs.fields(type(value)):
            waiting.append(getattr(value, field.name))
            with pytest.raises(attrs.exceptions.FrozenInstanceError):
                setattr(value, field.name, None)
    assert len(seen) > 1000


def finish(state):
    while not state.is_over:
        state = sub.apply(state, sub.legal_actions(state, state.to_act[0])[0])
    return state


def test_states_and_games_survive_a_spawned_worker():
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as pool:
        state = pool.submit(finish, MIDGAME.state).result()
        assert (state, hash(state)) == (finish(MIDGAME.state), hash(finish(MIDGAME.state)))
        assert pool.submit(sub.dumps, MIDGAME).result() == sub.dumps(MIDGAME)
        assert pool.submit(sub.view_to_dict, MIDGAME.view(0)).result() == sub.view_to_dict(
            MIDGAME.view(0)
        )


def test_copies_keep_the_seed_and_the_meta():
    game = MIDGAME.with_meta({"table": [7]})
    for twin in (copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert (twin, hash(twin), twin.seed, twin.meta) == (game, hash(game), 0, {"table": [7]})


def test_the_hash_seed_changes_no_byte():
    script = (
        "from helpers import *; g = random_game(4, 9); "
        "print(sub.dumps(g), sub.view_to_dict(g.at(70).view(1)))"
    )
    outputs = {
        subprocess.run(
            [sys.executable, "-c", script],
            env={**os.environ, "PYTHONHASHSEED": hash_seed},
            cwd=ROOT / "tests",
            capture_output=True,
            check=True,
        ).stdout
        for hash_seed in ("0", "1", "4242")
    }
    assert len(outputs) == 1


def test_games_are_equal_by_rules_names_deal_and_actions():
    game = sub.new_game(2, seed=1)
    assert game == sub.new_game(2, deal=game.deal, meta={"a": 1})
    others = [
        sub.new_game(2, seed=2),
        sub.new_game(2, seed=-1),
        sub.new_game(["A", "B"], seed=1),
        sub.new_game(2, seed=1, board="crosstown"),
        game.play(game.legal_actions(0)[0]),
        game.state,
    ]
    assert all(game != other for other in others)


def test_games_without_a_seed_differ():
    assert sub.new_game(4).deal != sub.new_game(4).deal


@pytest.mark.parametrize("game", [MIDGAME, MIDGAME.at(0)], ids=["building", "placing"])
def test_legal_actions_behave_as_a_tuple(game):
    actions = game.legal_actions(0)
    expected = tuple(actions)
    assert actions == expected == game.legal_actions(0)
    assert actions == list(expected)
    assert actions != "something else"
    assert (actions[-1], actions[1:3], actions.index(expected[1])) == (
        expected[-1],
        expected[1:3],
        1,
    )
    assert (hash(actions), repr(actions)) == (hash(expected), repr(expected))
    with pytest.raises(IndexError):
        actions[len(expected)]


def test_the_enums_serve_as_names():
    game = sub.new_game(1, seed=7)
    game = game.play(sub.Discard(0, sub.Zone(game.view(0).hand[0])))
    assert sub.loads(sub.dumps(game)) == game
    assert type(sub.action_to_dict(game.actions[0])["zone"]) is str


@pytest.mark.parametrize(
    ("players", "options", "words"),
    [
        (0, {}, "1 to 4 players"),
        (5, {}, "not 5"),
        (True, {}, "list of names"),
        ("Ada", {}, "list of names"),
        (["Ada", 2], {}, "a name is text"),
        (1, {"seed": 1.5}, "whole number"),
        (1, {"variant": 3}, "a variant or its id"),
        (1, {"board": 3}, "a board's id"),
        (1, {"variant": MIDGAME.rules, "board": "crosstown"}, "these rules are for"),
        (1, {"meta": [1]}, "JSON object"),
        (1, {"meta": {1: 2}}, "keys of meta"),
        (1, {"meta": {"a": float("nan")}}, "plain JSON"),
        (1, {"meta": {"a": {3}}}, "plain JSON"),
        (2, {"deal": MIDGAME.deal}, r"deal.hands\[0\]: expected 2 hands"),
        (1, {"deal": {"hands": []}}, "'rolls' is missing"),
    ],
)
def test_a_bad_set_up(players, options, words):
    with pytest.raises(sub.InvalidArgument, match=words):
        sub.new_game(players, **options)


def test_a_chosen_deal_may_be_plain_lists_in_any_order():
    deal = attrs.asdict(MIDGAME.deal)
    deal["hands"] = [[list(reversed(hand)) for hand in hands] for hands in deal["hands"]]
    assert sub.new_game(3, deal=deal).deal == MIDGAME.deal


def test_reprs_give_nothing_away():
    assert repr(MIDGAME.at(0).state) == "<State at round 1, turn 1, to_act=(0, 1, 2)>"
    assert repr(MIDGAME.at(0).view(None)) == "<View for a spectator at round 1, turn 1>"
    assert repr(random_game(1)).endswith("at the end of the game>")


def immutable_values():
    game = town.town().play(sub.PlaceZone(0, "civic", "A2"))
    view, rules = game.view(0), game.rules
    board = view.boards[0].with_sidewalk("A1:E")
    yield from (game, game.state, game.deal, game.position(), view, rules, rules.variant, board)
    yield from (*game.state.players, *view.pending, *view.pending[0].options)
    yield from MIDGAME.view(0).bonuses()
    yield from (*game.scores(), *game.scores()[0].explain("cards"), *board.networks())
    yield from (*rules.variant.zones, *rules.variant.improvements, rules.bonus_tiles[0].measure)
    yield from (town.REGISTRY, sub.Context.solo(board), sub.loads_content("version = 1"))
    for report in town.REGISTRY.plugins:
        yield from (report, *report.content)
    yield from (*MIDGAME.actions, *game.events(), sub.EndTurn(0), sub.LaySidewalk(0, "A1", "A1:E"))
    yield from (sub.Earn(1), sub.Pay(1), sub.Put("park", "A1"), sub.Remove("A1"), sub.Award(1))
    yield from (sub.Pave("A1:E"), sub.Activate("A1"), sub.BotFactory(id="test:bot", make=print))
    yield from (sub.Count("a", 1), sub.PutZone("civic", "A1"), sub.Offer("a:b"), sub.Send(0, []))
    yield from (sub.Choose(0, "a:b", "c"), view.preview(view.legal_actions()[0]), *BOOMTOWN.decks)
    yield from sub.new_game(1, variant=BOOMTOWN).view(0).offers
    yield from (sub.Zone.CIVIC, sub.Improvement.PARK, sub.Refusal.NOT_DUE)


def test_a_copy_of_any_immutable_value_is_that_value():
    values = list(immutable_values())
    assert [each for each in values if copy.copy(each) is not each] == []
    assert [each for each in values if copy.deepcopy(each) is not each] == []
    classes = {each for name in sub.__all__ if isinstance(each := getattr(sub, name), type)}
    untried = {each for each in classes - set(map(type, values)) if not issubclass(each, Exception)}
    assert untried <= {sub.Bot, sub.Origin}


def shown(view):
    """All that a view's public fields, properties and methods give."""
    others = {
        "price",
        "preview",
        "context",
        "cards_of",
        "own",
    }  # These tell no more, or need a seat.
    found = {
        name: getattr(view, name) for name in dir(view) if name[0] != "_" and name not in others
    }
    return repr({name: each() if callable(each) else each for name, each in found.items()})


@pytest.mark.parametrize("seat", [0, None])
def test_views_are_equal_exactly_when_they_show_the_same(seat):
    start = game_from_diagram("com . civ\nhand: civ lux", "com\nhand: res ind", seed=1)
    views, chance = [], random.Random(0)
    for _ in range(60):
        game = start
        while game.state.step < 2:
            actions = game.legal_actions(chance.choice(game.to_act))
            game = game.play(actions[chance.choice([1, 1, 2, -2, -1, 0]) % len(actions)])
            views.append(game.view(seat))
    pairs = {(view, shown(view)) for view in views}
    assert 30 < len(pairs) < len(views) * 0.9
    assert len({view for view, _ in pairs}) == len({text for _, text in pairs}) == len(pairs)
