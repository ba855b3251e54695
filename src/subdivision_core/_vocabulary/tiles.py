"""Names for the pieces. Variants may use any others: the engine sees only strings."""

from enum import StrEnum, auto

SIDEWALK = "sidewalk"
TREE = "tree"


class Zone(StrEnum):
    """The base game's zones. Each is equal to its lower-case name."""

    CIVIC = auto()
    COMMERCIAL = auto()
    INDUSTRIAL = auto()
    LUXURY = auto()
    RESIDENTIAL = auto()


class Improvement(StrEnum):
    """The base game's improvements. Each is equal to its lower-case name."""

    PARK = auto()
    SCHOOL = auto()
    LAKE = auto()
    ROAD = auto()


def stack_name(kind: str, height: int) -> str:
    """A stack as people write it: ``school``, ``school2``, ``school3``."""
    return kind if height == 1 else f"{kind}{height}"


def split_stack_name(name: str) -> tuple[str, int]:
    """The inverse of :func:`stack_name`. No kind's id ends in a digit."""
    return (name[:-1], int(name[-1])) if name[-1:] in tuple("123456789") else (name, 1)
