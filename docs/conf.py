"""Sphinx settings. The site builds with no network, so nothing here links to other inventories."""

import re
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import subdivision_core

project = "subdivision-core"
release = subdivision_core.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc"]
exclude_patterns = ["_build"]

html_theme = "furo"
html_title = f"{project} {release}"
html_show_copyright = False
myst_heading_anchors = 3

autodoc_default_options = {"members": True, "undoc-members": True}
autodoc_member_order = "bysource"
python_use_unqualified_type_names = True
add_module_names = False

# Their constructors are not promised, so the reference and the API snapshot leave them out.
MADE_BY_THE_LIBRARY = {
    *("Activation", "Board", "BonusRate", "BonusStatus", "Bot", "Comparison", "ContentFile"),
    *(
        "Context",
        "Estimate",
        "Game",
        "Origin",
        "PlayerState",
        "PluginReport",
        "Playouts",
        "Position",
    ),
    *("OpenOffer", "Preview"),
    *("Report", "Rules", "ScoreSheet", "Sidewalk", "State", "View"),
    *subdivision_core.events.__all__,
}


def _hide_constructor(
    _app: Any,
    what: str,
    name: str,
    _value: Any,
    _options: Any,
    signature: str | None,
    _returns: Any,
) -> tuple[str, None] | None:
    hidden = what == "exception" or name.rpartition(".")[2] in MADE_BY_THE_LIBRARY
    return ("", None) if hidden and signature else None


def _restore_modules() -> None:
    """Public classes bear their package's name, but their fields' notes are in their own file."""
    for name, module in [*sys.modules.items()]:
        if name.startswith("subdivision_core.") and "._" in name:
            for found in re.findall(
                r"^class (\w+)", Path(module.__file__).read_text("utf-8"), re.M
            ):
                if isinstance(value := vars(module).get(found), type):
                    value.__module__ = name


def setup(app: Any) -> None:
    """Sphinx calls this."""
    for name in re.findall(r"automodule:: (\S+)", Path(app.srcdir, "api.md").read_text("utf-8")):
        import_module(name)
    _restore_modules()
    app.connect("autodoc-process-signature", _hide_constructor)
