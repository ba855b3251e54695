"""What a player in the terminal can ask for: the commands, the rules and a hint."""

from collections.abc import Iterator

from .. import View, ZoneKind
from .._vocabulary.messages import term, tr
from .._vocabulary.text import printable
from ..bots import rank
from ..bots._review import adviser_for
from ..render._columns import table, wrapped
from ..render._scene import card_lines, rule_lines, scene_of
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
        *(
            (f"{term(ability.choices[0])} d6", tr("take a choice; if it has one place, omit that"))
            for ability in view.rules.abilities[:1]
        ),
        (tr("end"), tr("decline the activations that are left")),
        (tr("undo"), tr("take back your last move of this turn")),
        (tr("hint"), tr("suggest a move")),
        (tr("board"), tr("show your board")),
        (tr("all"), tr("show everyone's boards")),
        (tr("score"), tr("show what has earned your points")),
        (tr("rules"), tr("show what the zones do, and any special rules and cards")),
        (tr("quit"), tr("stop; the game is saved after every move")),
    ]
    return table(rows, left=2)


def rules(view: View) -> str:
    """What each zone does, then the variant's own rules, and the cards that this seat may see."""
    rows = [(term(zone.id), " ".join(_ability(view, zone))) for zone in view.rules.variant.zones]
    zones = tr("A new zone activates the zones beside it:") + "\n" + table(rows, left=2)
    scene = scene_of(view)
    texts = rule_lines(scene) + card_lines(scene)
    return "\n\n".join(filter(None, [zones, "\n".join(map(wrapped, texts))]))


def _ability(view: View, zone: ZoneKind) -> Iterator[str]:
    piece, least, most = zone.builds, zone.at_least, zone.at_most
    if zone.ability:
        choices = next(each.choices for each in view.rules.abilities if each.id == zone.ability)
        yield tr("Offers {choices:or}; see below.", choices=choices)
        return
    if piece is None:
        yield tr("Builds nothing.")
    elif least == most or most == 1:
        yield tr("Builds {piece:a}.", "Builds {count} {piece:plural}.", count=most, piece=piece)
    else:
        yield tr("Builds {least} to {count} {piece:plural}.", least=least, count=most, piece=piece)
    if zone.arrows:
        yield tr("Its arrows point {arrows:and}.", arrows=zone.arrows)
    if zone.blocked:
        yield tr("An arrow is blocked by the first tile.")
    if zone.reach:
        yield tr("It reaches {count} step.", "It reaches {count} steps.", count=zone.reach)


def hint(view: View) -> str:
    """What the strongest bot at hand would play, and the totals that it expects of its best."""
    show_progress(tr("Thinking..."))
    try:
        ranking = rank(view, adviser_for(view))[:_HINTS]
    except (Exception, SystemExit) as error:  # noqa: BLE001 - the game can go on without advice
        return printable(tr("There is no hint: {reason}", reason=str(error) or repr(error)))
    rows = [
        (f"  {typed_form(action)}", tr("about {total:.1f} points in the end", total=total))
        for action, total in ranking
    ]
    return tr("Try: {move}", move=typed_form(ranking[0][0])) + "\n" + table(rows, left=2)
