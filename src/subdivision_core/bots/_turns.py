"""Asking a bot for a move."""

from .. import Bot, Game, IllegalAction, PluginError, Refusal
from .._vocabulary.errors import plugin_line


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
