"""Text for a terminal."""

from collections.abc import Iterator, Sequence

from .. import (
    Activation,
    Board,
    Build,
    Game,
    InvalidArgument,
    PlaceZone,
    Position,
    Rules,
    ScoreSheet,
    View,
)
from .._vocabulary.checks import whole_argument
from .._vocabulary.messages import joined, term, tr, words_of
from .._vocabulary.text import brief, printable
from ._columns import table, wrapped
from ._rules_sheet import Entry, Section, sections, title
from ._scene import Scene, Seat, card_text, heading, offer, rule_texts, scene_of
from ._text_board import draw_board, legend, terrain_key


def to_text(
    subject: Board | View | Game | Position | Rules,
    *,
    colour: bool = False,
    secrets: bool = False,
) -> str:
    """A board, a seat's view of its own board, a whole table, or a variant's rules sheet.

    :param colour: whether to use a terminal's colours. The drawing itself is ASCII.
    :param secrets: whether an unfinished game or its position shows more than a spectator may know.
    """
    with words_of(getattr(subject, "rules", subject)):
        if isinstance(subject, Rules):
            return "\n\n".join([title(subject), *map(_section, sections(subject))])
        if isinstance(subject, Board):
            return "\n".join([draw_board(subject, colour=colour), *terrain_key(subject.layout)])
        return _table(subject, colour=colour, secrets=secrets)


def _section(section: Section) -> str:
    lines = [printable(section.title)]
    for name, text, _ in [Entry("", section.note)] * bool(section.note) + section.entries:
        line = tr("{name}: {text}", name=name, text=text) if name and text else name or text
        lines.append(wrapped(printable(f"  {line}"), 6 if name else 2))
    return "\n".join(lines)


def _table(subject: View | Game | Position, *, colour: bool, secrets: bool) -> str:
    scene = scene_of(subject, secrets=secrets)
    view = subject if isinstance(subject, View) else None
    die = scene.view.die if scene.view else None
    shown = scene.seats if view is None or view.player is None else [scene.seats[view.player]]
    parts = []
    if scene.view is not None:
        when = heading(scene.view)
        if die:
            when = tr("{when}: the die shows {die:term} (*)", when=when, die=die)
        parts.append(when)
    parts += [
        f"{_caption(seat)}\n{draw_board(seat.board, colour=colour, die=die)}" for seat in shown
    ]
    parts[-1] = "\n".join([parts[-1], legend(), *terrain_key(scene.rules.layout)])
    if texts := [*rule_texts(scene), *filter(None, map(card_text, scene.seats))]:
        parts.append("\n".join(map(wrapped, texts)))
    if view is not None and not view.is_over:
        parts.append(_status(view, scene))
    else:
        parts.append(
            score_table(subject.names, [seat.sheet for seat in scene.seats], scene.winners)
        )
    if scene.view and scene.view.is_over and not scene.winners:
        parts.append(tr("No winner: the target was missed."))
    return "\n\n".join(parts)


def score_table(
    names: Sequence[str], sheets: Sequence[ScoreSheet], winners: Sequence[int] = ()
) -> str:
    """A column for each player and a row for each category, then any winners."""
    names = [printable(name) for name in names]
    winners = [whole_argument(seat, "a winner") for seat in winners]
    if not set(winners) <= set(range(len(names))):
        raise InvalidArgument(f"winners are seats from 0 to {len(names) - 1}, not {brief(winners)}")
    columns = [sheet.to_dict() for sheet in sheets]
    with words_of(sheets[0]):
        rows = [[term(key), *(column[key] for column in columns)] for key in columns[0]]
    text = table([["", *names], *rows])
    if len(winners) == 1:
        text += "\n\n" + tr("Winner: {name}", name=names[winners[0]])
    elif winners:
        text += "\n\n" + tr("Winners: {names}", names=joined(names[seat] for seat in winners))
    return text


def explain_scores(names: Sequence[str], sheets: Sequence[ScoreSheet]) -> str:
    """What earned each point, player by player."""
    with words_of(sheets[0] if sheets else None):
        return "\n\n".join(map(_explanation, names, sheets))


def _explanation(name: str, sheet: ScoreSheet) -> str:
    lines = [f"{printable(name)}: {sheet.total}"]
    for category, points in sheet.items():
        lines.append(f"  {term(category)}: {points}")
        for item in sheet.explain(category):
            places = [
                f"({' '.join(map(str, each))})" for each in (item.parcels, item.edges) if each
            ]
            text = printable(" ".join([f"{item.points:+8} ", str(item.note), *places]))
            lines.append(wrapped(text, 10))
    return "\n".join(lines)


def _caption(seat: Seat) -> str:
    if not seat.hand:
        return f"{seat.name}: ${seat.money}"
    hand = " ".join(map(term, seat.hand))
    return tr("{name}: ${money}, holding {hand}", name=seat.name, money=seat.money, hand=hand)


def _status(view: View, scene: Scene) -> str:
    lines = []
    for status in view.bonuses():
        if status.winners is None and view.player is None:
            lines.append(offer(status.tile))
        elif status.winners is None and view.player is not None:
            count = status.progress[view.player]
            lines.append(tr("{offer} (you have {count})", offer=offer(status.tile), count=count))
    standings = (f"{seat.name} {seat.sheet.total} (${seat.money})" for seat in scene.seats)
    lines.append(tr("Scores: {standings}", standings=tr(", ").join(standings)))
    if view.player is not None:
        if view.die and not view.pending and view.player in view.to_act:
            lines += [
                _usual_prices(view),
                *map(wrapped, _changed_prices(view, view.player, view.die)),
            ]
        money, hand = view.money[view.player], tr(", ").join(map(term, view.hand))
        if hand:
            lines.append(tr("You have ${money}; hand: {hand}", money=money, hand=hand))
        else:
            lines.append(tr("You have ${money}", money=money))
    lines += [wrapped(line) for each in view.pending for line in _uses(view, each)]
    return "\n".join(lines)


def _usual_prices(view: View) -> str:
    return tr(
        "{when}: placing costs ${matching} on * ({die:term} or tree), else ${other}",
        when=heading(view),
        matching=view.rules.variant.matching_price,
        die=view.die,
        other=view.rules.variant.placement_price,
    )


def _changed_prices(view: View, seat: int, die: str) -> Iterator[str]:
    """Where play rules make a zone of the hand cost something else."""
    changed: dict[tuple[int, str], list[str]] = {}
    for zone in dict.fromkeys(view.hand):
        parcels: dict[int, list[str]] = {}
        for at in view.boards[seat].empty:
            if (price := view.price(PlaceZone(seat, zone, at))) != view.rules.price(at, die):
                parcels.setdefault(price, []).append(at)
        for price, places in parcels.items():
            changed.setdefault((price, " ".join(places)), []).append(zone)
    for (price, where), zones in changed.items():
        yield tr("But {zones:or} costs ${price} on {where}", zones=zones, price=price, where=where)


def _uses(view: View, activation: Activation) -> Iterator[str]:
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
    offered: dict[tuple[str, int], list[str]] = {}
    for option in activation.options:
        price = view.price(Build(view.player or 0, option.name, activation.source, option.at))
        offered.setdefault((option.name, price), []).append(option.at)
    for (name, price), targets in offered.items():
        yield tr(
            "{source} ({zone:term}) can choose {choice} on {targets}",
            choice=f"{term(name)} (${price})" if price else term(name),
            targets=" ".join(targets),
            **facts,
        )
