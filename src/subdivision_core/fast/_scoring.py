"""The base game's scoring functions and measures."""

# mypy: warn-return-any=False

from ._compiling import compiled, inlined, merged
from ._machine import members, size
from ._records import (
    CONNECTED,
    COVERED,
    DOLLARS,
    FINISHED,
    HIGHWAY,
    IMPROVEMENT_KINDS,
    PARKS,
    SCHOOLS,
    SIDEWALKS,
    TILES,
    WALK,
    ZONE_KINDS,
    Seat,
    Tables,
    Tile,
)
from ._sets import around
from ._walks import longest_walk, zones_among


@compiled
def total(tables: Tables, seat: Seat) -> int:
    """A seat's score as its board stands."""
    points: int = seat.awards
    for line in range(tables.lines):
        points += line_points(tables, seat, line)
    return points


@compiled
def line_points(tables: Tables, seat: Seat, line: int) -> int:
    """One line of a seat's score sheet."""
    if tables.line_function[line] == SIDEWALKS:
        return longest_walk(tables, seat)[1]
    connected = connected_zones(tables, seat) if tables.line_function[line] == HIGHWAY else 0
    return tile_points(tables, seat, line, connected)


@inlined
def tile_points(tables: Tables, seat: Seat, line: int, connected: int) -> int:
    """Any line but the sidewalk's, given how many zones reach the highway."""
    function = tables.line_function[line]
    number: int = tables.line_number[line]
    if function == PARKS:
        return number * _park_pairs(tables, seat)
    if function == SCHOOLS:
        return number * finished_schools(tables, seat)
    if function == DOLLARS:
        return seat.money // number
    if function == HIGHWAY:
        return number * connected
    printed = 0
    for parcel in members(seat.empty):
        printed += tables.points[parcel]
    return printed


@inlined
def _park_pairs(tables: Tables, seat: Seat) -> int:
    pairs = 0
    for park in members(seat.parks):
        pairs += size(tables.adjacent[park] & ~seat.empty & ~seat.parks)
    return pairs


@inlined
def finished_schools(tables: Tables, seat: Seat) -> int:
    """The schools at their full height."""
    tiles: int = seat.count[tables.school]
    for parcel in members(seat.unfinished):
        tiles -= seat.height[parcel] * (seat.kind[parcel] == tables.school)
    return tiles // tables.height[tables.school]


@inlined
def reaching_highway(tables: Tables, passable: int) -> int:
    """The parcels that touch the highway, or adjoin a chain of passable ones that does."""
    reached: int = tables.by_highway
    crossed = 0
    while reached & passable != crossed:
        crossed = reached & passable
        reached |= around(tables, crossed)
    return reached


@inlined
def connected_zones(tables: Tables, seat: Seat) -> int:
    """How many zones reach the highway."""
    return size(seat.zones & reaching_highway(tables, seat.empty | seat.carriers))


@merged
def progress(tables: Tables, seat: Seat, tile: Tile) -> int:
    """A seat's measure, to hold against a bonus tile."""
    if tile.measure == WALK:
        return longest_walk(tables, seat)[0]
    if tile.measure == CONNECTED:
        return connected_zones(tables, seat)
    return counted(tables, seat, tile)


@inlined
def counted(tables: Tables, seat: Seat, tile: Tile) -> int:
    """Any measure that needs no search."""
    if tile.measure == TILES:
        return seat.count[tile.kind]
    if tile.measure == ZONE_KINDS:
        return zones_among(seat.kinds)
    if tile.measure == IMPROVEMENT_KINDS:
        return size(seat.kinds) - zones_among(seat.kinds)
    if tile.measure == COVERED:
        return size(tables.parcels & ~seat.empty)
    if tile.measure == FINISHED:
        return finished_schools(tables, seat)
    return seat.money
