"""A variant: the content that a game uses, and all its numbers."""

from collections.abc import Iterable, Mapping
from typing import Any, Self, TypeVar

from attrs import Attribute, field, fields_dict, frozen

from .._vocabulary import checks, limits
from .._vocabulary.authors import Authored, revised
from .._vocabulary.errors import ContentTooLarge, InvalidContent
from .._vocabulary.text import brief, suggestion
from .._vocabulary.tiles import SIDEWALK, TREE
from .._vocabulary.values import FrozenMap, whole
from . import held
from .deck import PLAIN, Deck
from .held import Named
from .kinds import IDLE, ImprovementKind, ZoneKind

Kind = TypeVar("Kind", ZoneKind, ImprovementKind, Deck)
_Item = TypeVar("_Item", bound="Variant | ZoneKind | ImprovementKind")

PASSES = {"left": 1, "right": -1, "none": 0}
"""How far round the table, in seats, each direction moves a hand."""


def _zones(kinds: Iterable[ZoneKind]) -> tuple[ZoneKind, ...]:
    return tuple(kinds) if isinstance(kinds, Iterable) else (kinds,)


def _improvements(kinds: Iterable[ImprovementKind]) -> tuple[ImprovementKind, ...]:
    return tuple(kinds) if isinstance(kinds, Iterable) else (kinds,)


def _decks(decks: Iterable[Deck]) -> tuple[Deck, ...]:
    return tuple(decks) if isinstance(decks, Iterable) else (decks,)


def _starts(counters: Mapping[str, int]) -> Mapping[str, int]:
    if not isinstance(counters, Mapping):
        raise InvalidContent(f"counters maps each name to its start, and is not {brief(counters)}")
    return FrozenMap({checks.plain(name): whole(start) for name, start in counters.items()})


def _counters(variant: "Variant", _: "Attribute[Any]", counters: Mapping[str, int]) -> None:
    if len(counters) > limits.COUNTERS:
        raise checks.invalid(variant, f"it has at most {limits.COUNTERS} counters", ContentTooLarge)
    for name, start in counters.items():
        if not checks.is_id(name):
            problem = f"a counter's name is lower-case letters, digits and hyphens: {brief(name)}"
            raise checks.invalid(variant, problem)
        if type(start) is not int or not 0 <= start <= limits.NUMBER:
            problem = f"the counter {name!r} starts at 0 to {limits.NUMBER:,}, not {brief(start)}"
            is_large = type(start) is int and start > 0
            raise checks.invalid(variant, problem, ContentTooLarge if is_large else InvalidContent)


def _faces(variant: "Variant", _: "Attribute[Any]", die: tuple[str, ...]) -> None:
    if not die or TREE in die or not all(face.isalpha() and checks.is_id(face) for face in die):
        problem = f"its die needs lower-case words other than {TREE!r}, not {brief(die)}"
        raise checks.invalid(variant, problem)


def _directions(variant: "Variant", _: "Attribute[Any]", passing: tuple[str, ...]) -> None:
    if not passing or not set(passing) <= PASSES.keys():
        problem = f"passing must list 'left', 'right' or 'none', not {brief(passing)}"
        raise checks.invalid(variant, problem)


@frozen(kw_only=True, cache_hash=True)
class Variant(Authored):
    """The rules of one way to play. Derive yours from another and change what differs.

    Boards, tiles, rules and cards may be given as objects or by id. Its fields show the ids, and it
    keeps the objects, so those need no registry.

    >>> from subdivision_core.base import BASE
    >>> cheap = BASE.derive(id="demo:cheap", placement_price=1).with_zone("civic", reach=2)
    >>> cheap.placement_price, cheap.zone("civic").reach, cheap.rounds
    (1, 2, 4)
    """

    id: str = field(validator=checks.an_id)
    """``namespace:name``."""
    revision: int = checks.number(1, default=1)
    """Raise it when you change the variant in place."""
    boards: tuple[str, ...] = field(converter=held.ids, validator=checks.distinct, repr=False)
    """Its board layouts; the first is the default."""
    bonus_tiles: tuple[str, ...] = field(converter=held.ids, validator=checks.distinct, repr=False)
    """The tiles from which one is drawn for each round. A round may have none."""
    scoring_rules: tuple[str, ...] = field(
        converter=held.ids, validator=checks.distinct, repr=False
    )
    """Its scoring rules, in the order of the score sheet."""
    zones: tuple[ZoneKind, ...] = field(converter=_zones, repr=False)
    """Its kinds of zone."""
    improvements: tuple[ImprovementKind, ...] = field(converter=_improvements, repr=False)
    """Its kinds of improvement."""
    die: tuple[str, ...] = field(converter=held.names, validator=_faces, repr=False)
    """The symbol on each face of the die."""
    min_players: int = checks.number(1, limits.SEATS, repr=False)
    """The fewest seats."""
    max_players: int = checks.number(1, limits.SEATS, repr=False)
    """The most seats."""
    rounds: int = checks.number(1, limits.ROUNDS, repr=False)
    """Rounds in a game."""
    turns: int = checks.number(1, limits.TURNS, repr=False)
    """Turns in a round."""
    hand_size: int = checks.number(1, limits.HAND_SIZE, repr=False)
    """Zones dealt to each player for a round."""
    passing: tuple[str, ...] = field(converter=held.names, validator=_directions, repr=False)
    """``left`` (seat 0 to seat 1), ``right`` or ``none`` for each round, repeated as needed."""
    starting_money: int = checks.number(0, repr=False)
    """Each player's dollars at the start."""
    matching_price: int = checks.number(0, repr=False)
    """The price of placing on the rolled symbol or on a tree."""
    placement_price: int = checks.number(0, repr=False)
    """The price of placing anywhere else."""
    discard_income: int = checks.number(0, repr=False)
    """What a discard pays."""
    improvement_supply: int | None = checks.number(0, optional=True, repr=False)
    """Improvements of all kinds together in the box; ``None`` for no limit."""
    sidewalk_supply: int | None = checks.number(0, optional=True, repr=False)
    """Sidewalks in the box; ``None`` for no limit."""
    play_rules: tuple[str, ...] = field(
        default=(), converter=held.ids, validator=checks.distinct, repr=False
    )
    """Its play rules, in the order in which they are asked."""
    cards: tuple[str, ...] = field(
        default=(), converter=held.ids, validator=checks.distinct, repr=False
    )
    """The cards from which each seat is dealt one."""
    tie_breaks: tuple[str, ...] = field(
        default=(), converter=held.ids, validator=checks.distinct, repr=False
    )
    """Scoring rules whose points settle equal totals, the first first."""
    target: int | None = checks.number(-limits.NUMBER, optional=True, default=None, repr=False)
    """The least total that wins a solo game; with ``None`` any does."""
    counters: Mapping[str, int] = field(
        default=FrozenMap(), converter=_starts, validator=_counters, repr=False
    )
    """The name of each counter that every seat has, and the number that it starts at."""
    decks: tuple[Deck, ...] = field(default=(), converter=_decks, repr=False)
    """Its decks, besides the plain one of :attr:`cards`."""
    abilities: tuple[str, ...] = field(
        default=(), converter=held.ids, validator=checks.distinct, repr=False
    )
    """The abilities that no zone or card has, for an :class:`Offer` to open."""

    def __attrs_post_init__(self) -> None:
        for items, expected, most, nouns in (
            (self.zones, ZoneKind, limits.KINDS, "kinds of zone"),
            (self.improvements, ImprovementKind, limits.KINDS, "kinds of improvement"),
            (self.decks, Deck, limits.DECKS, "decks"),
        ):
            for item in items:
                if not isinstance(item, expected):
                    raise checks.invalid(self, f"{brief(item)} is not a {expected.__name__}")
            if len(items) > most:
                raise checks.invalid(self, f"there are at most {most} {nouns}", ContentTooLarge)
        if any(deck.id == PLAIN for deck in self.decks):
            raise checks.invalid(self, f"{PLAIN!r} is the id of the deck that with_cards makes")

    def derive(self, *, id: str, **changes: Any) -> Self:
        """A copy under a new id, at revision 1, with any fields changed."""
        return _changed(revised(self, id=id, revision=1), changes)

    def zone(self, id: str) -> ZoneKind:
        """One of its kinds of zone."""
        return self._find(self.zones, id, "zone")

    def improvement(self, id: str) -> ImprovementKind:
        """One of its kinds of improvement."""
        return self._find(self.improvements, id, "improvement")

    def with_zone(self, zone: str | ZoneKind, /, **changes: Any) -> Self:
        """A copy with a kind of zone added, or with fields of the one named changed.

        Giving it ``ability`` or ``builds`` replaces whichever it had.
        """
        kind = zone if isinstance(zone, ZoneKind) else self.zone(zone)
        if changes.get("ability"):
            changes = IDLE | changes
        elif "builds" in changes:
            changes = {"ability": None} | changes
        return revised(self, zones=_put(self.zones, _changed(kind, changes)))

    def with_improvement(self, improvement: str | ImprovementKind, /, **changes: Any) -> Self:
        """A copy with a kind of improvement added, or with fields of the one named changed."""
        kind = (
            improvement
            if isinstance(improvement, ImprovementKind)
            else self.improvement(improvement)
        )
        return revised(self, improvements=_put(self.improvements, _changed(kind, changes)))

    def with_bonus_tiles(self, *tiles: Named) -> Self:
        """A copy with more bonus tiles to draw from."""
        return revised(self, bonus_tiles=self.bonus_tiles + held.ids(tiles))

    def with_scoring(self, rule: Named, *, replacing: str | None = None) -> Self:
        """A copy with a scoring rule added last, or put in the place of the one with an id."""
        rules: list[Named] = list(self.scoring_rules)
        if replacing is None:
            rules.append(rule)
        else:
            rules[self._rule_position(replacing)] = rule
        return revised(self, scoring_rules=rules)

    def without_scoring(self, rule: str) -> Self:
        """A copy without the scoring rule that has an id."""
        rules = list(self.scoring_rules)
        del rules[self._rule_position(rule)]
        return revised(self, scoring_rules=rules)

    def with_play_rule(self, rule: Named) -> Self:
        """A copy with a play rule, which is asked after those that it has."""
        return revised(self, play_rules=self.play_rules + held.ids([rule]))

    def with_cards(self, *cards: Named) -> Self:
        """A copy with more cards to deal. A game needs one for each seat."""
        return revised(self, cards=self.cards + held.ids(cards))

    def with_deck(self, deck: Deck) -> Self:
        """A copy with a deck added, or put in the place of the one with its id."""
        if not isinstance(deck, Deck):
            raise checks.invalid(self, f"{brief(deck)} is not a Deck")
        return revised(self, decks=_put(self.decks, deck))

    def with_counter(self, name: str, start: int = 0) -> Self:
        """A copy in which every seat has a counter, or in which that counter has a new start."""
        return revised(self, counters={**self.counters, held.names([name])[0]: start})

    def with_ability(self, ability: Named) -> Self:
        """A copy with an ability that no zone or card has, for an :class:`Offer` to open."""
        return revised(self, abilities=self.abilities + held.ids([ability]))

    def with_tie_break(self, scoring_rule: Named) -> Self:
        """A copy in which a rule's points settle what is still tied. They add to no total."""
        return revised(self, tie_breaks=self.tie_breaks + held.ids([scoring_rule]))

    def _rule_position(self, rule: str) -> int:
        if rule not in self.scoring_rules:
            problem = f"it has no scoring rule {brief(rule)}{suggestion(rule, self.scoring_rules)}"
            raise checks.invalid(self, problem)
        return self.scoring_rules.index(rule)

    def _find(self, kinds: tuple[Kind, ...], id: str, noun: str) -> Kind:
        for kind in kinds:
            if kind.id == id:
                return kind
        near = suggestion(id, (kind.id for kind in kinds))
        raise checks.invalid(self, f"it has no {noun} {brief(id)}{near}")


def _changed(item: _Item, changes: dict[str, Any]) -> _Item:
    known = fields_dict(type(item))
    for name in changes:
        if name not in known:
            raise checks.invalid(item, f"it has no field {name!r}{suggestion(name, known)}")
    return revised(item, **changes)


def _put(kinds: tuple[Kind, ...], new: Kind) -> tuple[Kind, ...]:
    return tuple(({kind.id: kind for kind in kinds} | {new.id: new}).values())


def check_playable(variant: Variant) -> None:
    """Check the fields against each other.

    This waits for registration, because a variant that is derived step by step may not
    add up until the last step.
    """
    for problem in _problems(variant):
        raise checks.invalid(variant, problem)


def decks_of(variant: Variant) -> tuple[Deck, ...]:
    """All of a variant's decks, the plain one first."""
    return (Deck(PLAIN, variant.cards), *variant.decks) if variant.cards else variant.decks


def _problems(variant: Variant) -> Iterable[str]:
    if not variant.boards:
        yield "it needs a board"
    if variant.min_players > variant.max_players:
        yield "min_players is more than max_players"
    if variant.hand_size < variant.turns:
        yield f"a hand of {variant.hand_size} zones cannot last {variant.turns} turns"
    decks = [deck.id for deck in variant.decks]
    yield from (f"it has two decks named {deck!r}" for deck in decks if decks.count(deck) > 1)

    pieces = [kind.id for kind in variant.improvements]
    kinds = [kind.id for kind in variant.zones] + pieces
    yield from (f"it has two kinds named {kind!r}" for kind in kinds if kinds.count(kind) > 1)
    for zone in variant.zones:
        if zone.builds not in (None, SIDEWALK, *pieces):
            near = suggestion(zone.builds, [*pieces, SIDEWALK])
            yield f"its {zone.id} zone builds the unknown kind {brief(zone.builds)}{near}"

    needed = variant.rounds * variant.hand_size
    if (held := sum(zone.per_player for zone in variant.zones)) < needed:
        yield (
            f"it has too few zones: {variant.rounds} hands of {variant.hand_size} take {needed} "
            f"for each player, and per_player adds up to {held}"
        )
