"""Running totals of the games of a run."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TypeVar

from .. import Rules
from ._estimates import Estimate, Series, Shares, share
from ._outcome import OptionId, Outcome, SeatOutcome, options_of
from ._report import ALL_BOTS, BonusRate, CardRate, OptionRate, Report

Key = TypeVar("Key")


class _BySeat:
    """Numbers by name that every seat of every game has. One that is missing is 0."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self.series = {name: Series() for name in names}
        self._games = 0

    def add(self, seats: Sequence[Mapping[str, int]]) -> None:
        for name in (name for seat in seats for name in seat if name not in self.series):
            self.series[name] = Series()
            if self._games:
                self.series[name].add([0] * len(seats), self._games)
        for name, series in self.series.items():
            series.add([seat.get(name, 0) for seat in seats])
        self._games += 1

    def estimates(self) -> dict[str, Estimate]:
        return _estimates(self.series)


def _estimates(totals: Mapping[Key, Series | Shares]) -> dict[Key, Estimate]:
    return {key: each.estimate() for key, each in totals.items() if each.games}


def _card_rates(
    wins: Mapping[str, Series | Shares], totals: Mapping[str, Series]
) -> dict[str, CardRate]:
    return {
        id: CardRate(total.games, wins[id].estimate(), total.estimate())
        for id, total in sorted(totals.items())
    }


class Tally:
    """All that a report needs of the games played by one set of rules."""

    def __init__(self, rules: Rules, bots: tuple[str, ...], seed: int) -> None:
        self.games = 0
        self._rules, self._bots, self._seed = rules, bots, seed
        self._points = {bot: _BySeat() for bot in (ALL_BOTS, *bots)}
        self._bot_wins = {bot: Shares() for bot in bots}
        self._seat_wins = {seat: Shares() for seat in range(len(bots))}
        self._tiles = {tile.id: Shares() for tile in rules.bonus_tiles}
        self._card_wins: dict[str, Shares] = defaultdict(Shares)
        self._card_totals: dict[str, Series] = defaultdict(Series)
        self._offered: Counter[OptionId] = Counter()
        self._taken: Counter[OptionId] = Counter()
        self._awards, self._counters = _BySeat(), _BySeat()
        self._placed = _BySeat(zone.id for zone in rules.variant.zones)
        self._parcels: dict[str, Counter[str]] = {"zone": Counter(), "improvement": Counter()}
        self._margin = Series()
        self._leader_wins: dict[int, Shares] = defaultdict(Shares)

    def add(self, outcome: Outcome) -> None:
        """Count one game."""
        self.games += 1
        seats = outcome.seats
        for bot, points in self._points.items():
            points.add([seat.scores for seat in seats if bot in (seat.bot, ALL_BOTS)])
        for bot, wins in self._bot_wins.items():
            wins.add(sum(seat.win for seat in seats if seat.bot == bot))
        for number, seat in enumerate(seats):
            self._seat_wins[number].add(seat.win)
            self._parcels["zone"].update(seat.zones)
            self._parcels["improvement"].update(seat.improvements)
        for tile, winners in outcome.bonus_winners.items():
            self._tiles[tile].add(winners, len(seats))
        for card in {card for seat in seats for card in seat.cards}:
            holders = [seat for seat in seats if card in seat.cards]
            self._card_wins[card].add(sum(seat.win for seat in holders), len(holders))
            self._card_totals[card].add([seat.scores["total"] for seat in holders])
        self._offered.update(outcome.offered)
        self._taken.update(outcome.taken)
        self._awards.add([seat.awards for seat in seats])
        self._counters.add([seat.counters for seat in seats])
        self._placed.add([seat.placed for seat in seats])
        if len(seats) > 1:
            self._add_closeness(seats, outcome.standings)

    def _add_closeness(
        self, seats: Sequence[SeatOutcome], standings: Mapping[int, Sequence[int]]
    ) -> None:
        best = max(seat.scores["total"] for seat in seats)
        beaten = max((seat.scores["total"] for seat in seats if not seat.win), default=best)
        self._margin.add([best - beaten])
        for number, totals in standings.items():
            leaders = [seats[n] for n, total in enumerate(totals) if total == max(totals)]
            self._leader_wins[number].add(sum(seat.win for seat in leaders), len(leaders))

    def report(self, *, interrupted: bool) -> Report:
        """The figures so far."""
        rules, games = self._rules, self.games
        points = self._points if games else {}
        return Report(
            variant=rules.variant.id,
            board=rules.layout.id,
            bots=self._bots,
            seed=self._seed,
            games=games,
            interrupted=interrupted,
            scores={bot: each.estimates() for bot, each in points.items()},
            distributions={
                bot: {key: dict(sorted(one.values.items())) for key, one in each.series.items()}
                for bot, each in points.items()
            },
            wins_by_bot=_estimates(self._bot_wins),
            wins_by_seat=tuple(_estimates(self._seat_wins).values()),
            bonus_tiles={
                id: BonusRate(self._tiles[id].games, won)
                for id, won in _estimates(self._tiles).items()
            },
            cards=_card_rates(self._card_wins, self._card_totals),
            options={
                id: {name: self._option(id, name) for name in names}
                for id, names in options_of(rules).items()
                if games
            },
            awards=dict(sorted(self._awards.estimates().items())),
            counters=self._counters.estimates(),
            zones=self._placed.estimates(),
            parcels={at: self._use(at) for at in rules.layout.parcels if games},
            margin=self._margin.estimate() if self._margin.games else None,
            leader_wins=_estimates(self._leader_wins),
            layout=rules.layout,
        )

    def _option(self, ability: str, name: str) -> OptionRate:
        return OptionRate(self._offered[ability, name], self._taken[ability, name])

    def _use(self, at: str) -> dict[str, Estimate]:
        return {
            use: share(Fraction(boards[at], len(self._bots)), self.games)
            for use, boards in self._parcels.items()
        }


class Differences:
    """What each seat gains when a deal is played by other rules."""

    def __init__(self) -> None:
        self._points = _BySeat()
        self._card_wins: dict[str, Series] = defaultdict(Series)
        self._card_totals: dict[str, Series] = defaultdict(Series)

    def add(self, first: Outcome, second: Outcome) -> None:
        """Count one deal."""
        pairs = list(zip(first.seats, second.seats, strict=True))
        self._points.add([_gains(old.scores, new.scores) for old, new in pairs])
        for card in {card for old, new in pairs for card in old.cards & new.cards}:
            holders = [(old, new) for old, new in pairs if card in old.cards & new.cards]
            self._card_wins[card].add([new.win - old.win for old, new in holders])
            gains = [new.scores["total"] - old.scores["total"] for old, new in holders]
            self._card_totals[card].add(gains)

    def points(self) -> dict[str, Estimate]:
        """In each category, and last in the total."""
        return dict(sorted(self._points.estimates().items(), key=lambda item: item[0] == "total"))

    def cards(self) -> dict[str, CardRate]:
        """For the holders of each card."""
        return _card_rates(self._card_wins, self._card_totals)


def _gains(old: Mapping[str, int], new: Mapping[str, int]) -> dict[str, int]:
    return {key: new.get(key, 0) - old.get(key, 0) for key in {**old, **new}}
