"""What a plugin registers to offer a bot."""

from collections.abc import Callable
from typing import Protocol

from attrs import field, frozen

from .._knowledge.view import View
from .._play.actions import Action
from .._vocabulary import checks
from .._vocabulary.values import Immutable


class Bot(Protocol):
    """Anything that picks actions. It is shown only a view, so it cannot cheat."""

    def choose(self, view: View, /) -> Action:
        """One of ``view.legal_actions()``. Called only when the view's seat is due."""


@frozen(kw_only=True)
class BotFactory(Immutable):
    """A kind of bot, under the id by which people ask for it."""

    id: str = field(validator=checks.an_id)
    """``namespace:name``."""
    make: Callable[[int], Bot] = field(validator=checks.a_function, eq=False, repr=False)
    """From a seed to a new bot; often just the class. The same seed must give the same play."""
