"""A game: a state with its history."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from attrs import evolve, frozen

from .._board.shape import Drawn
from .._knowledge.hearing import as_heard
from .._knowledge.view import View, view
from .._play import refusals
from .._play.actions import Action, LaySidewalk
from .._play.deal import Deal
from .._play.legality import legal_actions
from .._play.reducer import apply, events_of
from .._play.refusals import Refused
from .._play.rules import Rules
from .._play.state import State, score
from .._play.story import Notes, told
from .._rules.scoring import ScoreSheet
from .._vocabulary.checks import expect, seat_number, whole_argument
from .._vocabulary.errors import InvalidArgument, Refusal
from .._vocabulary.text import brief
from .._vocabulary.values import replaced, whole
from ..events import Event, PlayerFinished
from .notes import check_comments, meta_to_text, seat_names
from .position import Position, position_of
from .start import first_state

_Entry = tuple[Action, str | None]
"""An action, and any comment on it."""


class Heading(NamedTuple):
    """What a game keeps of how it was set up, besides its first state."""

    seed: int | None = None
    meta: str | None = None
    start: Position | None = None
    undone: tuple[int, ...] = ()
    """How many actions each seat has taken back, if any has."""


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
    previous: "Game | None" = None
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
        return self.state.winners

    @property
    def actions(self) -> tuple[Action, ...]:
        """Every action so far, in order."""
        return tuple([action for action, _ in self._entries()])

    @property
    def comments(self) -> dict[int, str]:
        """A new dictionary from the index of each action that has a comment to its text."""
        return {n: text for n, (_, text) in enumerate(self._entries()) if text is not None}

    def ticket(self, seat: int) -> int:
        """A number that grows with each play and each undo by a seat. Logs keep it.

        Send it with the seat's view and pass it back to :meth:`play` or :meth:`undo`, and no
        request is carried out twice, or late.
        """
        seat = seat_number(seat, len(self.names))
        undone = self._heading.undone
        # An undo takes one action away, so it counts for two.
        return sum(each.player == seat for each in self.actions) + 2 * (
            undone[seat] if undone else 0
        )

    def play(self, action: Action, *, ticket: int | None = None, step: int | None = None) -> "Game":
        """The game after an action.

        :param ticket: the seat's :meth:`ticket` when it chose the action. Any other is refused.
        :param step: the :attr:`View.step` that the action is for, as a timer would give. If the
            game has moved on, the action is refused.
        :raises IllegalAction: if the action is refused.
        """
        try:
            self._require_open(step)
            if ticket is not None and isinstance(action, Action) and self._has_seat(action.player):
                self._require_ticket(action.player, ticket)
        except Refused as reason:
            raise reason.error(action, self.rules) from None
        return extend(self, action)

    def legal_actions(self, player: int) -> Sequence[Action]:
        """What a seat may do now; see :func:`legal_actions`."""
        player = seat_number(player, len(self.names))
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
        notes: Notes = []
        opening = first_state(self.rules, self.names, self.deal, self.start, notes)
        return told(notes, self.names, 0, self.rules) if opening == self.state else ()

    def events_for(self, player: int | None) -> tuple[Event, ...]:
        """What a seat, or a spectator, learns from the last action.

        Of another seat it learns at once only that it has finished. The rest is told when the
        step ends, without the zones that were discarded or any secret card.
        """
        player = None if player is None else seat_number(player, len(self.names))
        own, public = self._told() if self.previous else ((), self.events())
        seen = [*own] if self._actor() == player else []
        if self.previous and self.state.step != (step := self.previous.state.step):
            for game in sorted(self._since(step), key=Game._actor):
                if game._actor() != player:
                    seen += game._told()[0]
        return tuple(as_heard(event, player, self.state) for event in (*seen, *public))

    def events_since(self, seat: int | None, step: int) -> tuple[Event, ...]:
        """All that a seat, or a spectator, may know of a step and of every later one.

        A client replaces what it holds from that step on, so it can reconnect or follow an undo.
        """
        seat = None if seat is None else seat_number(seat, len(self.names))
        step = whole_argument(step, "step")
        games = takewhile(lambda game: game.state.step >= step, reversed(self.history()))
        heard = [event for game in reversed([*games]) for event in game.events_for(seat)]
        return tuple(event for event in heard if event.step >= step)

    def at(self, n: int) -> "Game":
        """The game after its first ``n`` actions. Play on from there to branch."""
        if type(n := whole(n)) is not int or not 0 <= n <= self.action_count:
            raise InvalidArgument(f"expected 0 to {self.action_count} actions, not {brief(n)}")
        game = self
        while game.previous is not None and game.action_count > n:
            game = game.previous
        return game

    def history(self) -> "tuple[Game, ...]":
        """The game at the start and after each action: ``history()[n]`` is ``at(n)``."""
        games = [self]
        while (previous := games[-1].previous) is not None:
            games.append(previous)
        return tuple(reversed(games))

    def states(self) -> Iterator[State]:
        """The state at the start and after each action."""
        return (game.state for game in self.history())

    def undo(self, player: int, *, ticket: int | None = None, step: int | None = None) -> "Game":
        """The game without a seat's last action of the step under way. Others' actions stay.

        :param ticket: as for :meth:`play`, so that a retry takes back nothing more.
        :param step: as for :meth:`play`.
        :raises IllegalAction: with the code ``turn_ended`` once that step is over, since new
            hands or a new roll have been seen; ``nothing_to_undo`` if the seat has never acted.
        """
        entries, last = self._entries(), None
        try:
            self._require_open(step)
            if not self._has_seat(player := whole(player)):
                raise refusals.unknown_player(player, len(self.names))
            if ticket is not None:
                self._require_ticket(player, ticket)
            name = self.names[player]
            if not (own := [n for n, (taken, _) in enumerate(entries) if taken.player == player]):
                code = Refusal.NOTHING_TO_UNDO
                raise Refused(code, "{name} has done nothing that could be taken back", name=name)
            before, (last, _) = self.at(own[-1]), entries[own[-1]]
            if before.state.step != self.state.step:
                code = Refusal.TURN_ENDED
                raise Refused(code, "{name}'s last action stands, as its turn has ended", name=name)
        except Refused as reason:
            raise reason.error(last, self.rules) from None
        undone = self._heading.undone or (0,) * len(self.names)
        heading = self._heading._replace(undone=replaced(undone, player, undone[player] + 1))
        return _replay(evolve(before, heading=heading), entries[own[-1] + 1 :])

    def with_meta(self, meta: Mapping[str, Any] | None) -> "Game":
        """The same game with another :attr:`meta`."""
        heading = self._heading._replace(meta=meta_to_text(meta))
        return _replay(Game(self.at(0).state, heading), self._entries())

    def with_comment(self, n: int, text: str | None) -> "Game":
        """The same game with a comment on ``actions[n]``, or with ``None`` without one."""
        if type(n := whole(n)) is not int or not 0 <= n < self.action_count:
            raise InvalidArgument(f"there is no action {brief(n)} among {self.action_count}")
        (action, _), *later = self._entries()[n:]
        game = _replay(evolve(self.at(n), heading=self._heading), [(action, text), *later])
        check_comments(game.comments.values())
        return game

    def with_names(self, names: Sequence[str]) -> "Game":
        """The same game with other names for its seats."""
        names, first = seat_names(names, len(self.names)), self.at(0).state
        start = self.start and evolve(self.start, names=names)
        table = evolve(first._table, setup=evolve(first._table.setup, names=names))
        heading = self._heading._replace(start=start)
        return _replay(Game(evolve(first, table=table), heading), self._entries())

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, Game) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Any, ...]:
        # Following `previous` would recurse once for each action.
        return _restore, (self.at(0).state, self._heading, self._entries())

    def __repr__(self) -> str:
        where = self.state._table.moment
        return f"<Game of {self.rules.variant.id} for {list(self.names)} at {where}>"

    def _identity(self) -> tuple[object, ...]:
        return self.at(0).state, self.actions

    def _entries(self) -> list[_Entry]:
        return [(game.last_action, game._comment) for game in self.history() if game.last_action]

    def _actor(self) -> int:
        return self.last_action.player if self.last_action else -1

    def _since(self, step: int) -> "list[Game]":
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

    def _has_seat(self, seat: object) -> bool:
        return type(seat) is int and 0 <= seat < len(self.names)

    def _require_open(self, step: int | None) -> None:
        """Refuse any request if nobody can play, or if it was meant for another step."""
        if not self.secrets_known:
            code = Refusal.SECRETS_UNKNOWN
            raise Refused(code, "this game's hands are not known, so nobody can play")
        if step is not None and (type(step := whole(step)) is not int or step != self.state.step):
            raise Refused(
                Refusal.WRONG_STEP,
                "this action was meant for step {shown}, and the game is at step {step} "
                "({shown_moment})",
                **refusals.given(step),
                step=self.state.step,
                shown_moment=str(self.state._table.moment),
            )

    def _require_ticket(self, seat: int, ticket: object) -> None:
        if type(ticket := whole(ticket)) is not int or ticket != self.ticket(seat):
            raise refusals.stale_ticket(self.names[seat], ticket, self.ticket(seat))


def extend(
    game: Game,
    action: Action,
    comment: str | None = None,
    play: Callable[[State, Action], State] = apply,
) -> Game:
    """A game with one more action, whether or not its secrets are known."""
    state = play(game.state, action)
    if type(action) is LaySidewalk:
        action = LaySidewalk(
            action.player, action.source, state.rules.layout.canonical_edge(action.edge)
        )
    return Game(state, game._heading, game, action, game.action_count + 1, comment)


def check_whole(game: Game) -> None:
    """Refuse a game that was made from a later state, and so lacks the actions that led there."""
    expect(game, Game, "a game")
    if game.at(0).state != first_state(game.rules, game.names, game.deal, game.start):
        raise InvalidArgument(
            "this game was made from a state in the middle of play, so it has no log; "
            "to go on from there, use new_game(start=game.position())"
        )


def _replay(game: Game, entries: Iterable[_Entry]) -> Game:
    for action, comment in entries:
        game = extend(game, action, comment)
    return game


def _restore(state: State, heading: Heading, entries: Iterable[_Entry]) -> Game:
    return _replay(Game(state, heading), entries)
