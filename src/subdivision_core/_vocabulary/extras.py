"""Optional dependencies."""

from importlib.util import find_spec

from .errors import SubdivisionError


class MissingExtra(SubdivisionError, ModuleNotFoundError):
    """A feature whose extra is not installed."""


def require(extra: str, *modules: str) -> None:
    """Name the install command unless all of an extra's modules are there."""
    for module in modules:
        if find_spec(module) is None:
            raise MissingExtra(
                f'this needs {module}: run pip install "subdivision-core[{extra}]", '
                f'or in a clone of the project pip install ".[{extra}]"'
            )
