"""Where an activated zone can build."""

# mypy: warn-return-any=False

from typing import Any

from .._vocabulary.limits import KINDS
from ._compiling import compiled, inlined
from ._machine import lowest, members, on_stack, size
from ._records import ANY_IMPROVEMENT, NOTHING, SIDEWALK, WORDS, Seat, Tables, record
from ._sets import add_edges, count_edges, has

no_edges = on_stack(record(edges=("i8", WORDS)), zeroed=True)


@inlined
def ability_at(tables: Tables, seat: Seat, source: int) -> Any:
    """The ability of the zone on a parcel."""
    return tables.abilities[seat.kind[source]]


@inlined
def is_locked(tables: Tables, seat: Seat) -> bool:
    """Whether an activation has begun and must go on before anything else."""
    return seat.begun != NOTHING and seat.built < ability_at(tables, seat, seat.begun).at_least


@inlined
def _needed(tables: Tables, seat: Seat, source: int) -> int:
    """How many more pieces there must be room and supply for."""
    built: int = seat.built if source == seat.begun else 0
    return max(ability_at(tables, seat, source).at_least - built, 1)


@inlined
def open_parcels(tables: Tables, seat: Seat, source: int) -> int:
    """The parcels on which a zone could build its next improvement."""
    ability, needed = ability_at(tables, seat, source), _needed(tables, seat, source)
    if min(seat.supply[ability.builds], seat.supply[ANY_IMPROVEMENT]) < needed:
        return 0
    if ability.blocked_arrows or (needed > 1 and tables.height[ability.builds] > 1):
        return _with_room(tables, seat, source, needed)
    targets = fitting(seat, ability.builds, ability.reach[source])
    return targets if size(targets) >= needed else 0


@inlined
def fitting(seat: Seat, kind: int, parcels: int) -> int:
    """Those of some parcels that are empty, or hold a stack of a kind that has room."""
    return parcels & (seat.empty | seat.unfinished & seat.improvements[kind & KINDS - 1])


@compiled
def _with_room(tables: Tables, seat: Seat, source: int, needed: int) -> int:
    """The targets that leave room for the rest. A tile on a blocked arrow hides what is behind."""
    kind = ability_at(tables, seat, source).builds
    targets = 0
    for target in members(fitting(seat, kind, _reach(tables, seat, source, seat.empty))):
        reach = _reach(tables, seat, source, seat.empty & ~(1 << target))
        room = 0
        for parcel in members(fitting(seat, kind, reach)):
            room += tables.height[kind] - seat.height[parcel]
        targets |= (room >= needed) << target
    return targets


@compiled
def _reach(tables: Tables, seat: Seat, source: int, clear: int) -> int:
    """The parcels that a zone reaches. A blocked arrow ends on the first that is not clear."""
    ability = ability_at(tables, seat, source)
    seen = 0 if ability.blocked_arrows else tables.parcels
    for direction in members(ability.blocked_arrows):
        parcel = tables.next_in_line[source, direction]
        while parcel != NOTHING:
            seen |= 1 << parcel
            parcel = tables.next_in_line[parcel, direction] if has(clear, parcel) else NOTHING
    return seen & ability.reach[source]


@inlined
def open_edges(tables: Tables, seat: Seat, source: int, edges: Any) -> None:
    """Fill an empty set with the edges on which a zone could lay its next sidewalk."""
    needed = _needed(tables, seat, source)
    if seat.supply[SIDEWALK] < needed or (needed > 1 and _edge_room(tables, seat, source) < needed):
        return
    kept, first = -int(source == seat.paver), -int(source != seat.begun)
    seat.paver = source
    for word in range(WORDS):
        seat.paved[word] &= kept
        seat.joined[word] &= kept
    _trace(tables, tables.sides[source], seat.sidewalks, seat.paved, seat.joined)
    for word in range(WORDS):
        edges[word] = seat.joined[word] | tables.sides[source, word] & first
    _keep_free(seat, edges)


@compiled
def _edge_room(tables: Tables, seat: Seat, source: int) -> int:
    edges = no_edges().edges
    _trace(tables, tables.sides[source], seat.bordered, no_edges().edges, edges)
    _keep_free(seat, edges)
    return count_edges(edges)


@inlined
def _keep_free(seat: Seat, edges: Any) -> None:
    for word in range(WORDS):
        edges[word] &= seat.bordered[word] & ~seat.sidewalks[word]


@inlined
def _trace(tables: Tables, seeds: Any, within: Any, reached: Any, joined: Any) -> None:
    """Go on tracing the networks of a set that hold any seed, and the edges joined to them."""
    while True:
        words = 0
        for word in range(WORDS):
            words |= ((seeds[word] | joined[word]) & within[word] & ~reached[word] != 0) << word
        if not words:
            return
        word = lowest(words)
        bit = lowest((seeds[word] | joined[word]) & within[word] & ~reached[word])
        reached[word] |= 1 << bit
        add_edges(joined, tables.joined[64 * word + bit])


@inlined
def survey(tables: Tables, seat: Seat) -> None:
    """Count where each activation could build now. If none could, all are dropped."""
    locked = is_locked(tables, seat)
    choices = 0
    for source in members(seat.pending):
        if locked and source != seat.begun:
            options = 0
        elif ability_at(tables, seat, source).builds == SIDEWALK:
            edges = no_edges().edges
            open_edges(tables, seat, source, edges)
            options = count_edges(edges)
        else:
            options = size(open_parcels(tables, seat, source))
        seat.options[source] = options
        choices += options
    seat.choices = choices + (not locked)
    if not choices:
        seat.pending, seat.begun = 0, NOTHING
