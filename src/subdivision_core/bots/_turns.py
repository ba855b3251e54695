"""Seeding a bot, and asking it for a move."""

from hashlib import sha256

from .. import Bot, Game, IllegalAction, PluginError, Refusal
from .._vocabulary.errors import plugin_line


def bot_seed(seat: int, game: int = 0) -> int:
    """The seed for a seat's bot in the so-manyth game of a run.

    It owes nothing to the seed of the deal or of the run, or a bot could find that by trial and
    deal the game again. It is hashed so as not to equal a seed that someone might pick.
    """
    return int.from_bytes(sha256(f"the bot in seat {seat} of game {game}".encode()).digest()[:6])


def play_one(game: Game, seat: int, bot: Bot) -> Game:
    """The game after a bot's choice, which must be for its own seat."""
    action = bot.choose(game.view(seat))
    if getattr(action, "player", seat) != seat:
        message = f"the bot in seat {seat} tried to act for seat {action.player!r}"
        raise IllegalAction(message, code=Refusal.NOT_DUE, action=action)
    return game.play(action)


def blame_bot(id: str, seat: int, error: BaseException) -> str:
    """Why a bot made no move. If a rule failed under it, the error already names that rule."""
    if isinstance(error, PluginError):
        return str(error)
    cause = f"{type(error).__name__}: {error}{plugin_line(error)}"
    return f"the bot {id!r} in seat {seat} failed with {cause}"
