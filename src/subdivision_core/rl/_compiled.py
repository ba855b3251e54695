"""The solo game in the kernel: the picks, observations and rewards of many matches.

It is a second statement of :class:`~subdivision_core.encoding.PickEncoding`, held to the first
by tests that step both together.
"""

from typing import Any

from ..fast import _kernel as k

PARTS = (
    "tiles", "sidewalks", "money", "prices", "activated", "hand", "passed", "die", "round", "turn",
    "bonus_tiles", "source",
)  # fmt: skip
BLOCKS = ("discard", "source", "parcel", "edge", "end")

PLAN = [
    *((f"{part}_part", "i8") for part in PARTS),
    *((f"{block}_block", "i8") for block in BLOCKS),
    ("parcels", "i8"),
    ("edges", "i8"),
    ("largest", "i8"),
    ("scores_always", "i8"),
]
"""Where each part of an observation and each block of picks starts, and some counts."""

SLOT = [("source", "i8"), ("total", "i8"), ("has_passed", "i8"), ("passed", k.SEAT["hand"])]
"""What an environment holds beside its match."""

NO_PICK = -1
_SOURCE_ONLY = -2
"""In place of a move, for a pick that chooses among a source's targets next."""


@k.entry
def redeal(
    tables: k.Tables, die: Any, tiles: Any, first: k.Match, matches: Any, rows: Any, deals: Any
) -> None:
    """Make some matches new games like ``first``. A deal is its zones, faces and bonus tiles."""
    faces = tables.rounds * tables.hand_size
    drawn = faces + tables.rounds * tables.turns
    for index in range(len(rows)):
        match, deal = matches[rows[index]], deals[index]
        k.copy_match(tables, match, first)
        for number in range(tables.rounds):
            hand = match.dealt[number]
            hand.kinds = 0
            for zone in range(tables.zone_kinds):
                hand.count[zone] = 0
            for place in range(number * tables.hand_size, (number + 1) * tables.hand_size):
                hand.count[deal[place]] += 1
                hand.kinds |= 1 << deal[place]
            if number and deal[drawn + number - 1] != k.NOTHING:
                k.copy(match.tiles[number], tiles[deal[drawn + number - 1]])
        for turn in range(drawn - faces):
            k.copy(match.rolls[turn], die[deal[faces + turn]])
        k.copy(match.seats[0].hand, match.dealt[0])
        match.matching = match.rolls[0].matching


@k.entry
def step(
    tables: k.Tables,
    plan: Any,
    symbols: Any,
    matches: Any,
    slots: Any,
    picks: Any,
    moves: Any,
    observations: Any,
    masks: Any,
    refused: Any,
) -> None:
    """Play each match's pick, unless it is ``NO_PICK``, and fill in the blank arrays."""
    for row in range(len(matches)):
        match, slot = matches[row], slots[row]
        if picks[row] != NO_PICK:
            refused[row] = not _play(tables, plan, match, slot, picks[row], moves)
        if plan.scores_always or not match.due:
            slot.total = k.total(tables, match.seats[0])
        _observe(tables, plan, symbols, match, slot, observations[row])
        if match.due:
            building = _building(match.seats[0], slot)
            for n in range(k.list_moves(tables, match.seats[0], match.matching, moves)):
                pick = _pick_of(plan, slot, building, moves[n])
                if pick != NO_PICK:
                    masks[row, pick] = 1


@k.compiled
def _play(tables: k.Tables, plan: Any, match: k.Match, slot: Any, pick: int, moves: Any) -> bool:
    """Follow a pick and any forced ones after it, or say that it is not in the mask."""
    seat, turn = match.seats[0], match.turn
    building, move = _building(seat, slot), NO_PICK
    for n in range(k.list_moves(tables, seat, match.matching, moves)):
        if _pick_of(plan, slot, building, moves[n]) == pick:
            move = moves[n] if move == NO_PICK else _SOURCE_ONLY
    if move == _SOURCE_ONLY:
        slot.source = pick - plan.source_block
    elif move != NO_PICK:
        slot.source = k.NOTHING
        k.play(tables, match, 0, move)
        while seat.pending and seat.choices == 1:
            k.play(tables, match, 0, k.nth_move(tables, seat, match.matching, 0))
        if match.turn != turn or not match.due:
            # Alone, a seat passes its hand to itself.
            slot.has_passed = match.turn > 1 and match.due != 0
            k.copy(slot.passed, seat.hand)
    return move != NO_PICK


@k.inlined
def _building(seat: k.Seat, slot: Any) -> int:
    """The zone that builds next: the one picked, or the only one that could be."""
    usable = 0
    for source in k.members(seat.pending):
        usable |= (seat.options[source] > 0) << source
    return k.lowest(usable) if k.size(usable) == 1 else slot.source


@k.inlined
def _pick_of(plan: Any, slot: Any, building: int, move: int) -> Any:
    """The pick that leads towards a move now, if any."""
    verb, kind, source, target = k.parts_of(move)
    if verb == k.PLACE:
        return kind * plan.parcels + target
    if verb == k.DISCARD:
        return plan.discard_block + kind
    if verb == k.END:
        return plan.end_block if slot.source == k.NOTHING else NO_PICK
    if building == k.NOTHING:
        return plan.source_block + source
    if source != building:
        return NO_PICK
    return (plan.edge_block if verb == k.PAVE else plan.parcel_block) + target


@k.compiled
def _observe(
    tables: k.Tables, plan: Any, symbols: Any, match: k.Match, slot: Any, out: Any
) -> None:
    seat, turn = match.seats[0], match.turn if match.due else 0
    for parcel in k.members(tables.parcels & ~seat.empty):
        kind = seat.kind[parcel]
        plane = kind if kind < k.IMPROVEMENTS else kind - k.IMPROVEMENTS + tables.zone_kinds
        out[plan.tiles_part + plane * plan.parcels + parcel] = seat.height[parcel]
    for edge in range(plan.edges):
        out[plan.sidewalks_part + edge] = k.has_edge(seat.sidewalks, edge)
    out[plan.money_part] = min(seat.money, plan.largest)
    for source in k.members(seat.pending):
        out[plan.activated_part + source] = 1 + seat.built * (source == seat.begun)
    for zone in range(tables.zone_kinds):
        out[plan.hand_part + zone] = seat.hand.count[zone]
        out[plan.passed_part + zone] = slot.passed.count[zone] * slot.has_passed
    if turn:
        out[plan.die_part + symbols[match.rolls[match.round * tables.turns + turn - 1].face]] = 1
        for parcel in range(plan.parcels):
            matches = k.has(match.matching, parcel)
            price = tables.matching_price if matches else tables.placement_price
            out[plan.prices_part + parcel] = min(price, plan.largest)
    out[plan.round_part + match.round] = out[plan.turn_part + turn] = 1
    for number in range(1, tables.rounds):
        if match.tiles[number].index != k.NOTHING:
            out[plan.bonus_tiles_part + match.tiles[number].index] = 1
    building = _building(seat, slot)
    if building != k.NOTHING:
        out[plan.source_part + building] = 1
