"""Compiling and its cache."""

import os
import subprocess
import sys

import numba
import pytest

from subdivision_core._vocabulary import limits
from subdivision_core.fast import _compiling
from subdivision_core.fast._compiling import entry

SMALL_ENTRY = """
from subdivision_core.fast._compiling import entry
from subdivision_core.fast._machine import nth

@entry
def member(bits, n):
    return nth(bits, n)

print([member(-(2**63) + 2**40 + 2**17 + 0b1011, n) for n in range(6)])
"""


def run_small_entry(folder, first="", **environment):
    if not (folder / "small.py").exists():
        (folder / "small.py").write_text(first + SMALL_ENTRY)
    inherited = {key: value for key, value in os.environ.items() if key != "NUMBA_CACHE_DIR"}
    command = [sys.executable, folder / "small.py"]
    done = subprocess.run(
        command, capture_output=True, text=True, check=True, env=inherited | environment
    )
    assert done.stdout == "[0, 1, 3, 17, 40, 63]\n"
    return done.stderr


def test_only_the_first_run_compiles_and_it_says_so(tmp_path):
    assert "compiling" in run_small_entry(tmp_path)
    assert run_small_entry(tmp_path) == ""


def test_it_runs_on_a_processor_without_special_instructions(tmp_path):
    run_small_entry(tmp_path, NUMBA_CPU_NAME="generic")


def test_it_runs_where_nothing_can_be_written(tmp_path):
    # Files in the place of folders stop even root.
    (tmp_path / "__pycache__").touch()
    home = str(tmp_path / "__pycache__")
    assert "NUMBA_CACHE_DIR" in run_small_entry(tmp_path, HOME=home, XDG_CACHE_HOME=home)


def was_cached():
    """Whether a new entry finds its code in the cache, as it would in a new process."""

    @entry
    def doubled(number):
        return 2 * number

    assert doubled(21) == 42
    return bool(doubled.stats.cache_hits)


@pytest.mark.parametrize(("suffix", "kept"), [("nbi", 0), ("nbi", 0.5), ("nbc", 0), ("nbc", 0.5)])
def test_a_damaged_cache_is_compiled_again_once(tmp_path, monkeypatch, suffix, kept):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    assert [was_cached(), was_cached()] == [False, True]
    (path,) = tmp_path.rglob(f"*.{suffix}")
    os.truncate(path, int(path.stat().st_size * kept))
    assert [was_cached(), was_cached()] == [False, True]


def test_it_runs_where_the_disk_is_full(tmp_path):
    pytest.importorskip("resource")
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))"
    run_small_entry(tmp_path, first=limit)
    assert not [*tmp_path.glob("__pycache__/*.nb*")]


def test_the_caches_key_covers_what_is_compiled_in_from_outside_the_kernel(tmp_path, monkeypatch):
    keys = {_compiling._edition()}
    monkeypatch.setattr(limits, "ROUNDS", 40)
    keys.add(_compiling._edition())
    monkeypatch.setattr(_compiling, "__file__", tmp_path / "fast" / "_compiling.py")
    for name in ("bots/_compiled/_features.py", "rl/_compiled.py"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text("HORIZON = 40")
        keys.add(_compiling._edition())
    assert len(keys) == 4


def run(program, **environment):
    command = [sys.executable, "-c", program]
    done = subprocess.run(
        command, capture_output=True, text=True, check=False, env=os.environ | environment
    )
    assert (done.returncode, done.stderr) == (0, "")


def test_importing_the_bots_imports_no_numba_or_numpy():
    run("import sys, subdivision_core.bots; assert not {'numba', 'numpy'} & {*sys.modules}")


def test_a_variant_is_refused_before_anything_is_compiled(tmp_path):
    program = """
import pytest, subdivision_core as sub
from subdivision_core import base, bots, fast, simulation

rule = sub.PlayRule(id="test:law", text="None.", react=lambda *_: [])
town = base.BASE.derive(id="test:town").with_play_rule(rule)
game = sub.new_game(1, variant=town, registry=sub.Registry([rule]))
for bot in ("swift", "expert"):
    for call in (
        lambda: bots.make_bot(bot).choose(game.view(0)),
        lambda: bots.rank(game.view(0), bot),
        lambda: simulation.simulate([bot], variant=game.rules),
        lambda: fast.playouts(game, 1, policy="swift"),
    ):
        pytest.raises(sub.InvalidArgument, call).match("test:law")
"""
    run(program, NUMBA_CACHE_DIR=str(tmp_path))


def test_with_the_compiler_off_each_user_falls_back_or_says_why():
    program = """
import gymnasium, pyspiel, pytest, subdivision_core as sub
from subdivision_core import bots, fast, openspiel, simulation
from subdivision_core.bots._review import adviser_for

game = sub.new_game(1)
assert not fast.supports(game.rules) and adviser_for(game.view(0)) != "expert"
for call in (
    lambda: fast.playouts(game, 1),
    lambda: bots.make_bot("swift"),
    lambda: bots.make_bot("expert"),
    lambda: simulation.simulate(["swift"]),
):
    pytest.raises(sub.SubdivisionError, call).match("NUMBA_DISABLE_JIT")
with pytest.warns(UserWarning, match="NUMBA_DISABLE_JIT"):
    gymnasium.make_vec("subdivision_core.rl:Subdivision-v1", 2).reset()
state = pyspiel.load_game("python_subdivision").new_initial_state()
while state.is_chance_node():
    state.apply_action(state.legal_actions()[0])
assert sum(openspiel.RolloutEvaluator().evaluate(state)) == 0
"""
    run(program, NUMBA_DISABLE_JIT="1")
