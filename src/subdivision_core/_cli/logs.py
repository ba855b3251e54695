"""Telling logs from positions, and showing a game without the secrets that it still has."""

from argparse import ArgumentParser
from typing import NamedTuple

from .. import Game, LimitExceeded, Position, View
from .._formats.files import decode
from .._formats.parsing import parse_json
from .._formats.position import FORMAT as POSITION_FORMAT
from .._game.publishing import for_spectators
from .._vocabulary import limits
from .._vocabulary.messages import tr
from .._vocabulary.text import as_id, printable
from ..render import score_table, to_text
from ..render._scene import heading
from .console import wants_colour


class Shown(NamedTuple):
    """A game, and whether all of it may be shown or only a spectator's part."""

    game: Game
    secrets: bool

    @classmethod
    def of(cls, game: Game, *, secrets: bool) -> "Shown":
        """Without its secrets, a game stops where its last step ended."""
        while not secrets and game.previous and game.previous.state.step == game.state.step:
            game = game.previous
        return cls(game, secrets)

    @property
    def table(self) -> Game | View:
        """What to score and to draw."""
        return self.game if self.secrets else self.game.view(None)

    def position(self) -> Position:
        """What to write as a position."""
        return self.game.position() if self.secrets else for_spectators(self.game.position())


def add_flags(parser: ArgumentParser) -> None:
    """The flags of the commands that show logs."""
    about = "show an unfinished game's hands, discards, secret cards and latest moves"
    parser.add_argument("--secrets", action="store_true", help=about)
    parser.add_argument("--ignore-scores", action="store_true", help="accept wrong recorded scores")


def is_open(game: Game) -> bool:
    """Whether a log has nothing to hide: its game is over, or it was written without secrets."""
    return game.is_over or not game.secrets_known


def is_position(data: bytes) -> bool:
    """Whether some JSON is meant as a position, and not as a log."""
    document = parse_json(decode(data, limits.JSON_BYTES))
    if not isinstance(document, dict):
        return False
    if "format" in document:
        return as_id(str(document["format"])) == POSITION_FORMAT
    return document.keys().isdisjoint({"deal", "actions"})


def result(shown: Shown) -> str:
    """The score table, and how far the game has got."""
    game = shown.game
    scores = score_table(game.names, shown.table.scores(), game.winners)
    if game.is_over:
        return scores if game.winners else f"{scores}\n\n{tr('No winner: the target was missed.')}"
    standing = tr(
        "{moment}: unfinished after {count} action",
        "{moment}: unfinished after {count} actions",
        moment=heading(game.view(None)),
        count=game.action_count,
    )
    return f"{standing}\n\n{scores}"


def picture(subject: Game | View) -> str:
    """All that a game or a view holds; the bare boards, and why, if scoring is past its limit."""
    colour = wants_colour()
    try:
        return to_text(subject, colour=colour, secrets=True)
    except LimitExceeded as error:
        view = subject if isinstance(subject, View) else subject.view(None)
        lines = []
        for name, board, money in zip(view.names, view.boards, view.money, strict=True):
            lines += [printable(f"{name}: ${money}"), to_text(board, colour=colour), ""]
        if view.hand:
            lines.append(tr("You hold {zones:and}.", zones=view.hand))
        lines.append(printable(tr("There are no scores: {reason}", reason=error)))
        return "\n".join(lines)


def notice(*, secrets: bool) -> list[str]:
    """A last paragraph, if something has been kept back."""
    return [] if secrets else [tr("This is what a spectator knows; --secrets shows the rest.")]
