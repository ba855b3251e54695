"""What the page says about a view. The library finds our catalogue in ``locale/``."""

import subdivision_core as sub

_ = sub.translate


def term(text: str) -> str:
    """A name or a rule's text, translated if the library or its plugin has words for it."""
    return _("{text:term}", text=text)


def choices_in(view: sub.View) -> dict[str, dict]:
    """What the player can pick up: a label, a prompt, and an action that lacks only its place."""
    choices = {}
    for action in view.legal_actions():
        move = sub.action_to_dict(action)
        move.pop("edge" if "edge" in move else "at", None)
        if "zone" in move:
            zone, held = view.rules.variant.zone(action.zone), view.hand.count(action.zone)
            prompt = _("Choose a parcel for it, or discard it.")
            choices[zone.id] = {
                "action": move | {"type": "place_zone"},
                "colour": zone.colour,
                "label": term(zone.id) + (f" × {held}" if held > 1 else ""),
                "prompt": f"{ability_of(zone, view.rules)} {prompt}",
            }
        elif "source" in move:
            active = next(each for each in view.pending if each.source == action.source)
            zone = view.rules.variant.zone(active.zone)
            piece = move.get("improvement", "sidewalk")
            choices[active.source if zone.builds else f"{active.source} {piece}"] = {
                "action": move,
                "colour": zone.colour,
                "label": f"{active.source} · {term(piece)}",
                "prompt": building(view, active),
            }
    return choices


def building(view: sub.View, active: sub.Activation) -> str:
    """Which zone is building, how much is left, and what choosing it would give up."""
    zone = view.rules.variant.zone(active.zone)
    facts = {"zone": term(zone.id), "at": active.source, "left": zone.at_most - active.built}
    if zone.builds:
        text = _(
            "Your {zone} zone on {at} builds: {piece}, {left} left. Choose a marked place.",
            piece=term(zone.builds),
            **facts,
        )
    else:
        text = _(
            "Your {zone} zone on {at}: {text} Choose a marked place.",
            text=ability_text(zone, view.rules),
            **facts,
        )
    for begun in view.pending:
        if begun.built and begun.targets and any(o.targets for o in view.pending if o != begun):
            text += " " + _(
                "Building from another zone gives up the rest from {at}.", at=begun.source
            )
    return text


def ability_text(zone: sub.ZoneKind, rules: sub.Rules) -> str:
    return next(term(ability.text) for ability in rules.abilities if ability.id == zone.ability)


def ability_of(zone: sub.ZoneKind, rules: sub.Rules) -> str:
    """What a kind of zone does when it is activated."""
    if zone.ability:
        return _("When activated: {text}", text=ability_text(zone, rules))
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


def words_for(view: sub.View) -> dict:
    """The rest of what the page says about a view."""
    rules, variant = view.rules, view.rules.variant
    if view.is_over:
        heading = _("Game over")
    elif view.turn:
        facts = {"round": view.round, "turn": view.turn, "die": term(view.die)}
        heading = _("Round {round}, turn {turn} · die: {die}", **facts)
    else:
        heading = _("Round {round} · bonus step", round=view.round)
    cards = [card for card in rules.cards if card.id in view.cards]
    return {
        "heading": heading,
        "discard": _("Discard +${money}", money=variant.discard_income),
        "categories": {key: term(key) for key in view.scores()[view.player].to_dict()},
        "zones": [(zone.colour, term(zone.id), ability_of(zone, rules)) for zone in variant.zones],
        "rules": [
            *(f"{term(z.id)}: {ability_text(z, rules)}" for z in variant.zones if z.ability),
            *(term(rule.text) for rule in rules.play_rules),
            *(f"{view.names[view.cards.index(card.id)]}: {term(card.text)}" for card in cards),
        ],
        "bonuses": [
            _(
                "Before round {round}, for {goal} (you have {count}): {reward}",
                round=each.tile.round,
                goal=each.tile.goal,
                count=each.progress[view.player],
                reward=each.tile.reward,
            )
            for each in view.bonuses()
            if each.winners is None
        ],
    }
