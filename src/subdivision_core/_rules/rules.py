"""A variant with all of its content looked up: what a game is played by."""

from __future__ import annotations

from functools import partial
from typing import Any

from attrs import field, fields, frozen

from .._board.board import Board, empty_board
from .._board.kit import TileKind
from .._board.layout import BoardLayout, check_symbols
from .._vocabulary import checks
from .._vocabulary.errors import InvalidArgument
from .._vocabulary.text import brief, suggestion
from .._vocabulary.tiles import TREE
from .._vocabulary.values import Immutable
from .behaviour import Ability, Card, PlayRule
from .bonus import BonusTile
from .context import Context
from .lookups import Lookups, look_up
from .origin import Origin
from .scoring import (
    AWARDS,
    CARDS,
    ScoreItem,
    ScoreSheet,
    ScoringRule,
    checked_items,
    fill_sheet,
    score_items,
)
from .variant import Variant, check_playable


@frozen(kw_only=True, cache_hash=True, repr=False)
class Rules(Immutable):
    """A variant on one board, with its content in hand, so that play needs no registry.

    Get them from a game, a state or :meth:`Registry.rules`.
    """

    variant: Variant
    """The numbers and the kinds of tile."""
    layout: BoardLayout
    """The side of the board that everyone plays on."""
    bonus_tiles: tuple[BonusTile, ...]
    """All the tiles that could be drawn."""
    scoring_rules: tuple[ScoringRule, ...]
    """In the order of the score sheet."""
    abilities: tuple[Ability, ...] = ()
    """Those of its zones that are code."""
    play_rules: tuple[PlayRule, ...] = ()
    """Those that bind every seat."""
    cards: tuple[Card, ...] = ()
    """All the cards that could be dealt."""
    tie_breaks: tuple[ScoringRule, ...] = ()
    """In the order in which they are tried."""
    _origins: tuple[Origin, ...] = field(default=(), eq=False)
    _empty_board: Board = field(init=False, eq=False)
    _lookups: Lookups = field(init=False, eq=False)
    _gives_awards: bool = field(init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        variant = self.variant
        check_content(variant, (self.layout,), self.bonus_tiles, self.scoring_rules)
        kinds = [TileKind(zone.id, True) for zone in variant.zones]
        kinds += [
            TileKind(kind.id, False, kind.height, kind.carries_highway)
            for kind in variant.improvements
        ]
        play_rules = [*self.play_rules, *(card.rule for card in self.cards if card.rule)]
        awarding: list[object] = [*self.abilities, *(rule.react for rule in play_rules)]
        awarding += [tile for tile in self.bonus_tiles if tile.points]
        board = empty_board(variant, self.layout, kinds)
        object.__setattr__(self, "_empty_board", board)
        lookups = look_up(variant, board, self.bonus_tiles, self.abilities, self.cards, self.price)
        object.__setattr__(self, "_lookups", lookups)
        object.__setattr__(self, "_gives_awards", any(awarding))

    def empty_board(self) -> Board:
        """A board as it is at the start."""
        return self._empty_board

    def price(self, parcel: str, die: str) -> int:
        """What placing a zone on a parcel costs when the die shows a symbol, play rules aside."""
        variant = self.variant
        if not isinstance(die, str) or die not in variant.die:
            raise InvalidArgument(f"{brief(die)} is not on the die{suggestion(die, variant.die)}")
        matches = self.layout.symbol(parcel) in (die, TREE)
        return variant.matching_price if matches else variant.placement_price

    def score(self, context: Context) -> ScoreSheet:
        """One seat's sheet, for boards that need not come from a game, so with no award or card.

        :raises PluginError: if a scoring rule fails.
        """
        checks.expect(context, Context, "a context")
        return sheet_of(self, context, None, None)

    def __reduce__(self) -> tuple[Any, ...]:
        # The lookups do not pickle, and are quickly made again.
        given = {str(each.alias): getattr(self, each.name) for each in fields(Rules) if each.init}
        return partial(Rules, **given), ()

    def __repr__(self) -> str:
        return f"<Rules {self.variant.id} on {self.layout.id}>"


def check_content(
    variant: Variant,
    layouts: tuple[BoardLayout, ...],
    tiles: tuple[BonusTile, ...],
    rules: tuple[ScoringRule, ...],
) -> None:
    """Check that a variant and the content that it names fit together."""
    check_playable(variant)
    for layout in layouts:
        check_symbols(layout, variant.die)
    zones = [zone.id for zone in variant.zones]
    for tile in tiles:
        for kind in tile.activate:
            if kind not in zones:
                problem = f"its bonus tile {tile.id!r} activates the unknown zone {brief(kind)}"
                raise checks.invalid(variant, problem + suggestion(kind, zones))
    scored: dict[str, ScoringRule] = {}
    for rule in rules:
        if (first := scored.setdefault(rule.category, rule)) is not rule:
            raise checks.invalid(
                variant,
                f"{first.id!r} and {rule.id!r} both score the category {rule.category!r}; "
                f"rename one, or use with_scoring(..., replacing={first.id!r})",
            )


def sheet_of(
    rules: Rules, context: Context, awards: tuple[ScoreItem, ...] | None, card_id: str | None
) -> ScoreSheet:
    """One seat's sheet. It has ``awards`` if the rules could give any, or unless that is None."""
    lines = {}
    for rule in rules.scoring_rules:
        lines[rule.category] = score_items(rule.score, context, "scoring rule", rule.id)
    if awards is not None or rules._gives_awards:
        lines[AWARDS] = lines.get(AWARDS, ()) + (awards or ())
    if rules.cards:
        card = rules._lookups.cards.get(card_id)
        own = checked_items(card.score, context, "card", card.id) if card and card.score else ()
        lines[CARDS] = lines.get(CARDS, ()) + own
    return fill_sheet(lines)


def lookups_of(rules: Rules) -> Lookups:
    """What play looks up."""
    return rules._lookups


def origins_of(rules: Rules) -> tuple[Origin, ...]:
    """Where the content of some rules came from."""
    return rules._origins
