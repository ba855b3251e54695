"""A game: a state with its history."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from attrs import evolve, frozen

from .._board.shape import Drawn
from .._rules.rules import Rules
from .._rules.scoring import ScoreSheet
from .._vocabulary.checks import expect, whole_argument
from .._vocabulary.errors import InvalidArgument, Refusal
from .._vocabulary.text import brief
from .._vocabulary.values import whole
from ..events import Event, PlayerFinished
from . import refusals
from .actions import Action, LaySidewalk
from .deal import Deal
from .legality import legal_actions
from .notes import check_comments, meta_to_text, seat_names
from .position import Position, position_of
from .reducer import advance, events_of
from .refusals import Refused
from .seat import seat_number
from .standing import score, standing_of
from .start import first_state
from .state import State, moment_of_state
from .story import Story, face_down
from .view import View, view

_Entry = tuple[Action, str | None]
"""An action, and any comment on it."""


class Heading(NamedTuple):
    """What a game keeps of how it was set up, besides its first state."""

    seed: int | None = None
    meta: str | None = None
    start: Position | None = None


_NO_HEADING = Heading()


@frozen(eq=False, repr=False)
class Game(Drawn):
    """A set-up, the actions so far, and the state that they led to. Immutable.

    Start one with :func:`new_game` or :func:`load`. A game knows everything, later hands
    and rolls included, so a server sends its players views only. Games are equal when their
    rules, names, starts, deals and actions are.

    >>> game = new_game(["Ada"], seed=7)
    >>> later = game.play(Discard(0, game.view(0).hand[0]))
    >>> later.view(0).money, later.previous == game
    ((4,), True)
    """

    state: State
    """Where the game stands."""
    _heading: Heading = _NO_HEADING
    previous: Game | None = None
    """The game before its last action; ``None`` at the start."""
    last_action: Action | None = None
    """The action that led here from :attr:`previous`."""
    action_count: int = 0
    """How many actions have been played."""
    _comment: str | None = None

    @property
    def seed(self) -> int | None:
        """The seed that it was dealt from, if known. For information only."""
        return self._heading.seed

    @property
    def start(self) -> Position | None:
        """The position that it started from, if any."""
        return self._heading.start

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
        """All of the game's chance, what is still to come included, as far as it is known."""
        return self.state.deal

    @property
    def secrets_known(self) -> bool:
        """False for a log without secrets, which can be replayed and scored but not played on."""
        return bool(self.deal.hands)

    @property
    def meta(self) -> dict[str, Any] | None:
        """A fresh copy of your own JSON object, or ``None`` if there is none."""
        return None if (text := self._heading.meta) is None else json.loads(text)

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
        """The seats that won; none until the game is over, or if a solo target was missed."""
        return standing_of(self.state).winners() if self.is_over else ()

    @property
    def actions(self) -> tuple[Action, ...]:
        """Every action so far, in order."""
        return tuple([action for action, _ in self._entries()])

    @property
    def comments(self) -> dict[int, str]:
        """A new dictionary from the index of each action that has a comment to its text."""
        return {n: text for n, (_, text) in enumerate(self._entries()) if text is not None}

    def play(self, action: Action, *, step: int | None = None) -> Game:
        """The game after an action.

        :param step: the :attr:`View.step` that the player was looking at. If the game has
            moved on, the action is refused, so a retried request cannot play the next turn.
        :raises IllegalAction: if the action is refused.
        """
        self._require_open(action, step)
        return extend(self, action)

    def legal_actions(self, player: int) -> Sequence[Action]:
        """What a seat may do now; see :func:`legal_actions`."""
        return legal_actions(self.state, player) if self.secrets_known else ()

    def view(self, player: int | None) -> View:
        """What a seat may know, or with ``None`` what a spectator may."""
        return view(self.state, player)

    def scores(self) -> tuple[ScoreSheet, ...]:
        """Every seat's score as the boards stand."""
        return score(self.state)

    def position(self) -> Position:
        """The table as it stands, hands and cards included, to write or to start a game from."""
        return position_of(self.state)

    def events(self) -> tuple[Event, ...]:
        """All that the last action caused, with nothing hidden; at the start, the first roll."""
        if self.previous is not None and self.last_action is not None:
            return events_of(self.previous.state, self.last_action)
        story = Story(self.names, 0)
        opening = first_state(self.rules, self.names, self.deal, self.start, story)
        return tuple(story.events) if opening == self.state else ()

    def events_for(self, player: int | None) -> tuple[Event, ...]:
        """What a seat, or a spectator, learns from the last action.

        Of another seat it learns at once only that it has finished. The rest is told when the
        step ends, without the zones that were discarded.
        """
        player = None if player is None else seat_number(player, len(self.names))
        if self.previous is None:
            return self.events()
        own, public = self._told()
        seen = [*own] if self._actor() == player else []
        if self.state.step != (step := self.previous.state.step):
            for game in sorted(self._since(step), key=Game._actor):
                if game._actor() != player:
                    seen += [face_down(event, self.names) for event in game._told()[0]]
        return (*seen, *public)

    def events_since(self, seat: int | None, step: int) -> tuple[Event, ...]:
        """All that a seat, or a spectator, may know of a step and of every later one.

        A client replaces what it holds from that step on, so it can reconnect or follow an undo.
        """
        seat = None if seat is None else seat_number(seat, len(self.names))
        step = whole_argument(step, "step")
        games = takewhile(lambda game: game.state.step >= step, reversed(self.history()))
        told = [event for game in reversed([*games]) for event in game.events_for(seat)]
        return tuple(event for event in told if event.step >= step)

    def at(self, n: int) -> Game:
        """The game after its first ``n`` actions. Play on from there to branch."""
        if type(n := whole(n)) is not int or not 0 <= n <= self.action_count:
            raise InvalidArgument(f"expected 0 to {self.action_count} actions, not {brief(n)}")
        game = self
        while game.previous is not None and game.action_count > n:
            game = game.previous
        return game

    def history(self) -> tuple[Game, ...]:
        """The game at the start and after each action: ``history()[n]`` is ``at(n)``."""
        games = [self]
        while (previous := games[-1].previous) is not None:
            games.append(previous)
        return tuple(reversed(games))

    def states(self) -> Iterator[State]:
        """The state at the start and after each action."""
        return (game.state for game in self.history())

    def undo(self, player: int, *, action: Action | None = None, step: int | None = None) -> Game:
        """The game without a seat's last action of the step under way. Others' actions stay.

        :param action: the action to take back. Give it, and a retry takes back nothing more.
        :param step: as for :meth:`play`, so that a late retry cannot reach into the next turn.
        :raises IllegalAction: with the code ``turn_ended`` once that step is over, since new
            hands or a new roll have been seen; ``nothing_to_undo`` if the seat has never acted;
            ``not_last_action`` if its last action is another.
        """
        self._require_open(action, step)
        if not isinstance(action, Action | None):
            raise refusals.not_an_action(action).error(action)
        if type(player := whole(player)) is not int or not 0 <= player < len(self.names):
            raise refusals.unknown_player(player, len(self.names)).error(action)
        entries, name = self._entries(), self.names[player]
        own = [n for n, (taken, _) in enumerate(entries) if taken.player == player]
        if not own:
            code = Refusal.NOTHING_TO_UNDO
            reason = Refused(code, "{name} has done nothing that could be taken back", name=name)
            raise reason.error(action)
        before, (last, _) = self.at(own[-1]), entries[own[-1]]
        if action is not None and _canonical(self.state, action) != last:
            code = Refusal.NOT_LAST_ACTION
            raise Refused(code, "that is not {name}'s last action", name=name).error(action)
        if before.state.step != self.state.step:
            code = Refusal.TURN_ENDED
            reason = Refused(code, "{name}'s last action stands, as its turn has ended", name=name)
            raise reason.error(last)
        return _replay(before, entries[own[-1] + 1 :])

    def with_meta(self, meta: Mapping[str, Any] | None) -> Game:
        """The same game with another :attr:`meta`."""
        heading = self._heading._replace(meta=meta_to_text(meta))
        return _replay(Game(self.at(0).state, heading), self._entries())

    def with_comment(self, n: int, text: str | None) -> Game:
        """The same game with a comment on ``actions[n]``, or with ``None`` without one."""
        if type(n := whole(n)) is not int or not 0 <= n < self.action_count:
            raise InvalidArgument(f"there is no action {brief(n)} among {self.action_count}")
        (action, _), *later = self._entries()[n:]
        game = _replay(self.at(n), [(action, text), *later])
        check_comments(game.comments.values())
        return game

    def with_names(self, names: Sequence[str]) -> Game:
        """The same game with other names for its seats."""
        names, first = seat_names(names, len(self.names)), self.at(0)
        start = self.start and evolve(self.start, names=names)
        stage = first.state._known
        table = evolve(stage.table, setup=evolve(stage.table.setup, names=names))
        state = evolve(first.state, known=evolve(stage, table=table))
        return _replay(Game(state, self._heading._replace(start=start)), self._entries())

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, Game) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Any, ...]:
        # Following `previous` would recurse once for each action.
        return _restore, (self.at(0).state, self._heading, self._entries())

    def __repr__(self) -> str:
        where = moment_of_state(self.state)
        return f"<Game of {self.rules.variant.id} for {list(self.names)} at {where}>"

    def _identity(self) -> tuple[object, ...]:
        return self.at(0).state, self.actions

    def _entries(self) -> list[_Entry]:
        return [(game.last_action, game._comment) for game in self.history() if game.last_action]

    def _actor(self) -> int:
        return self.last_action.player if self.last_action else -1

    def _since(self, step: int) -> list[Game]:
        """The game after each action from the start of a step, earliest first."""
        games, game = [], self
        while game.previous is not None and game.previous.state.step >= step:
            games.append(game)
            game = game.previous
        return games[::-1]

    def _told(self) -> tuple[Sequence[Event], Sequence[Event]]:
        """The events of the last action: the seat's own, and those that all learn at once."""
        events = self.events()
        own = [*takewhile(lambda event: not isinstance(event, PlayerFinished), events)]
        return own, events[len(own) :]

    def _require_open(self, action: object, step: int | None) -> None:
        """Refuse any request if nobody can play, or if it was meant for another step."""
        if not self.state._known.deal.hands:
            code = Refusal.SECRETS_UNKNOWN
            raise Refused(code, "this game's hands are not known, so nobody can play").error(action)
        if step is not None and (type(step := whole(step)) is not int or step != self.state.step):
            raise Refused(
                Refusal.WRONG_STEP,
                "this action was meant for step {shown}, and the game is at step {step} "
                "({shown_moment})",
                **refusals.given(step),
                step=self.state.step,
                shown_moment=str(moment_of_state(self.state)),
            ).error(action)


def extend(game: Game, action: Action, comment: str | None = None) -> Game:
    """A game with one more action, whether or not its secrets are known."""
    state = advance(game.state, action, None)
    if type(action) is LaySidewalk:
        action = _canonical(state, action)
    count = game.action_count + 1
    return Game(state, game._heading, game, action, count, comment)


def check_whole(game: Game) -> None:
    """Refuse a game that was made from a later state, and so lacks the actions that led there."""
    expect(game, Game, "a game")
    if game.at(0).state != first_state(game.rules, game.names, game.deal, game.start):
        raise InvalidArgument(
            "this game was made from a state in the middle of play, so it has no log; "
            "to go on from there, use new_game(start=game.position())"
        )


def _canonical(state: State, action: Action) -> Action:
    if type(action) is LaySidewalk and isinstance(action.edge, str):
        edge = state._table.setup.lookups.edges.get(action.edge, action.edge)
        if edge != action.edge:
            return LaySidewalk(action.player, action.source, edge)
    return action


def _replay(game: Game, entries: Iterable[_Entry]) -> Game:
    for action, comment in entries:
        game = extend(game, action, comment)
    return game


def _restore(state: State, heading: Heading, entries: Iterable[_Entry]) -> Game:
    return _replay(Game(state, heading), entries)
