"""Players' boards, drawn as text."""

import re
from itertools import groupby

from .. import Board, InvalidArgument, InvalidContent, Registry, Rules
from .._vocabulary.text import listing, suggestion
from .._vocabulary.tiles import split_stack_name


def board_from_diagram(diagram: str, rules: Rules | None = None) -> Board:
    """A board with tiles on it, by default of the base game on ``ring-road``.

    Each line is a row of the layout, and each word a parcel: ``.`` if it is empty, or else
    a kind of tile, which may be cut short and may end in a height. Holes take no word, and
    empty parcels and rows at the end may be left out. A line ``sidewalks:`` lists edges.

    >>> board = board_from_diagram('''
    ...       civ  park  .    .
    ...     .    sch3  .    .    .
    ...     sidewalks: A1:E
    ... ''')
    >>> board.tiles, board.height("B2"), board.sidewalks
    ({'A1': 'civic', 'A2': 'park', 'B2': 'school'}, 3, ('A1:E',))
    """
    board = (rules or Registry(installed=False).rules()).empty_board()
    layout = board.layout
    rows = iter([list(row) for _, row in groupby(layout.parcels, lambda at: layout.cell(at)[0])])
    for number, line in enumerate(diagram.removeprefix("\n").splitlines(), 1):
        words = list(re.finditer(r"\S+", line))
        is_sidewalks = bool(words) and words[0][0] == "sidewalks:"
        parcels = iter(next(rows, ()) if words and not is_sidewalks else ())
        for word in words[is_sidewalks:]:
            try:
                if is_sidewalks:
                    board = board.with_sidewalk(word[0])
                else:
                    board = _with_word(board, next(parcels, None), word[0])
            except InvalidArgument as error:
                raise InvalidContent(str(error), line=number, column=word.start() + 1) from None
    return board


def _with_word(board: Board, parcel: str | None, word: str) -> Board:
    if parcel is None:
        raise InvalidArgument(f"{board.layout.id} has no parcel here")
    if word == ".":
        return board
    start, height = split_stack_name(word.lower())
    known = [kind.id for kind in board.variant.zones + board.variant.improvements]
    kinds = [start] if start in known else [kind for kind in known if kind.startswith(start)]
    if len(kinds) != 1:
        hint = f"; it could be {listing(kinds, 'or')}" if kinds else suggestion(start, known)
        raise InvalidArgument(f"{word!r} does not name one kind of tile{hint}")
    for _ in range(height):
        board = board.with_tile(parcel, kinds[0])
    return board
