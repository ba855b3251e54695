"""Reading logs, and keeping the secrets of a game that is still being played."""

from argparse import ArgumentParser

from .. import Game, InvalidArgument, Registry, dumps, loads
from .._formats.files import decode
from .._formats.parsing import parse_json
from .._formats.position import FORMAT as POSITION_FORMAT
from .._vocabulary import limits
from .._vocabulary.messages import tr
from .._vocabulary.text import as_id
from ..render import score_table
from ..render._scene import heading


def add_secrets(parser: ArgumentParser) -> None:
    """The ``--secrets`` flag."""
    about = "show an unfinished game's hands, discards, secret cards and latest moves"
    parser.add_argument("--secrets", action="store_true", help=about)


def is_position(data: bytes) -> bool:
    """Whether some JSON is meant as a position, and not as a log."""
    document = parse_json(decode(data, limits.JSON_BYTES))
    if not isinstance(document, dict):
        return False
    if "format" in document:
        return as_id(str(document["format"])) == POSITION_FORMAT
    return document.keys().isdisjoint({"deal", "actions"})


def has_secrets(game: Game) -> bool:
    """Whether a game knows what its players do not."""
    return game.secrets_known and not game.is_over


def without_secrets(game: Game, registry: Registry) -> Game:
    """A game that holds only what a spectator knows, so that no output can show more."""
    if not has_secrets(game):
        return game
    try:
        return loads(dumps(game, secrets=False), registry=registry)
    except InvalidArgument as error:
        raise InvalidArgument(tr("{error}; add --secrets to show the game", error=error)) from None


def result(game: Game) -> str:
    """The score table, and how far the game has got."""
    scores = score_table(game.names, game.scores(), game.winners)
    if game.is_over:
        return scores if game.winners else f"{scores}\n\n{tr('No winner: the target was missed.')}"
    standing = tr(
        "{moment}: unfinished after {count} action",
        "{moment}: unfinished after {count} actions",
        moment=heading(game.view(None)),
        count=game.action_count,
    )
    return f"{standing}\n\n{scores}"


def notice(game: Game) -> list[str]:
    """A last paragraph, if an unfinished game is shown without its secrets."""
    if game.secrets_known or game.is_over:
        return []
    return [tr("This is what a spectator knows. --secrets shows all that the log holds.")]
