"""The hooks. Each takes no arguments, and returns or yields values that have an ``id``."""

from collections.abc import Iterable

import pluggy

from .._board.layout import BoardLayout
from .._rules.behaviour import Ability, Card, PlayRule
from .._rules.bonus import BonusTile
from .._rules.scoring import ScoringRule
from .._variant.variant import Variant
from .._vocabulary.hooks import PROJECT
from .bot import BotFactory

hookspec = pluggy.HookspecMarker(PROJECT)


@hookspec
def subdivision_board_layouts() -> Iterable[BoardLayout]:  # type: ignore[empty-body]
    """Boards to play on."""


@hookspec
def subdivision_bonus_tiles() -> Iterable[BonusTile]:  # type: ignore[empty-body]
    """Bonus tiles that variants may draw from."""


@hookspec
def subdivision_scoring_rules() -> Iterable[ScoringRule]:  # type: ignore[empty-body]
    """Scoring rules that variants may pick."""


@hookspec
def subdivision_abilities() -> Iterable[Ability]:  # type: ignore[empty-body]
    """Abilities that variants may give to zones."""


@hookspec
def subdivision_play_rules() -> Iterable[PlayRule]:  # type: ignore[empty-body]
    """Rules about where tiles go, what zones cost, and what follows from a move."""


@hookspec
def subdivision_cards() -> Iterable[Card]:  # type: ignore[empty-body]
    """Powers and goals that variants may deal to seats."""


@hookspec
def subdivision_variants() -> Iterable[Variant]:  # type: ignore[empty-body]
    """Ways to play."""


@hookspec
def subdivision_bots() -> Iterable[BotFactory]:  # type: ignore[empty-body]
    """Computer players."""
