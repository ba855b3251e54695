"""Asking a bot for a move."""

from .. import Bot, Game, IllegalAction, Refusal


def play_one(game: Game, seat: int, bot: Bot) -> Game:
    """The game after a bot's choice, which must be for its own seat."""
    action = bot.choose(game.view(seat))
    if getattr(action, "player", seat) != seat:
        message = f"the bot in seat {seat} tried to act for seat {action.player!r}"
        raise IllegalAction(message, code=Refusal.NOT_DUE, action=action)
    return game.play(action)
