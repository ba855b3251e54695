"""The kinds of content, as the tables that the registry and content files go by."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from .._board.layout import BoardLayout
from .._rules.behaviour import Ability, Card, PlayRule
from .._rules.bonus import BonusTile
from .._rules.scoring import ScoringRule
from .._variant.variant import Variant, decks_of
from .bot import BotFactory

Content = BoardLayout | BonusTile | ScoringRule | Ability | PlayRule | Card | Variant | BotFactory
Item = TypeVar("Item", bound=Content)
Key = tuple[type, str]
"""A kind and an id, which together name one item."""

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


class Part(NamedTuple):
    """Content of one kind that a variant names."""

    kind: type[Content]
    ids: Callable[[Variant], Iterable[str]]


def _abilities(variant: Variant) -> Iterable[str]:
    return dict.fromkeys(
        [*(zone.ability for zone in variant.zones if zone.ability), *variant.abilities]
    )


def _cards(variant: Variant) -> Iterable[str]:
    return dict.fromkeys(card for deck in decks_of(variant) for card in deck.cards)


PARTS = {
    "bonus_tiles": Part(BonusTile, lambda variant: variant.bonus_tiles),
    "scoring_rules": Part(ScoringRule, lambda variant: variant.scoring_rules),
    "abilities": Part(Ability, _abilities),
    "play_rules": Part(PlayRule, lambda variant: variant.play_rules),
    "cards": Part(Card, _cards),
    "tie_breaks": Part(ScoringRule, lambda variant: variant.tie_breaks),
}
"""By the field of ``Rules`` that holds it."""

ADDABLE: dict[type[Content], str] = {
    ScoringRule: "scoring_rules",
    BonusTile: "bonus_tiles",
    PlayRule: "play_rules",
    Card: "cards",
}
"""What a content file may ``add``, and the field of ``Variant`` that then lists it."""
