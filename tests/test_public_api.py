"""The public surface is promised, so any change to it must be deliberate.

To accept an addition, run this file: it rewrites the snapshot.
"""

import ast
import importlib
import inspect
import pkgutil
import re
import runpy
import subprocess
import sys
from enum import Enum
from pathlib import Path

import pytest
from helpers import HAS_NUMBA

import subdivision_core as sub
from subdivision_core._cli import parser

SNAPSHOT = Path(__file__).parent / "data" / "public-api.txt"
RELEASED = SNAPSHOT.parent / "frozen" / "public-api-0.1.0.txt"
DOCS = Path(__file__).parents[1] / "docs"
MADE_BY_THE_LIBRARY = runpy.run_path(str(DOCS / "conf.py"))["MADE_BY_THE_LIBRARY"]
SOURCE = Path(sub.__file__).parent
MODULES = [sub] + [
    importlib.import_module(found.name)
    for found in pkgutil.walk_packages(sub.__path__, "subdivision_core.")
    if "._" not in found.name and (HAS_NUMBA or not found.name.endswith(".fast"))
]


def call(function):
    signature = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    return str(inspect.Signature(bare)).replace("NOTHING", "...")


def members(kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("subdivision_core")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    return sorted(name for name in names if not name.startswith("_"))


def surface():
    for module in MODULES:
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            if inspect.isfunction(value):
                yield path + call(value)
            elif inspect.isclass(value):
                made = not issubclass(value, Enum | Exception) and name not in MADE_BY_THE_LIBRARY
                yield path + (call(value) if made else "")
                for member in members(value):
                    found = getattr(value, member, None)
                    suffix = call(found) if inspect.isfunction(found) else ""
                    yield f"{path}.{member}{suffix}" + (
                        f" = {found}" if isinstance(found, str) else ""
                    )
            else:
                yield path
    for name, command in parser()._subparsers._group_actions[0].choices.items():
        flags = (" ".join(each.option_strings) or each.dest.upper() for each in command._actions)
        yield f"subdivision {name} {' '.join(flags)}"


def test_the_surface_matches_the_snapshot():
    lines = SNAPSHOT.read_text("utf-8").splitlines()
    assert list(surface()) == [line for line in lines if HAS_NUMBA or "_core.fast." not in line]


def test_all_that_the_first_release_offered_is_still_there():
    """A signature or a command may gain optional arguments, and keeps those that it had."""

    def parts(line):
        name, _, rest = re.sub(r"^(subdivision \w+) ", r"\1(", line).partition("(")
        return name, re.findall(r"[^\s,()]+", rest)

    now = dict(map(parts, surface()))
    for name, arguments in map(parts, RELEASED.read_text("utf-8").splitlines()):
        assert [each for each in now[name] if each in arguments] == arguments, name


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_every_public_name_is_documented(module):
    reference = (DOCS / "api.md").read_text("utf-8")
    assert f"automodule:: {module.__name__}\n" in reference
    for name in module.__all__:
        value = getattr(module, name)
        if inspect.isroutine(value) or inspect.isclass(value) or inspect.ismodule(value):
            assert value.__doc__, name
        else:
            assert re.search(rf'^{name}\b[^\n]*=(.|\n )*?(\n\))?\n"""', sources(), re.MULTILINE), (
                name
            )


def sources():
    return "".join(path.read_text("utf-8") for path in SOURCE.rglob("*.py"))


def test_the_base_game_uses_only_what_plugins_may():
    for path in (SOURCE / "base").glob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
        imported = [node for node in nodes if isinstance(node, ast.ImportFrom) and node.level == 2]
        public = [getattr(sub, name) for name in sub.__all__]
        for node in imported:
            module = importlib.import_module(f"subdivision_core.{node.module}")
            assert all(getattr(module, alias.name) in public for alias in node.names), path
        assert not [
            node.attr for node in nodes if isinstance(node, ast.Attribute) and node.attr[0] == "_"
        ]


def test_no_package_reads_anothers_private_attributes():
    """Each private attribute that a package reads on another object is one that it defines."""
    standard = {"_replace", "_asdict", "_make", "_fields", "_getframe"}
    for package in filter(Path.is_dir, SOURCE.iterdir()):
        nodes = [
            n for path in package.rglob("*.py") for n in ast.walk(ast.parse(path.read_bytes()))
        ]
        attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
        defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
        defined |= {n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
        defined |= {node.attr for node in attributes if type(node.ctx) is ast.Store}
        read = {
            node.attr
            for node in attributes
            if re.fullmatch("_[a-z].*", node.attr) and getattr(node.value, "id", "") != "self"
        }
        assert read - defined - standard == set(), package.name


def python(script):
    return subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=False
    )


def test_playing_loads_no_extra():
    script = (
        "import sys, subdivision_core as s; print(s.loads(s.dumps(s.new_game(1))), *sys.modules)"
    )
    extras = {
        "numpy",
        "matplotlib",
        "tqdm",
        "dask",
        "hypothesis",
        "gymnasium",
        "pettingzoo",
        "numba",
    }
    loaded = set(python(script).stdout.split())
    assert ("attrs" in loaded, loaded & extras) == (True, set())


@pytest.mark.parametrize(
    ("missing", "use", "extra"),
    [
        ("pettingzoo", "import subdivision_core.rl", "rl"),
        ("numba", "import subdivision_core.fast", "fast"),
        ("pyspiel", "import subdivision_core.openspiel", "openspiel"),
        ("hypothesis", "import subdivision_core.testing", "testing"),
        ("matplotlib", "main(['simulate', '--plot', 'a.png'])", "simulate"),
        ("distributed", "main(['simulate', '--scheduler', 'unused'])", "dask"),
    ],
)
def test_a_missing_extra_names_the_install_command(missing, use, extra):
    script = (
        f"import sys; sys.modules[{missing!r}] = None; "
        f"from subdivision_core._cli import main; {use}"
    )
    assert f'pip install ".[{extra}]"' in python(script).stderr


def test_names_loaded_on_first_use_are_listed():
    assert set(sub.__all__) <= set(dir(sub))
    assert not hasattr(sub, "no_such_name")


if __name__ == "__main__":
    SNAPSHOT.write_text("".join(f"{line}\n" for line in surface()), "utf-8")
