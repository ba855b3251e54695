"""Computer players. They see only views, and play any variant by its own scoring rules.

>>> from subdivision_core import new_game
>>> play_out(new_game(2, seed=1), [make_bot("greedy", seed=1), make_bot("random", seed=2)]).winners
(0,)
"""

from collections.abc import Callable, Iterable, Sequence
from sys import modules
from weakref import WeakKeyDictionary

from .. import Action, Bot, BotFactory, Game, InvalidArgument, Registry, View, hookimpl
from .._vocabulary.checks import expect, whole_argument
from .._vocabulary.public import name_publicly
from .._vocabulary.text import brief, listing, suggestion
from ._compiled import ExpertBot, SwiftBot
from ._learning import LEARNER, learn
from ._players import GreedyBot, PassingBot, PlanningBot, RandomBot, SearchBot, legal_choices
from ._turns import play_one

__all__ = [
    "GreedyBot",
    "RandomBot",
    "SearchBot",
    "learn",
    "make_bot",
    "play_out",
    "rank",
    "with_built_in_bots",
]

_RANKERS: dict[str, Callable[[int], PlanningBot | SwiftBot]] = {
    "greedy": GreedyBot,
    "search": SearchBot,
    "swift": SwiftBot,
    "expert": ExpertBot,
}


@hookimpl
def subdivision_bots() -> Iterable[BotFactory]:
    """Register our bots as a plugin registers its own."""
    yield BotFactory(id="random", make=RandomBot)
    yield BotFactory(id="greedy", make=GreedyBot)
    yield BotFactory(id="search", make=SearchBot)
    yield LEARNER
    yield BotFactory(id="swift", make=SwiftBot)
    yield BotFactory(id="expert", make=ExpertBot)
    yield BotFactory(id="pass", make=PassingBot)


_WITH_BOTS: WeakKeyDictionary[Registry, Registry] = WeakKeyDictionary()


def with_built_in_bots(registry: Registry | None = None) -> Registry:
    """A registry, or the default one, with our own bots added."""
    expect(registry := registry or Registry.default(), Registry, "a Registry")
    if registry not in _WITH_BOTS:
        _WITH_BOTS[registry] = registry.extended(modules[__name__])
    return _WITH_BOTS[registry]


def make_bot(id: str, *, seed: int = 0, registry: Registry | None = None) -> Bot:
    """A new bot of a registered kind: one of ours, or a plugin's.

    :raises PluginError: if there is no such kind.
    """
    return with_built_in_bots(registry).find(BotFactory, id).make(whole_argument(seed, "a seed"))


def rank(view: View, bot: str = "search", *, seed: int = 0) -> list[tuple[Action, float]]:
    """A bot's candidate actions, best first, each with the final total that it expects of it.

    The first is what ``make_bot(bot, seed=seed)`` would choose.

    :param bot: ``greedy``, ``search``, ``swift`` or ``expert``.
    """
    if not isinstance(bot, str) or bot not in _RANKERS:
        problem = f"only {listing(list(_RANKERS))} can rank actions, not {brief(bot)}"
        raise InvalidArgument(problem + suggestion(bot, _RANKERS))
    seat, _ = legal_choices(view)
    return _RANKERS[bot](whole_argument(seed, "a seed"))._ranking(view, seat)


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


name_publicly(globals())
