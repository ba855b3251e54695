"""A board typed as rows of short names, one word for each parcel."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from .._board.board import Board
from .._vocabulary.errors import InvalidArgument
from .._vocabulary.messages import meant
from .._vocabulary.text import as_id, brief, listing, suggestion
from .._vocabulary.tiles import split_stack_name

Stack = tuple[str, str, int]
"""A parcel, its kind of tile, and their height."""


def tiles_in_rows(rows: Iterable[str], board: Board) -> Iterator[tuple[int, int, Stack | str]]:
    """For each word but ``.``, its row and column from 0, and its stack or why it is none."""
    layout, variant = board.layout, board.variant
    kinds = [kind.id for kind in variant.zones + variant.improvements]
    lines = iter([[*row] for _, row in groupby(layout.parcels, lambda at: layout.cell(at)[0])])
    for number, row in enumerate(rows):
        parcels = iter(next(lines, ()))
        for word in re.finditer(r"\S+", row):
            start, height = split_stack_name(word[0] if word[0] in kinds else as_id(word[0]))
            try:
                if (parcel := next(parcels, None)) is None:
                    raise InvalidArgument(f"{layout.id} has no parcel here, for {brief(word[0])}")
                if (start, height) != (".", 1):
                    kind = kind_starting(start or word[0], kinds)
                    yield number, word.start(), (parcel, kind, height)
            except InvalidArgument as error:
                yield number, word.start(), str(error)


def kind_starting(start: str, known: Sequence[str]) -> str:
    """The one kind of tile that a word is, or is the start of."""
    start = meant(start, known)
    kinds = [start] if start in known else [kind for kind in known if kind.startswith(start)]
    if len(kinds) != 1:
        hint = f"; it could be {listing(kinds, 'or')}" if kinds else suggestion(start, known)
        raise InvalidArgument(f"{brief(start)} does not name one kind of tile{hint}")
    return kinds[0]
