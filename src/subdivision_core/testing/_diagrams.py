"""Players' boards, and whole tables, drawn as text."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, islice

from .. import Board, Game, InvalidArgument, InvalidContent, Position, Registry, Rules, new_game
from .._vocabulary.checks import expect
from .._vocabulary.text import listing, suggestion
from .._vocabulary.tiles import split_stack_name

_SETTING = re.compile(r"^[ \t]*(hand|money|card|round|turn|die|bonus):(.*)$", re.MULTILINE)
_OF_THE_TABLE = ("round", "turn", "die", "bonus")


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
    expect(diagram, str, "a diagram")
    board = _given(rules).empty_board()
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


def game_from_diagram(*diagrams: str, rules: Rules | None = None, seed: int = 0) -> Game:
    """A game that starts from one diagram for each seat, as in :func:`board_from_diagram`.

    A diagram may have the lines ``hand:``, ``money:`` and ``card:`` for its seat, and ``round:``,
    ``turn:``, ``die:`` and ``bonus:`` (the only tiles to be drawn) for the table. A short hand is
    filled up from the box, and all else is drawn as usual.

    >>> game = game_from_diagram('''
    ...     lake  .  civic
    ...     hand: luxury
    ...     die: diamond
    ... ''')
    >>> view = game.play(PlaceZone(0, "luxury", "A2")).view(0)
    >>> view.money, view.pending[0].source
    ((3,), 'A3')
    """
    rules = _given(rules)
    for diagram in diagrams:
        expect(diagram, str, "a diagram")
    seats = [{key: text.split() for key, text in _SETTING.findall(each)} for each in diagrams]
    table: dict[str, list[str]] = {}
    for key, words in (setting for seat in seats for setting in seat.items()):
        if key in _OF_THE_TABLE and table.setdefault(key, words) != words:
            raise InvalidArgument(f"{key}: is for the whole table, and the diagrams disagree")
    turn, variant = _number(table, "turn"), rules.variant
    tiles = {tile.round: tile.id for tile in rules.bonus_tiles if tile.id in table.get("bonus", ())}
    if len(tiles) < len(table.get("bonus", ())):
        raise InvalidArgument(f"bonus: takes tiles of different rounds, not {table['bonus']}")
    money = [_number(seat, "money") for seat in seats]
    start = Position(
        rules,
        new_game(len(seats), variant=rules).names,
        tuple(board_from_diagram(_SETTING.sub("", each), rules) for each in diagrams),
        tuple(variant.starting_money if dollars is None else dollars for dollars in money),
        round=_number(table, "round"),
        turn=turn,
        die=" ".join(table.get("die", ())) or None,
        bonus_tiles=tuple(map(tiles.get, range(2, variant.rounds + 1)))
        if "bonus" in table
        else None,
        hands=_hands([seat.get("hand") for seat in seats], rules, turn or 1),
        cards=tuple(" ".join(seat.get("card", ())) or None for seat in seats),
    )
    return new_game(len(seats), seed=seed, start=start)


def _given(rules: Rules | None) -> Rules:
    if rules is None:
        return Registry(installed=False).rules()
    expect(rules, Rules, "rules, as from Registry.rules")
    return rules


def _number(settings: dict[str, list[str]], key: str) -> int | None:
    if key not in settings:
        return None
    if not (text := " ".join(settings[key])).isdecimal():
        raise InvalidArgument(f"{key}: takes a whole number, not {text!r}")
    return int(text)


def _hands(
    written: Sequence[list[str] | None], rules: Rules, turn: int
) -> tuple[tuple[str, ...] | None, ...]:
    zones, size = rules.variant.zones, rules.variant.hand_size - turn + 1
    ids = [zone.id for zone in zones]
    hands = [words and [_kind(word.lower(), ids) for word in words] for words in written]
    box = Counter({zone.id: zone.per_player * len(hands) for zone in zones})
    spare = (box - Counter(zone for hand in hands for zone in hand or ())).elements()
    return tuple(
        (*hand, *islice(spare, max(size - len(hand), 0))) if hand else None for hand in hands
    )


def _kind(start: str, known: list[str]) -> str:
    kinds = [start] if start in known else [kind for kind in known if kind.startswith(start)]
    if len(kinds) != 1:
        hint = f"; it could be {listing(kinds, 'or')}" if kinds else suggestion(start, known)
        raise InvalidArgument(f"{start!r} does not name one kind of tile{hint}")
    return kinds[0]


def _with_word(board: Board, parcel: str | None, word: str) -> Board:
    if parcel is None:
        raise InvalidArgument(f"{board.layout.id} has no parcel here")
    if word == ".":
        return board
    start, height = split_stack_name(word.lower())
    kind = _kind(start, [kind.id for kind in board.variant.zones + board.variant.improvements])
    for _ in range(height):
        board = board.with_tile(parcel, kind)
    return board
