"""A caller's start position and chosen cards, made ready for a game."""

from collections.abc import Sequence

from attrs import evolve

from .._game.errors import InvalidLog
from .._game.position import Position
from .._game.validity import start_faults
from .._play.rules import Rules
from .._play.seat import Seat
from .._vocabulary.errors import InvalidArgument
from .._vocabulary.text import brief, counted, suggestion
from .._vocabulary.values import replaced


def checked_start(start: Position, rules: Rules, names: tuple[str, ...]) -> Position:
    """A position under the game's own rules and names, if a game can start from it."""
    if len(start.names) != len(names):
        has, seats = counted(len(start.names), "board"), counted(len(names), "seat")
        raise InvalidArgument(f"the start has {has}, and the game {seats}")
    if start.rules.layout != rules.layout:
        raise InvalidArgument(f"the start is on {start.rules.layout.id!r}, not {rules.layout.id!r}")
    if start.rules is not rules:
        from .._formats.position import read_start, write_start  # cattrs is slow to import.

        try:
            return read_start(write_start(start), rules, names, "start")
        except InvalidLog as error:
            raise InvalidArgument(str(error)) from None
    for fault in start_faults(start):
        raise InvalidArgument(f"start{fault.path}: {fault.problem}")
    return evolve(start, names=names)


def as_a_start(start: Position) -> Position:
    """A position whose secret cards stay face down. Without a round it would pass for finished."""
    held = {card for seat in start._seats for card in seat.holdings.all_cards}
    has_secrets = held & start.rules._lookups.secrets
    return evolve(start, round=start.round or (1 if has_secrets else None), ended_a_game=False)


def with_chosen_cards(start: Position, cards: Sequence[str | None]) -> Position:
    """A position in which each seat that is given a card holds it, in place of its first."""
    rules, seats, began = start.rules, start._seats, start._began
    if isinstance(cards, str) or not isinstance(cards, Sequence) or len(cards) != len(seats):
        wanted = f"a card's id or None for each of {counted(len(seats), 'seat')}"
        raise InvalidArgument(f"cards must list {wanted}, not {brief(cards)}")
    decks = {
        card: index
        for index, deck in reversed([*enumerate(rules.decks)])
        for card in deck.cards
        if deck.to == "seat"
    }
    for player, card in enumerate(cards):
        if card is None:
            continue
        if not isinstance(card, str) or card not in decks:
            problem = f"{brief(card)} is not a card that a seat of {rules.variant.id!r} can draw"
            raise InvalidArgument(problem + suggestion(card, decks))
        seats = replaced(seats, player, _holding(seats[player], decks[card], card))
        if earlier := began[player]:
            began = replaced(began, player, _holding(earlier, decks[card], card))
    start = evolve(start, seats=seats, began=began)
    for fault in start_faults(start):
        raise InvalidArgument(f"cards: {fault.problem}")
    return start


def _holding(seat: Seat, deck: int, card: str) -> Seat:
    held = seat.holdings.cards[deck]
    cards = replaced(seat.holdings.cards, deck, held if card in held else (card, *held[1:]))
    return seat._replace(holdings=seat.holdings._replace(cards=cards))
