"""The names that every variant shares, and how a stack is written."""

SIDEWALK = "sidewalk"
TREE = "tree"
DIRECTIONS = ("E", "SE", "SW", "W", "NW", "NE")


def stack_name(kind: str, height: int) -> str:
    """A stack as people write it: ``school``, ``school2``, ``school3``."""
    return kind if height == 1 else f"{kind}{height}"


def split_stack_name(name: str) -> tuple[str, int]:
    """The inverse of :func:`stack_name`. No kind's id ends in a digit."""
    return (name[:-1], int(name[-1])) if name[-1:] in tuple("123456789") else (name, 1)
