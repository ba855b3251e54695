"""Finding the rules that a file names."""

from .._content.rules import Rules
from .._content.variant import Variant
from .._plugins.registry import Registry
from .strict import located


def find_rules(registry: Registry, variant: str, board: str, advice: str = "") -> Rules:
    """Look the ids up. Nothing that a file names is ever imported."""
    with located("$.variant", advice):
        registry.find(Variant, variant)
    with located("$.board", advice):
        return registry.rules(variant, board)
