"""Every public parameter that takes a whole number takes NumPy's too, with the same result."""

import inspect
import re
import sys

import attrs
import pytest
from helpers import HAS_NUMBA, ability, place, play_rule, rules_with, table, variant
from test_public_api import MADE_BY_THE_LIBRARY, MODULES

import subdivision_core as sub
from subdivision_core import bots, encoding, openspiel, render, simulation, testing
from subdivision_core.base import BASE, measures, scoring
from subdivision_core.rl import subdivision_v1

np = pytest.importorskip("numpy")

GAME = place(table("civ . sch2", ""), "A2")
STATE, VIEW, RULES = GAME.state, GAME.view(0), GAME.rules
BOARD = VIEW.boards[0]
SHORT = variant(rounds=1, turns=1)
RESULTS = {"CardRate", "OptionRate"}  # The library makes these.


def coded(n):
    effects = [sub.Earn(n(2)), sub.Award(n(3)), sub.Count("coal", n(1)), sub.Send(n(0), [])]
    rule = play_rule(price=lambda *_: n(1), react=lambda *_: effects)
    offer = ability(lambda _, at: [sub.Option("do", at, [sub.Pay(n(1))])])
    game = place(table("civ", rules=rules_with(rule, offer, counters={"coal": n(1)})), "A2")
    game = game.play(sub.Build(0, "do", "A1", "A1"))
    return game.events_since(0, 0), game.state.players, game.scores()


def content(n):
    """Each kind of content, with every whole number of its own given anew."""
    tile = sub.BonusTile(id="a:b", round=2, measure=measures.money, at_least=1, money=1)
    items = [BASE.derive(id="a:b", target=9), BASE.zone("industrial"), BASE.improvement("park")]
    items += [tile, RULES.layout, RULES.scoring_rules[0], sub.Deck("a:b", ["a:c"], keep=1)]
    items += [ability(print), play_rule(), sub.Card(id="a:b", text="")]
    for item in items:
        numbers = {k: n(v) for k, v in attrs.asdict(item, recurse=False).items() if type(v) is int}
        made = attrs.evolve(item, **numbers)
        yield [getattr(made, key) for key in numbers]


def scored(n):
    context = sub.Context.solo(table("civ park sch3").view(0).own.board, n(4))
    tuned = [
        getattr(scoring, name)(context, points=n(2)) for name in ("parks", "schools", "highway")
    ]
    measured = sub.BonusTile(id="a:b", round=2, measure=lambda _: n(3), at_least=1, money=1)
    return (
        tuned,
        scoring.money(context, dollars=n(3)),
        measured.progress(context),
        sub.ScoreItem(n(4)),
    )


def chosen(n):
    view = sub.new_game(1, seed=1, variant=SHORT).view(0)
    learnt = bots.learn(SHORT, players=n(1), games=n(2), seed=n(1), jobs=n(1))
    players = [bots.GreedyBot(n(1)), bots.RandomBot(n(1)), bots.SearchBot(n(1), iterations=n(2))]
    players += [bots.make_bot("random", seed=n(1)), learnt.make(1)]
    return [bot.choose(view) for bot in players], bots.rank(view, "greedy", seed=n(1))[:1]


def simulated(n):
    options = {"games": n(2), "seed": n(1), "jobs": n(1), "training": n(1)}
    return (
        simulation.simulate(["random"], variant=SHORT, **options).to_dict(),
        simulation.compare(["random"], SHORT, SHORT, **options).to_dict(),
        simulation.sweep(["random"], {1: SHORT, 2: SHORT}, **options).to_dict(),
    )


def environments(n):
    for make in (subdivision_v1.raw_env, subdivision_v1.parallel_env):
        env = make(players=n(2), max_cycles=n(9))
        env.reset(seed=n(3))
        yield env.game.deal
    numbers = encoding.Encoding(RULES, n(2))
    yield numbers.action(n(numbers.index(sub.EndTurn(0))), VIEW)
    yield encoding.PickEncoding(RULES, n(2)).action_count
    yield type(openspiel.RolloutEvaluator(n_rollouts=n(1), seed=n(1), kernel=False))


def played_out(n):
    from subdivision_core.fast import playouts

    result = playouts(VIEW, count=n(2), seed=n(1), threads=n(1))
    return result.actions(n(1)), result.start(n(1)).deal


def kit(n):
    testing.check_variant(SHORT, games=n(1), seed=n(1))
    strategies = testing.games(players=n(1)), testing.states(players=n(1))
    return len(strategies), sub.dumps(testing.game_from_diagram("civ", seed=n(3)))


CASES = {
    "new_game": lambda n: sub.dumps(sub.new_game(n(2), seed=n(7))),
    "legal_actions": lambda n: (sub.legal_actions(STATE, n(0)), GAME.legal_actions(n(1))[n(3)]),
    "view": lambda n: [sub.view_to_dict(each) for each in (GAME.view(n(1)), sub.view(STATE, n(1)))],
    "seats": lambda n: (
        *(VIEW.cards_of(n(0)), GAME.position().cards_of(n(0)), VIEW.context(n(0)).of(n(1))),
        *(sub.score_player(STATE, n(1)), GAME.ticket(n(0))),
    ),
    "sample_state": lambda n: sub.sample_state(VIEW, n(3)).deal,
    "play": lambda n: sub.dumps(GAME.play(sub.Discard(n(1), "civic"), ticket=n(0), step=n(0))),
    "actions": lambda n: (
        sub.PlaceZone(n(1), "civic", "A1"),
        sub.Build(n(1), "park", "A1", "A2"),
        sub.LaySidewalk(n(1), "A1", "A1:E"),
        sub.Choose(n(1), "a:b", "c"),
        sub.EndTurn(n(1)),
        sub.action_from_dict({"player": n(1), "type": "end_turn"}),
    ),
    "history": lambda n: (
        GAME.at(n(1)).action_count,
        GAME.undo(n(0), ticket=n(1), step=n(0)).actions,
    ),
    "comments": lambda n: GAME.with_comment(n(0), "good").comments,
    "events": lambda n: (GAME.events_for(n(0)), GAME.events_since(n(0), n(0))),
    "board": lambda n: (BOARD.within("A1", n(2)), BOARD.parcels("school", height=n(2))),
    "counter": lambda n: BASE.with_counter("coal", n(2)).counters,
    "score_table": lambda n: render.score_table(GAME.names, GAME.scores(), [n(0)]),
    "content": lambda n: [*content(n)],
    "environments": lambda n: [*environments(n)],
    **{each.__name__: each for each in (coded, scored, chosen, simulated, played_out, kit)},
}


def public_functions():
    for module in MODULES:
        for name in module.__all__:
            value = getattr(module, name)
            if inspect.isfunction(value):
                yield value, {}
            elif inspect.isclass(value) and not issubclass(value, Exception):
                fields = {each.alias: each.type for each in getattr(value, "__attrs_attrs__", ())}
                for member, function in inspect.getmembers(value, inspect.isfunction):
                    is_ours = function.__module__.startswith("subdivision_core")
                    if (
                        member == "__init__"
                        and name not in MADE_BY_THE_LIBRARY | RESULTS
                        and is_ours
                    ):
                        yield function, fields
                    elif member[0] != "_" and is_ours:
                        yield function, {}


def whole_number_parameters():
    """Each one that is annotated so, by the code of its function and its name."""
    return {
        (inspect.unwrap(function).__code__, name): f"{function.__qualname__}({name})"
        for function, fields in public_functions()
        for name, parameter in inspect.signature(function).parameters.items()
        if re.match(r"(<class ')?int\b", str(fields.get(name, parameter.annotation)))
    }


def test_each_gives_the_same_result_and_none_is_left_out():
    parameters, tried = whole_number_parameters(), set()
    codes = {code for code, _ in parameters}

    def watch(frame, event, _):
        if event == "call" and frame.f_code in codes:
            given = frame.f_locals.items()
            tried.update(
                (frame.f_code, name) for name, each in given if isinstance(each, np.integer)
            )

    for name, case in CASES.items():
        if name == "played_out" and not HAS_NUMBA:
            continue
        expected, earlier = repr(case(int)), sys.getprofile()
        sys.setprofile(watch)
        try:
            assert repr(case(np.int64)) == expected, name
        finally:
            sys.setprofile(earlier)
    assert len(parameters) > 100
    assert sorted(parameters[key] for key in parameters.keys() - tried) == []


@pytest.mark.parametrize("kind", [np.uint8, np.array])
def test_other_kinds_of_whole_number_serve_in_the_engine(kind):
    for name in (
        "new_game",
        "view",
        "seats",
        "play",
        "actions",
        "history",
        "events",
        "board",
        "coded",
    ):
        assert repr(CASES[name](kind)) == repr(CASES[name](int)), name
