"""Classes under the names by which callers know them."""

from collections.abc import Mapping
from typing import Any


def name_publicly(namespace: Mapping[str, Any]) -> None:
    """Give a module's classes its name, so that tracebacks and pickles name no private module."""
    for value in map(namespace.get, namespace["__all__"]):
        if isinstance(value, type) and "._" in value.__module__:
            value.__module__ = namespace["__name__"]
