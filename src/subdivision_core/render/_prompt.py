"""The lines under a view's board: how the game stands, and what the seat can do now."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from .. import Action, Activation, Build, Choose, OpenOffer, Option, PlaceZone, View
from .._vocabulary.messages import term, tr
from ._columns import wrapped
from ._scene import Scene, heading
from ._wording import bonus_text, card_line, is_deck, means, offer_text


def status(view: View, scene: Scene) -> str:
    """The open bonus tiles and the scores; for a seat, also its prices, hand and choices."""
    lines, seat = [], view.player
    for bonus in view.bonuses():
        if bonus.winners is None and seat is None:
            lines.append(bonus_text(bonus.tile))
        elif bonus.winners is None and seat is not None:
            facts = {"offer": bonus_text(bonus.tile), "count": bonus.progress[seat]}
            lines.append(tr("{offer} (you have {count})", **facts))
    standings = (
        f"{each.name} {each.sheet.total} ({means(each.money, each.counters)})"
        for each in scene.seats
    )
    lines.append(tr("Scores: {standings}", standings=tr(", ").join(standings)))
    if seat is None:
        return "\n".join(lines)
    if view.must_play_zone:
        lines += [_usual_prices(view), *map(wrapped, _changed_prices(view, seat))]
    has, hand = means(view.own.money, view.own.counters), tr(", ").join(map(term, view.hand))
    if hand:
        lines.append(tr("You have {has}; hand: {hand}", has=has, hand=hand))
    else:
        lines.append(tr("You have {has}", has=has))
    choices = [line for each in view.pending for line in _uses(view, seat, each)]
    for offer in view.offers:
        choices.append(offer_text(view.rules, scene.seats[seat].name, offer))
        choices += [f"  {line}" for line in _offered(view, seat, offer)]
    return "\n".join([*lines, *map(wrapped, choices)])


def _usual_prices(view: View) -> str:
    return tr(
        "{when}: placing costs ${matching} on * ({die:term} or tree), else ${other}",
        when=heading(view),
        matching=view.rules.variant.matching_price,
        die=view.die,
        other=view.rules.variant.placement_price,
    )


def _changed_prices(view: View, seat: int) -> Iterator[str]:
    """Where play rules make a zone of the hand cost something else."""
    variant, board = view.rules.variant, view.own.board
    changed: dict[tuple[int, str], list[str]] = {}
    for zone in dict.fromkeys(view.hand):
        parcels: dict[int, list[str]] = {}
        for at in board.empty:
            is_starred = board.layout.symbol(at) in (view.die, "tree")
            usual = variant.matching_price if is_starred else variant.placement_price
            if (price := view.price(PlaceZone(seat, zone, at))) != usual:
                parcels.setdefault(price, []).append(at)
        for price, places in parcels.items():
            changed.setdefault((price, " ".join(places)), []).append(zone)
    for (price, where), zones in changed.items():
        yield tr("But {zones:or} costs ${price} on {where}", zones=zones, price=price, where=where)


def _uses(view: View, seat: int, activation: Activation) -> Iterator[str]:
    """What an activated zone could do now, and where."""
    facts = {"source": activation.source, "zone": activation.zone}
    if not view.rules.variant.zone(activation.zone).ability:
        yield tr(
            "{source} ({zone:term}) can build {piece:a} on {targets}",
            piece=activation.builds,
            targets=" ".join(activation.targets) or tr("nowhere, for now"),
            **facts,
        )
    elif not activation.options:
        yield tr("{source} ({zone:term}) has no choice, for now", **facts)
    for choice in _choices(
        view, activation.options, lambda name, at: Build(seat, name, activation.source, str(at))
    ):
        yield tr("{source} ({zone:term}) can choose {choice}", choice=choice, **facts)


def _offered(view: View, seat: int, offer: OpenOffer) -> list[str]:
    """The cards that could be kept, or the options that could be taken now."""
    if is_deck(view.rules, offer):
        return [card_line(view.rules, option.name) for option in offer.options]
    choices = _choices(view, offer.options, partial(Choose, seat, offer.source))
    return [*choices] or [tr("no choice, for now")]


def _choices(
    view: View, options: Iterable[Option], action: Callable[[str, str | None], Action]
) -> Iterator[str]:
    """Options of one name and price on one line: ``park ($1) on A1 B2``."""
    grouped: dict[tuple[str, int, bool], list[str]] = {}
    for option in options:
        price = view.price(action(option.name, option.at))
        grouped.setdefault((option.name, price, bool(option.at)), []).append(option.at or "")
    for (name, price, has_places), places in grouped.items():
        choice = f"{term(name)} (${price})" if price else term(name)
        if has_places:
            choice = tr("{choice} on {targets}", choice=choice, targets=" ".join(places))
        yield choice
