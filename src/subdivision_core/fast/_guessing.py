"""Guesses at what a view does not show."""

from typing import Any

from .. import State, View
from .._knowledge.sampling import hidden_from, state_from_guess
from .._vocabulary.limits import SEATS
from ._compiling import compiled
from ._dealing import BAG, deal_rounds, draw_into, new_bag, roll_turns
from ._machine import copy
from ._records import Hand, Match, Tables, blank, record
from ._steps import no_hand
from ._tables import Kernel, kernel_for

HIDDEN = record(
    anything="i8",  # Whether there is anything to guess.
    due="i8",  # The seats that the view shows to be due.
    unseen=BAG,
    held=("i8", SEATS),  # How many zones each other seat held as the turn began,
    among=(BAG, SEATS),  # and among which; empty for a hand that has never been seen.
)


def hidden_of(view: View) -> Any:
    """What :func:`guess` draws from."""
    kernel, hidden = kernel_for(view.rules), blank(HIDDEN)[0]
    unseen, hands = hidden_from(view)
    hidden["anything"], hidden["due"] = not view.is_over, sum(1 << seat for seat in view.to_act)
    _fill_bag(kernel, hidden["unseen"], [*unseen.elements()])
    for player, (size, among) in enumerate(hands):
        if player != view.player:
            hidden["held"][player] = size
            _fill_bag(kernel, hidden["among"][player], among)
    return hidden


def _fill_bag(kernel: Kernel, bag: Any, zones: Any) -> None:
    bag["size"], count = len(zones), bag["count"]
    for zone in zones:
        count[kernel.kinds[zone]] += 1


@compiled
def guess(tables: Tables, die: Any, hidden: Any, match: Match) -> None:
    """Draw the other seats' hands, the later rounds' and the rolls to come."""
    unseen, among = new_bag(), new_bag()
    copy(unseen, hidden.unseen)
    for player in range(match.players):
        if hidden.held[player]:
            hand = match.seats[player].hand
            copy(among, hidden.among[player])
            copy(hand, no_hand())
            draw_into(tables, match, among if among.size else unseen, hand, hidden.held[player])
    deal_rounds(tables, match, unseen, match.round + (match.turn > 0))
    roll_turns(tables, die, match, match.round * tables.turns + match.turn)


def guessed_state(view: View, match: Match) -> State:
    """The state of a match that has just been through :func:`guess`."""
    kernel, variant, seats = kernel_for(view.rules), view.rules.variant, len(view.names)
    hands = [
        [_zones(kernel, hand) for hand in match["dealt"][number * seats :][:seats]]
        for number in range(match["round"], variant.rounds)
    ]
    if view.turn:
        hands[0] = [_zones(kernel, hand) for hand in match["seats"]["hand"][:seats]]
    rolled = match["round"] * variant.turns + match["turn"]
    faces = match["rolls"]["face"][rolled : variant.rounds * variant.turns]
    return state_from_guess(view, hands, [variant.die[face] for face in faces])


def _zones(kernel: Kernel, hand: Hand) -> tuple[str, ...]:
    counts = enumerate(hand["count"].tolist())
    return tuple(sorted(kernel.kind_names[zone] for zone, count in counts for _ in range(count)))
