"""Why an action is illegal, in a player's words.

A message may use only what the acting seat can see, since servers pass it on.
"""

from collections.abc import Iterator

from .._board.board import Board
from .._board.tables import Site
from .._vocabulary.errors import IllegalAction, Refusal
from .._vocabulary.text import a, brief, counted, listing, suggestion
from .abilities import is_locked, lacks_supply, open_edges, open_parcels, reach
from .actions import Action, Build, Discard, EndTurn, LaySidewalk, PlaceZone
from .moves import MOVES
from .state import PENDING, State, is_seat, no_seat

Reasons = Iterator[tuple[Refusal, str]]


def refusal(state: State, action: Action) -> IllegalAction:
    """The error for an action that the reducer has refused."""
    code, message = next(_reasons(state, action))
    return IllegalAction(message, code=code, action=action)


def _reasons(state: State, action: Action) -> Reasons:
    """Only the first reason is read, so each check may assume that the earlier ones passed."""
    if type(action) not in MOVES:
        kinds = listing((kind.__name__ for kind in MOVES), "or")
        yield Refusal.NOT_AN_ACTION, f"{brief(action)} is not a {kinds}"
    if not is_seat(action.player, len(state.players)):
        yield Refusal.UNKNOWN_PLAYER, no_seat(action.player, len(state.players))
    if state.is_over:
        yield Refusal.GAME_OVER, "the game is over"
    player, name = state.players[action.player], state.names[action.player]
    yield from _unknown_names(action, player.board)
    if action.player not in state.to_act:
        yield Refusal.NOT_DUE, f"{name} has nothing left to decide and is waiting for the others"

    if isinstance(action, PlaceZone | Discard):
        yield from _pick(state, action)
    elif not (pending := state._seats[action.player][PENDING]):
        yield Refusal.MUST_PLAY_ZONE, f"{name} must first place or discard a zone"
    else:
        site, built, _ = pending[0]
        elsewhere = isinstance(action, EndTurn) or action.source != site.source
        if elsewhere and is_locked(pending):
            missing = counted(site.at_least - built, f"more {site.piece.id}")
            yield Refusal.MUST_FINISH_BUILDING, f"{_zone(site)} must first build {missing}"
        if not isinstance(action, EndTurn):
            yield from _activation(state, action)


def _unknown_names(action: Action, board: Board) -> Reasons:
    grid, variant = board._grid, board.variant
    for field, code, kinds in (
        ("zone", Refusal.UNKNOWN_ZONE, variant.zones),
        ("improvement", Refusal.UNKNOWN_IMPROVEMENT, variant.improvements),
    ):
        known = [kind.id for kind in kinds]
        if hasattr(action, field) and (name := getattr(action, field)) not in known:
            yield code, f"there is no {field} {brief(name)}{suggestion(name, known)}"
    for field in ("source", "at"):
        if hasattr(action, field) and (name := getattr(action, field)) not in grid.parcels:
            yield Refusal.UNKNOWN_PARCEL, grid.no_parcel(name)
    if isinstance(action, LaySidewalk) and action.edge not in tuple(grid.edge_index):
        yield Refusal.UNKNOWN_EDGE, grid.no_edge(action.edge)


def _pick(state: State, action: PlaceZone | Discard) -> Reasons:
    player, name = state.players[action.player], state.names[action.player]
    if state._seats[action.player][PENDING]:
        why = "has played a zone this turn" if state.turn else "plays no zone in a bonus step"
        yield Refusal.CANNOT_PLAY_ZONE, f"{name} {why}, and may only build or end the turn"
    if action.zone not in player.hand:
        problem = f"{name} has no {action.zone} zone, only {listing(dict.fromkeys(player.hand))}"
        yield Refusal.ZONE_NOT_IN_HAND, problem
    if isinstance(action, PlaceZone):
        yield from _occupied(player.board, action.at)
        symbol = player.board.layout.symbol(action.at)
        price = state._stage.roll.prices[player.board._grid.parcel(action.at)]
        problem = (
            f"{action.at} shows {a(symbol)} and the die shows {a(str(state.die))}; "
            f"placing there costs ${price} and {name} has ${player.money}"
        )
        yield Refusal.CANNOT_AFFORD, problem


def _activation(state: State, action: Build | LaySidewalk) -> Reasons:
    board = state.players[action.player].board
    pending = state._seats[action.player][PENDING]
    activated = {site.source: (site, built) for site, built, _ in pending}
    if action.source not in activated:
        problem = f"{action.source} has no activation left to use; try {listing(activated, 'or')}"
        yield Refusal.NOT_ACTIVATED, problem
    site, built = activated[action.source]
    piece = site.piece
    wanted = action.improvement if isinstance(action, Build) else board._tables.sidewalk.id
    if wanted != piece.id:
        yield Refusal.WRONG_PIECE, f"{_zone(site)} builds {piece.id}s, not {wanted}s"
    needed = site.needs[built]
    if lacks_supply(state._stage, action.player, board._bits, piece, needed):
        problem = f"no {piece.id}s" if needed == 1 else f"fewer than {needed} {piece.id}s"
        yield Refusal.OUT_OF_SUPPLY, f"the box has {problem} left"

    if isinstance(action, Build):
        yield from _parcel(board, site, action.at)
    else:
        yield from _edge(board, site, built, action.edge)
    problem = f"{_zone(site)} must build {counted(needed, piece.id)}, and the rest would not fit"
    yield Refusal.NO_ROOM, problem


def _parcel(board: Board, site: Site, at: str) -> Reasons:
    parcel = 1 << board._grid.parcel_index[at]
    if not parcel & reach(site, board._bits):
        zone = site.zone
        where = [f"along its arrows ({listing(zone.arrows)})"] if zone.arrows else []
        where += [f"within {counted(zone.reach, 'step')}"] if zone.reach else []
        where += ["up to the first tile"] if zone.blocked else []
        problem = (
            f"{_zone(site)} cannot reach {at}: it builds {', '.join(where) or 'around itself'}"
        )
        yield Refusal.OUT_OF_REACH, problem
    if not parcel & open_parcels(site, board._bits):
        yield from _occupied(board, at)


def _edge(board: Board, site: Site, built: int, name: str) -> Reasons:
    edge = 1 << board._grid.edge_index[name]
    if edge & board._sidewalks:
        yield Refusal.EDGE_OCCUPIED, f"{name} already has a sidewalk"
    if not edge & board._bordered:
        yield Refusal.EDGE_BORDERS_NO_TILE, f"{name} borders no tile, and a sidewalk must"
    if not edge & open_edges(board._tables, site, built, board._bits):
        how = "joined to a sidewalk of" if built else "on a side, or joined to a sidewalk, of"
        yield Refusal.SIDEWALK_NOT_JOINED, f"{name} is not {how} {_zone(site)}"


def _occupied(board: Board, at: str) -> Reasons:
    if kind := board.tile(at):
        height = board.height(at)
        what = f"{kind} zone" if at in board.zones else kind
        stack = f" {height} high" if height > 1 else ""
        yield Refusal.PARCEL_OCCUPIED, f"{at} already holds {a(what)}{stack}"


def _zone(site: Site) -> str:
    return f"the {site.zone.id} zone at {site.source}"
