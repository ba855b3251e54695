"""Variants and players for the tests of the learning tools."""

import numpy as np
import subdivision_fenland
from helpers import BASE_ONLY, variant

import subdivision_core as sub

FENLAND = {"variant": "fenland:fenland", "registry": BASE_ONLY.extended(subdivision_fenland)}


def either(context, source):
    for at in context.board.neighbours(source):
        yield sub.Option("park", at, [sub.Put("park", at)])
        yield sub.Option("lake", at, [sub.Put("lake", at)])


EITHER = sub.Ability(id="test:either", text="", choices=["park", "lake"], options=either)
TOLL = sub.PlayRule(
    id="test:toll", text="", price=lambda _, zone, at, price: price + 1 + (zone == "luxury")
)
# Its ability's options share their names with what other zones build.
TOWN = {
    "variant": variant().with_zone("industrial", ability=EITHER).with_play_rule(TOLL),
    "registry": BASE_ONLY.extended(EITHER, TOLL),
}


def boost(context, source):
    yield sub.Option("rest", None, [sub.Count("energy", 1)])
    for at in context.board.zones:
        yield sub.Option("boost", at, [sub.Count("energy", -1), sub.Activate(at)])


def tax(context, source):
    yield sub.Option("pay", None, [sub.Pay(1), sub.Send(0, [sub.Earn(1)])])
    yield sub.Option("park", source, [sub.Put("park", source), sub.Offer(EITHER.id, source)])


def card(name, **parts):
    return sub.Card(id=f"test:{name}", text="", **parts)


BOOST = sub.Ability(id="test:boost", text="", choices=["rest", "boost"], options=boost)
TAX = sub.Ability(id="test:tax", text="", choices=["pay", "park"], options=tax)
TAX_DAY = sub.PlayRule(id="test:day", text="", each_turn=lambda _: [sub.Offer(TAX.id, "D4", True)])
FEE = sub.PlayRule(id="test:fee", text="", cost=lambda _, kind, at: [sub.Pay(int(at == "A1"))])
BOG = sub.BoardLayout(
    id="test:bog",
    diagram=BASE_ONLY.rules().layout.diagram.replace("star", "cross").replace("+2", "+2@bog"),
)
GOALS = [card(f"goal{n}", secret=True, score=lambda _, n=n: [sub.ScoreItem(n)]) for n in range(8)]
MAYORS = [card("engineer", ability=BOOST), card("clerk", rule=FEE), card("idler")] * 3
NEWS = [card("tax-day", rule=TAX_DAY), card("calm"), card("quiet")]
# Counters, offers of every kind, keep steps, secrets that come and go, and a board for each seat.
CITY = (
    variant(rounds=2, bonus_tiles=[], max_players=3, passing=["none", "left"])
    .with_zone("industrial", ability=EITHER)
    .with_ability(TAX)
    .with_counter("energy", start=1)
    .with_deck(sub.Deck("test:mayors", MAYORS + GOALS[6:], draw=3, keep=2))
    .with_deck(sub.Deck("test:goals", GOALS[:6], each="round", draw=2, keep=1))
    .with_deck(sub.Deck("test:news", NEWS, to="table", each="turn"))
    .with_deck(sub.Deck("test:lands", [card("bog", board=BOG), card("plain"), card("flat")]))
)


def any_of(mask, chance):
    """A random number that a mask allows, or one for each of a batch of masks."""
    return ((1 + chance.random(np.shape(mask))) * mask).argmax(-1)
