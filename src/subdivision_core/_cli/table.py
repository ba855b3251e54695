"""The conversation of a terminal game."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import dropwhile

from .. import (
    Bot,
    Game,
    IllegalAction,
    InvalidArgument,
    LimitExceeded,
    PluginError,
    Registry,
    SubdivisionError,
    View,
)
from .._vocabulary.messages import tr
from .._vocabulary.text import printable
from ..bots import make_bot
from ..bots._turns import blame_bot, bot_seed, play_one
from ..events import Event, PlayerFinished
from ..render import explain_scores, score_table
from . import guide
from .console import say
from .keyboard import ask, hide_turn
from .logs import picture
from .moves import choices_on_offer, read_move
from .saved_game import SavedGame


class Table:
    """Runs a saved game to its end. People move first in each turn, and bots after them."""

    def __init__(self, saved: SavedGame, registry: Registry) -> None:
        self._saved = saved
        self._people = [seat for seat, bot in enumerate(saved.bots) if bot is None]
        self._bots: dict[int, Bot] = {}
        for seat, bot in enumerate(saved.bots):
            if bot is not None:
                with self._blaming(seat):
                    self._bots[seat] = make_bot(bot, seed=bot_seed(seat), registry=registry)
        self._seated: int | None = None
        # Those who share a screen are told only what a spectator may know.
        self._listener = self._people[0] if len(self._people) == 1 else None

    def play(self) -> None:
        """Play until the game is over.

        :raises Quit: if a player quits.
        """
        saved = self._saved
        if not saved.game.action_count:
            _tell(saved.shown().events_for(self._listener))
        while not saved.game.is_over:
            due = [seat for seat in saved.game.to_act if seat in self._people]
            if due:
                self._take_turn(saved.held.player if saved.held else due[0])
            else:
                seat = saved.game.to_act[0]
                with self._blaming(seat):
                    game = play_one(saved.shown(), seat, self._bots[seat])
                self._commit(game)
        say(f"\n{picture(saved.shown())}")

    @contextmanager
    def _blaming(self, seat: int) -> Iterator[None]:
        try:
            yield
        except PluginError:
            raise
        except (Exception, SystemExit) as error:
            raise SubdivisionError(blame_bot(str(self._saved.bots[seat]), seat, error)) from error

    def _take_turn(self, seat: int) -> None:
        saved, step = self._saved, self._saved.game.state.step
        name = saved.shown().names[seat]
        if len(self._people) > 1 and seat != self._seated:
            while ask(tr("Pass the keyboard to {name}, and press Enter.", name=name)):
                say(tr("No: the last turn is over. Press Enter alone to show the next hand."))
        self._seated = seat
        self._show(seat)
        while seat in saved.game.to_act and saved.game.state.step == step:
            confirm = tr("{name}, end your turn? [Enter: yes, u: undo]", name=name)
            choices = () if saved.held else choices_on_offer(saved.game.view(seat))
            try:
                answer = ask(f"{confirm} " if saved.held else f"{name}> ", choices)
                (self._move if answer in choices else self._obey)(seat, answer)
            except (IllegalAction, InvalidArgument, LimitExceeded) as error:
                say(printable(tr("No: {reason}", reason=error)))

    def _obey(self, seat: int, command: str) -> None:
        saved = self._saved
        game, view = saved.shown(), self._view(seat)
        if saved.held and command in ("", "y", "yes", "ok", "end", "done"):
            if len(self._people) > 1:
                hide_turn()
            self._commit(game.play(saved.held))
        elif command in ("u", "undo") or (saved.held and command in ("n", "no")):
            saved.update(game if saved.held else game.undo(seat))
            self._show(seat)
        elif command in ("?", "h", "help"):
            say(guide.commands(view))
        elif command == "rules":
            say(guide.rules(view))
        elif command in ("", "b", "board"):
            self._show(seat)
        elif command == "all":
            say(picture(game.view(None)))
        elif command in ("s", "score", "scores"):
            sheets = view.scores()
            say(explain_scores([game.names[seat]], [sheets[seat]]))
            say(f"\n{score_table(game.names, sheets)}")
        elif saved.held:
            raise InvalidArgument(
                tr("first end your turn with Enter, or take the move back with 'u'")
            )
        elif command == "hint":
            say(guide.hint(view))
        else:
            self._move(seat, command)

    def _move(self, seat: int, words: str) -> None:
        game = self._saved.shown()
        action = read_move(words, view := game.view(seat), seat)
        if (preview := view.preview(action)).ends_turn:
            self._saved.update(game, held=action)
            self._show(seat)
        else:
            self._saved.update(game.play(action))
            self._show(seat, preview.events)

    def _view(self, seat: int) -> View:
        """What a seat sees. While its last move can be taken back, that stays within the turn."""
        view, held = self._saved.shown().view(seat), self._saved.held
        return view.preview(held).view if held else view

    def _show(self, seat: int, events: Iterable[Event] = ()) -> None:
        held = self._saved.held
        say(f"\n{picture(self._view(seat))}")
        _tell(self._saved.shown().view(seat).preview(held).events if held else events)

    def _commit(self, game: Game) -> None:
        self._saved.update(game)
        events: Iterable[Event] = game.events_for(self._listener)
        if game.last_action and game.last_action.player == self._listener:
            # They were told of their own move when asked to confirm it.
            events = dropwhile(lambda event: not isinstance(event, PlayerFinished), events)
        _tell(events)


def _tell(events: Iterable[Event]) -> None:
    for event in events:
        if not isinstance(event, PlayerFinished):
            say(f"  {printable(event.text)}")
