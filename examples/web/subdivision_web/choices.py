"""A seat's legal actions, grouped by what a player picks up first, and worded."""

from attrs import Factory, define

import subdivision_core as sub

from .tables import ability_text, card_name, card_text
from .words import _, term


@define
class Choice:
    """A zone in the hand, an activation or an option."""

    label: str
    colour: str | None
    prompt: str = ""
    places: dict[str, sub.Action] = Factory(dict)
    """Its actions that need a parcel or an edge."""
    placeless: sub.Action | None = None
    """Its action that needs none, such as a discard."""
    placeless_label: str = ""

    def has(self, action: sub.Action) -> bool:
        return action == self.placeless or action in self.places.values()


def choices_in(view: sub.View) -> dict[str, Choice]:
    choices: dict[str, Choice] = {}
    for action in view.legal_actions():
        match action:
            case sub.PlaceZone(zone=key) | sub.Discard(zone=key):
                describe = _zone
            case sub.Build(source=source, improvement=piece):
                key, describe = f"{source} {piece}", _activation
            case sub.LaySidewalk(source=source):
                key, describe = f"{source} sidewalk", _activation
            case sub.Choose(source=source, name=name):
                key, describe = f"{source} {name}", _card if is_keeping(view) else _option
            case _:
                continue
        if key not in choices:
            choices[key] = describe(view, action)
        if place := getattr(action, "at", None) or getattr(action, "edge", None):
            choices[key].places[place] = action
        else:
            choices[key].placeless = action
    for choice in choices.values():
        choice.prompt = f"{choice.prompt} {_what_to_do(choice)}".strip()
    return choices


def is_keeping(view: sub.View) -> bool:
    """Whether this is a step in which to keep some of the cards that were drawn."""
    return view.turn is None and any(
        offer.source == deck.id for offer in view.offers for deck in view.rules.decks
    )


def _card(view: sub.View, action: sub.Choose) -> Choice:
    name, text = card_name(action.name, view.rules), card_text(action.name, view.rules)
    return Choice(name, None, text, placeless_label=_("Keep it"))


def _option(view: sub.View, action: sub.Choose) -> Choice:
    text = ability_text(action.source, view.rules)
    return Choice(term(action.name), None, text, placeless_label=_("Take it"))


def _what_to_do(choice: Choice) -> str:
    if not isinstance(choice.placeless, sub.Discard):
        return _("Choose a marked place.") if choice.places else ""
    if choice.places:
        return _("Choose a parcel for it, or discard it.")
    return _("There is no parcel that you can pay for and use, so it can only be discarded.")


def _zone(view: sub.View, action: sub.PlaceZone | sub.Discard) -> Choice:
    zone, held = view.rules.variant.zone(action.zone), view.hand.count(action.zone)
    label = term(zone.id) + (f" ×{held}" if held > 1 else "")
    discard = _("Discard +${money}", money=view.rules.variant.discard_income)
    return Choice(label, zone.colour, _when_activated(zone, view.rules), placeless_label=discard)


def _when_activated(zone: sub.ZoneKind, rules: sub.Rules) -> str:
    if zone.ability:
        return _("When activated: {text}", text=ability_text(zone.ability, rules))
    if not zone.builds:
        return _("It builds nothing.")
    count = "–".join(map(str, sorted({zone.at_least, zone.at_most})))
    facts = {"piece": term(zone.builds), "count": count, "reach": zone.reach}
    if zone.arrows:
        return _("When activated, it builds {piece} × {count} along its arrows.", **facts)
    if zone.reach == 1:
        return _("When activated, it builds {piece} × {count} beside it.", **facts)
    if zone.reach:
        return _("When activated, it builds {piece} × {count}, at most {reach} away.", **facts)
    return _("When activated, it builds {piece} × {count}.", **facts)


def _activation(view: sub.View, action: sub.Build | sub.LaySidewalk) -> Choice:
    """Which zone is building, how much is left, and what choosing it would give up."""
    active = next(each for each in view.pending if each.source == action.source)
    zone, piece = view.rules.variant.zone(active.zone), getattr(action, "improvement", "sidewalk")
    facts = {"zone": term(zone.id), "at": active.source, "piece": term(piece)}
    if zone.ability:
        text = ability_text(zone.ability, view.rules)
        prompt = _("Your {zone} zone on {at}: {text}", text=text, **facts)
    else:
        left = zone.at_most - active.built
        prompt = _("Your {zone} zone on {at} builds: {piece}, {left} left.", left=left, **facts)
    able = [each for each in view.pending if each.targets]
    for begun in able:
        if begun.built and len(able) > 1:
            warning = _("Building from another zone gives up the rest from {at}.", at=begun.source)
            prompt += " " + warning
    return Choice(f"{active.source} · {term(piece)}", zone.colour, prompt)
