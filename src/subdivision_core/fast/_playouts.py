"""Many games, played on from one moment."""

from collections.abc import Callable, Iterator
from typing import Any, Literal

import numba
import numpy as np
from attrs import field, frozen
from numpy.typing import NDArray

from .. import Action, Game, InvalidArgument, State, View, apply
from .._play.deal import generator
from .._vocabulary.checks import positive, whole_argument
from .._vocabulary.text import brief, suggestion
from .._vocabulary.values import whole
from ._guessing import HIDDEN, guessed_state, hidden_of
from ._loading import action_of, match_of, match_of_view
from ._policies import begin, play_at_random
from ._records import MATCH, Match, blank
from ._tables import kernel_for
from ._threads import shared_out

Policy = Callable[..., int]
"""Called as :func:`play_at_random` is."""
_POLICIES = ("random", "swift")
_NO_LOG = np.zeros((0, 2), np.int64)


@frozen(eq=False)
class Course:
    """All that decides a series of playouts. Each depends only on this and on its number."""

    origin: State | View
    policy: Policy
    seed: int
    match: Match
    hidden: Any

    def play(self, first: int, totals: Any, match: Match, log: Any = _NO_LOG) -> int:
        """Fill in the totals of consecutive playouts, and count their steps."""
        kernel = kernel_for(self.origin.rules)
        start = self.match, self.hidden, self.seed, first
        return self.policy(kernel.tables, kernel.die, start, match, totals, log)

    def replay(self, number: int) -> tuple[State, tuple[Action, ...]]:
        """One playout's first state and its actions."""
        state = self._guessed(number) if isinstance(self.origin, View) else self.origin
        actions = self._actions(number)
        while state.to_act != self.origin.to_act:
            state = apply(state, next(actions))
        return state, tuple(actions)

    def _guessed(self, number: int) -> State:
        assert isinstance(self.origin, View)
        kernel, match = kernel_for(self.origin.rules), blank(MATCH)[0]
        begin(kernel.tables, kernel.die, self.match, self.hidden, self.seed, number, match)
        return guessed_state(self.origin, match)

    def _actions(self, number: int) -> Iterator[Action]:
        totals, log = np.zeros((1, len(self.origin.names)), np.int64), np.zeros((1, 2), np.int64)
        while log[-1, 0] >= 0:
            log = np.full((len(log) * 4 + 300, 2), -1, np.int64)
            self.play(number, totals, blank(MATCH)[0], log)
        kernel = kernel_for(self.origin.rules)
        return (action_of(kernel, player, move) for player, move in log.tolist() if player >= 0)


def course_of(origin: State | View, policy: Policy, seed: int) -> Course:
    """The playouts from a state with its own deal, or from a view with guesses."""
    if isinstance(origin, State):
        match, hidden = match_of(origin), blank(HIDDEN)[0]
        hidden["due"] = match["due"]
        return Course(origin, policy, seed, match, hidden)
    # Any one guess gives the other seats' awards and activations; each playout draws its own.
    kernel, match, hidden = kernel_for(origin.rules), match_of_view(origin), hidden_of(origin)
    begin(kernel.tables, kernel.die, match, hidden, seed, 0, guessed := blank(MATCH)[0])
    return Course(origin, policy, seed, match_of(guessed_state(origin, guessed)), hidden)


@frozen(eq=False)
class Playouts:
    """The result of :func:`playouts`. It keeps no moves, but plays a game again when asked."""

    totals: NDArray[np.int64]
    """The final totals, with a row for each playout and a column for each seat."""
    steps: int
    """The actions played in all."""
    _course: Course = field(repr=False)

    def start(self, i: int) -> State:
        """The state that a playout began from: the game's, or a guess that agrees with the view."""
        return self._course.replay(self._number(i))[0]

    def actions(self, i: int) -> tuple[Action, ...]:
        """A playout's actions. Applied to ``start(i)``, they lead to ``totals[i]``."""
        return self._course.replay(self._number(i))[1]

    def _number(self, i: int) -> int:
        i, count = whole_argument(i, "a playout's number"), len(self.totals)
        if not -count <= i < count:
            raise InvalidArgument(f"the playouts are numbered 0 to {count - 1}, not {brief(i)}")
        return i % count


def playouts(
    start: Game | State | View,
    count: int,
    *,
    seed: int | None = None,
    policy: Literal["random", "swift"] = "random",
    threads: int | None = None,
) -> Playouts:
    """Play a game to its end, many times over.

    :param start: a game or state, which keeps its own deal; or a view, for which each playout
        makes a fresh guess at all that is hidden.
    :param seed: gives the same results with any number of threads.
    :param policy: ``random`` takes any legal action, each as likely as the next; ``swift`` plays
        as that bot does, and so the same way every time for one deal.
    :param threads: by default one for each core, or ``NUMBA_NUM_THREADS``.
    :raises InvalidArgument: naming the rule at fault, unless the kernel :func:`supports` the game.

    >>> from subdivision_core import new_game
    >>> playouts(new_game(2, seed=1), 100, seed=1).totals.shape
    (100, 2)
    """
    origin = start.state if isinstance(start, Game) else start
    if not isinstance(origin, State | View):
        raise InvalidArgument(f"expected a game, a state or a view, not {brief(start)}")
    if not origin.to_act and not origin.is_over:
        raise InvalidArgument("this preview ends the step, so start from sample_state(view)")
    if policy not in _POLICIES:
        problem = f"the policy is 'random' or 'swift', not {brief(policy)}"
        raise InvalidArgument(problem + suggestion(policy, _POLICIES))
    cores = numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]
    threads = positive(cores if threads is None else threads, "threads")
    totals = np.empty((positive(count, "count"), len(origin.names)), np.int64)
    course = course_of(origin, _policy(policy), int(generator(whole(seed)).random() * 2**53))

    def play(first: int, end: int) -> int:
        return course.play(first, totals[first:end], blank(MATCH)[0])

    return Playouts(totals, shared_out(play, len(totals), threads), course)


def _policy(name: str) -> Policy:
    if name == "random":
        return play_at_random
    # The one place where the kernel names a bot.
    from ..bots._compiled._games import play_swiftly

    return play_swiftly
