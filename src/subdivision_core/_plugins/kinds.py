"""The kinds of content, as the tables that the registry and content files go by."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from .._board.layout import BoardLayout
from .._rules.bonus import BonusTile
from .._rules.scoring import ScoringRule
from .._rules.variant import Variant
from .bot import BotFactory

Content = BoardLayout | BonusTile | ScoringRule | Variant | BotFactory
Item = TypeVar("Item", bound=Content)
Key = tuple[type, str]
"""A kind and an id, which together name one item."""

HOOKS: dict[str, type[Content]] = {
    "subdivision_board_layouts": BoardLayout,
    "subdivision_bonus_tiles": BonusTile,
    "subdivision_scoring_rules": ScoringRule,
    "subdivision_variants": Variant,
    "subdivision_bots": BotFactory,
}
NOUNS: dict[type, str] = {
    Variant: "variant",
    BoardLayout: "board",
    BonusTile: "bonus tile",
    ScoringRule: "scoring rule",
    BotFactory: "bot",
}


class Part(NamedTuple):
    """Content of one kind that a variant names."""

    kind: type[Content]
    ids: Callable[[Variant], Iterable[str]]


PARTS = {
    "bonus_tiles": Part(BonusTile, lambda variant: variant.bonus_tiles),
    "scoring_rules": Part(ScoringRule, lambda variant: variant.scoring_rules),
}
"""By the field of ``Rules`` that holds it, in the order that ``check_content`` takes."""

ADDABLE: dict[type[Content], str] = {
    ScoringRule: "scoring_rules",
    BonusTile: "bonus_tiles",
}
"""What a content file may ``add``, and the field of ``Variant`` that then lists it."""
