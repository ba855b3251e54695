"""What a player in the terminal can ask for: the commands, the rules and a hint."""

from .. import View
from .._vocabulary.messages import term, tr
from .._vocabulary.text import printable
from ..bots import rank
from ..bots._review import adviser_for
from ..render._columns import table, wrapped
from ..render._rules_sheet import sections
from ..render._scene import card_lines, scene_of
from ..render._text import section_text
from .console import show_progress
from .moves import typed_form

_HINTS = 3


def commands(view: View) -> str:
    """What can be typed."""
    rows = [
        (tr("civic d4"), tr("place a zone; any start of its name will do, as in 'ci d4'")),
        (tr("x civic"), tr("discard a zone (also 'discard civic')")),
        ("d6", tr("build there; if several zones could, say which: 'park d6' or 'd4 d6'")),
        ("d4:e", tr("lay a sidewalk (also 'd4 e'); from one zone of several: 'c3 d4:e'")),
    ]
    if abilities := view.rules.abilities:
        example = tr("choose {option}", option=f"{term(abilities[0].choices[0])} d6")
        rows.append((example, tr("take an option; if it has one place, omit that")))
    if any(deck.keep for deck in view.rules.decks):
        example = tr("keep {card}", card="...")
        rows.append((example, tr("keep a card; the start of its name will do")))
    rows += [
        (tr("end"), tr("decline the activations and offers that are left")),
        (tr("undo"), tr("take back your last move of this turn")),
        (tr("hint"), tr("suggest a move")),
        (tr("board"), tr("show your board")),
        (tr("all"), tr("show everyone's boards")),
        (tr("score"), tr("show what has earned your points")),
        (tr("rules"), tr("show the rules, and the cards in force")),
        (tr("quit"), tr("stop; the game is saved after every move")),
    ]
    return table(rows, left=2)


def rules(view: View) -> str:
    """The rules sheet, with the cards in force in place of all that might be dealt."""
    sheet = [section_text(section) for section in sections(view.rules) if not section.is_dealt]
    cards = "\n".join(map(wrapped, card_lines(scene_of(view))))
    return "\n\n".join(filter(None, [*sheet, cards]))


def hint(view: View) -> str:
    """What the strongest bot at hand would play, and the totals that it expects of its best."""
    show_progress(tr("Thinking..."))
    try:
        ranking = rank(view, adviser_for(view))[:_HINTS]
    except (Exception, SystemExit) as error:  # noqa: BLE001 - the game can go on without advice
        return printable(tr("There is no hint: {reason}", reason=str(error) or repr(error)))
    moves = [(printable(typed_form(action, view)), total) for action, total in ranking]
    rows = [
        (f"  {move}", tr("about {total:.1f} points in the end", total=total))
        for move, total in moves
    ]
    return tr("Try: {move}", move=moves[0][0]) + "\n" + table(rows, left=2)
