"""The first state of a game: from empty boards, or from a position."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from .._board.places import pieces_on
from .._rules.rules import Rules, lookups_of
from .._vocabulary.text import brief, counted, suggestion
from .calendar import FIRST_TURN, Start, moment_of
from .deal import Deal, Fault, box, shuffled
from .position import Position, seats_in
from .seat import Seat, resumed
from .state import Stage, State
from .steps import begin_step, dealt_hands, roll, start_round
from .story import Story
from .table import Table, replaced, set_up


def first_state(
    rules: Rules,
    names: tuple[str, ...],
    deal: Deal,
    position: Position | None = None,
    story: Story | None = None,
) -> State:
    """The start of a game, from a deal and a position that have no faults."""
    start = start_of(position)
    moment, setup = start.moment, set_up(rules, names, start, deal.bonus_tiles, deal.cards)
    seats = (Seat(rules.empty_board(), rules.variant.starting_money),) * len(names)
    if position:
        given = zip(seats_in(position), position.pending, strict=True)
        seats = tuple([resumed(setup.lookups, seat, pending or ()) for seat, pending in given])
    table = Table(setup, moment, roll(deal, moment), seats, ((),) * (moment.round - 1))
    if story:
        story.step = moment.step
    if moment.turn and not (position and position.turn):
        table = start_round(table, story)
    return begin_step(Stage(table, deal, ()), dealt_hands(deal, table), story)


def start_of(position: Position | None) -> Start:
    """Where a game that starts from a position begins."""
    if position is None:
        return FIRST_TURN
    played = tuple([seat for seat, each in enumerate(position.pending) if each is not None])
    turn = position.turn or (None if played else 1)
    moment = moment_of(position.rules.variant, position.round or 1, turn)
    return Start(moment, played if turn else ())


def with_position(deal: Deal, position: Position, chance: Random | None = None) -> Deal:
    """A deal with all that a position gives, and nothing for the rounds before it.

    With a source of chance, the other hands and cards are drawn again from what is left.
    """
    variant, seats, start = position.rules.variant, len(position.names), start_of(position)
    number, turn = start.moment.round, start.moment.turn or 1
    given = Counter(zone for hand in position.hands for zone in hand or ())
    zones = shuffled([*(Counter(box(variant, seats)) - given).elements()], chance) if chance else []

    def hand(index: int, seat: int) -> tuple[str, ...]:
        size = start.hand_size(variant, index + 1, seat)
        if index + 1 == number and (own := position.hands[seat]) is not None:
            return tuple(sorted(own))
        if chance or index + 1 < number:
            return tuple(sorted(zones.pop() for _ in range(size)))
        return deal.hands[index][seat]

    rolls, cards = deal.rolls, deal.cards
    if position.die:
        rolls = replaced(rolls, number - 1, replaced(rolls[number - 1], turn - 1, position.die))
    if chance:
        spare = shuffled([card for card in variant.cards if card not in position.cards], chance)
        cards = tuple(own or spare.pop() for own in position.cards) if variant.cards else ()
    elif cards:
        cards = tuple(own or card for own, card in zip(position.cards, cards, strict=True))
    tiles = deal.bonus_tiles if position.bonus_tiles is None else position.bonus_tiles
    return Deal(
        tuple(tuple(hand(n, seat) for seat in range(seats)) for n in range(len(deal.hands))),
        rolls,
        (None,) * (number - 1) + tiles[number - 1 :],
        cards,
    )


def position_faults(position: Position) -> Iterator[Fault]:
    """Why no game can start from a position. Stop at the first, since later checks rely on it."""
    rules, variant = position.rules, position.rules.variant
    for key, most in (("round", variant.rounds), ("turn", variant.turns)):
        if (number := getattr(position, key)) is not None and not 1 <= number <= most:
            yield Fault(f".{key}", f"{variant.id!r} has {key}s 1 to {most}, not {brief(number)}")
    start = start_of(position)
    if start.moment.step < 0:
        yield Fault(".turn", "round 1 has no bonus step, so give the turn that is under way")
    if position.die is not None and position.die not in variant.die:
        near = suggestion(position.die, variant.die)
        yield Fault(".die", f"{brief(position.die)} is not on the die{near}")
    if position.bonus_tiles is not None and len(position.bonus_tiles) != variant.rounds - 1:
        yield Fault(".bonus_tiles", f"expected {variant.rounds - 1}, one for each later round")
    for number, tile in enumerate(position.bonus_tiles or (), 2):
        pool = lookups_of(rules).tile_pools[number - 2]
        if tile is not None and tile not in pool:
            problem = f"{brief(tile)} is not a bonus tile for round {number}"
            yield Fault(f".bonus_tiles[{number - 2}]", problem + suggestion(tile, pool))
    for seat in range(len(position.names)):
        for key, problem in _seat_problems(position, start, seat):
            yield Fault(f".players[{seat}].{key}", problem)
    yield from (Fault(".players", problem) for problem in _box_problems(position))


def _seat_problems(position: Position, start: Start, seat: int) -> Iterator[tuple[str, str]]:
    variant, lookups = position.rules.variant, lookups_of(position.rules)
    if (hand := position.hands[seat]) is not None:
        zones = [zone.id for zone in variant.zones]
        for zone in hand:
            if zone not in zones:
                yield "hand", f"{brief(zone)} is not a zone{suggestion(zone, zones)}"
        if len(hand) != (size := start.hand_size(variant, start.moment.round, seat)):
            held = counted(size, "zone")
            yield "hand", f"at {start.moment} this hand holds {held}, not {len(hand)}"
    if (card := position.cards[seat]) is not None:
        if card not in variant.cards:
            yield "card", f"{brief(card)} is not a card{suggestion(card, variant.cards)}"
        if position.cards.count(card) > 1:
            yield "card", f"two players have the card {card!r}"
    tiles, pending = position.boards[seat].tiles, position.pending[seat] or ()
    for index, (source, built) in enumerate(pending):
        kind = (fresh := lookups.activated.get((source, tiles.get(source, "")))) and fresh.zone
        if not kind or source in dict(pending[:index]):
            yield "pending", f"{brief(source)} is listed twice, or holds no zone with an ability"
        elif not 0 <= built < (1 if index else kind.at_most):
            problem = f"{source} cannot be pending with {brief(built)} built"
            yield "pending", f"{problem}; only the first may have begun"


def _box_problems(position: Position) -> Iterator[str]:
    rules, boards = position.rules, position.boards
    in_box = Counter(box(rules.variant, len(boards)))
    for zone, count in Counter(zone for hand in position.hands for zone in hand or ()).items():
        if count > in_box[zone]:
            yield f"the hands hold {count} {zone} zones, and this game has only {in_box[zone]}"
    lookups = lookups_of(rules)
    has_effects = rules.abilities or rules.play_rules or rules.cards
    for piece, most in lookups.limits:
        # Seats act at once, so in one step they may overdraw by all that their zones build.
        overdraft = sum(
            board.count(zone.id) * zone.at_most
            for board in boards
            for zone in rules.variant.zones
            if any(piece == limited for limited, _ in lookups.supplies.get(zone.builds or "", ()))
        )
        used = pieces_on(boards, piece)
        one_board = max(pieces_on((board,), piece) for board in boards)
        if one_board > most or (used > most + overdraft and not has_effects):
            yield f"the boards hold {counted(used, piece or 'improvement')}, and the box {most}"
