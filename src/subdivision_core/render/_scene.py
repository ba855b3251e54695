"""What text and pictures both show of a table of players."""

from collections import Counter
from collections.abc import Mapping
from functools import reduce
from operator import and_
from typing import NamedTuple

from .. import (
    Board,
    BoardLayout,
    BonusStatus,
    Game,
    ImprovementKind,
    InvalidArgument,
    OpenOffer,
    Position,
    Rules,
    ScoreSheet,
    View,
    ZoneKind,
)
from .._game.publishing import for_spectators
from .._vocabulary.checks import expect
from .._vocabulary.messages import joined, term, tr
from .._vocabulary.text import brief, printable
from ..base import BASE
from ._wording import card_line, named, offer_text, scoring_text, tie_text, worded


class Seat(NamedTuple):
    """One player, as far as the subject shows."""

    name: str
    money: int
    board: Board
    hand: tuple[str, ...]
    sheet: ScoreSheet
    counters: Mapping[str, int]
    cards: tuple[str | None, ...]
    offers: tuple[OpenOffer, ...]


class Scene(NamedTuple):
    """A table of players. ``view`` holds what is public, unless this is a position."""

    seats: list[Seat]
    winners: tuple[int, ...]
    view: View | None
    rules: Rules


def scene_of(subject: View | Game | Position, *, secrets: bool = False) -> Scene:
    """What a view shows. Of an unfinished game or its position, by default a spectator's part."""
    expect(secrets, bool, "True or False for secrets")
    if not isinstance(subject, View | Game | Position):
        raise InvalidArgument(f"expected a board, view, game or position, not {brief(subject)}")
    if not secrets and not isinstance(subject, View):
        subject = subject.view(None) if isinstance(subject, Game) else for_spectators(subject)
    seats = [_seat(subject, seat, sheet) for seat, sheet in enumerate(subject.scores())]
    view = subject.view(None) if isinstance(subject, Game) else subject
    return Scene(seats, subject.winners, view if isinstance(view, View) else None, subject.rules)


def _seat(subject: View | Game | Position, seat: int, sheet: ScoreSheet) -> Seat:
    name = printable(subject.names[seat])
    if isinstance(subject, Game):
        own = subject.state.players[seat]
        offers = subject.view(seat).offers if subject.secrets_known else ()
        return Seat(name, own.money, own.board, own.hand, sheet, own.counters, own.cards, offers)
    if isinstance(subject, Position):
        hand, offers = subject.hands[seat] or (), ()
    else:
        hand, offers = (subject.hand, subject.offers) if seat == subject.player else ((), ())
    money, board, counters = subject.money[seat], subject.boards[seat], subject.counters[seat]
    return Seat(name, money, board, hand, sheet, counters, subject.cards_of(seat), offers)


def rule_lines(scene: Scene) -> list[str]:
    """The rules that bind every seat, and that neither the tiles nor the base game tell."""
    rules, variant = scene.rules, scene.rules.variant
    abilities = {ability.id: worded(ability.text) for ability in rules.abilities}
    lines = [
        named(term(zone.id), abilities[zone.ability]) for zone in variant.zones if zone.ability
    ]
    lines += [worded(rule.text) for rule in rules.play_rules]
    lines += [
        tr("Points for {category:term}: {text}", category=rule.category, text=text)
        for rule in rules.scoring_rules
        if rule.id not in BASE.scoring_rules and (text := scoring_text(rule))
    ]
    if len(scene.seats) > 1:
        lines += map(tie_text, rules.tie_breaks)
    elif variant.target is not None:
        lines.append(tr("It takes a total of {target} to win.", target=variant.target))
    return [*filter(None, lines)]


def card_lines(scene: Scene) -> list[str]:
    """The cards in force: the table's once, and then each seat's own."""
    rules, held = scene.rules, [Counter(seat.cards) for seat in scene.seats]
    of_table = {card for deck in rules.decks if deck.to == "table" for card in deck.cards}
    shared = Counter[str | None](id for id in reduce(and_, held).elements() if id in of_table)
    lines = [tr("Everyone has {card}", card=card_line(rules, id)) for id in shared.elements()]
    return lines + [
        tr("{name} has {card}", name=seat.name, card=card_line(rules, id))
        for seat, own in zip(scene.seats, held, strict=True)
        for id in (own - shared).elements()
    ]


def offer_lines(scene: Scene) -> list[str]:
    """The offers that are open."""
    return [
        offer_text(scene.rules, seat.name, each) for seat in scene.seats for each in seat.offers
    ]


def terrains(layout: BoardLayout) -> dict[str, list[str]]:
    """The parcels of each terrain, in reading order."""
    found: dict[str, list[str]] = {}
    for parcel in layout.parcels:
        if terrain := layout.terrain(parcel):
            found.setdefault(terrain, []).append(parcel)
    return found


def heading(view: View) -> str:
    """Where the game stands."""
    if view.is_over:
        return tr("Game over")
    variant = view.rules.variant
    facts = {"round": view.round, "rounds": variant.rounds}
    if view.phase == "keep":
        return tr("Round {round} of {rounds}, choosing cards", **facts)
    if view.phase == "bonus":
        return tr("Round {round} of {rounds}, bonus step", **facts)
    return tr(
        "Round {round} of {rounds}, turn {turn} of {turns}",
        turn=view.turn,
        turns=variant.turns,
        **facts,
    )


def outcome(status: BonusStatus, view: View) -> str:
    """Who won a bonus tile that has been checked."""
    names = [printable(view.names[seat]) for seat in status.winners or ()]
    return tr("Won by {names}", names=joined(names)) if names else tr("Nobody won it")


def kind_of(board: Board, id: str) -> ZoneKind | ImprovementKind:
    """A kind of tile, whether zone or improvement."""
    return next(kind for kind in board.variant.zones + board.variant.improvements if kind.id == id)


def is_dark(colour: str) -> bool:
    """Whether white reads better than black on a colour."""
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.299 * red + 0.587 * green + 0.114 * blue < 160
