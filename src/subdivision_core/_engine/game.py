"""A game: a state with its history."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from attrs import frozen

from .._quick import quick
from .._rules.rules import Rules
from .._rules.scoring import ScoreSheet, leaders
from .._vocabulary.errors import IllegalAction, InvalidArgument, Refusal
from .._vocabulary.text import brief
from .actions import Action, LaySidewalk
from .deal import Deal
from .legality import legal_actions
from .meta import meta_to_text
from .reducer import apply
from .scoring import score
from .state import State, check_seat, is_seat, moment, no_seat
from .view import View, view

if TYPE_CHECKING:
    from ..events import Event


@frozen(eq=False, repr=False)
class Game:
    """A set-up, the actions so far, and the state that they led to. Immutable.

    Start one with :func:`new_game` or :func:`load`. A game knows everything, later hands
    and rolls included, so a server sends its players views only. Games are equal when their
    rules, names, deals and actions are.

    >>> game = new_game(["Ada"], seed=7)
    >>> later = game.play(Discard(0, game.view(0).hand[0]))
    >>> later.view(0).money, later.previous == game
    ((4,), True)
    """

    state: State
    """Where the game stands."""
    seed: int | None = None
    """The seed that it was dealt from, if known. For information only."""
    _meta: str | None = None
    previous: Game | None = None
    """The game before its last action; ``None`` at the start."""
    last_action: Action | None = None
    """The action that led here from :attr:`previous`."""
    action_count: int = 0
    """How many actions have been played."""

    @property
    def rules(self) -> Rules:
        """What the game is played by."""
        return self.state.rules

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, by seat."""
        return self.state.names

    @property
    def deal(self) -> Deal:
        """All of the game's chance, what is still to come included."""
        return self.state.deal

    @property
    def meta(self) -> dict[str, Any] | None:
        """A fresh copy of your own JSON object, or ``None`` if there is none."""
        return None if self._meta is None else json.loads(self._meta)

    @property
    def to_act(self) -> tuple[int, ...]:
        """The seats that have a decision to make, ascending."""
        return self.state.to_act

    @property
    def is_over(self) -> bool:
        """Whether the last turn has ended."""
        return self.state.is_over

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that share the highest total; none until the game is over."""
        return leaders(self.scores()) if self.is_over else ()

    @property
    def actions(self) -> tuple[Action, ...]:
        """Every action so far, in order."""
        return tuple([action for _, action in self._backwards()][::-1])

    def play(self, action: Action, *, step: int | None = None) -> Game:
        """The game after an action.

        :param step: the :attr:`View.step` that the player was looking at. If the game has
            moved on, the action is refused, so a retried request cannot play the next turn.
        :raises IllegalAction: if the action is refused.
        """
        state = self.state
        if step is not None and (type(step) is not int or step != state.step):
            message = (
                f"this action was meant for step {brief(step)}, and the game is at "
                f"step {state.step} ({moment(self.rules.variant, state.step)})"
            )
            raise IllegalAction(message, code=Refusal.WRONG_STEP, action=action)
        after = apply(state, action)
        if type(action) is LaySidewalk:
            edge = self.rules.layout.canonical_edge(action.edge)
            if edge != action.edge:
                action = LaySidewalk(action.player, action.source, edge)
        return _new_game(after, self.seed, self._meta, self, action, self.action_count + 1)

    def legal_actions(self, player: int) -> Sequence[Action]:
        """What a seat may do now; see :func:`legal_actions`."""
        return legal_actions(self.state, player)

    def view(self, player: int | None) -> View:
        """What a seat may know, or with ``None`` what a spectator may."""
        return view(self.state, player)

    def scores(self) -> tuple[ScoreSheet, ...]:
        """Every seat's score as the boards stand."""
        return score(self.state)

    def events(self) -> tuple[Event, ...]:
        """All that the last action caused, with nothing hidden; at the start, the first roll."""
        from . import narration

        for before, action in self._backwards():
            return narration.events_of(before.state, action)
        return tuple(narration.table_events(-1, self.state))

    def events_for(self, player: int | None) -> tuple[Event, ...]:
        """What a seat, or a spectator, learns from the last action.

        Of another seat it learns at once only that it has finished. The rest is told when the
        step ends, without the zones that were discarded.
        """
        from . import narration

        if player is not None:
            check_seat(player, len(self.names))
        if self.previous is None:
            return self.events()
        step = [(game.state, action) for game, action in self._since(self.previous.state.step)]
        return narration.events_seen(player, step, self.state)

    def at(self, n: int) -> Game:
        """The game after its first ``n`` actions. Play on from there to branch."""
        if type(n) is not int or not 0 <= n <= self.action_count:
            raise InvalidArgument(f"expected 0 to {self.action_count} actions, not {brief(n)}")
        game = self
        while game.previous is not None and game.action_count > n:
            game = game.previous
        return game

    def history(self) -> tuple[Game, ...]:
        """The game at the start and after each action: ``history()[n]`` is ``at(n)``."""
        return (*[game for game, _ in self._backwards()][::-1], self)

    def states(self) -> Iterator[State]:
        """The state at the start and after each action."""
        return (game.state for game in self.history())

    def undo(self, player: int) -> Game:
        """The game without a seat's last action of the step under way. Others' actions stay.

        :raises IllegalAction: with the code ``turn_ended`` once that step is over, since new
            hands or a new roll have been seen; ``nothing_to_undo`` if the seat has never acted.
        """
        if not is_seat(player, len(self.names)):
            message = no_seat(player, len(self.names))
            raise IllegalAction(message, code=Refusal.UNKNOWN_PLAYER, action=None)
        later: list[Action] = []
        for before, action in self._backwards():
            if action.player != player:
                later.append(action)
            elif before.state.step == self.state.step:
                return _replay(before, reversed(later))
            else:
                message = f"{self.names[player]}'s last action stands, as its turn has ended"
                raise IllegalAction(message, code=Refusal.TURN_ENDED, action=action)
        message = f"{self.names[player]} has done nothing that could be taken back"
        raise IllegalAction(message, code=Refusal.NOTHING_TO_UNDO, action=None)

    def with_meta(self, meta: Mapping[str, Any] | None) -> Game:
        """The same game with another :attr:`meta`."""
        return _replay(Game(self.at(0).state, self.seed, meta_to_text(meta)), self.actions)

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, Game) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Any, ...]:
        # Following `previous` would recurse once for each action.
        return _restore, (self.at(0).state, self.seed, self._meta, self.actions)

    def __repr__(self) -> str:
        where = moment(self.rules.variant, self.state.step)
        return f"<Game of {self.rules.variant.id} for {list(self.names)} at {where}>"

    def __str__(self) -> str:
        from ..render import to_text

        return to_text(self)

    def _repr_svg_(self) -> str:
        from ..render import to_svg

        return to_svg(self)

    def _identity(self) -> tuple[object, ...]:
        return self.rules, self.names, self.deal, self.actions

    def _backwards(self) -> Iterator[tuple[Game, Action]]:
        """Each action with the game before it, latest first."""
        game = self
        while game.previous is not None and game.last_action is not None:
            yield game.previous, game.last_action
            game = game.previous

    def _since(self, step: int) -> list[tuple[Game, Action]]:
        """Each action from the start of a step with the game before it, earliest first."""
        return [*takewhile(lambda pair: pair[0].state.step >= step, self._backwards())][::-1]


_new_game = quick(Game)


def _replay(game: Game, actions: Iterable[Action]) -> Game:
    return reduce(Game.play, actions, game)


def _restore(start: State, seed: int | None, meta: str | None, actions: Iterable[Action]) -> Game:
    return _replay(Game(start, seed, meta), actions)
