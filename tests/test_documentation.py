"""Every example in the README, the manual and the docstrings.

``sh`` blocks install things or run for minutes. Those that a new user meets first, in the
README and the tutorial, are run by ``.ci/run`` and ``test_packaging.py``.
"""

import doctest
import importlib
import pkgutil
import re
import runpy
import shlex
import shutil
import sys
import tomllib
from types import ModuleType

import pytest
from helpers import EXAMPLES, HAS_NUMBA, ROOT, code_blocks

import subdivision_core as sub
from subdivision_core._cli import main, parser

FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
COMMANDS = parser()._subparsers._group_actions[0].choices
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MODULES = [sub] + [
    importlib.import_module(found.name)
    for found in pkgutil.walk_packages(sub.__path__, "subdivision_core.")
    if HAS_NUMBA or not re.search(r"\.(fast|_compiled|_kernel_vector)\b", found.name)
]


def check_commands(text, capsys):
    for example in f"\n{text}".split("\n$ ")[1:]:
        command, _, expected = example.partition("\n")
        program, *arguments = shlex.split(command)
        assert expected.replace("...", "").strip(), f"show what `{command}` prints"
        capsys.readouterr()
        assert (program, main(arguments)) == ("subdivision", 0)
        output = capsys.readouterr().out
        assert doctest.OutputChecker().check_output(expected, output, FLAGS), output


def check_doctest(test):
    report = []
    results = doctest.DocTestRunner(optionflags=FLAGS).run(
        test, out=report.append, clear_globs=False
    )
    assert not results.failed, "".join(report)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if code_blocks(page)], ids=lambda page: page.name
)
def test_a_pages_examples_run_in_order(page, tmp_path, monkeypatch, capsys):
    if page.name in ("kernel.md", "rl.md") and not HAS_NUMBA:
        pytest.skip("needs the extra `fast`")
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, "page", module := ModuleType("page"))
    for block in code_blocks(page):
        if block.file:
            (tmp_path / block.file).write_text(block.text, "utf-8")
            # The tests have modules of their own by some of these names.
            monkeypatch.delitem(sys.modules, block.file.removesuffix(".py"), raising=False)
        match block.language:
            case "python":
                exec(compile(block.text, f"<{page.name}>", "exec"), vars(module))
            case "pycon":
                test = doctest.DocTestParser().get_doctest(block.text, {}, page.name, str(page), 0)
                test.globs = vars(module)
                check_doctest(test)
            case "console":
                check_commands(block.text, capsys)
            case "toml":
                (tomllib.loads if block.file == "pyproject.toml" else sub.loads_content)(block.text)
            case "json":
                assert block.file, "name the file, and use it in a later example"
            case "sh":
                for line in block.text.splitlines():
                    if line.startswith("subdivision "):
                        parser().parse_args(shlex.split(line, comments=True)[1:])
            case other:
                assert other in ("text", "{toctree}", "{eval-rst}", "{include}", "{literalinclude}")


def test_docstring_examples():
    names = {name: getattr(sub, name) for name in sub.__all__}
    tests = [
        test
        for module in MODULES
        for test in doctest.DocTestFinder().find(module, extraglobs=names)
    ]
    # A public class bears its package's name, which hides its methods from that search.
    classes = [each for each in names.values() if isinstance(each, type)]
    tests += [
        t for each in classes for t in doctest.DocTestFinder().find(each, module=False, globs=names)
    ]
    assert sum(bool(test.examples) for test in tests) > 10
    for test in tests:
        check_doctest(test)


def test_the_pictures_are_what_the_renderer_draws_today():
    pictures = runpy.run_path(str(ROOT / "docs" / "draw_pictures.py"))["pictures"]()
    assert {
        path.name: path.read_text("utf-8") for path in (ROOT / "docs" / "pictures").iterdir()
    } == pictures


@pytest.mark.parametrize("name", COMMANDS)
def test_the_manual_lists_exactly_a_commands_flags(name):
    page = (ROOT / "docs" / "command-line.md").read_text("utf-8")
    sections = dict(section.split("\n", 1) for section in page.split("\n## ")[1:])

    def listed(heading):
        cells = re.findall(r"^\| ([^|]*)", sections[heading], re.MULTILINE)
        return set(re.findall(r"`(--?[\w-]+)", " ".join(cells)))

    flags, own = set(COMMANDS[name]._option_string_actions), listed(f"`{name}`")
    assert own <= flags <= own | listed("What the commands share")


def test_the_manual_lists_every_bonus_tile():
    rules = (ROOT / "docs" / "rules.md").read_text("utf-8")
    for tile in sub.Registry(installed=False).rules().bonus_tiles:
        assert f"| `{tile.id}` | {tile.round} | {tile.goal} | {tile.reward} |" in rules
