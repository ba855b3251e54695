"""The public surface is promised, so any change to it must be deliberate.

To accept an addition, run this file: it rewrites the snapshot.
"""

import ast
import importlib
import inspect
import pickle
import pkgutil
import re
import runpy
import subprocess
import sys
import types
import typing
from enum import Enum
from pathlib import Path

import pytest
from helpers import HAS_NUMBA

import subdivision_core as sub
from subdivision_core._cli import parser

SNAPSHOT = Path(__file__).parent / "data" / "public-api.txt"
DOCS = Path(__file__).parents[1] / "docs"
MADE_BY_THE_LIBRARY = runpy.run_path(str(DOCS / "conf.py"))["MADE_BY_THE_LIBRARY"]
SOURCE = Path(sub.__file__).parent
MODULES = [sub] + [
    importlib.import_module(found.name)
    for found in pkgutil.walk_packages(sub.__path__, "subdivision_core.")
    if "._" not in found.name and (HAS_NUMBA or not found.name.endswith(".fast"))
]


def spelt(annotation):
    """A type without its modules, the same on every Python."""
    if isinstance(annotation, list):
        return f"[{', '.join(map(spelt, annotation))}]"
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin in (typing.Union, types.UnionType):
        return " | ".join(map(spelt, arguments))
    if getattr(origin, "__name__", "") == "ndarray":  # Newer NumPy keeps the alias's own name.
        return f"NDArray[{spelt(typing.get_args(arguments[1])[0])}]"
    if origin is typing.Literal:
        return f"Literal{[*arguments]}"
    if origin:
        return spelt(origin) + (f"[{', '.join(map(spelt, arguments))}]" if arguments else "")
    name = getattr(annotation, "__forward_arg__", None) or getattr(
        annotation, "__name__", annotation
    )
    return {"NoneType": "None", "Ellipsis": "..."}.get(str(name), str(name))


class Spelt(str):
    def __repr__(self):
        return str(self)


def call(function):
    def plain(annotation):
        return annotation if annotation is inspect.Parameter.empty else Spelt(spelt(annotation))

    signature = inspect.signature(function)
    parameters = [
        each.replace(annotation=plain(each.annotation))
        for each in signature.parameters.values()
        if not each.name.startswith("_")
    ]
    result = inspect.Signature.empty if inspect.isclass(function) else signature.return_annotation
    return str(inspect.Signature(parameters, return_annotation=plain(result))).replace(
        "NOTHING", "..."
    )


def described(kind, member):
    found = inspect.getattr_static(kind, member, None)
    if inspect.isfunction(function := getattr(kind, member, None)):
        return call(function)
    if isinstance(found, property):
        return f": {spelt(inspect.signature(found.fget).return_annotation)}"
    if isinstance(found, str):
        return f" = {found}"
    notes = [inspect.get_annotations(base) for base in kind.__mro__]
    return next((f": {spelt(each[member])}" for each in notes if member in each), "")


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
                yield from (f"{path}.{each}{described(value, each)}" for each in members(value))
            else:
                yield path
    for name, command in parser()._subparsers._group_actions[0].choices.items():
        flags = (" ".join(each.option_strings) or each.dest.upper() for each in command._actions)
        yield f"subdivision {name} {' '.join(flags)}"


def test_the_surface_matches_the_snapshot():
    lines = SNAPSHOT.read_text("utf-8").splitlines()
    assert list(surface()) == [line for line in lines if HAS_NUMBA or "_core.fast." not in line]


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_public_classes_name_no_private_module(module):
    for value in map(module.__getattribute__, set(module.__all__) & set(vars(module))):
        if inspect.isclass(value):
            assert "._" not in value.__module__, value
            assert pickle.loads(pickle.dumps(value)) is value
            typing.get_type_hints(value)


def test_no_error_of_ours_names_a_private_module():
    kinds = [sub.SubdivisionError]
    for kind in kinds:
        kinds += kind.__subclasses__()
        if kind.__name__ != "BadFile":  # The command line's own, which it never lets out.
            assert "._" not in kind.__module__, kind
            assert pickle.loads(pickle.dumps(kind)) is kind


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


def test_no_tool_reads_anothers_private_attributes():
    """Each private attribute that a tool reads on another object is one that it defines."""
    standard = {"_replace", "_asdict", "_make", "_fields", "_getframe"}
    for package in filter(Path.is_dir, SOURCE.glob("[a-z]*")):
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
