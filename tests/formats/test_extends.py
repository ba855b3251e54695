"""Content files that build on registered content."""

from itertools import permutations

import pytest
import subdivision_harbour as harbour
from helpers import BASE_ONLY, invalid, log_of, random_game, variant

import subdivision_core as sub
from subdivision_core.base import BASE, measures, scoring
from subdivision_core.testing import check_variant

SHORE = sub.ScoringRule(id="coast:shore", category="shore", score=scoring.parks)
PIER = sub.BonusTile(id="coast:pier", round=2, measure=measures.money, at_least=1, money=1)
COAST = variant(starting_money=7, boards=[harbour.BAY, "crosstown"]).with_scoring(harbour.VIEWS)
REGISTRY = sub.Registry([harbour, SHORE, PIER, COAST], installed=False)
TILE = "bonus_tiles.mine = { round = 2, measure = 'park', at_least = 1, money = 1 }\n"


def content(text, id="home:box"):
    return sub.loads_content(f"version = 2\nid = '{id}'\n{text}")


def resolved(text):
    return REGISTRY.rules(content(text)).variant


def test_other_keys_apply_on_top_of_the_extended_variant():
    box = resolved("""
        extends = " Test:Variant "
        add = ["coast:shore", "coast:pier", "harbour:views"]
        board = "crosstown"
        rules.placement_price = 1
        zones.civic.reach = 2
    """)
    expected = COAST.derive(id="home:box", placement_price=1, boards=["crosstown", harbour.BAY])
    assert box == expected.with_scoring(SHORE).with_bonus_tiles(PIER).with_zone("civic", reach=2)
    assert resolved("extends = 'test:variant'\nboard = 'bay'").boards == COAST.boards


def test_own_tiles_replace_inherited_ones_but_not_added_ones():
    text = f"extends = 'harbour:harbour'\nadd = 'coast:pier'\n{TILE}"
    assert resolved(text).bonus_tiles == ("home:mine", "coast:pier")
    assert "harbour:marina" in resolved(f"keep_base_bonus_tiles = true\n{text}").bonus_tiles


def test_the_order_in_a_registry_does_not_matter():
    parent = content("extends = 'harbour:harbour'\nscoring.parks = 3", "home:parent")
    child = content("extends = 'home:parent'\nadd = 'coast:shore'\nscoring.parks = 4")
    rules = ("home:parks-4", *BASE.scoring_rules[1:], "harbour:views", "coast:shore")
    for plugins in permutations([harbour, SHORE, parent, child]):
        for registry in (sub.Registry(plugins, installed=False), BASE_ONLY.extended(*plugins)):
            assert registry.rules("home:box").variant.scoring_rules == rules


def test_a_log_carries_every_file_and_needs_the_plugins():
    parent = content("extends = 'test:variant'\nrules.rounds = 2", "home:parent")
    child = content(f"extends = 'home:parent'\nadd = 'coast:shore'\n{TILE}")
    game = random_game(2, variant=child, registry=REGISTRY.extended(parent))
    assert sub.loads(sub.dumps(game), registry=REGISTRY) == game
    assert "'harbour:views' is code" in str(invalid(sub.loads, log_of(game), registry=BASE_ONLY))
    only_code = BASE_ONLY.extended(harbour.VIEWS, SHORE)
    assert sub.dumps(sub.loads(sub.dumps(game), registry=only_code)) == sub.dumps(game)


def test_it_can_be_checked():
    check_variant(content("extends = 'test:variant'"), registry=REGISTRY, games=1)


def test_its_variant_comes_from_the_default_registry(monkeypatch):
    box = content("extends = 'test:variant'")
    with pytest.raises(sub.PluginError, match=r"\$\.extends: there is no variant 'test:variant'"):
        _ = box.variant
    monkeypatch.setattr(sub.Registry, "default", lambda: REGISTRY)
    assert box.variant == COAST.derive(id="home:box")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("extends = 'harbor:harbor'", r"\$\.extends: .*did you mean 'harbour:harbour'"),
        ("extends = 'home:box'", r"\$\.extends: 'home:box' would build on itself"),
        ("extends = 'home:loop'", r"\$\.extends: .*would build on itself"),
        ("add = ['coast:pier', 'coast:shor']", r"\$\.add\[1\]: .*did you mean 'coast:shore'"),
        (
            "add = 'harbour:bay'",
            r"\$\.add\[0\]: 'harbour:bay' is a board, which goes under 'board'",
        ),
        ("add = 'no:such'", r"\$\.add\[0\]: there is no .*scoring rule.* 'no:such'[^(]*$"),
        ("add = 'rival:parks'", "'parks' and 'rival:parks' both score the category 'parks'"),
        ("add = 'rival:both'", "not clear which to add"),
        ("extends = 'test:variant'\nzones.civc.reach = 1", r"\$\.zones\.civc: .*mean 'civic'"),
        ("extends = 'test:variant'\nrules.rounds = 5", "too few zones"),
    ],
)
def test_a_fault_names_its_key_and_cause(text, words):
    registry = REGISTRY.extended(
        content("extends = 'home:box'", "home:loop"),
        sub.ScoringRule(id="rival:parks", category="parks", score=scoring.parks),
        sub.ScoringRule(id="rival:both", category="both", score=scoring.parks),
        sub.BonusTile(id="rival:both", round=2, measure=measures.money, at_least=1, money=1),
    )
    with pytest.raises(sub.PluginError, match=words):
        sub.new_game(1, variant=content(text), registry=registry)
    with pytest.raises(sub.PluginError, match=words):
        registry.extended(content(text)).rules("home:box")


def test_a_limit_that_is_met_late_is_still_limit_exceeded():
    with pytest.raises(sub.LimitExceeded, match=r"\$\.improvements\.school"):
        resolved("extends = 'test:variant'\nimprovements.school.height = 10")
    chain = [content(f"extends = 'home:n{n + 1}'", f"home:n{n}") for n in range(400)]
    with pytest.raises(sub.LimitExceeded):
        BASE_ONLY.extended(*chain, content("", "home:n400")).rules("home:n0")
