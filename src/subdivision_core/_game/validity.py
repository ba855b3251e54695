"""What makes a position valid, once its names have been read."""

from collections import Counter
from collections.abc import Iterator

from .._board.places import pieces_on
from .._play.box import zones_in_box
from .._play.calendar import Start
from .._play.deal import Fault
from .._play.decks import holders, without
from .._play.rules import Rules
from .._play.seat import Seat
from .._vocabulary.text import brief, counted, suggestion
from .._vocabulary.tiles import SIDEWALK
from .position import Position
from .start import zones_given

_Problems = Iterator[tuple[str, str]]


def position_faults(position: Position) -> Iterator[Fault]:
    """Why a position cannot be scored. Stop at the first, since later checks rely on it."""
    yield from (Fault(f".{key}", problem) for key, problem in _moment_problems(position))
    start = position._start()
    for seat in range(len(position.names)):
        for key, problem in _seat_problems(position, start, seat):
            yield Fault(f".players[{seat}].{key}", problem)
        for key, problem in _holding_problems(position.rules, position._seats[seat]):
            yield Fault(f".players[{seat}].{key}", problem)


def start_faults(position: Position) -> Iterator[Fault]:
    """Why no game can start from a position. Between them, boards may be scored that overdraw."""
    yield from position_faults(position)
    yield from (Fault(".players", problem) for problem in _box_problems(position))


def _moment_problems(position: Position) -> _Problems:
    variant, lookups = position.rules.variant, position.rules._lookups
    for key, most in (("round", variant.rounds), ("turn", variant.turns)):
        if (number := getattr(position, key)) is not None and not 1 <= number <= most:
            yield key, f"{variant.id!r} has {key}s 1 to {most}, not {brief(number)}"
    number, keep = position.round or 1, position._keep_before_turn
    keeps = [(each.round, each.next_turn) for each in lookups.calendar if each.phase == "keep"]
    if keep is not None and (position.turn or (number, keep) not in keeps):
        yield "keep_before_turn", f"no cards are kept before round {number}, turn {brief(keep)}"
    if position._is_under_way and not (position.turn or keep) and number == 1:
        yield "turn", "round 1 has no bonus step, so give the turn that is under way"
    if position.die is not None and position.die not in variant.die:
        yield (
            "die",
            f"{brief(position.die)} is not on the die{suggestion(position.die, variant.die)}",
        )
    if position.bonus_tiles is not None and len(position.bonus_tiles) != variant.rounds - 1:
        yield "bonus_tiles", f"expected {variant.rounds - 1}, one for each later round"
    for index, tile in enumerate(position.bonus_tiles or ()):
        if tile is not None and tile not in (pool := lookups.tile_pools[index]):
            problem = f"{brief(tile)} is not a bonus tile for round {index + 2}"
            yield f"bonus_tiles[{index}]", problem + suggestion(tile, pool)


def _seat_problems(position: Position, start: Start, player: int) -> _Problems:
    rules, seat, pick = position.rules, position._seats[player], position._picks[player]
    began, held = position._began[player], zones_given(position, player)
    size = start.hand_size(rules.variant, start.moment.round, player)
    has_picked = began and began.decisions.must_play and not seat.decisions.must_play
    if (pick.placed or pick.discarded) and (not has_picked or (pick.placed and pick.discarded)):
        yield "began", "a seat has placed or discarded one zone only if it has played since this"
    if (hand := position.hands[player]) is not None and len(held) != size:
        expected = counted(size - (len(held) - len(hand)), "zone")
        yield "hand", f"at {start.moment} this hand holds {expected}, not {len(hand)}"
    for each in filter(None, (seat, began)):
        is_busy = began or each.sent or each.decisions.offers or each.decisions.activations
        if is_busy and not position._is_under_way:
            yield "pending", "this seat is in the middle of a step, so give the turn"
        if start.moment.phase == "keep" and (each.sent or any(each.decisions[1:])):
            yield "pending", "a seat has nothing else to decide while it keeps cards"
    yield from _card_problems(position, player)


def _card_problems(position: Position, player: int) -> _Problems:
    rules, seats = position.rules, position._seats
    for index, deck in enumerate(rules.decks):
        key = "card" if index == 0 and rules.variant.cards else "cards"
        rows = [seat.holdings.cards[index] for seat in seats]
        if len(rows[player]) > deck._in_force:
            yield key, f"a seat has {counted(deck._in_force, 'card')} of {deck.id!r} in force"
        if deck.to == "table" and rows[player] != rows[0]:
            yield key, f"the cards of {deck.id!r} are the table's, so all seats have the same"
        rows = [
            (*row, *without(pick.drawn[index] if pick.drawn else (), row))
            for row, pick in zip(rows, position._picks, strict=True)
        ]
        if len(rows[player]) > deck.draw:
            yield "drawn", f"a seat draws {counted(deck.draw, 'card')} of {deck.id!r}"
        dealt = [card for row in rows[: holders(deck, len(seats))] for card in row if card]
        for card in filter(rows[player].__contains__, without(dealt, deck.cards)):
            yield key, f"the card {card!r} is held more often than its deck has it"
        hidden = [card for seat in seats for card in seat.holdings.cards[index] if not card]
        if len(hidden) > sum(card in rules._lookups.secrets for card in without(deck.cards, dealt)):
            yield key, f"{deck.id!r} has too few secret cards for those that are null"


def _holding_problems(rules: Rules, seat: Seat) -> _Problems:
    for piece, most in rules._lookups.box.items():
        if (used := pieces_on(seat.holdings.board, piece)) > most:
            noun = {SIDEWALK: "sidewalks", None: "improvements"}.get(piece, f"{piece} tiles")
            key = "sidewalks" if piece == SIDEWALK else "tiles"
            yield key, f"the board has {used} {noun}, and the box holds {most}"
    activations, offers = seat.decisions.activations, seat.decisions.offers
    for key, sources in (("pending", activations), ("offers", offers)):
        for source, count in Counter(each.source for each in sources).items():
            if count > 1:
                yield key, f"{brief(source)} is listed twice"
    for index, each in enumerate(activations):
        if each.built and (index or seat.decisions.must_play):
            problem = f"{each.source} cannot be pending with {each.built} built"
            yield "pending", f"{problem}; only the first may have begun"


def _box_problems(position: Position) -> Iterator[str]:
    rules, boards, limits = position.rules, position.boards, position.rules._lookups.limits
    in_box = Counter(zones_in_box(rules.variant, len(boards)))
    held = Counter(zone for seat in range(len(boards)) for zone in zones_given(position, seat))
    for zone in held - in_box:
        yield f"the hands hold {held[zone]} {zone} zones, and this game has only {in_box[zone]}"
    if rules.abilities or rules.play_rules or rules.cards:
        return  # There is no telling how far effects can overdraw the box.
    for piece, most in rules._lookups.box.items():
        # Seats act at once, so in one step they may overdraw by all that their zones build.
        overdraft = sum(
            board.count(zone.id) * zone.at_most
            for board in boards
            for zone in rules.variant.zones
            if piece in limits.get(zone.builds or "", ())
        )
        if (used := sum(pieces_on(board, piece) for board in boards)) > most + overdraft:
            yield f"the boards hold {counted(used, piece or 'improvement')}, and the box {most}"
