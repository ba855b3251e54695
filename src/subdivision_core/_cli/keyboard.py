"""Reading what players type, and keeping it from whoever has the keyboard next."""

import ctypes
import sys
from collections.abc import Collection
from contextlib import suppress
from importlib import import_module
from unicodedata import normalize

from .._vocabulary.messages import meant, term
from .._vocabulary.text import as_id, printable
from .console import on_terminal, real_stdout, say

_CLEAR_SCREEN = "\x1b[2J\x1b[3J\x1b[H"
_COMMANDS = ("quit", "yes", "no", "end", "undo", "help", "rules", "board", "all", "score", "hint")


class Quit(Exception):
    """The player has asked to stop, or there is nothing more to read."""


def enable_editing() -> None:
    """Give ``input`` a history and arrow keys. On Windows the console has its own."""
    with suppress(ImportError), real_stdout():
        import_module("readline")


def ask(prompt: str, choices: Collection[str] = ()) -> str:
    """A line from the player, with any command in English.

    :param choices: words that come before commands.
    :raises Quit: at ``quit``, or the end of input.
    """
    try:
        with real_stdout():
            answer = normalize("NFKC", input(printable(prompt))).strip().lower()
    except EOFError:
        raise Quit from None
    if answer in choices:
        return answer
    answer = {as_id(term(word)): word for word in _COMMANDS}.get(answer) or meant(answer, _COMMANDS)
    if answer in ("q", "quit", "exit"):
        raise Quit
    return answer


def hide_turn() -> None:
    """Clear the screen, and the lines that the Up arrow would bring back."""
    if readline := sys.modules.get("readline"):
        readline.clear_history()
    if on_terminal():
        say(_CLEAR_SCREEN, end="")
        if sys.platform == "win32":
            _clear_windows_history()


def _clear_windows_history() -> None:
    """The console drops the lines that do not fit, so give it no room for a moment."""
    console = ctypes.windll.kernel32  # type: ignore[attr-defined, unused-ignore]
    # CONSOLE_HISTORY_INFO: its own size, the lines in a buffer, the buffers, and flags.
    usual = (ctypes.c_uint32 * 4)(16)
    if console.GetConsoleHistoryInfo(usual):
        console.SetConsoleHistoryInfo((ctypes.c_uint32 * 4)(16, 0, *usual[2:]))
        console.SetConsoleHistoryInfo(usual)
