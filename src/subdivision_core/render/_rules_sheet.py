"""A variant's rules in a player's words, section by section."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from .. import BoardLayout, Deck, ImprovementKind, Rules, Variant, ZoneKind
from .._vocabulary.messages import term, tr
from ._wording import bonus_text, card_name, card_text, scoring_text, short_name, tie_text, worded


class Entry(NamedTuple):
    """One thing that the rules name, and what they say of it. Either may be empty."""

    name: str
    text: str
    tile: ZoneKind | ImprovementKind | None = None
    copies: int = 1


class Section(NamedTuple):
    """A heading and its entries."""

    title: str
    entries: list[Entry]
    note: str = ""
    is_dealt: bool = False
    """Whether each entry is a card, to be cut out of a printed sheet."""


def title(rules: Rules) -> str:
    """The sheet's title. It keeps the variant's namespace, unless that says nothing more."""
    name = term(rules.variant.id)
    if name.partition(":")[0] in ("custom", short_name(name)):
        name = short_name(name)
    return tr("Subdivision: the rules of {variant:term}", variant=name)


def sections(rules: Rules) -> list[Section]:
    """All that a table needs to know, besides the boards."""
    variant = rules.variant
    zones = [Entry(term(zone.id), " ".join(_zone(rules, zone)), zone) for zone in variant.zones]
    improvements = [
        Entry(term(kind.id), " ".join(_improvement(kind)), kind) for kind in variant.improvements
    ]
    counters = [
        Entry(term(name), tr("Each player starts with {number}.", number=start))
        for name, start in variant.counters.items()
    ]
    told = {zone.ability for zone in variant.zones}
    told |= {card.ability.id for card in rules.cards if card.ability}
    untold = [each for each in rules.abilities if each.id not in told]
    offered = [Entry(short_name(each.id), worded(each.text)) for each in untold]
    tiles = [tile for tile in rules.bonus_tiles if tile.round <= variant.rounds]
    found = [
        Section(tr("Numbers"), [Entry(name, str(value)) for name, value in _numbers(variant)]),
        Section(tr("How to play"), [Entry("", text) for text in _play(variant)]),
        Section(tr("Zones"), zones),
        Section(tr("Improvements"), improvements),
        Section(tr("Counters"), counters),
        Section(tr("Special rules"), [Entry("", worded(rule.text)) for rule in rules.play_rules]),
        Section(tr("Choices that a rule may offer"), offered),
        Section(tr("Scoring"), [*_scoring(rules)]),
        *(_deck(rules, deck) for deck in rules.decks),
        Section(
            tr("Bonus tiles"),
            [Entry(short_name(tile.id), bonus_text(tile)) for tile in tiles],
            tr("One for each round lies face up. Everyone who meets its goal takes its reward."),
            is_dealt=True,
        ),
    ]
    return [section for section in found if section.entries]


def layouts(rules: Rules) -> list[BoardLayout]:
    """The game's board, and those that its cards give."""
    return [*dict.fromkeys([rules.layout, *(card.board for card in rules.cards if card.board)])]


def _numbers(variant: Variant) -> Iterator[tuple[str, object]]:
    least, most = variant.min_players, variant.max_players
    passes = {"left": tr("left"), "right": tr("right"), "none": tr("not at all")}
    passing = [passes[way] for way in variant.passing * variant.rounds][: variant.rounds]
    yield tr("Players"), least if least == most else f"{least}–{most}"
    yield tr("Rounds"), variant.rounds
    yield tr("Turns in a round"), variant.turns
    yield tr("Zones in a new hand"), variant.hand_size
    yield tr("Hands pass, round by round"), tr(", ").join(passing)
    yield tr("The die"), tr(", ").join(map(term, variant.die))
    yield tr("Starting money"), f"${variant.starting_money}"
    yield tr("Placing on the rolled symbol or a tree"), f"${variant.matching_price}"
    yield tr("Placing elsewhere"), f"${variant.placement_price}"
    yield tr("A discard pays"), f"${variant.discard_income}"
    for name, supply in [
        (tr("Improvements in the box"), variant.improvement_supply),
        (tr("Sidewalks in the box"), variant.sidewalk_supply),
    ]:
        yield name, tr("no limit") if supply is None else supply


def _play(variant: Variant) -> Iterator[str]:
    yield tr(
        "Each round deals new hands. In each turn the die is rolled once, and everyone at once "
        "places a zone from their hand on an empty parcel, or discards one face down. "
        "Then hands pass."
    )
    yield tr(
        "A new zone activates each zone beside it, but not itself. "
        "Use each activation once, in any order, or decline it."
    )
    if any(zone.builds == "sidewalk" for zone in variant.zones):
        yield tr(
            "A sidewalk goes on a free edge beside a tile. The first piece lies on a side of "
            "the zone, or joins sidewalks that reach one. Each later piece joins such sidewalks."
        )


def _zone(rules: Rules, zone: ZoneKind) -> Iterator[str]:
    piece, least, most = zone.builds, zone.at_least, zone.at_most
    if zone.ability:
        yield next(worded(each.text) for each in rules.abilities if each.id == zone.ability)
    elif piece is None:
        yield tr("Builds nothing.")
    elif least == most:
        yield tr("Builds {piece:a}.", "Builds {count} {piece:plural}.", count=most, piece=piece)
    else:
        yield tr("Builds {least} to {count} {piece:plural}.", least=least, count=most, piece=piece)
    if zone.arrows:
        yield tr("It builds along its arrows, which point {arrows:and}.", arrows=zone.arrows)
    if zone.blocked:
        yield tr("An arrow is blocked by the first tile.")
    if zone.reach:
        yield tr("It reaches {count} step.", "It reaches {count} steps.", count=zone.reach)
    yield tr("Shuffle in {number} for each player.", number=zone.per_player)


def _improvement(kind: ImprovementKind) -> Iterator[str]:
    if kind.height > 1:
        yield tr("It stacks up to {height} high.", height=kind.height)
    if kind.income:
        yield tr(
            "It pays ${income}, once, for each tile of another kind beside it.", income=kind.income
        )
    if kind.carries_highway:
        yield tr("Zones reach the highway through it.")
    if kind.supply is not None:
        yield tr("The box holds {number}.", number=kind.supply)


def _deck(rules: Rules, deck: Deck) -> Section:
    cards, entries = {card.id: card for card in rules.cards}, []
    for id, copies in Counter(deck.cards).items():
        card, texts = cards[id], [card_text(cards[id])]
        if card.board:
            texts.append(tr("You play on the board {board:term}.", board=card.board.id))
        if card.secret:
            texts.append(tr("Keep it secret until the end."))
        entries.append(Entry(card_name(card), " ".join(texts), copies=copies))
    name = tr("Cards") if deck.id == "cards" else tr("Cards: {deck}", deck=short_name(deck.id))
    return Section(name, entries, " ".join(_drawing(deck)), is_dealt=True)


def _drawing(deck: Deck) -> Iterator[str]:
    when = {"game": tr("At the start"), "round": tr("Each round"), "turn": tr("Each turn")}
    facts = {"when": when[deck.each], "number": deck.draw, "keep": deck.keep}
    if deck.to == "table":
        yield tr("{when}, draw {number} for the whole table.", **facts)
    elif deck.keep:
        yield tr("{when}, each player draws {number} and keeps {keep}.", **facts)
    else:
        yield tr("{when}, each player draws {number}.", **facts)
    if deck.each != "game":
        yield tr(
            "Cards are in force until the next draw. When too few are left, shuffle them all again."
        )


def _scoring(rules: Rules) -> Iterator[Entry]:
    for rule in rules.scoring_rules:
        yield Entry(term(rule.category), scoring_text(rule))
    yield from (Entry("", tie_text(rule)) for rule in rules.tie_breaks)
    yield Entry("", tr("The highest total wins. Players who end up tied share the win."))
    if (target := rules.variant.target) is not None:
        yield Entry("", tr("Alone, it takes a total of {target} to win.", target=target))
