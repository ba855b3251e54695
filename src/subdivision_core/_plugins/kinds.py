"""The kinds of content, and which of them a variant names."""

from typing import TypeVar

from .._board.layout import BoardLayout
from .._rules.behaviour import Ability, Card, PlayRule
from .._rules.bonus import BonusTile
from .._rules.scoring import ScoringRule
from .._variant.variant import Variant, decks_of
from .bot import BotFactory

Content = BoardLayout | BonusTile | ScoringRule | Ability | PlayRule | Card | Variant | BotFactory
Item = TypeVar("Item", bound=Content)
Key = tuple[type, str]
"""A kind and an id, which together name one item in all its revisions."""

HOOKS: dict[str, type[Content]] = {
    "subdivision_board_layouts": BoardLayout,
    "subdivision_bonus_tiles": BonusTile,
    "subdivision_scoring_rules": ScoringRule,
    "subdivision_abilities": Ability,
    "subdivision_play_rules": PlayRule,
    "subdivision_cards": Card,
    "subdivision_variants": Variant,
    "subdivision_bots": BotFactory,
}
"""Each hook takes no arguments, and returns or yields one kind of content."""
NOUNS: dict[type, str] = {
    Variant: "variant",
    BoardLayout: "board",
    BonusTile: "bonus tile",
    ScoringRule: "scoring rule",
    Ability: "ability",
    PlayRule: "play rule",
    Card: "card",
    BotFactory: "bot",
}
PARTS: dict[str, type[Content]] = {
    "bonus_tiles": BonusTile,
    "scoring_rules": ScoringRule,
    "abilities": Ability,
    "play_rules": PlayRule,
    "cards": Card,
    "tie_breaks": ScoringRule,
}
"""The fields of ``Rules`` that hold what the same fields of a ``Variant`` name."""
FIELDS = {"boards": BoardLayout, **PARTS}
"""All the fields of a ``Variant`` that name content."""


def key_of(item: Content) -> Key:
    """An item's kind and id."""
    return type(item), item.id


def revision_of(item: Content) -> int:
    """An item's revision. A bot has only one."""
    return getattr(item, "revision", 1)


def named_by(variant: Variant, part: str) -> tuple[str, ...]:
    """A variant's ids for one of its fields, with those of its zones and decks. They may repeat."""
    if part == "abilities":
        return (*(zone.ability for zone in variant.zones if zone.ability), *variant.abilities)
    if part == "cards":
        return tuple(card for deck in decks_of(variant) for card in deck.cards)
    return tuple(getattr(variant, part))
