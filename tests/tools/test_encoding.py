import gc
import subprocess
import sys
import weakref

import numpy as np
import pytest
from helpers import BASE_ONLY, place, random_game, rectangle, table, variant
from learning_content import BOG, CITY, EITHER, FENLAND, TOLL, TOWN

import subdivision_core as sub
from subdivision_core.encoding import Encoding, PickEncoding

RULES = BASE_ONLY.rules()


def parts_of(game, seat=0):
    encoding = PickEncoding(game.rules, len(game.names))
    return encoding.split(encoding.observe(game.view(seat)))


def reachable(encoding, view):
    """The action at the end of every way through the picks."""
    for pick in encoding.picks(view).values():
        yield from encoding.picks(view, pick).values() if isinstance(pick, str) else [pick]


@pytest.mark.parametrize("options", [{}, FENLAND, TOWN, {"variant": CITY}])
def test_both_encodings_reach_exactly_the_legal_actions(options):
    games = [game for seed in range(3) for game in random_game(2, seed, **options).history()]
    index, picks = Encoding(games[0].rules, 2), PickEncoding(games[0].rules, 2)
    highest = 0
    for view in (game.view(1) for game in games):
        legal = sorted(view.legal_actions(), key=index.index)
        numbers = np.flatnonzero(index.mask(view)).tolist()
        assert [index.action(number, view) for number in numbers] == legal
        assert [*map(index.index, legal)] == numbers
        assert sorted(reachable(picks, view), key=index.index) == legal
        highest = max(highest, *numbers, 0)
    assert (highest > 6443) == bool(options)


def test_the_index_is_as_documented():
    encoding = Encoding(BASE_ONLY.rules(), 2)
    actions = [
        sub.PlaceZone(0, "commercial", "A2"),
        sub.Discard(1, "civic"),
        sub.Build(0, "park", "A2", "A1"),
        sub.LaySidewalk(0, "A1", "A2:W"),
        sub.EndTurn(0),
    ]
    assert [encoding.index(action) for action in actions] == [38, 185, 227, 1559, 6443]


def test_an_observation_puts_its_own_seat_first_and_hides_the_turn_under_way():
    start = table("", "civ . sch2\nsidewalks: A1:E")
    encoding = Encoding(start.rules, 2)
    parts = encoding.split(encoding.observe(place(start, "A2", "luxury", 1).view(1))["observation"])
    assert np.argwhere(parts["tiles"]).tolist() == [[0, 0, 0], [0, 3, 1], [0, 6, 2]]
    assert (parts["tiles"].max(), parts["sidewalks"][0, 0], parts["activated"][0]) == (2, 1, 1)
    assert [parts[key].tolist() for key in ("money", "hand", "turn")] == [
        [0, 2],
        [1, 1, 1, 0, 1],
        [0, 1, 0, 0, 0],
    ]
    assert parts["prices"][:2].tolist() == [0, 2]
    before, after = (
        encoding.observe(game.view(0))["observation"]
        for game in (start, place(start, "A2", player=1))
    )
    assert (before == after).all()


def test_options_come_after_the_end_of_the_turn():
    game = sub.new_game(1, **FENLAND)
    base, fen = Encoding(RULES, 1), Encoding(game.rules, 1)
    plain, marshy = sub.new_game(1).view(0), game.view(0)
    assert all(fen.action(n, marshy) == base.action(n, plain) for n in range(6444))
    assert fen.index(sub.Build(0, "windmill", "A1", "A2")) == 6444 + 37 * 37 + 1
    assert fen.action_count == 6444 + 3 * 37 * 37
    assert PickEncoding(game.rules, 1).action_count == 397 + 3 * 37


def test_no_number_outside_the_mask_is_legal():
    history = [game for seed in range(5) for game in random_game(1, seed, **TOWN).history()]
    encoding = Encoding(history[0].rules, 1)
    views = [game.view(0) for game in history]
    for builds in ("park", "test:either"):
        view = next(v for v in views if any(a.builds == builds and a.targets for a in v.pending))
        legal = set(view.legal_actions())
        allowed = [encoding.action(n, view) in legal for n in range(encoding.action_count)]
        assert allowed == encoding.mask(view).astype(bool).tolist()


def test_a_build_is_a_source_and_then_a_target():
    encoding = PickEncoding(RULES, 1)
    assert encoding.action_count == 397
    view = place(table("civ . res"), "A2").view(0)
    assert encoding.picks(view) == {190: "A1", 192: "A3", 396: sub.EndTurn(0)}
    assert encoding.picks(view, "A3")[227 + 3] == sub.Build(0, "school", "A3", "A4")
    assert set(encoding.picks(view, "A3")) <= set(encoding.blocks["parcel"])
    assert np.flatnonzero(encoding.split(encoding.observe(view, "A3"))["source"]) == [2]
    with pytest.raises(sub.InvalidArgument, match="A1"):
        encoding.picks(view, "D4")


def test_the_only_source_needs_no_pick():
    game = place(table("res"), "A2")
    picks = PickEncoding(game.rules, 1).picks(game.view(0))
    assert [*picks.values()] == list(game.legal_actions(0))
    assert np.flatnonzero(parts_of(game)["source"]) == [0]


def test_only_variants_that_have_them_observe_cards_terrain_and_zone_prices():
    base = [*Encoding(RULES, 2).shapes]
    assert base[-1] == "bonus_tiles"
    for options, more in ((FENLAND, ["terrain", "cards"]), (TOWN, ["zone_prices"])):
        assert [*Encoding(sub.new_game(2, **options).rules, 2).shapes] == base + more
    game = sub.new_game(2, seed=1, **FENLAND)
    layout, parts = game.rules.layout, parts_of(game, 1)
    assert parts["terrain"].tolist() == [[layout.terrain(at) == "marsh" for at in layout.parcels]]
    own = game.rules.variant.cards.index(game.deal.cards[1])
    assert np.argwhere(parts["cards"]).tolist() == [[0, own]]
    assert parts_of(random_game(2, **FENLAND))["cards"].sum(1).tolist() == [1, 1]


def test_prices_are_those_of_the_play_rules():
    game = table("", rules=TOWN["variant"], content=[EITHER, TOLL])
    parts = parts_of(game)
    assert parts["prices"][:2].tolist() == [1, 3]
    assert parts["zone_prices"][:, 1].tolist() == [3, 3, 3, 4, 3]


def test_each_choose_has_the_number_that_the_manual_gives():
    rules = sub.new_game(2, variant=CITY).rules
    index, picks = Encoding(rules, 2), PickEncoding(rules, 2)
    first = 6444 + 2 * 37 * 37
    assert index.action_count - first == len(picks.blocks["choose"]) == 6 * 38 + 5 + 6
    assert index.index(sub.Choose(0, "test:either", "lake", "A2")) == first + 38 + 1
    assert index.index(sub.Choose(0, "test:tax", "pay")) == first + 2 * 38 + 37
    assert index.index(sub.Choose(0, "test:goals", "test:goal0")) == first + 6 * 38 + 5


def test_cards_counters_offers_and_a_seats_own_board_are_observed():
    games = [game for seed in range(3) for game in random_game(2, seed, variant=CITY).history()]
    encoding, met = PickEncoding(games[0].rules, 2), set()
    cards, parcels = [each.id for each in games[0].rules.cards], [*BOG.parcels, None]
    abilities = [each.id for each in games[0].rules.abilities]
    for view in (game.view(1) for game in games):
        parts = encoding.split(encoding.observe(view))
        assert parts["counters"].tolist() == [[each["energy"]] for each in view.counters[::-1]]
        assert parts["cards"].tolist() == [[*map(view.cards_of(n).count, cards)] for n in (1, 0)]
        assert parts["must_play_zone"] == view.must_play_zone
        assert parts["terrain"].any() == (view.own.board.layout == BOG)
        assert {
            (abilities[row], parcels[at], parts["offers"][row, at] == 2)
            for row, at in np.argwhere(parts["offers"])
        } == {(each.source, each.at, each.required) for each in view.offers if view.turn}
        keeps = [] if view.turn else view.legal_actions()
        assert {cards[n] for n in np.flatnonzero(parts["drawn"])} == {each.name for each in keeps}
        if view.hand:
            prices = [view.price(sub.PlaceZone(1, view.hand[0], at)) for at in BOG.parcels]
            assert parts["prices"].tolist() == prices
        met |= {name for name, part in parts.items() if part.any()}
    assert {"terrain", "offers", "drawn"} <= met


def test_offering_a_zones_ability_needs_numbers_for_it():
    rule = sub.PlayRule(id="test:again", text="", react=lambda *_: [sub.Offer(EITHER.id, "D4")])
    town = TOWN["variant"].with_play_rule(rule)
    view = sub.new_game(1, variant=town).view(0)
    with pytest.raises(sub.InvalidArgument, match="with_ability"):
        PickEncoding(view.rules, 1).picks(view)
    view = sub.new_game(1, variant=town.with_ability(EITHER)).view(0)
    assert {*PickEncoding(view.rules, 1).picks(view).values()} == {*view.legal_actions()}


def test_a_game_from_a_position_in_which_a_seat_has_played():
    start = random_game(2, 1, actions=0)
    while start.state.turn < 2:
        start = start.play(start.legal_actions(start.to_act[0])[-1])
    start = start.play(start.legal_actions(0)[-1])
    game = sub.new_game(2, start=start.position())
    assert not parts_of(game)["passed"].any()
    kept = parts_of(game)["hand"]
    game = game.play(game.legal_actions(1)[-1])
    assert parts_of(game)["passed"].tolist() == kept.tolist() == parts_of(game, 1)["hand"].tolist()


@pytest.mark.parametrize(
    "action",
    [
        None,
        "end_turn",
        sub.PlaceZone(0, "civic", "Z9"),
        sub.PlaceZone(0, np.array("civic"), "A1"),
        sub.Discard(0, "castle"),
        sub.Build(0, "castle", "A1", "A2"),
        sub.Build(0, "park", ["A1"], "A2"),
        sub.LaySidewalk(0, "A1", "A1:N"),
        sub.LaySidewalk(0, "A1", None),
    ],
)
def test_only_an_action_of_these_rules_has_a_number(action):
    with pytest.raises(sub.InvalidArgument):
        Encoding(RULES, 2).index(action)


@pytest.mark.parametrize("kind", [Encoding, PickEncoding])
def test_wrong_arguments_get_our_own_error(kind):
    game, encoding = sub.new_game(2), kind(RULES, np.int64(2))
    assert type(encoding.shapes["money"][0]) is int
    others = sub.new_game(3).view(0), sub.new_game(2, **FENLAND).view(0)
    for view in (None, game, game.view(None), *others):
        with pytest.raises(sub.InvalidArgument):
            encoding.observe(view)
    for arguments in ((game, 2), (RULES, 0), (RULES, 2.0), (RULES, True)):
        with pytest.raises(sub.InvalidArgument):
            kind(*arguments)
    for observation in (None, np.zeros(3)):
        with pytest.raises(sub.InvalidArgument):
            encoding.split(observation)


def test_numbers_from_numpy_are_ordinary():
    encoding, view = Encoding(RULES, 1), sub.new_game(1).view(0)
    assert {encoding.action(n, view) for n in (np.uint8(1), np.array(1), 1)} == {
        sub.PlaceZone(0, "civic", "A2")
    }
    for number in (True, 1.0, np.array([1, 2])):
        with pytest.raises(sub.IllegalAction):
            encoding.action(number, view)


def test_an_encoding_keeps_no_rules_alive():
    layout = sub.BoardLayout(id="test:plot", diagram=rectangle(3, 4))
    game = random_game(variant=variant(boards=[layout]), registry=BASE_ONLY.extended(layout))
    for each in game.history():
        Encoding(game.rules, 2).observe(each.view(0))
    alive = weakref.ref(game.rules), weakref.ref(layout)
    del game, each, layout
    gc.collect()
    assert [each() for each in alive] == [None, None]


def test_numbering_and_openspiel_need_no_gymnasium():
    program = """
import sys
sys.modules["gymnasium"] = sys.modules["pettingzoo"] = None
import pyspiel, subdivision_core.openspiel
print(pyspiel.load_game("python_subdivision").num_distinct_actions())
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "6444"
