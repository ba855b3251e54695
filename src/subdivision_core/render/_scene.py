"""What text and pictures both show of a table of players."""

from typing import NamedTuple

from .. import (
    Board,
    BonusStatus,
    BonusTile,
    Game,
    InvalidArgument,
    Position,
    ScoreSheet,
    Variant,
    View,
)
from .._vocabulary.messages import joined, term, tr
from .._vocabulary.text import brief, printable

Subject = Board | View | Game | Position


class Seat(NamedTuple):
    """One player, as far as the subject shows."""

    name: str
    money: int
    board: Board
    hand: tuple[str, ...]
    sheet: ScoreSheet


class Scene(NamedTuple):
    """A table of players. ``view`` holds what is public, unless this is a position."""

    seats: list[Seat]
    winners: tuple[int, ...]
    view: View | None


def scene_of(subject: View | Game | Position) -> Scene:
    """All that a view or a position shows; for a game, every hand too."""
    view: View | None
    if isinstance(subject, Game):
        view = subject.view(None)
        held = [(player.money, player.board, player.hand) for player in subject.state.players]
    elif isinstance(subject, View | Position):
        view = subject if isinstance(subject, View) else None
        held = [
            (money, board, view.hand if view and seat == view.player else ())
            for seat, (money, board) in enumerate(zip(subject.money, subject.boards, strict=True))
        ]
    else:
        raise InvalidArgument(f"expected a board, view, game or position, not {brief(subject)}")
    seats = [
        Seat(printable(name), *holdings, sheet)
        for name, holdings, sheet in zip(subject.names, held, subject.scores(), strict=True)
    ]
    return Scene(seats, subject.winners, view)


def heading(view: View) -> str:
    """Where the game stands."""
    if view.is_over:
        return tr("Game over")
    variant = view.rules.variant
    facts = {"round": view.round, "rounds": variant.rounds}
    if view.turn is None:
        return tr("Round {round} of {rounds}, bonus step", **facts)
    return tr(
        "Round {round} of {rounds}, turn {turn} of {turns}",
        turn=view.turn,
        turns=variant.turns,
        **facts,
    )


def offer(tile: BonusTile) -> str:
    """A bonus tile in words."""
    facts = {"round": tile.round, "goal": tile.goal, "reward": tile.reward}
    return printable(tr("Before round {round}, for {goal}: {reward}", **facts))


def outcome(status: BonusStatus, scene: Scene) -> str:
    """Who won a bonus tile that has been checked."""
    names = [scene.seats[seat].name for seat in status.winners or ()]
    return tr("Won by {names}", names=joined(names)) if names else tr("Nobody won it")


def short_name(kind: str) -> str:
    """A kind as players read it, without its namespace."""
    return term(kind).rpartition(":")[2]


def colour_of(board: Board, kind: str) -> str:
    """A kind's colour, as ``#rrggbb``."""
    variant: Variant = board.variant
    return next(each.colour for each in variant.zones + variant.improvements if each.id == kind)


def is_dark(colour: str) -> bool:
    """Whether white reads better than black on a colour."""
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.299 * red + 0.587 * green + 0.114 * blue < 160
