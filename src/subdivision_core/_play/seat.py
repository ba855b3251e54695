"""One seat at some point of a step: what it has, what it has still to decide, and its hand."""

from typing import NamedTuple

from attrs import field, frozen

from .._board.sets import ALL_PARCELS, Parcels
from .._rules.behaviour import Ability
from .._rules.effects import Option, Send
from .._rules.holdings import Cards, Holdings
from .._variant.kinds import ZoneKind

Zones = tuple[str, ...]


@frozen
class Activated:
    """An activated zone that has not been used up. A view shows it as an ``Activation``."""

    source: str
    zone: ZoneKind
    built: int
    piece: str = field(eq=False)
    """An improvement, ``sidewalk``, or the id of the zone's ability."""
    ability: Ability | None = field(eq=False, default=None)
    reach: Parcels = field(eq=False, default=ALL_PARCELS)
    """The parcels that it reaches on an empty board."""
    needed: int = field(eq=False, default=1)
    """How many more pieces there must be room and supply for."""
    required: bool = field(eq=False, default=False)
    """Whether it has begun, and has not yet built as many pieces as it must."""
    rest: tuple["Activated", ...] = field(eq=False, default=())
    """What one more piece leaves of it: one activation, or none."""

    @property
    def at(self) -> str:
        """The source that its ability is given."""
        return self.source

    def after(self, pieces: int) -> "Activated":
        """What is left of it after some more pieces."""
        return self.rest[0].after(pieces - 1) if pieces else self


# These stand for the builder where no zone builds: one piece, at any distance.
BY_EFFECT = Activated("", ZoneKind(id="effect", per_player=0), 0, "")
FROM_HAND = Activated("", ZoneKind(id="hand", per_player=0), 0, "")


class Offered(NamedTuple):
    """An ability whose options are open to a seat, though no zone offers them."""

    ability: Ability
    at: str | None
    required: bool

    @property
    def source(self) -> str:
        """What ``Choose`` calls it."""
        return self.ability.id


class Decisions(NamedTuple):
    """What a seat has still to decide in a step, and what it cannot be given again."""

    must_play: bool = False
    """Whether it has yet to place or discard a zone."""
    keeping: tuple[str, ...] = ()
    """The decks from which it has yet to keep a card."""
    activations: tuple[Activated, ...] = ()
    """One that is part-used comes first."""
    offers: tuple[Offered, ...] = ()
    reactivated: tuple[str, ...] = ()
    """The zones that an effect has activated in this step."""
    offered: tuple[str, ...] = ()
    """The abilities that have been offered in this step."""


NOTHING_LEFT = Decisions()
ZONE_TO_PLAY = Decisions(must_play=True)


class Sent(NamedTuple):
    """Effects that wait for the step to end, with the id of the rule or ability that sent them."""

    send: Send
    rule: str


class Use(NamedTuple):
    """What one activation or offer could do now."""

    by: Activated | Offered
    targets: tuple[str, ...] = ()
    """The parcels or edges on which it could build."""
    options: tuple[Option, ...] = ()
    """Or else its legal options."""


class Seat(NamedTuple):
    """All of one seat but its hand."""

    holdings: Holdings
    decisions: Decisions = NOTHING_LEFT
    sent: tuple[Sent, ...] = ()
    uses: tuple[Use, ...] = ()
    """Those of its activations and offers that it is free to use now, as ``settle`` found them.

    If any is required, there are no others.
    """

    @property
    def is_due(self) -> bool:
        """Whether a seat that has been settled has anything to decide."""
        return self.decisions != NOTHING_LEFT


class Hand(NamedTuple):
    """What only one seat sees in a step: its zones and its pick, or the cards that it drew."""

    held: Zones = ()
    """Sorted, as the turn began. A log without secrets has none."""
    placed: str | None = None
    discarded: str | None = None
    drawn: tuple[Cards, ...] = ()
    """In a keep step, those of each deck that it chooses among."""

    @property
    def zones(self) -> Zones:
        """What it holds now."""
        if not (self.held and (pick := self.placed or self.discarded)):
            return self.held
        index = self.held.index(pick)
        return self.held[:index] + self.held[index + 1 :]


NO_HAND = Hand()
