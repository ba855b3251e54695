"""What text and pictures both show of a table of players."""

from itertools import zip_longest
from typing import NamedTuple

from .. import (
    Board,
    BoardLayout,
    BonusStatus,
    BonusTile,
    Game,
    ImprovementKind,
    InvalidArgument,
    Position,
    Rules,
    ScoreSheet,
    Variant,
    View,
    ZoneKind,
)
from .._game.publishing import for_spectators
from .._vocabulary.checks import expect
from .._vocabulary.messages import joined, term, tr, translated
from .._vocabulary.text import brief, printable


class Seat(NamedTuple):
    """One player, as far as the subject shows."""

    name: str
    money: int
    board: Board
    hand: tuple[str, ...]
    sheet: ScoreSheet
    card: str


class Scene(NamedTuple):
    """A table of players. ``view`` holds what is public, unless this is a position."""

    seats: list[Seat]
    winners: tuple[int, ...]
    view: View | None
    rules: Rules


def scene_of(subject: View | Game | Position, *, secrets: bool = False) -> Scene:
    """What a view shows. Of an unfinished game or its position, by default a spectator's part."""
    expect(secrets, bool, "True or False for secrets")
    view: View | None
    if not secrets and isinstance(subject, Game):
        subject = subject.view(None)
    if not secrets and isinstance(subject, Position):
        subject = for_spectators(subject)
    if isinstance(subject, Game):
        view, cards = subject.view(None), subject.deal.cards
        held = [(player.money, player.board, player.hand) for player in subject.state.players]
    elif isinstance(subject, View):
        view, cards = subject, subject.cards
        hands = [view.hand if seat == view.player else () for seat in range(len(view.names))]
        held = list(zip(view.money, view.boards, hands, strict=True))
    elif isinstance(subject, Position):
        view, cards = None, subject.cards
        hands = [hand or () for hand in subject.hands]
        held = list(zip(subject.money, subject.boards, hands, strict=True))
    else:
        raise InvalidArgument(f"expected a board, view, game or position, not {brief(subject)}")
    rules, names = subject.rules, subject.names
    texts = {card.id: worded(card.text) for card in rules.cards}
    hidden = tr("a secret") if view and rules.cards else ""
    seats = [
        Seat(printable(name), money, board, hand, sheet, texts[card] if card else hidden)
        for name, (money, board, hand), sheet, card in zip_longest(
            names, held, subject.scores(), cards
        )
    ]
    return Scene(seats, subject.winners, view, rules)


def rule_texts(scene: Scene) -> list[str]:
    """The rules that bind every seat and that the tiles do not show."""
    rules, variant = scene.rules, scene.rules.variant
    abilities = {ability.id: worded(ability.text) for ability in rules.abilities}
    texts = [
        tr("{zone:term}: {text}", zone=zone.id, text=abilities[zone.ability])
        for zone in variant.zones
        if zone.ability
    ]
    texts += [worded(rule.text) for rule in rules.play_rules]
    if len(scene.seats) > 1:
        ties = (rule.category for rule in rules.tie_breaks)
        texts += [tr("A tie is settled by {category:term}.", category=each) for each in ties]
    elif variant.target is not None:
        texts.append(tr("It takes a total of {target} to win.", target=variant.target))
    return texts


def card_text(seat: Seat) -> str:
    """A seat's card in words; nothing if it has none."""
    return seat.card and tr("{name}'s card: {text}", name=seat.name, text=seat.card)


def worded(text: str) -> str:
    """A rule's text, translated, on one line however its author wrapped it."""
    return printable(" ".join(translated(text).split()))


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
    if view.turn is None:
        return tr("Round {round} of {rounds}, bonus step", **facts)
    return tr(
        "Round {round} of {rounds}, turn {turn} of {turns}",
        turn=view.turn,
        turns=variant.turns,
        **facts,
    )


def offer(tile: BonusTile) -> str:
    """A bonus tile in words."""
    facts = {"round": tile.round, "goal": tile.goal, "reward": tile.reward}
    return printable(tr("Before round {round}, for {goal}: {reward}", **facts))


def outcome(status: BonusStatus, scene: Scene) -> str:
    """Who won a bonus tile that has been checked."""
    names = [scene.seats[seat].name for seat in status.winners or ()]
    return tr("Won by {names}", names=joined(names)) if names else tr("Nobody won it")


def short_name(kind: str) -> str:
    """A kind as players read it, without its namespace."""
    return term(kind).rpartition(":")[2]


def kind_of(board: Board, id: str) -> ZoneKind | ImprovementKind:
    """A kind of tile, whether zone or improvement."""
    variant: Variant = board.variant
    return next(kind for kind in variant.zones + variant.improvements if kind.id == id)


def is_dark(colour: str) -> bool:
    """Whether white reads better than black on a colour."""
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.299 * red + 0.587 * green + 0.114 * blue < 160
