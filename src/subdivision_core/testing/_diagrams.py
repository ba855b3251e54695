"""Players' boards, and whole tables, drawn as text."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import Any

from .. import (
    Board,
    Game,
    InvalidArgument,
    InvalidContent,
    InvalidLog,
    Registry,
    Rules,
    loads_position,
    new_game,
)
from .._formats.rows import kind_starting, tiles_in_rows
from .._vocabulary.checks import expect
from .._vocabulary.text import suggestion
from .._vocabulary.tiles import stack_name
from ._strategies import AnyVariant

_SETTING = re.compile(
    r"^[ \t]*(hand|money|counters|cards?|round|turn|die|bonus):(.*)$", re.MULTILINE
)
_OF_THE_TABLE = ("round", "turn", "die", "bonus")
_Settings = dict[str, list[str]]


def board_from_diagram(diagram: str, rules: AnyVariant | None = None) -> Board:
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
    lines = [*enumerate(diagram.removeprefix("\n").splitlines(), 1)]
    paths = [(number, line) for number, line in lines if line.split()[:1] == ["sidewalks:"]]
    rows = [
        (number, line) for number, line in lines if line.strip() and (number, line) not in paths
    ]
    try:
        for row, column, stack in tiles_in_rows([line for _, line in rows], board):
            where = rows[row][0], column
            if isinstance(stack, str):
                raise InvalidArgument(stack)
            for _ in range(stack[2]):
                board = board.with_tile(*stack[:2])
        for number, line in paths:
            for word in islice(re.finditer(r"\S+", line), 1, None):
                where = number, word.start()
                board = board.with_sidewalk(word[0])
    except InvalidArgument as error:
        raise InvalidContent(str(error), line=where[0], column=where[1] + 1) from None
    return board


def game_from_diagram(*diagrams: str, rules: AnyVariant | None = None, seed: int = 0) -> Game:
    """A game that starts from one diagram for each seat, as in :func:`board_from_diagram`.

    A diagram may have the lines ``hand:``, ``money:``, ``counters:`` (as ``energy=2``) and
    ``card:`` for its seat, and ``round:``, ``turn:``, ``die:`` and ``bonus:`` (the only tiles to be
    drawn) for the table. A short hand is filled up from the box, and all else is drawn as usual.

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
    seats = [_settings(each) for each in diagrams]
    table: _Settings = {}
    for key, words in (setting for seat in seats for setting in seat.items()):
        if key in _OF_THE_TABLE and table.setdefault(key, words) != words:
            raise InvalidArgument(f"{key}: is for the whole table, and the diagrams disagree")
    turn, variant = _number(table, "turn"), rules.variant
    tiles = {tile.round: tile.id for tile in rules.bonus_tiles if tile.id in table.get("bonus", ())}
    if len(tiles) < len(table.get("bonus", ())):
        raise InvalidArgument(f"bonus: takes tiles of different rounds, not {table['bonus']}")
    hands = _hands([seat.get("hand") for seat in seats], rules, turn or 1)
    position = {
        "version": 3,
        "board": rules.layout.id,
        "round": _number(table, "round"),
        "turn": turn,
        "die": " ".join(table.get("die", ())) or None,
        "bonus_tiles": [*map(tiles.get, range(2, variant.rounds + 1))]
        if "bonus" in table
        else None,
        "players": [
            _player(board_from_diagram(_SETTING.sub("", diagram), rules), seat, rules)
            | {"hand": hand}
            for diagram, seat, hand in zip(diagrams, seats, hands, strict=True)
        ],
    }
    try:
        start = loads_position(json.dumps(position), variant=rules)
    except InvalidLog as error:
        raise InvalidArgument(f"start{error.path[1:]}: {error.args[0]}") from None
    return new_game(len(seats), seed=seed, start=start)


def _given(rules: AnyVariant | None) -> Rules:
    return Registry.default().rules("base" if rules is None else rules)


def _settings(diagram: str) -> _Settings:
    settings: _Settings = {}
    for key, text in _SETTING.findall(diagram):
        earlier = settings.get(key, []) if key in ("card", "cards", "counters") else []
        settings[key] = earlier + text.split()
    return settings


def _player(board: Board, settings: _Settings, rules: Rules) -> dict[str, Any]:
    money, counters = _number(settings, "money"), {}
    for word in settings.get("counters", ()):
        name, _, number = word.partition("=")
        if not number.isdecimal():
            raise InvalidArgument(f"counters: takes words such as energy=2, not {word!r}")
        counters[name] = int(number)
    cards: _Settings = {}
    for card in settings.get("card", []) + settings.get("cards", []):
        if not (decks := [deck for deck in rules.decks if card in deck.cards]):
            near = suggestion(card, [each.id for each in rules.cards])
            raise InvalidArgument(f"card: {card!r} is not a card{near}")
        with_room = [d for d in decks if len(cards.get(d.id, ())) < (d.keep or d.draw)]
        cards.setdefault((with_room or decks)[0].id, []).append(card)
    return {
        "tiles": {at: stack_name(kind, board.height(at)) for at, kind in board.tiles.items()},
        "sidewalks": board.sidewalks,
        "money": rules.variant.starting_money if money is None else money,
        "counters": counters,
        "cards": cards,
    }


def _number(settings: _Settings, key: str) -> int | None:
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
    hands = [words and [kind_starting(word.lower(), ids) for word in words] for words in written]
    box = Counter({zone.id: zone.per_player * len(hands) for zone in zones})
    spare = (box - Counter(zone for hand in hands for zone in hand or ())).elements()
    return tuple(
        (*hand, *islice(spare, max(size - len(hand), 0))) if hand else None for hand in hands
    )
