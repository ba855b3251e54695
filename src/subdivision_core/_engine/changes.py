"""The changes that moves and effects share. Each tells the story what it did, if there is one.

A change checks nothing: ``conditions`` says when one is allowed.
"""

from .._board.board import Board, add_sidewalk, add_tile
from .._board.places import Tiles
from .._rules.lookups import Activated
from .income import income
from .story import Story
from .table import Pending, Table

Activations = tuple[Activated, ...]


def put(
    table: Table, player: int, board: Board, kind: str, at: str, source: str, story: Story | None
) -> tuple[Board, int]:
    """The board with one more tile, and the dollars that the tile earns.

    The source is the parcel of the zone that built it, or ``""`` for a zone from the hand.
    """
    paid = income(table.setup.lookups, board, kind, at)
    board = add_tile(board, at, kind)
    if story:
        story.tile_put(player, board, at, source, paid)
    return board, sum(paid.values()) if paid else 0


def pave(player: int, board: Board, edge: str, source: str, story: Story | None) -> Board:
    """A board with one more sidewalk."""
    if story:
        story.sidewalk_laid(player, board.canonical_edge(edge), source)
    return add_sidewalk(board, edge)


def activate(
    table: Table, player: int, board: Board, zones: Tiles, story: Story | None
) -> Activations:
    """An activation for each of some zones that have an ability."""
    if story and zones:
        story.zones_activated(player, board, dict(zones))
    fresh: Activations = ()
    for zone in zones:
        fresh += (table.setup.lookups.activated[zone],)
    return fresh


def resumed(table: Table, board: Board, pending: Pending) -> Activations:
    """Activations from their parcels and the pieces built, as tables and positions list them."""
    activations: Activations = ()
    for at, built in pending:
        activation = table.setup.lookups.activated[at, board.tile(at) or ""]
        for _ in range(built):
            activation = activation.rest[0]
        activations += (activation,)
    return activations


def after_use(activations: Activations, used: Activated) -> Activations:
    """What is left after one use of an activation, which gives up any other that had begun."""
    left = used.rest
    for other in activations:
        if other is not used and not other.built:
            left += (other,)
    return left
