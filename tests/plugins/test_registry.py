import subprocess
import sys
from types import SimpleNamespace

import pytest
import subdivision_harbour
from helpers import BASE_ONLY, variant

import subdivision_core as sub
from subdivision_core.base import BASE

GOOD = """
import subdivision_core as sub
from subdivision_core.base import BASE

@sub.hookimpl
def subdivision_variants():
    yield BASE.derive(id="NAME:variant")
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


def test_nothing_is_discovered_at_import_and_the_default_is_built_once(install, tmp_path):
    install("loud", "print('imported')" + GOOD)
    script = "import subdivision_core as sub; print('ready'); sub.new_game(1); sub.new_game(1)"
    output = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert output.split() == ["ready", "imported"]
    assert sub.Registry.default() is sub.Registry.default()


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
