"""Computer players. They see only views, and play any variant by its own scoring rules.

>>> from subdivision_core import new_game
>>> play_out(new_game(2, seed=1), [make_bot("greedy", seed=1), make_bot("random", seed=2)]).winners
(0,)
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from sys import modules

from .. import Bot, BotFactory, Game, InvalidArgument, Registry, hookimpl
from ._players import GreedyBot, RandomBot, SearchBot
from ._turns import play_one

__all__ = ["GreedyBot", "RandomBot", "SearchBot", "make_bot", "play_out", "with_built_in_bots"]


@hookimpl
def subdivision_bots() -> Iterable[BotFactory]:
    """Register our bots as a plugin registers its own."""
    yield BotFactory(id="random", make=RandomBot)
    yield BotFactory(id="greedy", make=GreedyBot)
    yield BotFactory(id="search", make=SearchBot)


@lru_cache(maxsize=16)
def with_built_in_bots(registry: Registry | None = None) -> Registry:
    """A registry, or the default one, with ``random``, ``greedy`` and ``search`` added."""
    return (registry or Registry.default()).extended(modules[__name__])


def make_bot(id: str, *, seed: int = 0, registry: Registry | None = None) -> Bot:
    """A new bot of a registered kind: one of ours, or a plugin's.

    :raises PluginError: if there is no such kind.
    """
    return with_built_in_bots(registry).find(BotFactory, id).make(seed)


def play_out(game: Game, bots: Sequence[Bot | None]) -> Game:
    """Let a bot in each seat play until the game ends, or only ``None`` seats are due."""
    if len(bots) != len(game.names):
        raise InvalidArgument(f"the game has {len(game.names)} seats, but {len(bots)} bots")
    for bot in bots:
        if bot is not None and (isinstance(bot, type) or not hasattr(bot, "choose")):
            raise InvalidArgument(f"expected a bot, such as make_bot('greedy'), not {bot!r}")
    while due := [(seat, bot) for seat in game.to_act if (bot := bots[seat]) is not None]:
        seat, bot = due[0]
        game = play_one(game, seat, bot)
    return game
