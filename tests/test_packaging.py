"""The package as users get it, in clean environments outside the checkout.

These need a package index, so they run only with ``pytest -m packaging``.
"""

import json
import os
import shutil
import subprocess
import sys
import zipapp
import zipfile
from email import message_from_bytes

import pytest
from helpers import DATA, EXAMPLES, ROOT, code_blocks
from packaging.requirements import Requirement
from plugin_files import install_plugin

pytestmark = pytest.mark.packaging
FENLAND = EXAMPLES / "plugins" / "fenland"


class Environment:
    """A new virtual environment, activated in an empty folder."""

    def __init__(self, folder, *options):
        self.folder = folder / "work"
        self.folder.mkdir()
        subprocess.run([sys.executable, "-m", "venv", *options, folder / "venv"], check=True)
        self.variables = os.environ | {
            "PATH": f"{folder / 'venv' / 'bin'}{os.pathsep}{os.environ['PATH']}"
        }
        self.variables.pop("PYTHONPATH", None)

    def run(self, *command, status=0, typed=None):
        result = subprocess.run(
            list(map(str, command)),
            cwd=self.folder,
            env=self.variables,
            input=typed,
            capture_output=True,
            text=True,
            check=False,
        )
        assert result.returncode == status, result.stdout + result.stderr
        return result.stdout + result.stderr * bool(status)


@pytest.fixture
def clean(tmp_path):
    return Environment(tmp_path)


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    dist = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "build", "--outdir", dist, ROOT], check=True)
    return {
        "wheel": next(dist.glob("*.whl")),
        "sdist": next(dist.glob("*.tar.gz")),
        "git": f"git+{ROOT.as_uri()}",
    }


@pytest.mark.parametrize("source", ["wheel", "sdist", "git"])
def test_the_main_job_with_data_and_types_in_place(clean, sources, source):
    clean.run("pip", "install", sources[source])
    installed = {
        each["name"].lower().replace("_", "-")
        for each in json.loads(clean.run("pip", "list", "--format=json"))
    }
    assert installed - {"pip", "setuptools", "typing-extensions"} == {
        "subdivision-core",
        "attrs",
        "cattrs",
        "cloudpickle",
        "filelock",
        "loky",
        "pluggy",
        "polib",
        "wcwidth",
    }
    assert "Winner" in clean.run(
        "subdivision", "replay", EXAMPLES / "four-players.json", "--html", "game.html"
    )
    assert "<script" in (clean.folder / "game.html").read_text("utf-8")
    assert json.loads(clean.run("subdivision", "schema", "position"))["title"]

    script = shutil.copy(DATA / "typed_user.py", clean.folder)
    assert " on " in clean.run("python", script)
    mypy = [
        sys.executable,
        "-m",
        "mypy",
        "--strict",
        "--python-executable",
        clean.folder.parent / "venv/bin/python",
    ]
    clean.run(*mypy, script)
    partial = (
        (DATA / "typed_user.py")
        .read_text("utf-8")
        .replace("case sub.EndTurn():", "case sub.Discard():")
    )
    (clean.folder / "partial.py").write_text(partial, "utf-8")
    assert "EndTurn" in clean.run(*mypy, "partial.py", status=1)


def test_the_example_plugins_play_and_replay(clean, sources):
    plugins = shutil.copytree(EXAMPLES / "plugins", clean.folder.parent / "plugins")
    clean.run(
        "pip", "install", f"{sources['wheel']}[testing]", "pytest", *sorted(plugins.iterdir())
    )
    tables = {
        "boomtown": "greedy,random",
        "fenland": "greedy,random",
        "harbour": "greedy,random",
        "metropolis": ",".join(["greedy"] * 6),
    }
    for name, bots in tables.items():
        clean.run("pytest", shutil.copy(plugins / name / f"test_{name}.py", clean.folder))
        clean.run(
            "subdivision",
            "simulate",
            "--variant",
            f"{name}:{name}",
            "--bots",
            bots,
            "--games",
            2,
            "--logs",
            name,
        )
    assert "8 ok, 0 bad" in clean.run("subdivision", "verify", *tables)
    assert "subdivision-metropolis 1.0" in clean.run("subdivision", "plugins")

    zones = ["civic", "commercial", "industrial", "luxury", "residential"]
    discards = "".join(f"x {zone}\n\n" for zone in zones) * 16
    options = ["--variant", "fenland:fenland", "--seed", 1, "--save", "fen.json"]
    played = clean.run("subdivision", "play", *options, typed=discards)
    assert "Cut peat" in played
    assert "Winner" in played
    assert "Winner" in clean.run("subdivision", "replay", "fen.json")

    clean.run("pip", "uninstall", "--yes", "subdivision-harbour")
    assert "install subdivision-harbour 1.0" in clean.run(
        "subdivision", "replay", "harbour/game-0001.json", status=1
    )


def test_the_variant_tutorial_word_for_word(clean):
    (clean.folder.parent / "subdivision-core").symlink_to(ROOT)
    output = ""
    for block in code_blocks(ROOT / "docs" / "variants.md"):
        if block.file:
            (clean.folder / block.file).write_text(block.text, "utf-8")
        elif block.language == "sh":
            output += clean.run("bash", "-ec", block.text)
    assert " passed" in output
    assert "Winner" in output


def test_the_readmes_run_command_in_a_fresh_clone(clean):
    clean.run("git", "clone", ROOT, ".")
    first = next(block for block in code_blocks(ROOT / "README.md") if block.language == "sh")
    assert "Winner" in clean.run("bash", "-ec", first.text)


SHIPPED = """
import sys
import subdivision_core as sub
from subdivision_core import render
from subdivision_core.bots import make_bot, play_out
from subdivision_core.simulation import simulate

assert not sys.argv[1:], "it was started again, as a worker"
assert sub.json_schema("log")["title"]
for variant in ("fenland:fenland", "subdivision_river:town"):
    game = play_out(sub.new_game(1, seed=1, variant=variant), [make_bot("random")])
    assert sub.loads(sub.dumps(game)) == game
    with sub.language("zh-TW"):
        print(render.to_html(game), game)
if getattr(sys, "frozen", False):
    try:
        simulate(["random"], games=2, jobs=2)
    except sub.InvalidArgument as error:
        print(error)
"""


def test_a_zipapp_and_a_frozen_program_have_their_files_plugins_and_words(tmp_path, sources):
    clean = Environment(tmp_path, "--without-pip")
    install = [sys.executable, "-m", "pip", "--python", "../venv", "install", "--no-compile"]
    clean.run(*install, sources["wheel"], shutil.copytree(FENLAND, tmp_path / "fenland"))
    (packages,) = tmp_path.glob("venv/lib/*/site-packages")
    install_plugin(packages, "subdivision_river", {"bank": "河岸"}, is_package=True)

    def check(*command):
        output = clean.run(*command)
        assert all(word in output for word in ("<script", "遊戲結束", "風車", "河岸")), output
        return output

    (app := shutil.copytree(packages, tmp_path / "app")).joinpath("__main__.py").write_text(SHIPPED)
    zipapp.create_archive(app, clean.folder / "app.pyz")
    check("python", "-S", "app.pyz")

    clean.run(*install, "pyinstaller")
    (clean.folder / "app.py").write_text(SHIPPED)
    clean.run("pyinstaller", "app.py")
    shutil.rmtree(packages)
    assert "jobs=1" in check(clean.folder / "dist" / "app" / "app")


def test_pyodide_needs_nothing_that_starts_processes_or_locks_files(sources):
    with zipfile.ZipFile(sources["wheel"]) as wheel:
        (name,) = [name for name in wheel.namelist() if name.endswith("/METADATA")]
        needs = map(Requirement, message_from_bytes(wheel.read(name)).get_all("Requires-Dist"))
    browser = {"sys_platform": "emscripten", "extra": ""}
    names = {need.name for need in needs if not need.marker or need.marker.evaluate(browser)}
    assert names == {"attrs", "cattrs", "pluggy", "polib", "wcwidth"}
