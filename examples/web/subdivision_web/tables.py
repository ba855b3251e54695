"""What every screen has, whether it is of play, a replay or a real table: the seats and scores."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import subdivision_core as sub
from subdivision_core.render import to_svg

from .protocol import Bookmark, Refused
from .words import _, shown_names, term


class Seat(NamedTuple):
    """One seat, as far as the reader may know it."""

    name: str
    board: sub.Board
    money: int
    counters: Mapping[str, int]
    cards: Sequence[str | None]
    sheet: sub.ScoreSheet


class Table(NamedTuple):
    rules: sub.Rules
    seats: list[Seat]
    bookmark: Bookmark
    shown: int
    """The seat whose board is the large one."""
    marks: Mapping[str, str]
    """The places to outline on that board, each with a caption."""
    parts: dict
    """The rest of the screen, as the page takes it."""


def screen(table: Table) -> dict:
    rules, seats = table.rules, table.seats
    names = ", ".join(seat.name for seat in seats)
    return {
        "title": f"{names} · {term(rules.variant.id)} · {table.parts['heading']}",
        "seats": [
            _seat(seat, table.marks if number == table.shown else {})
            for number, seat in enumerate(seats)
        ],
        "shown": table.shown,
        "categories": [(key, term(key)) for key in seats[0].sheet.to_dict()],
        "rules": _rule_texts(rules),
        "cards": _card_texts(rules, seats),
        **table.parts,
    }


def _seat(seat: Seat, marks: Mapping[str, str]) -> dict:
    score = _("${money} · score {total}", money=seat.money, total=seat.sheet.total)
    counters = " · ".join(f"{term(name)} {count}" for name, count in seat.counters.items())
    return {
        "name": seat.name,
        "picture": to_svg(seat.board, highlight=marks),
        "standing": f"{seat.name} · {score}\n{counters}".strip(),
        "sheet": seat.sheet.to_dict(),
    }


def _rule_texts(rules: sub.Rules) -> list[str]:
    """What a variant adds in code. Help has the whole rules sheet."""
    zones = [zone for zone in rules.variant.zones if zone.ability]
    return [
        *(_labelled(term(zone.id), ability_text(zone.ability, rules)) for zone in zones),
        *(term(rule.text) for rule in rules.play_rules),
        *(ability_text(id, rules) for id in rules.variant.abilities),
    ]


def _card_texts(rules: sub.Rules, seats: list[Seat]) -> list[str]:
    """A card of the table's is in force for every seat, and is listed once."""
    shared = {id for deck in rules.decks if deck.to == "table" for id in deck.cards}
    shared = shared.intersection(*(seat.cards for seat in seats))
    held = [(_("Everyone"), id) for id in seats[0].cards if id in shared]
    held += [(seat.name, id) for seat in seats for id in seat.cards if id not in shared]
    return [
        _labelled(name, card_text(id, rules) if id else _("a secret card")) for name, id in held
    ]


def _labelled(name: str, text: str) -> str:
    return _("{name}: {text}", name=name, text=text)


def card_name(id: str, rules: sub.Rules) -> str:
    return next(
        term(card.name) or term(id).rpartition(":")[2] for card in rules.cards if card.id == id
    )


def card_text(id: str, rules: sub.Rules) -> str:
    """Its name if it has one, and whatever it, its ability and its rule say."""
    card = next(card for card in rules.cards if card.id == id)
    texts = dict.fromkeys(term(part.text) for part in (card, card.ability, card.rule) if part)
    return (f"{term(card.name)} · " if card.name else "") + " ".join(texts)


def ability_text(id: str, rules: sub.Rules) -> str:
    return next(term(ability.text) for ability in rules.abilities if ability.id == id)


def heading(view: sub.View) -> str:
    if view.is_over:
        return _("Game over")
    if view.phase == "keep":
        return _("Round {round} · choosing cards", round=view.round)
    if view.phase == "bonus":
        return _("Round {round} · bonus step", round=view.round)
    facts = {"round": view.round, "turn": view.turn, "die": view.die}
    return _("Round {round}, turn {turn} · die: {die:term}", **facts)


def bonuses(view: sub.View, seat: int) -> list[str]:
    return [
        _(
            "Before round {round}, for {goal} ({name} has {count}): {reward}",
            round=each.tile.round,
            goal=each.tile.goal,
            name=view.names[seat],
            count=each.progress[seat],
            reward=each.tile.reward,
        )
        for each in view.bonuses()
        if each.winners is None
    ]


def told(events: Sequence[sub.events.Event]) -> list[str]:
    return [event.text for event in events if event.type != "player_finished"]


def explanation(table: Table, seat: int, category: str) -> dict:
    """One score, item by item, with its places outlined on the seat's board."""
    if seat not in range(len(table.seats)) or category not in table.seats[seat].sheet:
        raise Refused(_("That cannot be done here."))
    name, board, *_rest, sheet = table.seats[seat]
    items = [
        {"text": f"{item.points:+} · {item.note}", "places": [*item.parcels, *item.edges]}
        for item in sheet.explain(category)
    ]
    return {
        "title": f"{name} · {term(category)} · {sheet[category]}",
        "picture": to_svg(board, highlight=[place for item in items for place in item["places"]]),
        "items": items or [{"text": _("Nothing scores here yet."), "places": []}],
    }


def has_secrets(subject: sub.Game | sub.Position) -> bool:
    """A position that could have any is opened as a game."""
    return isinstance(subject, sub.Game) and subject.secrets_known and not subject.is_over


def seats_of(subject: sub.View | sub.Position) -> list[Seat]:
    parts = shown_names(subject.names), subject.boards, subject.money, subject.counters
    cards = map(subject.cards_of, range(len(subject.names)))
    return [Seat(*each) for each in zip(*parts, cards, subject.scores(), strict=True)]
