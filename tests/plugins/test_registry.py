import copy
import gc
import pickle
import subprocess
import sys
import weakref
from functools import cached_property, partial
from importlib import import_module
from textwrap import dedent
from types import SimpleNamespace

import pytest
import subdivision_harbour
from helpers import BASE_ONLY, log_of, variant

import subdivision_core as sub
from subdivision_core.base import BASE, measures, scoring

GOOD = """
import subdivision_core as sub
from subdivision_core.base import BASE

@sub.hookimpl
def subdivision_variants():
    yield BASE.derive(id="NAME:variant")
"""
FRESH = """
import subdivision_core as sub

@sub.hookimpl
def subdivision_scoring_rules():
    yield sub.ScoringRule(id="NAME:rule", category="fresh", score=lambda context: [])
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Make a distribution with one entry point visible to this process."""
    monkeypatch.syspath_prepend(tmp_path)
    modules = []

    def install(name, source):
        modules.append(module := f"plugin_{name}")
        (tmp_path / f"{module}.py").write_text(source.replace("NAME", name))
        info = tmp_path / f"{module}-1.2.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Name: plugin-{name}\nVersion: 1.2\n")
        (info / "entry_points.txt").write_text(f"[subdivision]\n{name} = {module}\n")

    yield install
    for module in modules:
        sys.modules.pop(module, None)


def test_entry_points_are_found_in_a_fixed_order_unless_left_out(install):
    for name in ("zed", "abe", "mia"):
        install(name, GOOD)
    found = [id for id in sub.Registry().ids(sub.Variant) if id.endswith(":variant")]
    assert found == ["abe:variant", "mia:variant", "zed:variant"]
    assert sub.Registry(installed=False).ids(sub.Variant) == ("base",)


def run(script, folder):
    """The words that a fresh interpreter prints, with the folder's plugins installed."""
    command = [sys.executable, "-c", f"import subdivision_core as sub\n{dedent(script)}"]
    return subprocess.check_output(command, cwd=folder, text=True).split()


def test_a_plugin_is_imported_once_and_only_when_needed(install, tmp_path):
    install("loud", "print('imported')" + GOOD)
    script = """
        import pickle
        from subdivision_core.base import BASE
        from subdivision_core.bots import make_bot

        box = sub.loads_content("version = 1\\nscoring.parks = 3")
        more = sub.loads_content("version = 2\\nid = 'my:more'\\nextends = 'custom:game'")
        for variant in ("base", BASE, box):
            sub.loads(sub.dumps(sub.new_game(1, variant=variant, board="crosstown")))
        sub.new_game(1, variant=BASE.derive(id="my:own"))
        registry = pickle.loads(pickle.dumps(sub.Registry.default().extended(more, box)))
        sub.loads(sub.dumps(sub.new_game(1, variant="my:more", registry=registry)))
        sub.loads_position('{"board": "ring-road", "money": 0, "tiles": {}}', variant=box).scores()
        make_bot("greedy")
        print("ready")
        sub.new_game(1, variant="loud:variant")
        sub.Registry.default().extended(box).plugins
    """
    assert run(script, tmp_path) == ["ready", "imported"]
    assert sub.Registry.default() is sub.Registry.default()


@pytest.mark.parametrize("text", [b"[console_scripts]\nno equals sign\n", b"\xff\xfe["])
def test_malformed_entry_points_elsewhere_are_only_reported(install, tmp_path, text):
    install("good", GOOD)
    install("unrelated", "")
    (tmp_path / "plugin_unrelated-1.2.dist-info" / "entry_points.txt").write_bytes(text)
    registry = sub.Registry()
    assert registry.rules("good:variant").variant.id == "good:variant"
    (report,) = (each for each in registry.plugins if each.error)
    assert str(report.origin) == "entry_points.txt (plugin-unrelated 1.2)"


def test_a_distribution_that_is_on_the_path_twice_counts_once(install, tmp_path, monkeypatch):
    install("good", GOOD)
    monkeypatch.syspath_prepend(tmp_path)
    assert sub.Registry().rules("good:variant").variant.id == "good:variant"


@pytest.mark.parametrize("first", ["", "import plugin_eager"])
@pytest.mark.parametrize(
    "call",
    [
        "sub.new_game(2)",
        "sub.new_game(2, variant='other:variant')",
        "sub.Registry.default().plugins",
        "sub.Registry().plugins",
    ],
)
def test_a_plugin_may_play_while_it_is_imported(install, tmp_path, first, call):
    install("eager", f"import subdivision_core as sub\n{call}{GOOD}")
    install("fan", f"from plugin_eager import BASE{GOOD}")
    install("other", GOOD)
    script = f"""
        {first}
        print(sub.new_game(1, variant="eager:variant").rules.variant.id)
        print(*(report.error for report in sub.Registry.default().plugins if report.error))
    """
    assert run(script, tmp_path) == ["eager:variant"]


def test_a_hook_may_look_up_any_plugin_but_its_own(install, tmp_path):
    finding = GOOD.replace("BASE.derive", "sub.Registry.default().find(sub.Variant, {!r}).derive")
    install("abe", finding.format("mia:variant"))
    install("mia", finding.format("zed:variant"))
    install("vain", finding.format("vain:variant"))
    install("zed", GOOD)
    script = """
        print(sub.new_game(1, variant="abe:variant").rules.variant.id)
        (report,) = (each for each in sub.Registry.default().plugins if each.error)
        print(report.origin.plugin, report.error)
    """
    words = run(script, tmp_path)
    assert words[:2] == ["abe:variant", "vain"]
    assert "it is still loading" in " ".join(words)


def test_an_installed_variant_given_as_an_object_keeps_its_origin(install):
    install("good", GOOD)
    (own,) = import_module("plugin_good").subdivision_variants()
    log = log_of(sub.new_game(1, variant=own, registry=sub.Registry()))
    assert log["content"]["requires"] == [{"distribution": "plugin-good", "version": "1.2"}]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import no_such_module", "ModuleNotFoundError"),
        ("raise SystemExit(3)", "SystemExit"),
        ("def (", "SyntaxError"),
        ("x = 1", "no function marked"),
        (
            GOOD + "@sub.hookimpl\ndef subdivision_bonus_tile(): ...",
            "did you mean 'subdivision_bonus_tiles'",
        ),
        (GOOD + "def subdivision_bots(): ...", "lacks the @hookimpl"),
        (GOOD + "@sub.hookimpl\ndef subdivision_bots(extra): ...", "extra"),
        (GOOD + "    raise RuntimeError('late')", "RuntimeError: late (plugin_bad.py, line 8)"),
        (GOOD + "    yield 'base'", "gave 'base', not a Variant"),
        (GOOD + "    yield BASE.derive(id='mine')", "bare ids belong to the base game"),
        (GOOD + "    yield BASE", "bare ids belong to the base game"),
        (GOOD + "    yield BASE.derive(id='bad:variant')", "twice"),
        (GOOD + "    yield BASE.derive(id='bad:other', boards='bad:lost')", "no board 'bad:lost'"),
    ],
)
def test_a_broken_plugin_is_left_out_whole_and_harms_no_other(install, source, cause):
    install("bad", source)
    install("good", GOOD)
    registry = sub.Registry()
    (report,) = (each for each in registry.plugins if each.error)
    assert (str(report.origin), report.content) == ("bad (plugin-bad 1.2)", ())
    assert cause in report.error
    assert sub.new_game(1, seed=1, registry=registry) == sub.new_game(1, seed=1, registry=BASE_ONLY)
    assert sub.new_game(1, variant="good:variant", registry=registry).to_act == (0,)
    with pytest.raises(sub.PluginError, match=r"plugin-bad 1\.2\) was left out"):
        sub.new_game(1, variant="bad:variant", registry=registry)


def test_a_plugin_that_relies_on_a_broken_one_is_left_out_too():
    def boards():
        return subdivision_harbour.BAY

    broken = SimpleNamespace(
        subdivision_board_layouts=sub.hookimpl(boards),
        subdivision_variants=sub.hookimpl(lambda: variant(rounds=9)),
    )
    registry = sub.Registry(
        [broken, BASE.derive(id="other:bay", boards="harbour:bay")], installed=False
    )
    assert [bool(report.error) for report in registry.plugins] == [False, True, True]


def test_an_id_claimed_twice_is_an_error_only_when_used(install):
    install("one", GOOD.replace("NAME", "same"))
    install("two", GOOD.replace("NAME", "same"))
    registry = sub.Registry()
    assert sub.new_game(1, registry=registry).rules.variant == BASE
    with pytest.raises(sub.PluginError, match=r"plugin-one.*plugin-two"):
        sub.new_game(1, variant="same:variant", registry=registry)


def test_a_log_requires_the_plugin_that_made_an_item_and_not_one_that_shares_it(install):
    rule = 'RULE = sub.ScoringRule(id="zed:rule", category="fresh", score=lambda context: [])'
    install("zed", GOOD.replace("\n\n", f"\n{rule}\n", 1).rstrip() + ".with_scoring(RULE)")
    install("abe", f"from plugin_zed import RULE{GOOD.rstrip()}.with_scoring(RULE)")
    registry = sub.Registry()
    shared = registry.find(sub.ScoringRule, "zed:rule")
    for chosen, plugins in (
        ("zed:variant", ["plugin-zed"]),
        ("abe:variant", ["plugin-abe", "plugin-zed"]),
        (variant().with_scoring(shared), ["plugin-zed"]),
    ):
        log = log_of(sub.new_game(1, variant=chosen, registry=registry))
        assert [each["distribution"] for each in log["content"]["requires"]] == plugins


def test_an_unknown_id_lists_its_near_matches():
    registry = sub.Registry([subdivision_harbour, subdivision_harbour], installed=False)
    for typo in ("harbor:harbor", "harbour"):
        with pytest.raises(sub.PluginError, match="did you mean 'harbour:harbour'"):
            registry.rules(typo)
    assert registry.rules("harbour:harbour", "bay").layout.id == "harbour:bay"
    assert repr(registry) == "<Registry of subdivision_core.base and subdivision_harbour>"


def test_hooks_run_once_and_never_during_play():
    calls = []

    class Plugin:
        @sub.hookimpl
        def subdivision_variants(self):
            calls.append("variants")
            return variant()

        @sub.hookimpl(optionalhook=True)
        def subdivision_from_a_later_release(self):
            calls.append("later")

    game = sub.new_game(1, variant="test:variant", registry=sub.Registry([Plugin()]))
    game.play(game.legal_actions(0)[0]).scores()
    assert calls == ["variants"]


def test_a_registry_takes_a_list():
    with pytest.raises(sub.InvalidArgument, match="list of plugins"):
        sub.Registry(subdivision_harbour)


def test_the_properties_of_a_plugin_object_are_never_run():
    class Plugin:
        @property
        def broken(self):
            raise RuntimeError

        @cached_property
        def lazy(self):
            raise RuntimeError

        @classmethod
        @sub.hookimpl
        def subdivision_variants(cls):
            return variant()

    assert sub.Registry([Plugin()], installed=False).plugins[-1].content == (variant(),)


def rule(score):
    return sub.ScoringRule(id="test:item", category="test", score=score)


def tile(measure):
    return sub.BonusTile(id="test:item", round=2, measure=measure, at_least=1, money=1)


@pytest.mark.parametrize(
    ("make", "one", "other"),
    [
        (rule, scoring.parks, scoring.money),
        (lambda points: rule(partial(scoring.parks, points=points)), 1, 2),
        (lambda count: tile(sub.Measure(id="same", label="", count=count)), min, max),
        (lambda kind: tile(measures.tiles(kind)), "park", "lake"),
        (lambda make: sub.BotFactory(id="test:item", make=make), int, str),
    ],
)
def test_one_id_with_two_functions_is_a_conflict(make, one, other):
    item = make(one)
    assert sub.Registry([item, make(one)], installed=False).find(type(item), item.id) is item
    with pytest.raises(sub.PluginError, match="is claimed by"):
        sub.Registry([item, make(other)], installed=False).find(type(item), item.id)


def test_one_module_is_no_conflict_with_itself_and_travels_by_name(install):
    install("fresh", FRESH)
    module = import_module("plugin_fresh")
    for installed in (True, False):
        registry = sub.Registry([module, module], installed=installed)
        for each in (registry, pickle.loads(pickle.dumps(registry))):
            assert each.find(sub.ScoringRule, "fresh:rule").category == "fresh"


def test_a_registry_is_pickled_and_copied_with_all_that_it_has():
    box = sub.loads_content("version = 2\nextends = 'harbour:harbour'")
    registry = sub.Registry([subdivision_harbour, variant(), object()], installed=False)
    registry = registry.extended(box, variant(rounds=2))
    rules = registry.rules(box)
    for twin in (
        pickle.loads(pickle.dumps(registry)),
        copy.copy(registry),
        copy.deepcopy(registry),
    ):
        assert twin.plugins == registry.plugins
        assert twin.rules("custom:game") == rules
        assert twin.find(sub.Variant, "test:variant").rounds == 2


@pytest.mark.parametrize("make", [variant, partial(sub.loads_content, "version = 1\nid = 'brief'")])
def test_rules_are_kept_for_as_long_as_their_variant_and_no_longer(make):
    registry, chosen = sub.Registry(installed=False), make()
    rules = weakref.ref(registry.rules(chosen))
    gc.collect()
    assert registry.rules(chosen) is rules()
    del chosen
    gc.collect()
    assert rules() is None


def test_nothing_outlives_a_registry():
    registry = sub.Registry([variant()], installed=False)
    references = [weakref.ref(registry), weakref.ref(registry.rules("test:variant"))]
    del registry
    gc.collect()
    assert [reference() for reference in references] == [None, None]
