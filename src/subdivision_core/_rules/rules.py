"""A variant with all of its content looked up: what a game is played by."""

from __future__ import annotations

from attrs import field, frozen

from .._board.board import Board, new_board
from .._board.diagram import in_diagram
from .._board.layout import BoardLayout
from .._board.tables import Tables, tables_for
from .._vocabulary import checks
from .._vocabulary.errors import InvalidArgument
from .._vocabulary.text import brief, suggestion
from .._vocabulary.tiles import TREE
from .bonus import BonusTile
from .context import Context
from .origin import Origin
from .scoring import ScoreSheet, ScoringRule, fill_sheet
from .variant import Variant, check_playable


@frozen(kw_only=True, cache_hash=True, repr=False)
class Rules:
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
    _origins: tuple[Origin, ...] = field(default=(), eq=False)
    _tables: Tables = field(init=False, eq=False)
    _tiles_by_round: tuple[tuple[BonusTile, ...], ...] = field(init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        check_content(self.variant, (self.layout,), self.bonus_tiles, self.scoring_rules)
        by_round = tuple(
            tuple(tile for tile in self.bonus_tiles if tile.round == number)
            for number in range(2, self.variant.rounds + 1)
        )
        object.__setattr__(self, "_tables", tables_for(self.variant, self.layout))
        object.__setattr__(self, "_tiles_by_round", by_round)

    def empty_board(self) -> Board:
        """A board as it is at the start."""
        return new_board(self._tables, self._tables.grid.all_parcels)

    def price(self, parcel: str, die: str) -> int:
        """What placing a zone on a parcel costs when the die shows a symbol."""
        if die not in self.variant.die:
            raise InvalidArgument(
                f"{brief(die)} is not on the die{suggestion(die, self.variant.die)}"
            )
        return self._tables.rolls[die].prices[self._tables.grid.parcel(parcel)]

    def score(self, context: Context) -> ScoreSheet:
        """One seat's sheet, for boards that need not come from a game.

        :raises PluginError: if a scoring rule fails.
        """
        return fill_sheet(self.scoring_rules, context)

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
        _check_symbols(layout, variant)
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


def _check_symbols(layout: BoardLayout, variant: Variant) -> None:
    known = {*variant.die, TREE}
    for symbol, token in zip(layout._drawing.symbols, layout._drawing.tokens, strict=True):
        if symbol not in known:
            near = suggestion(symbol, [*variant.die, TREE])
            raise in_diagram(layout.id, token.error(f"{symbol!r} is not on the die{near}"))
