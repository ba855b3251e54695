"""Finding the rules that a file names."""

from .._plugins.registry import Registry
from .._rules.rules import Rules
from .._rules.variant import Variant
from .strict import located


def find_rules(registry: Registry, variant: str, board: str, advice: str = "") -> Rules:
    """Look the ids up. Nothing that a file names is ever imported."""
    with located("$.variant", advice):
        registry.find(Variant, variant)
    with located("$.board", advice):
        return registry.rules(variant, board)
