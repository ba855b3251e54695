"""The facts of one finished game that a report counts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple, cast

from .. import Action, Build, Choose, Game, PlaceZone, Position, Rules
from ..events import PointsAwarded

OptionId = tuple[str, str]
"""The id of an ability or a deck, and the name of one of its options."""


class SeatOutcome(NamedTuple):
    """How one seat fared."""

    bot: str
    scores: dict[str, int]
    win: Fraction
    """Its share of the win."""
    placed: Counter[str]
    """The zones that it placed from its hand, by kind."""
    zones: tuple[str, ...]
    improvements: tuple[str, ...]
    cards: frozenset[str]
    """All that were ever in force for it."""
    awards: Counter[str]
    counters: dict[str, int]


class Outcome(NamedTuple):
    """How a game went."""

    seats: list[SeatOutcome]
    bonus_winners: dict[str, int]
    """How many seats won each tile that was checked."""
    standings: dict[int, Sequence[int]]
    """Each seat's total after each round but the last."""
    offered: Counter[OptionId]
    taken: Counter[OptionId]


def outcome_at(
    end: Position,
    bots: Sequence[str],
    bonus_winners: dict[str, int],
    standings: dict[int, Sequence[int]],
) -> Outcome:
    """Read a game's last position. That is all, if it began empty and its rules have no code."""
    winners = end.winners
    seats = [
        SeatOutcome(
            bot=bots[seat],
            scores=sheet.to_dict(),
            win=Fraction(seat in winners, len(winners) or 1),
            placed=Counter(str(board.tile(at)) for at in board.zones),
            zones=board.zones,
            improvements=board.improvements,
            cards=frozenset(),
            awards=Counter(),
            counters=dict(end.counters[seat]),
        )
        for seat, (sheet, board) in enumerate(zip(end.scores(), end.boards, strict=True))
    ]
    return Outcome(seats, bonus_winners, standings, Counter(), Counter())


def outcome_of(game: Game, bots: Sequence[str]) -> Outcome:
    """Read a finished game."""
    history = game.history()
    bonus_winners = {
        each.tile.id: len(each.winners or ())
        for each in game.view(None).bonuses()
        if each.tile.round > history[0].state.round
    }
    standings: dict[int, Sequence[int]] = {
        before.state.round: [sheet.total for sheet in after.scores()]
        for before, after in pairwise(history)
        if len(bots) > 1 and after.state.round > before.state.round
    }
    at_the_end = outcome_at(game.position(), bots, bonus_winners, standings).seats
    steps = {each.state.step: each.state for each in history[::-1] if game.rules.cards}.values()
    placed = [each.last_action for each in history if isinstance(each.last_action, PlaceZone)]
    told = history if "awards" in at_the_end[0].scores else ()
    awards = [event for each in told for event in each.events() if type(event) is PointsAwarded]
    seats = [
        each._replace(
            placed=Counter(action.zone for action in placed if action.player == seat),
            cards=frozenset(card for step in steps for card in step.players[seat].cards if card),
            awards=_by_source(game, seat, awards),
        )
        for seat, each in enumerate(at_the_end)
    ]
    return Outcome(seats, bonus_winners, standings, *_options(history))


def _by_source(game: Game, seat: int, awards: Iterable[PointsAwarded]) -> Counter[str]:
    """What a seat was awarded in play, and what each of its cards scored at the end."""
    points: Counter[str] = Counter()
    for award in awards:
        if award.player == seat:
            points[award.source] += award.points
    scoring = {card.id: card.score for card in game.rules.cards if card.score}
    for id in game.state.players[seat].cards:
        if id in scoring:
            points[id] += sum(item.points for item in scoring[id](game.state.context(seat)))
    return points


def options_of(rules: Rules) -> dict[str, tuple[str, ...]]:
    """The names of all the options of each ability, and of each deck that a seat keeps from."""
    abilities = {ability.id: ability.choices for ability in rules.abilities}
    return abilities | {deck.id: tuple(map(str, deck.cards)) for deck in rules.decks if deck.keep}


def _options(history: Sequence[Game]) -> tuple[Counter[OptionId], Counter[OptionId]]:
    """How often each was offered and taken. One that stays open over several moves counts once."""
    offered: Counter[OptionId] = Counter()
    taken: Counter[OptionId] = Counter()
    counted: dict[tuple[int, int, str], set[OptionId]] = defaultdict(set)
    for before, after in pairwise(history if options_of(history[0].rules) else ()):
        action = cast("Action", after.last_action)
        view = before.view(action.player)
        sources = [(each.source, each.builds, each.options) for each in view.pending]
        sources += [(each.source, each.source, each.options) for each in view.offers]
        for source, ability, options in sources:
            known = counted[view.step, action.player, source]
            legal = {(ability, option.name) for option in options}
            offered.update(legal - known)
            known |= legal
            if options and isinstance(action, Build) and action.source == source:
                taken[ability, action.improvement] += 1
                known.clear()  # The zone may be activated again.
            elif isinstance(action, Choose) and action.source == source:
                taken[ability, action.name] += 1
                known.remove((ability, action.name))  # A deck may offer another copy.
    return offered, taken
