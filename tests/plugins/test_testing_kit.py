import itertools
import random

import pytest
from helpers import BASE_ONLY, ability, card, play_rule, rules_with, variant
from hypothesis import given, settings

import subdivision_core as sub
from subdivision_core import testing

CALLS = itertools.count()


def test_the_base_game_passes():
    testing.check_variant("base")


def by_chance(context):
    return [sub.ScoreItem(random.randrange(1000))]


def by_hash_order(context):
    return [sub.ScoreItem(1, list(set(context.board.empty))[:3])]


def off_the_board(context):
    return [sub.ScoreItem(1, "Z9")]


def late_failure(context):
    return [sub.ScoreItem(1 // (len(context.board.zones) < 5))]


def yields_and_returns(context):
    yield sub.ScoreItem(1)
    return [sub.ScoreItem(5)]


def counting(context):
    return next(CALLS)


@pytest.mark.parametrize(
    ("score", "words"),
    [
        (by_chance, "'test:rule' is not deterministic"),
        (by_hash_order, "loop over a set"),
        (lambda context: [], "'test:rule' does not pickle"),
        (off_the_board, "name real parcels"),
        (late_failure, r"ZeroDivisionError.*\(test_testing_kit.py, line \d+\)"),
        (yields_and_returns, "would not count"),
    ],
)
def test_a_broken_rule_fails(score, words):
    rule = sub.ScoringRule(id="test:rule", category="extra", score=score)
    with pytest.raises(AssertionError, match=words):
        testing.check_variant(
            variant().with_scoring(rule), registry=BASE_ONLY.extended(rule), games=1
        )


def test_a_broken_tile_fails_even_if_it_is_never_drawn():
    tile = sub.BonusTile(id="test:tile", round=9, measure=counting, at_least=1, money=1)
    with pytest.raises(AssertionError, match="'test:tile' is not deterministic"):
        testing.check_variant(variant().with_bonus_tiles(tile), registry=BASE_ONLY.extended(tile))


def options_in_hash_order(context, source):
    return [sub.Option("do", at, []) for at in set(context.board.empty)]


def options_by_chance(context, source):
    return [sub.Option("do", random.choice(context.board.empty), [])]


def fickle_reason(context, kind, at):
    return random.choice([None, "not today"])


def rising_price(context, zone, at, price):
    return next(CALLS)


def windfall(context, event):
    return [sub.Earn(random.randrange(1000))]


def tie_break(score):
    return sub.ScoringRule(id="test:tie", category="tie", score=score)


def check(*content, games=1, **changes):
    rules = rules_with(*content, **changes)
    testing.check_variant(rules.variant, registry=BASE_ONLY.extended(*content), games=games)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (ability(options_by_chance), "ability 'test:ability' is not deterministic"),
        (ability(options_in_hash_order), "ability 'test:ability' .* loop over a set"),
        (ability(lambda *_: []), "'test:ability' does not pickle"),
        (play_rule(forbid=fickle_reason), "play rule 'test:rule' is not deterministic"),
        (play_rule(price=rising_price), "play rule 'test:rule' is not deterministic"),
        (play_rule(react=windfall), "play rule 'test:rule' is not deterministic"),
        (play_rule(react=lambda *_: []), "'test:rule' does not pickle"),
        (card(rule=play_rule(react=windfall)), "play rule 'test:rule' is not deterministic"),
        (card(rule=play_rule(price=lambda *_: 0)), "'test:card' does not pickle"),
        (card(score=by_chance), "card 'test:card' is not deterministic"),
        (card(score=off_the_board), "card 'test:card'"),
        (tie_break(by_chance), "tie-break 'test:tie' is not deterministic"),
        (tie_break(late_failure), "'test:tie' raised ZeroDivisionError"),
        (tie_break(lambda _: []), "'test:tie' does not pickle"),
    ],
)
def test_broken_code_of_any_kind_fails(content, words):
    with pytest.raises(AssertionError, match=words):
        check(content, max_players=1)


def test_a_broken_card_fails_even_if_it_is_not_dealt():
    spare = [card(f"spare-{n}") for n in range(30)]
    with pytest.raises(AssertionError, match="card 'test:card' raised ZeroDivisionError"):
        check(card(score=late_failure), *spare, max_players=1)


def encore(context, source):
    return [sub.Option("do", source, [sub.Earn(1), sub.Activate(source)])]


def wake_all(context, event):
    return [sub.Activate(at) for at in context.board.zones]


def test_a_game_may_have_more_actions_than_its_board_has_room_for_pieces():
    islet = sub.BoardLayout(id="test:islet", diagram="tree+1 tree+1 tree+1\nhighway: rim")
    zones = [sub.ZoneKind(id="civic", per_player=20)]
    check(islet, ability(encore), play_rule(react=wake_all), zones=zones, bonus_tiles=[])


def on_a_misspelt_event(context, event):
    return [sub.Earn(1)] if event.type == "zone_built" else []


def for_a_misspelt_kind(context, kind, at):
    return [sub.Pay(1)] if kind == "lakes" else []


def same_price(context, zone, at, price):
    return price


def nothing(*_):
    return []


SHORT = {"max_players": 1, "rounds": 1, "boards": ["ring-road"]}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (play_rule(react=on_a_misspelt_event), "react function of the play rule 'test:rule'"),
        (play_rule(react=wake_all, cost=for_a_misspelt_kind), "cost function of the play rule"),
        (card(rule=play_rule(price=same_price)), "price function of the play rule"),
        (card(ability=ability(nothing)), "options function of the ability 'test:ability'"),
    ],
)
def test_a_function_that_never_gives_anything_gets_a_warning(content, words):
    with pytest.warns(UserWarning, match=f"{words}.* never gave anything") as caught:
        check(content, **SHORT)
    assert len(caught) == 1


def on_one_parcel(context, event):
    return [sub.Earn(1)] if event.type == "zone_placed" and event.at == "D4" else []


@pytest.mark.filterwarnings("error")
def test_a_function_that_is_seldom_due_gets_no_warning():
    check(play_rule(react=on_one_parcel), **SHORT)


def test_only_tables_that_the_cards_allow_are_played():
    cards = card("one"), card("two")
    with pytest.warns(UserWarning, match="max_players is 4, but there are cards for only 2"):
        check(*cards, games=None, boards=["ring-road"], rounds=1)
    with pytest.raises(sub.InvalidArgument, match="too few cards"):
        check(*cards, min_players=3)
    seats = set()

    @settings(max_examples=12)
    @given(testing.games(variant(rounds=1, cards=cards), registry=BASE_ONLY.extended(*cards)))
    def note(game):
        seats.add(len(game.names))

    note()
    assert seats == {1, 2}


def test_a_table_from_diagrams():
    game = testing.game_from_diagram(
        "civ park\nhand: lux lux\nmoney: 7\nround: 3\nturn: 2\ndie: cross\nbonus: surplus",
        ". sch2\nsidewalks: A2:E",
    )
    view = game.view(0)
    assert (view.round, view.turn, view.die, view.money) == (3, 2, "cross", (7, 2))
    assert (len(view.hand), view.hand.count("luxury")) == (4, 2)
    assert [tile.id for tile in view.bonus_tiles if tile] == ["surplus"]
    assert (view.boards[0].tile("A2"), view.boards[1].sidewalks) == ("park", ("A2:E",))
    assert game == sub.loads(sub.dumps(game))


@pytest.mark.parametrize(
    ("diagrams", "words"),
    [
        ([], "1 to 4 players"),
        (["money: lots"], "money: takes a whole number"),
        (["hand: park"], "'park' does not name one kind"),
        (["hand: civ civ civ\nturn: 4"], "holds 2 zones, not 3"),
        (["die: stra"], "did you mean 'star'"),
        (["die: star", "die: cross"], "disagree"),
        (["round: 5"], "rounds 1 to 4"),
        (["bonus: surplus green-belt"], "different rounds"),
        (["card: test:card"], "not a card"),
    ],
)
def test_a_mistake_in_a_table(diagrams, words):
    with pytest.raises(sub.InvalidArgument, match=words):
        testing.game_from_diagram(*diagrams)


@settings(max_examples=15)
@given(testing.games(finished=True, players=2), testing.states(board="crosstown"))
def test_the_strategies_keep_to_what_they_are_asked(game, state):
    assert (game.is_over, len(game.names), state.rules.layout.id) == (True, 2, "crosstown")


@settings(max_examples=60)
@given(testing.boards())
def test_the_longest_walk_of_any_board_lies_in_one_network(board):
    for walk in board.longest_sidewalks():
        assert any(set(walk.edges) <= set(network.edges) for network in board.networks())


@pytest.mark.parametrize(
    ("diagram", "words"),
    [
        (". r", "column 3: .*residential or road"),
        ("castle", "choose from"),
        (". . . . park", "column 9: ring-road has no parcel here"),
        ("civ\nsidewalks: D4:E", "line 2, column 12: .*borders no tile"),
    ],
)
def test_a_mistake_in_a_players_board(diagram, words):
    with pytest.raises(sub.InvalidContent, match=words):
        testing.board_from_diagram(diagram)


def test_cards_and_counters_may_take_several_lines():
    cards = [sub.Card(id=f"test:card-{n}", text="") for n in range(20)]
    deck = sub.Deck(id="test:deck", cards=cards, draw=2)
    rules = variant(counters={"coal": 0, "fame": 0}).with_deck(deck)
    lines = "card: test:card-1\ncard: test:card-2\ncounters: coal=1\ncounters: fame=2"
    own = testing.game_from_diagram(lines, rules=rules).view(0).own
    assert (own.cards, own.counters) == (("test:card-1", "test:card-2"), {"coal": 1, "fame": 2})
