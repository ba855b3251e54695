"""Builds the page as a folder that any host can serve.

The folder holds Pyodide, which npm fetches, and the library with every plugin installed here.
"""

import json
import shutil
import subprocess
import sys
import tarfile
from argparse import ArgumentParser
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution, distributions
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from packaging.requirements import Requirement
from subdivision_web.words import page_settings

HERE = Path(__file__).resolve().parent
PYODIDE = "pyodide@314.0.8"
PYODIDE_FILES = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
]
IN_THE_BROWSER = {"sys_platform": "emscripten", "platform_system": "Emscripten", "extra": ""}
COMPILED = (".so", ".pyd")
# These are of no use in a browser, and some name folders of the machine that builds.
LEFT_OUT = (*COMPILED, ".pyc", ".nbi", ".nbc", ".pth", "RECORD", "direct_url.json")


def build(folder: Path) -> None:
    if folder.exists() and any(folder.glob("*")) and not (folder / "packages.zip").exists():
        sys.exit(f"{folder} holds other files. Give a new folder, or one that was built before.")
    add_pyodide(folder / "pyodide")
    with ZipFile(folder / "packages.zip", "w", ZIP_DEFLATED, strict_timestamps=False) as packages:
        for name, path in sorted(python_files().items()):
            if not name.endswith(LEFT_OUT):
                packages.write(path, name)
    shutil.copytree(HERE / "static", folder, dirs_exist_ok=True)
    (folder / "settings.json").write_text(json.dumps(page_settings(has_server=False)), "utf-8")


def add_pyodide(folder: Path) -> None:
    if not (npm := shutil.which("npm")):
        sys.exit("The build needs npm, which comes with Node.js, to fetch Pyodide.")
    with TemporaryDirectory() as scratch:
        command = [npm, "pack", PYODIDE, "--prefer-offline", "--loglevel=error"]
        if subprocess.run(command, cwd=scratch, stdout=subprocess.DEVNULL, check=False).returncode:
            sys.exit(f"npm could not fetch {PYODIDE}.")
        folder.mkdir(parents=True, exist_ok=True)
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as package:
            for name in PYODIDE_FILES:
                # Many hosts do not know that a .mjs file is JavaScript.
                path = folder / name.replace(".mjs", ".js")
                path.write_bytes(package.extractfile(f"package/{name}").read())


def python_files() -> dict[str, Path]:
    """The example, the library, its plugins and all that they need, by their names in a zip."""
    files = {}
    for each in needed():
        for file in each.files or ():
            if ".." not in file.parts:  # Those are its commands.
                files[file.as_posix()] = Path(file.locate())
        # An editable install lists none of its source.
        for point in each.entry_points.select(group="subdivision"):
            if not any(file.suffix == ".py" for file in each.files or ()):
                files.update(source_of(point.module.partition(".")[0]))
        if each.name != "wcwidth" and any(file.suffix in COMPILED for file in each.files or ()):
            print(f"{each.name} has compiled code, which a browser cannot run.", file=sys.stderr)
    return files | dict(source_of("subdivision_core")) | dict(source_of("subdivision_web"))


def needed() -> list[Distribution]:
    plugins = [each for each in distributions() if each.entry_points.select(group="subdivision")]
    found, due = {}, [distribution("subdivision-core"), *plugins]
    while due:
        if (each := due.pop(0)).name not in found:
            found[each.name] = each
            for requirement in map(Requirement, each.requires or ()):
                if not requirement.marker or requirement.marker.evaluate(IN_THE_BROWSER):
                    due.append(distribution(requirement.name))
    return list(found.values())


def source_of(module: str) -> Iterator[tuple[str, Path]]:
    """A package's files, or a lone module and the translations beside it."""
    origin = Path(find_spec(module).origin)
    if origin.name == "__init__.py":
        top, paths = origin.parents[1], [*origin.parent.rglob("*")]
    else:
        top, paths = origin.parent, [origin, *origin.parent.glob("locale/**/*.po")]
    return ((path.relative_to(top).as_posix(), path) for path in paths if path.is_file())


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    build(folder := parser.parse_args().folder)
    print(f'Built. To try it: python -m http.server --bind 127.0.0.1 --directory "{folder}"')
