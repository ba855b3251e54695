"""Rules as code in registries, content files, logs, bots and simulations."""

import pickle

import attrs
import pytest
import subdivision_fenland as fenland
from helpers import BASE_ONLY, ability, card, invalid, log_of, play_rule, random_game, rules_with

import subdivision_core as sub
from subdivision_core.bots import make_bot, play_out
from subdivision_core.simulation import simulate

TOLL = play_rule("toll", price=lambda _, zone, at, price: price + 1)
MAYOR = card("mayor")
REGISTRY = sub.Registry([fenland, TOLL, MAYOR], installed=False)


def rules_of(text):
    return REGISTRY.rules(sub.loads_content(f"version = 2\nid = 'home:box'\n{text}"))


def test_hooks_register_abilities_play_rules_and_cards():
    assert REGISTRY.find(sub.Ability, "fenland:works") is fenland.WORKS
    assert REGISTRY.ids(sub.PlayRule) == ("fenland:drainage", "test:toll")
    assert REGISTRY.rules("fenland:fenland").cards == tuple(fenland.GOALS)
    assert random_game(2, registry=REGISTRY) == random_game(2, registry=BASE_ONLY)


@pytest.mark.parametrize(
    "item", [fenland.WORKS, fenland.DRAINAGE, fenland.GOALS[0]], ids=lambda item: item.id
)
def test_they_are_content_like_any_other(item):
    assert item.revision == 1
    assert item == pickle.loads(pickle.dumps(item)) != attrs.evolve(item, revision=2)
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        item.text = ""
    with pytest.raises(TypeError, match="positional"):
        type(item)(item.id)
    assert REGISTRY.find(type(item), item.id) is item


@pytest.mark.parametrize(
    "make",
    [
        ability,
        lambda function: play_rule(react=function),
        lambda function: card(score=function),
        lambda function: card(rule=play_rule(forbid=function)),
    ],
)
def test_one_id_with_two_functions_is_a_conflict(make):
    one, other = make(lambda *_: []), make(lambda *_: ())
    assert sub.Registry([one, one], installed=False).find(type(one), one.id) is one
    with pytest.raises(sub.PluginError, match="claimed by"):
        sub.Registry([one, other], installed=False).find(type(one), one.id)


def test_a_file_combines_plugins():
    rules = rules_of("extends = 'fenland:fenland'\nadd = ['test:toll', 'test:mayor']")
    assert (rules.play_rules, rules.cards) == ((fenland.DRAINAGE, TOLL), (*fenland.GOALS, MAYOR))
    game = random_game(2, variant=rules)
    assert game.at(0).view(0).price(sub.PlaceZone(0, "civic", "D4")) == 1
    assert sub.loads(sub.dumps(game), registry=REGISTRY) == game


def test_a_file_sets_a_target_points_and_abilities():
    rules = rules_of("""
        extends = "fenland:fenland"
        rules.target = 999
        zones.civic.ability = "fenland:works"
        zones.industrial.builds = "nothing"
        bonus_tiles.gift = { round = 2, measure = "money", at_least = 0, points = 1000 }
    """)
    assert [zone.id for zone in rules.variant.zones if zone.ability] == ["civic"]
    game = random_game(1, variant=rules)
    assert (game.scores()[0]["awards"] >= 1000, rules.variant.target) == (True, 999)


@pytest.mark.parametrize("item", [fenland.WORKS, fenland.DRAINAGE], ids=lambda item: item.id)
def test_a_log_records_the_revision_of_code(item):
    log = log_of(random_game(2, variant="fenland:fenland", registry=REGISTRY))
    changed = {"options": lambda *_: []} if item is fenland.WORKS else {"react": None}
    registry = REGISTRY.extended(attrs.evolve(item, revision=2, **changed))
    assert item.id in str(invalid(sub.loads, log, registry=registry))


def lead(context):
    rivals = [each for seat, each in enumerate(context.all_money) if seat != context.player]
    return [sub.ScoreItem(context.money - max(rivals))]


SHORT = {"rounds": 1, "turns": 3}


@pytest.mark.parametrize("bot", ["greedy", "search"])
def test_bots_give_rules_the_real_table(bot):
    rule = sub.ScoringRule(id="test:lead", category="lead", score=lead)
    cards = card("one", score=lead), card("two", score=lead, secret=True)
    rules = rules_with(rule, *cards, scoring_rules=[rule], min_players=2, **SHORT)
    game = play_out(sub.new_game(2, seed=1, variant=rules), [make_bot(bot), make_bot("random")])
    assert game.is_over


@pytest.mark.parametrize("bot", ["greedy", "search"])
def test_bots_take_the_option_that_scores(bot):
    def options(context, source):
        return [sub.Option(name, source, [sub.Award(n)]) for name, n in (("a", 1), ("b", 30))]

    civic = [sub.ZoneKind(id="civic", per_player=5)]
    rules = rules_with(ability(options, ["a", "b"]), zones=civic, bonus_tiles=[], **SHORT)
    game = play_out(sub.new_game(1, seed=1, variant=rules), [make_bot(bot)])
    assert {each.improvement for each in game.actions if isinstance(each, sub.Build)} == {"b"}


def test_a_simulation_is_the_same_in_other_processes():
    registry = sub.Registry([fenland], installed=False)
    options = {"games": 4, "seed": 1, "variant": "fenland:fenland", "registry": registry}
    here, there = (simulate(["random"] * 2, jobs=jobs, **options) for jobs in (1, 2))
    assert str(here) == str(there)
    assert {"awards", "cards"} < set(str(here).split())
