"""Decks of cards, and when each is drawn from."""

from typing import Any, Literal

from attrs import Attribute, field, frozen

from .._vocabulary import checks, limits
from .._vocabulary.authors import Authored
from .._vocabulary.errors import ContentTooLarge
from .._vocabulary.text import brief, listing
from . import held

PLAIN = "cards"
"""The id of the deck that ``with_cards`` makes."""


def _one_of(*words: str) -> checks.Validator:
    def validate(deck: checks.HasId, attribute: "Attribute[Any]", value: object) -> None:
        if not isinstance(value, str) or value not in words:
            choices = listing(map(repr, words), "or")
            raise checks.invalid(deck, f"{attribute.name} must be {choices}, not {brief(value)}")

    return validate


@frozen
class Deck(Authored):
    """Cards that are shuffled at set-up, and drawn as their time comes.

    Those drawn are in force until the deck's next draw. When it cannot fill a draw for all, it is
    shuffled whole again.
    """

    id: str = field(validator=checks.an_id)
    """``namespace:name``."""
    cards: tuple[str, ...] = field(converter=held.ids)
    """Its :class:`Card` objects, or their ids. List a card again for each further copy."""
    to: Literal["seat", "table"] = field(default="seat", validator=_one_of("seat", "table"))
    """Whether each seat draws its own, or one draw binds and scores for all."""
    each: Literal["game", "round", "turn"] = field(
        default="game", validator=_one_of("game", "round", "turn")
    )
    """How often it is drawn from."""
    draw: int = checks.number(1, limits.DRAW, default=1)
    """How many cards a seat, or the table, draws each time."""
    keep: int | None = checks.number(1, limits.DRAW, optional=True, default=None)
    """How many of those a seat keeps, by its own choice; with ``None``, all."""

    def __attrs_post_init__(self) -> None:
        if len(self.cards) > limits.DECK_CARDS and self.id != PLAIN:
            raise checks.invalid(
                self, f"it has at most {limits.DECK_CARDS:,} cards", ContentTooLarge
            )
        if len(self.cards) < self.draw:
            raise checks.invalid(self, f"it has too few cards to draw {self.draw}")
        if self.keep and self.to == "table":
            raise checks.invalid(self, "only a seat can choose what to keep, and not the table")
        if self.keep and self.keep > self.draw:
            raise checks.invalid(self, f"keep ({self.keep}) is more than draw ({self.draw})")

    @property
    def _in_force(self) -> int:
        return self.keep or self.draw
