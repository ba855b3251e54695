"""A variant's content in a player's words, wherever it is shown."""

from collections.abc import Callable, Mapping
from inspect import signature

from .. import BonusTile, Card, OpenOffer, Rules, ScoringRule
from .._vocabulary.messages import joined, term, tr, translated
from .._vocabulary.text import printable
from ..base import scoring


def worded(text: str) -> str:
    """A rule's text, translated, on one line however its author wrapped it."""
    return printable(" ".join(translated(text).split()))


def short_name(kind: str) -> str:
    """A kind as players read it, without its namespace."""
    return term(kind).rpartition(":")[2]


def named(name: str, text: str) -> str:
    """Some text after the name of what it is about. Either may be empty."""
    return tr("{name}: {text}", name=name, text=text) if name and text else name or text


def bonus_text(tile: BonusTile) -> str:
    """A bonus tile in words."""
    facts = {"round": tile.round, "goal": tile.goal, "reward": tile.reward}
    return printable(tr("Before round {round}, for {goal}: {reward}", **facts))


def counters_text(counters: Mapping[str, int]) -> str:
    """``energy 2, fame 0``."""
    return printable(tr(", ").join(f"{term(name)} {value}" for name, value in counters.items()))


def means(money: int, counters: Mapping[str, int]) -> str:
    """``$3, energy 2``."""
    return tr(", ").join(filter(None, [f"${money}", counters_text(counters)]))


def card_name(card: Card) -> str:
    """What players call a card."""
    return worded(card.name) or short_name(card.id)


def card_text(card: Card) -> str:
    """A card's own text, and whatever its rule and its ability add to that."""
    text = worded(card.text)
    for part in (card.rule, card.ability):
        if part and worded(part.text) not in text:
            text = f"{text} {worded(part.text)}".strip()
    return text


def card_line(rules: Rules, id: str | None) -> str:
    """A card's name and text; with ``None``, that there is one."""
    if id is None:
        return tr("a secret card")
    card = next(card for card in rules.cards if card.id == id)
    return named(card_name(card), card_text(card))


def is_deck(rules: Rules, offer: OpenOffer) -> bool:
    """Whether an offer is of cards to keep."""
    return any(deck.id == offer.source for deck in rules.decks)


def offer_text(rules: Rules, name: str, offer: OpenOffer) -> str:
    """What a player has been offered."""
    if is_deck(rules, offer):
        names = {card.id: card_name(card) for card in rules.cards}
        cards = joined((names[option.name] for option in offer.options), "or")
        return tr("{name} must keep {cards}.", name=name, cards=cards)
    text = next(worded(each.text) for each in rules.abilities if each.id == offer.source)
    if offer.required:
        return tr("{name} must choose: {text}", name=name, text=text)
    return tr("{name} may choose: {text}", name=name, text=text)


def function_of(rule: ScoringRule) -> Callable[..., object]:
    """A rule's function, even if ``partial`` has retuned it."""
    return getattr(rule.score, "func", rule.score)


def scoring_text(rule: ScoringRule) -> str:
    """A rule's own text. One of the base game's functions needs none, however it is tuned."""
    if rule.text:
        return worded(rule.text)
    function = function_of(rule)
    if getattr(function, "__module__", None) != scoring.__name__:
        return ""
    tuning = {name: each.default for name, each in signature(rule.score).parameters.items()}
    numbers = {"points": tuning.get("points"), "dollars": tuning.get("dollars")}
    texts: dict[object, str] = {
        scoring.parks: tr("For each park, {points} for each tile beside it but a park.", **numbers),
        scoring.sidewalks: tr(
            "Along the longest sidewalk, the kinds of zone times the kinds of improvement."
        ),
        scoring.schools: tr(
            "{points} for each school at its full height. A lower one scores nothing.", **numbers
        ),
        scoring.money: tr("1 for each whole ${dollars}.", **numbers),
        scoring.highway: tr(
            "{points} for each zone that touches the highway, "
            "or is beside a chain of roads and empty parcels that leads to it.",
            **numbers,
        ),
        scoring.parcels: tr("The number printed on each empty parcel."),
    }
    return texts.get(function, "")


def tie_text(rule: ScoringRule) -> str:
    """How a tie is settled."""
    settled = tr("A tie is settled by {category:term}.", category=rule.category)
    return f"{settled} {scoring_text(rule)}".strip()
