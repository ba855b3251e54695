"""A variant with all of its content looked up: what a game is played by."""

from collections.abc import Iterator, Mapping
from functools import partial
from types import MappingProxyType
from typing import Any

from attrs import field, fields, frozen

from .._board.board import Board, empty_board
from .._board.layout import BoardLayout, check_symbols
from .._rules.behaviour import Ability, Card, PlayRule
from .._rules.bonus import BonusTile, Measure
from .._rules.context import Context
from .._rules.effects import Award
from .._rules.holdings import Cards
from .._rules.origin import Origin
from .._rules.scoring import (
    AWARDS,
    CARDS,
    ScoreItem,
    ScoreSheet,
    ScoringRule,
    checked_items,
    fill_sheet,
    score_items,
)
from .._variant.deck import Deck
from .._variant.variant import Variant, check_playable
from .._vocabulary import checks
from .._vocabulary.authors import authors_of, in_play
from .._vocabulary.errors import InvalidArgument
from .._vocabulary.messages import words_of
from .._vocabulary.text import brief, suggestion
from .._vocabulary.values import Immutable, Memo
from .lookups import (
    Binding,
    LayoutLookups,
    VariantLookups,
    bind,
    look_up_layout,
    look_up_variant,
    printed_price,
)


@frozen(kw_only=True, cache_hash=True, repr=False)
class Rules(Immutable):
    """A variant on one board, with its content in hand, so that play needs no registry.

    Get them from a game, a state or :meth:`Registry.rules`.
    """

    variant: Variant
    """The numbers and the kinds of tile."""
    layout: BoardLayout
    """The side of the board that everyone plays on, unless a card gives them another."""
    bonus_tiles: tuple[BonusTile, ...]
    """All the tiles that could be drawn."""
    scoring_rules: tuple[ScoringRule, ...]
    """In the order of the score sheet."""
    abilities: tuple[Ability, ...] = ()
    """All that are code: its zones', its own, and then its cards'."""
    play_rules: tuple[PlayRule, ...] = ()
    """Those that bind every seat."""
    cards: tuple[Card, ...] = ()
    """All the cards of all its decks, each once."""
    tie_breaks: tuple[ScoringRule, ...] = ()
    """In the order in which they are tried."""
    _origins: tuple[Origin, ...] = field(default=(), eq=False)
    _skips_unpaid: bool = False
    """Whether a reaction goes on past a ``Pay`` that is not met, as it did in version 2 logs."""
    _lookups: VariantLookups = field(init=False, eq=False)
    _layouts: Mapping[str, LayoutLookups] = field(init=False, eq=False)
    _binding: Mapping[tuple[Cards, ...], Binding] = field(init=False, eq=False)
    _gives_awards: bool = field(init=False, eq=False)
    _authors: tuple[str, ...] = field(init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        variant, cards, keep = self.variant, self.cards, partial(object.__setattr__, self)
        powers = [card.ability for card in cards if card.ability]
        keep("abilities", tuple(dict.fromkeys([*self.abilities, *powers])))
        layouts = tuple(dict.fromkeys([self.layout, *(card.board for card in cards if card.board)]))
        check_content(variant, layouts, self.bonus_tiles, self.scoring_rules)
        lookups = look_up_variant(variant, self.bonus_tiles, self.abilities, cards)
        keep("_lookups", lookups)
        for problem in _card_problems(self, layouts):
            raise checks.invalid(variant, problem)
        boards = {layout.id: empty_board(variant, layout) for layout in layouts}
        tables = {id: look_up_layout(boards[id], lookups) for id in boards}
        keep("_layouts", MappingProxyType(tables))
        keep("_binding", Memo(partial(bind, self.play_rules, lookups, tables)))
        play_rules = [*self.play_rules, *(card.rule for card in cards if card.rule)]
        reacts = any(rule.react or rule.each_turn for rule in play_rules)
        has_points = any(tile.points for tile in self.bonus_tiles)
        keep("_gives_awards", bool(self.abilities) or reacts or has_points)
        measures = [tile.measure for tile in self.bonus_tiles if isinstance(tile.measure, Measure)]
        code = (*self.abilities, *play_rules, *cards, *self.scoring_rules, *self.tie_breaks)
        others = (*variant.decks, *self.bonus_tiles, *measures)
        keep("_authors", authors_of(*boards.values(), *code, *others))
        in_play.update(self._authors)

    @property
    def decks(self) -> tuple[Deck, ...]:
        """All its decks. That of ``with_cards`` is first, and has the id ``cards``."""
        return self._lookups.decks

    def empty_board(self) -> Board:
        """A board as it is at the start."""
        return self._layouts[self.layout.id].empty_board

    def price(self, parcel: str, die: str) -> int:
        """What placing a zone on a parcel costs when the die shows a symbol, play rules aside."""
        faces = self.variant.die
        if not isinstance(die, str) or die not in faces:
            raise InvalidArgument(f"{brief(die)} is not on the die{suggestion(die, faces)}")
        return printed_price(self.empty_board(), parcel, die)

    def score(self, context: Context) -> ScoreSheet:
        """One seat's sheet, for boards that need not come from a game, so with no award or card.

        :raises PluginError: if a scoring rule fails.
        """
        checks.expect(context, Context, "a context")
        return sheet_of(self, context, None, ())

    def __reduce__(self) -> tuple[Any, ...]:
        # The lookups are large, and quickly made again.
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


def _card_problems(rules: Rules, layouts: tuple[BoardLayout, ...]) -> Iterator[str]:
    for noun, items in (("abilities", rules.abilities), ("boards", layouts)):
        ids = [item.id for item in items]
        yield from (f"it has two different {noun} named {id!r}" for id in ids if ids.count(id) > 1)
    with_boards = set()
    for deck in rules.decks:
        for card in map(rules._lookups.cards.__getitem__, deck.cards):
            where = f"the card {card.id!r} of its deck {deck.id!r}"
            if card.secret and deck.to == "table":
                yield f"{where} is secret, and a table's card cannot be"
            if card.board and (deck.each != "game" or deck.keep or deck.draw > 1):
                yield f"{where} has a board, so that deck must deal one card, once, with no keep"
            if card.board and card.board._grid.cells != rules.layout._grid.cells:
                yield f"{where} has a board with other parcels than {rules.layout.id!r}"
            with_boards |= {deck.id} if card.board else set()
    if len(with_boards) > 1:
        yield "only one of its decks may have cards with boards"


def sheet_of(
    rules: Rules, context: Context, awards: tuple[Award, ...] | None, cards: Cards
) -> ScoreSheet:
    """One seat's sheet. It has ``awards`` if the rules could give any, or unless that is None."""
    with words_of(rules):
        return fill_sheet(_score_lines(rules, context, awards, cards), rules._authors)


def _score_lines(
    rules: Rules, context: Context, awards: tuple[Award, ...] | None, cards: Cards
) -> dict[str, tuple[ScoreItem, ...]]:
    lines = {}
    for rule in rules.scoring_rules:
        lines[rule.category] = score_items(rule.score, context, "scoring rule", rule.id)
    if awards is not None or rules._gives_awards:
        items = [ScoreItem(award.points, note=award.note) for award in awards or ()]
        lines[AWARDS] = (*lines.get(AWARDS, ()), *items)
    if rules.cards:
        lines.setdefault(CARDS, ())
    for card in map(rules._lookups.cards.get, cards):
        if card and card.score:
            lines[CARDS] += checked_items(card.score, context, "card", card.id)
    return lines
