"""A move: an action packed into one number."""

from ._compiling import inlined

PLACE, DISCARD, BUILD, PAVE, END = range(5)


@inlined
def move_of(verb: int, kind: int, source: int, target: int) -> int:
    """A move, from the kind that it plays, the activated zone, and the parcel or edge."""
    return verb | kind << 8 | source << 16 | target << 24


@inlined
def parts_of(move: int) -> tuple[int, int, int, int]:
    """What :func:`move_of` was given."""
    return move & 255, move >> 8 & 255, move >> 16 & 255, move >> 24 & 511
