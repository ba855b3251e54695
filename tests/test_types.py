"""What a type checker makes of the manual's examples. It takes a while, and needs mypy."""

import doctest
import subprocess
import sys

import pytest
from helpers import DATA, ROOT, code_blocks

pytestmark = pytest.mark.packaging
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PARCELS_ARE_NO_EDGES = """
from subdivision_core._board.sets import Edges, Parcels, Tiles

def mix(parcels: Parcels, edges: Edges, tiles: Tiles) -> Parcels:
    parcels & edges  # type: ignore[operator]
    parcels | tiles  # type: ignore[operator]
    return parcels & parcels
"""


def source_of(block):
    if block.language == "pycon":
        examples = doctest.DocTestParser().get_examples(block.text)
        return "".join(each.source for each in examples)
    return block.text if block.language == "python" else ""


def mypy(folder, *options):
    command = [sys.executable, "-m", "mypy", "--config-file=", "--cache-dir", ROOT / ".mypy_cache"]
    quiet = ["--follow-imports=silent", "--ignore-missing-imports", "--warn-unused-ignores"]
    result = subprocess.run(
        [*command, *quiet, *options], cwd=folder, capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_manuals_examples_are_well_typed(tmp_path):
    for page in PAGES:
        blocks = code_blocks(page)
        script = "\n".join(source_of(block) for block in blocks if not block.file)
        (tmp_path / f"page_{page.stem.replace('-', '_')}.py").write_text(script, "utf-8")
        for block in blocks:
            if block.file and block.language == "python":
                (tmp_path / block.file).write_text(block.text, "utf-8")
    (tmp_path / "sets.py").write_text(PARCELS_ARE_NO_EDGES, "utf-8")
    (tmp_path / "user.py").write_bytes((DATA / "typed_user.py").read_bytes())
    mypy(tmp_path, "--allow-redefinition", "--check-untyped-defs", ".")
