"""The conversation of a terminal game."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import dropwhile, takewhile

from .. import (
    Bot,
    Game,
    IllegalAction,
    InvalidArgument,
    LimitExceeded,
    PluginError,
    Registry,
    SubdivisionError,
)
from .._vocabulary.messages import tr
from .._vocabulary.text import printable
from ..bots import make_bot
from ..bots._turns import blame_bot, bot_seed, play_one
from ..events import Event
from ..render import explain_scores, score_table, to_text
from . import guide
from .console import say, wants_colour
from .keyboard import ask, hide_turn
from .moves import choices_on_offer, read_move
from .pictures import picture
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

    def play(self) -> None:
        """Play until the game is over.

        :raises Quit: if a player quits.
        """
        saved = self._saved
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
        view = (game := saved.shown()).view(seat)
        if saved.held and command in ("", "y", "yes", "ok", "end", "done"):
            if len(self._people) > 1:
                hide_turn()
            self._commit(game.play(saved.held))
        elif command in ("u", "undo") or (saved.held and command in ("n", "no")):
            saved.update(game if saved.held else game.undo(seat))
            self._show(seat)
        elif command in ("?", "h", "help"):
            say(f"{guide.commands(view)}\n\n{guide.rules(view)}")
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
        action = read_move(words, game.view(seat), seat)
        after = game.play(action)
        if seat in after.to_act and after.state.step == game.state.step:
            self._saved.update(after)
            _tell(after.events())
        else:
            self._saved.update(game, held=action)
        self._show(seat)

    def _show(self, seat: int) -> None:
        game, held = self._saved.shown(), self._saved.held
        if held is None:
            say(f"\n{picture(game.view(seat))}")
            return
        # Only the move itself: the next hand and roll stay hidden while it can be taken back.
        after = game.play(held)
        say(f"\n{to_text(after.view(seat).boards[seat], colour=wants_colour())}")
        _tell(takewhile(lambda event: event.type != "player_finished", after.events()))

    def _commit(self, game: Game) -> None:
        self._saved.update(game)
        alone = self._people[0] if len(self._people) == 1 else None
        # A lone player was told of their own move when asked to confirm it.
        _tell(
            dropwhile(lambda event: getattr(event, "player", -1) == alone, game.events_for(alone))
        )


def _tell(events: Iterable[Event]) -> None:
    for event in events:
        if event.type != "player_finished":
            say(f"  {printable(event.text)}")
