import gc
import pickle
import signal
import threading
import tracemalloc
import weakref
from collections import Counter
from functools import partial, reduce
from random import Random

import numpy as np
import pytest
from attrs import evolve
from content_files import generated_game
from helpers import BASE_ONLY, random_game, rectangle, variant
from hypothesis import given, settings
from hypothesis import strategies as st

import subdivision_core as sub
from subdivision_core import fast
from subdivision_core.base import measures, scoring
from subdivision_core.bots import make_bot, play_out


def check_replays(start, count=2, **options):
    result = fast.playouts(start, count, seed=1, **options)
    for i in range(count):
        first = result.start(i)
        if isinstance(start, sub.View):
            assert sub.view(first, start.player) == start
        else:
            assert first == start.state
        end = reduce(sub.apply, result.actions(i), first)
        assert end.is_over
        assert [sheet.total for sheet in sub.score(end)] == result.totals[i].tolist()
    assert result.steps == sum(len(result.actions(i)) for i in range(count))


def some_way_in(game, chance):
    for _ in range(chance.randrange(40 * len(game.names))):
        if not game.is_over:
            game = game.play(chance.choice(game.legal_actions(chance.choice(game.to_act))))
    return game


@settings(max_examples=40, deadline=None)
@given(st.integers(0, 2**32), st.sampled_from(["random", "swift"]))
def test_the_reducer_replays_playouts_of_generated_variants(seed, policy):
    chance = Random(seed)
    game = some_way_in(generated_game(seed), chance)
    check_replays(game, policy=policy)
    check_replays(game.view(chance.choice([None, *range(len(game.names))])), policy=policy)


@pytest.mark.parametrize("seed", range(25))
def test_games_that_start_from_a_position(seed):
    chance = Random(seed)
    before = random_game(1 + seed % 4, seed, actions=chance.randrange(25 * (1 + seed % 4)))
    game = sub.new_game(before.names, seed=seed, start=before.position())
    for later in (game, some_way_in(game, chance)):
        check_replays(later)
        for seat in (None, 0, len(game.names) - 1):
            check_replays(later.view(seat))


def test_awards_count():
    tile = sub.BonusTile(id="test:prize", round=2, measure=measures.money, at_least=0, points=7)
    rules = BASE_ONLY.extended(tile).rules(variant(bonus_tiles=[tile], target=90))
    for actions in (0, 70):
        game = random_game(3, 1, actions, variant=rules)
        check_replays(game, 5)
        check_replays(game.view(1), 5)
    assert any(sheet["awards"] for sheet in game.scores())


def test_a_finished_game_has_nothing_left_to_play():
    game = random_game(2, 3)
    for start in (game, game.view(0)):
        check_replays(start)


def test_a_seed_gives_the_same_results_with_any_threads():
    view = sub.new_game(4, seed=1).view(2)
    first, *others = (fast.playouts(view, 5000, seed=9, threads=n) for n in (1, 2, 7))
    for other in others:
        assert (other.totals == first.totals).all()
        assert other.steps == first.steps
    assert (fast.playouts(view, 50, seed=9).totals == first.totals[:50]).all()
    assert (fast.playouts(view, 50, seed=-9).totals != first.totals[:50]).any()
    assert (fast.playouts(view, 50).totals != fast.playouts(view, 50).totals).any()


def test_random_is_uniform_over_the_legal_actions():
    games = random_game(1, 2).history()
    for game in (games[0], max(games, key=lambda each: len(each.view(0).pending))):
        legal = game.legal_actions(0)
        result = fast.playouts(game, 12 * len(legal), seed=1)
        seen = Counter(result.actions(i)[0] for i in range(len(result.totals)))
        chi_squared = sum((seen[action] - 12) ** 2 / 12 for action in legal)
        assert set(seen) == set(legal)
        assert chi_squared < len(legal) + 4 * (2 * len(legal)) ** 0.5


def test_guesses_are_spread_as_sample_state_spreads_them():
    game = next(each for each in random_game(3, 5).history() if each.state.step == 7)
    result = fast.playouts(game.view(0), 400, seed=1)

    def census(states):
        counts = Counter()
        for state in states:
            counts.update((seat, zone) for seat in (1, 2) for zone in state.players[seat].hand)
            counts.update(("later", zone) for zone in state.deal.hands[3][0])
            counts.update([state.deal.rolls[1][3]])
        return counts

    ours = census(map(result.start, range(400)))
    theirs = census(sub.sample_state(game.view(0), seed) for seed in range(400))
    assert ours.keys() == theirs.keys()
    for key, count in ours.items():
        assert abs(count - theirs[key]) < 4 * (count + theirs[key]) ** 0.5


def test_the_swift_policy_is_the_bots():
    game = sub.new_game(3, seed=4)
    played = play_out(game, [make_bot("swift")] * 3)
    assert fast.playouts(game, 1, policy="swift").actions(0) == played.actions


def nothing(*_):
    return []


ODD_MEASURE = sub.Measure(id="money", label="dollars", count=lambda context: 1)
CODE = {
    "test:ability": (
        sub.Ability(id="test:ability", text="None.", choices=["x"], options=nothing),
        lambda item: variant().with_zone("civic", ability=item),
    ),
    "test:law": (
        sub.PlayRule(id="test:law", text="None.", react=nothing),
        variant().with_play_rule,
    ),
    "test:card": (
        sub.Card(id="test:card", text="None.", score=nothing),
        variant(max_players=1).with_cards,
    ),
    "test:score": (
        sub.ScoringRule(id="test:score", category="own", score=nothing),
        variant().with_scoring,
    ),
    "test:tie": (
        sub.ScoringRule(id="test:tie", category="own", score=nothing),
        variant().with_tie_break,
    ),
    "test:half": (
        sub.ScoringRule(id="test:half", category="own", score=partial(scoring.parks, points=0.5)),
        variant().with_scoring,
    ),
    "test:tile": (
        sub.BonusTile(id="test:tile", round=2, measure=ODD_MEASURE, at_least=1, money=1),
        variant().with_bonus_tiles,
    ),
    "test:large": (
        sub.BoardLayout(id="test:large", diagram=rectangle(5, 13)),
        lambda item: variant(boards=[item]),
    ),
}


@pytest.mark.parametrize("id", CODE)
def test_what_it_cannot_run_is_refused_by_name(id):
    item, with_item = CODE[id]
    game = sub.new_game(1, variant=with_item(item), registry=BASE_ONLY.extended(item))
    assert not fast.supports(game.rules)
    for call in (
        lambda: fast.playouts(game, 1),
        lambda: fast.playouts(game.view(0), 1),
        lambda: make_bot("swift").choose(game.view(0)),
        lambda: make_bot("expert").choose(game.view(0)),
    ):
        with pytest.raises(sub.InvalidArgument, match=id):
            call()


def test_it_plays_with_counters_that_nothing_changes_and_refuses_a_deck():
    check_replays(sub.new_game(2, seed=1, variant=variant().with_counter("energy", 3)).view(0))
    news = sub.Deck("test:news", [sub.Card(id="test:calm", text="")], to="table")
    with pytest.raises(sub.InvalidArgument, match="test:calm"):
        fast.playouts(sub.new_game(2, variant=variant().with_deck(news)), 1)


def test_a_preview_is_played_on_unless_it_ends_the_step():
    two, solo = (sub.new_game(seats, seed=1).view(0) for seats in (2, 1))
    check_replays(two.preview(two.legal_actions()[-1]).view)
    with pytest.raises(sub.InvalidArgument, match="sample_state"):
        fast.playouts(solo.preview(solo.legal_actions()[-1]).view, 1)


def test_numbers_from_numpy_are_ordinary():
    plain, other = (
        fast.playouts(sub.new_game(2, seed=1), n(3), seed=n(2), threads=n(2)).actions(n(1))
        for n in (int, np.uint8)
    )
    assert plain == other


def test_equal_rules_with_other_functions_get_tables_of_their_own():
    for points in (1, 9):
        rule = sub.ScoringRule(
            id="test:x", category="x", score=partial(scoring.parks, points=points)
        )
        rules = BASE_ONLY.extended(rule).rules(variant().with_scoring(rule))
        check_replays(sub.new_game(1, seed=1, variant=pickle.loads(pickle.dumps(rules))), 5)


def test_the_tables_do_not_keep_rules_alive():
    rules = evolve(sub.new_game(1).rules)
    fast.playouts(sub.new_game(1, variant=rules).view(0), 1)
    alive = weakref.ref(rules)
    del rules
    gc.collect()
    assert alive() is None


def test_memory_does_not_grow_with_the_steps():
    game = sub.new_game(4, seed=1)
    fast.playouts(game, 1)
    tracemalloc.start()
    result = fast.playouts(game, 30_000, threads=2)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < result.totals.nbytes + 500_000


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_a_long_call(threads):
    game, running = sub.new_game(4, seed=1), threading.active_count()
    fast.playouts(game, 1, policy="swift")
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        fast.playouts(game, 10**7, policy="swift", threads=threads)
    timer.join()
    assert threading.active_count() == running


def test_bad_calls():
    game = sub.new_game(1)
    result = fast.playouts(game, np.int8(2), seed=np.int64(1), threads=np.int8(1))
    for call in (
        lambda: fast.playouts(game.rules, 1),
        lambda: fast.playouts(game, 0),
        lambda: fast.playouts(game, 1.0),
        lambda: fast.playouts(game, True),
        lambda: fast.playouts(game, 1, seed="1"),
        lambda: fast.playouts(game, 1, threads=0),
        lambda: fast.playouts(game, 1, policy="greedy"),
        lambda: fast.supports(game),
        lambda: result.start(2),
        lambda: result.actions("0"),
    ):
        with pytest.raises(sub.InvalidArgument):
            call()
