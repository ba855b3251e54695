"""A variant holds its content, and a registry may hold several revisions of it."""

import pickle
from functools import partial
from types import SimpleNamespace

import pytest
import subdivision_boomtown as boomtown
from attrs import evolve
from helpers import BASE_ONLY, card, invalid, log_of, play_rule, random_game, variant

import subdivision_core as sub
from subdivision_core.base import BASE


def worth(points, _context):
    return [sub.ScoreItem(points)]


def prize(points, revision=1):
    score = partial(worth, points)
    return sub.ScoringRule(id="test:prize", revision=revision, category="prize", score=score)


def town(rule, id="test:town", **changes):
    return BASE.derive(id=id, rounds=1, **changes).with_scoring(rule)


def registry(*plugins):
    return sub.Registry(plugins, installed=False)


def points(chosen, registry=BASE_ONLY):
    return sub.new_game(1, variant=chosen, registry=registry).scores()[0]["prize"]


OLD, NEW = prize(1), prize(2, revision=2)


def test_a_variant_registers_all_that_is_in_it():
    board = sub.BoardLayout(id="test:copy", diagram=BASE_ONLY.rules().layout.diagram)
    known = registry(boomtown, variant().with_cards(card(board=board)))
    assert known.find(sub.Ability, "boomtown:tycoon").choices == ("sell",)
    assert known.find(sub.Card, "boomtown:gale") is boomtown.NEWS[2]
    assert known.find(sub.BoardLayout, "test:copy") is board
    assert boomtown.GRID in known.plugins[1].content


def test_what_two_plugins_share_is_no_conflict_and_belongs_to_its_namespace():
    sequel = boomtown.BOOMTOWN.derive(id="sequel:sequel")
    known = registry(sequel, boomtown, boomtown.GRID, boomtown.GRID)
    for each in (known, pickle.loads(pickle.dumps(known))):
        assert each.find(sub.PlayRule, "boomtown:grid") == boomtown.GRID
        assert each.plugins[1].content == (sequel,)
    twice = SimpleNamespace(subdivision_variants=sub.hookimpl(lambda: [sequel, sequel]))
    assert registry(twice).find(sub.Variant, sequel.id) is sequel


def test_equal_variants_keep_their_own_functions():
    one, other = town(prize(1)), town(prize(2))
    assert (one == other, points(one), points(other)) == (True, 1, 2)
    assert points(other, registry(one)) == 2
    with pytest.raises(sub.PluginError, match="claimed by"):
        points("test:town", registry(one, other))


@pytest.mark.parametrize("join", [registry, BASE_ONLY.extended])
def test_two_drafts_may_share_an_id_inside_them(join):
    known = join(town(prize(1), "test:a"), town(prize(2), "test:b"))
    for id, expected in (("test:a", 1), ("test:b", 2)):
        text = sub.dumps(sub.new_game(1, variant=id, registry=known))
        assert sub.loads(text, registry=known).scores()[0]["prize"] == expected


def test_a_new_game_takes_what_its_variant_holds_or_else_the_highest_revision():
    known = registry(NEW, town(OLD), town("test:prize", "test:by-id"))
    assert (points("test:town", known), points("test:by-id", known)) == (1, 2)
    assert points("test:town", registry(town(NEW, revision=2), town(OLD))) == 2


@pytest.mark.parametrize(
    "release",
    [
        [town(NEW), OLD],
        [town(NEW, revision=2), town(OLD)],
        [town(NEW, revision=2, starting_money=9), OLD],
    ],
)
def test_a_log_takes_the_revision_that_it_records(release):
    old, new = (random_game(1, variant=each) for each in (town(OLD), release[0]))
    for game in (old, new):
        loaded = sub.loads(sub.dumps(game), registry=registry(*release))
        assert (loaded, loaded.scores()) == (game, game.scores())
        assert points(loaded.rules.variant) == game.scores()[0]["prize"]
    error = invalid(sub.loads, log_of(old), registry=registry(release[0]))
    assert "'test:prize' has changed since this game: it had 1, and has 2" in str(error)


def test_an_extension_takes_the_place_of_what_a_variant_holds():
    chosen = town(OLD)
    for known in (registry(chosen).extended(prize(7)), BASE_ONLY.extended(prize(7), chosen)):
        assert points(chosen, known) == points(chosen.id, known) == 7


def test_one_extension_may_bring_several_revisions():
    plugin = SimpleNamespace(
        subdivision_scoring_rules=sub.hookimpl(lambda: NEW),
        subdivision_variants=sub.hookimpl(lambda: town(OLD)),
    )
    known = BASE_ONLY.extended(plugin)
    assert (points("test:town", known), known.find(sub.ScoringRule, NEW.id)) == (1, NEW)


@pytest.mark.parametrize(
    ("chosen", "words"),
    [
        (town(OLD).with_tie_break(prize(5)), "more than one scoring rule named 'test:prize'"),
        (variant().with_play_rule(card()), "as a play rule"),
        (variant().with_play_rule(evolve(play_rule(), id="law")), "write 'yourname:law'"),
        (variant(scoring_rules=[evolve(OLD, id="parks")]), "write 'yourname:parks'"),
        (evolve(BASE, rounds=3), "write 'yourname:base'"),
        (variant().with_play_rule("test:lost"), "no play rule 'test:lost'"),
    ],
)
def test_a_mistake_in_what_a_variant_holds(chosen, words):
    with pytest.raises(sub.PluginError, match=words):
        sub.new_game(1, variant=chosen, registry=BASE_ONLY)
    assert words in registry(chosen).plugins[-1].error


def test_whatever_takes_a_variant_takes_all_four_forms():
    file = sub.loads_content("version = 1\nid = 'test:box'\nscoring.parks = 3")
    rules, known = BASE_ONLY.rules(file), registry(file)
    written = sub.dumps(sub.new_game(1, variant=file).position())
    for form in ("test:box", file.variant, file, rules):
        assert sub.new_game(1, variant=form, registry=known).rules == rules
        for text in ('{"board": "ring-road", "tiles": {}}', written):
            assert sub.loads_position(text, variant=form, registry=known).rules == rules
    game = random_game(1, variant=town(OLD))
    assert sub.loads(sub.dumps(game), registry=registry(game.rules)) == game
    for form in (game.rules, game.rules.variant):
        assert sub.loads_position(sub.dumps(game.position()), variant=form) == game.position()


def test_a_class_in_place_of_its_instance_gets_a_hint():
    class Plugin:
        @sub.hookimpl
        def subdivision_variants(self):
            return variant()

    assert "name an instance of it" in registry(Plugin).plugins[-1].error
