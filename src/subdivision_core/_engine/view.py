"""What one seat may know."""

from __future__ import annotations

from collections.abc import Sequence
from operator import attrgetter

from attrs import field, frozen

from .._board.bits import select
from .._board.board import Board, new_board
from .._quick import quick
from .._rules.bonus import BonusTile
from .._rules.context import contexts
from .._rules.rules import Rules
from .._rules.scoring import ScoreSheet, leaders
from .._vocabulary.tiles import SIDEWALK
from .actions import Action, PlaceZone
from .hands import NO_PICK, Hand, Pick
from .legality import legal_actions
from .scoring import score_table
from .state import PENDING, Seat, State, check_seat, hand_of, moment, round_and_turn


@frozen
class Activation:
    """An activated zone that has not been used up."""

    source: str
    """The zone's parcel."""
    zone: str
    """Its kind."""
    builds: str
    """An improvement, or ``sidewalk``."""
    built: int
    """The pieces that it has built so far."""
    targets: tuple[str, ...]
    """The parcels or edges on which it could build now; perhaps none."""


@frozen
class BonusStatus:
    """A face-up bonus tile, and how everyone is doing."""

    tile: BonusTile
    """The tile."""
    progress: tuple[int, ...]
    """Each seat's measure now, to hold against ``tile.at_least``."""
    winners: tuple[int, ...] | None
    """The seats that won it; ``None`` until it has been checked."""


@frozen(repr=False)
class View:
    """All that one seat may know, and no more: enough for a front end or a bot.

    Other seats' boards and money show as they stood when the step under way began.
    Methods compute their answers on each call, from the view alone.
    """

    player: int | None
    """The seat that is looking; ``None`` for a spectator."""
    rules: Rules
    """What the game is played by."""
    names: tuple[str, ...]
    """The players' names, by seat."""
    step: int
    """The turns and bonus steps so far; pass it back to :meth:`Game.play`."""
    to_act: tuple[int, ...]
    """The seats that have a decision to make."""
    boards: tuple[Board, ...]
    """Each seat's board."""
    money: tuple[int, ...]
    """Each seat's dollars."""
    hand: tuple[str, ...]
    """This seat's zones, sorted."""
    rolls: tuple[str, ...]
    """The roll of every turn so far."""
    bonus_tiles: tuple[BonusTile | None, ...]
    """The tile for each round after the first."""
    placed: tuple[tuple[str | None, ...], ...]
    """For each finished turn, the zone that each seat placed; ``None`` for a discard."""
    _bonus_winners: tuple[tuple[int, ...], ...]
    _own_picks: tuple[Pick, ...]
    _legal_actions: Sequence[Action] = field(eq=False)
    _own: Seat | None
    # This seat's money, board and hand as the step began.
    _own_opening: tuple[int, int, Hand]

    @property
    def is_over(self) -> bool:
        """Whether the last turn has ended."""
        return not self.to_act

    @property
    def round(self) -> int:
        """The round, from 1. A bonus step belongs to the round that it leads into."""
        return round_and_turn(self.rules.variant, self.step)[0]

    @property
    def turn(self) -> int | None:
        """The turn of the round, from 1; ``None`` in a bonus step and at the end."""
        return round_and_turn(self.rules.variant, self.step)[1]

    @property
    def die(self) -> str | None:
        """The symbol rolled for this turn; ``None`` in a bonus step and at the end."""
        return self.rolls[-1] if self.turn else None

    @property
    def hands_held(self) -> tuple[tuple[str, ...], ...]:
        """The hand with which this seat began each turn so far, the one under way included."""
        _, _, held = self._own_opening
        return (*[pick.held for pick in self._own_picks], *([held] if held else []))

    @property
    def discards(self) -> tuple[str | None, ...]:
        """For each turn in which this seat has played, the zone that it discarded, or ``None``."""
        _, _, held = self._own_opening
        *_, latest = self._own or _NOBODY
        picks = (*self._own_picks, latest) if self.hand != held else self._own_picks
        return tuple(pick.discarded for pick in picks)

    @property
    def pending(self) -> tuple[Activation, ...]:
        """The seat's activations that are still open."""
        grid = self.rules._tables.grid
        activations = []
        for site, built, targets in (self._own or _NOBODY)[PENDING]:
            places = grid.names(targets) if site.piece.storeys else select(grid.edges, targets)
            activations.append(
                _new_activation(site.source, site.zone.id, site.piece.id, built, places)
            )
        return tuple(activations)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that share the highest total; none until the game is over."""
        return leaders(self.scores()) if self.is_over else ()

    def legal_actions(self) -> Sequence[Action]:
        """What this seat may do now, as :func:`legal_actions` lists it."""
        return self._legal_actions

    def price(self, action: Action) -> int:
        """What an action would cost in this turn. Only placing a zone costs anything."""
        die = self.die
        return self.rules.price(action.at, die) if die and isinstance(action, PlaceZone) else 0

    def scores(self) -> tuple[ScoreSheet, ...]:
        """Every seat's score on the boards in view."""
        return score_table(self.rules, self.boards, self.money)

    def supply(self) -> dict[str, int | None]:
        """How many more of each improvement, and of ``sidewalk``, the box could give this seat.

        ``None`` means no limit.
        """
        variant = self.rules.variant
        used = {
            kind.id: sum([board.count(kind.id) for board in self.boards])
            for kind in variant.improvements
        }
        in_all = _left(variant.improvement_supply, sum(used.values()))
        supply = {}
        for kind in variant.improvements:
            limits = (_left(kind.supply, used[kind.id]), in_all)
            supply[kind.id] = min((left for left in limits if left is not None), default=None)
        laid = sum([board._sidewalks.bit_count() for board in self.boards])
        return supply | {SIDEWALK: _left(variant.sidewalk_supply, laid)}

    def bonuses(self) -> tuple[BonusStatus, ...]:
        """The game's bonus tiles, with everyone's progress on the boards in view."""
        seats = contexts(self.boards, self.money)
        return tuple(
            BonusStatus(
                tile,
                tuple(map(tile.progress, seats)),
                self._bonus_winners[index] if index < len(self._bonus_winners) else None,
            )
            for index, tile in enumerate(self.bonus_tiles)
            if tile is not None
        )

    def __repr__(self) -> str:
        who = "a spectator" if self.player is None else f"seat {self.player}"
        return f"<View for {who} at {moment(self.rules.variant, self.step)}>"

    def __str__(self) -> str:
        from ..render import to_text

        return to_text(self)

    def _repr_svg_(self) -> str:
        from ..render import to_svg

        return to_svg(self)


_new_view, _new_activation = quick(View), quick(Activation)
_PLACED = attrgetter("placed")
_NOBODY: Seat = (0, 0, (), 0, NO_PICK)


def _left(supply: int | None, used: int) -> int | None:
    return None if supply is None else max(supply - used, 0)


def view(state: State, player: int | None) -> View:
    """What one seat may know of a state, or with ``None`` what a spectator may."""
    stage = state._stage
    setup = stage.setup
    money, boards = [*stage.money], [*stage.boards]
    own = None
    opening: tuple[int, int, Hand] = (0, 0, ())
    if player is not None:
        check_seat(player, len(money))
        own, opening = state._seats[player], (money[player], boards[player], stage.hands[player])
        money[player], boards[player], *_ = own
    rounds_done, turn = divmod(stage.step + 1, setup.rules.variant.turns + 1)
    rolls, picks = setup.deal.rolls, stage.picks
    return _new_view(
        player,
        setup.rules,
        setup.names,
        stage.step,
        state.to_act,
        tuple([new_board(stage.tables, bits) for bits in boards]),
        tuple(money),
        () if player is None else hand_of(state, player),
        sum(rolls[:rounds_done], ()) + (rolls[rounds_done][:turn] if turn else ()),
        setup.tiles,
        tuple([tuple(map(_PLACED, made)) for made in picks]),
        stage.bonus_winners,
        () if player is None else tuple([made[player] for made in picks]),
        () if player is None else legal_actions(state, player),
        own,
        opening,
    )
