"""What users attach to a game: names, comments and meta. What is accepted can be saved."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from .._play.decks import holders
from .._variant.variant import Variant, decks_of
from .._vocabulary import limits
from .._vocabulary.errors import ArgumentTooLarge, InvalidArgument, TooFewCards
from .._vocabulary.text import brief


def default_name(seat: int) -> str:
    """The name of a player who was given none."""
    return f"Player {seat + 1}"


def check_seats(variant: Variant, seats: int, *, fewest: int | None = None) -> None:
    """Refuse a number of players that a variant is not for."""
    fewest, most = fewest or variant.min_players, variant.max_players
    if not fewest <= seats <= most:
        allowed = fewest if fewest == most else f"{fewest} to {most}"
        error = ArgumentTooLarge if seats > limits.SEATS else InvalidArgument
        raise error(f"{variant.id!r} is for {allowed} players, not {brief(seats)}")
    for deck in decks_of(variant):
        if len(deck.cards) < deck.draw * holders(deck, seats):
            each = "one" if deck.draw == 1 else deck.draw
            problem = f"has too few cards to deal {each} to each of {seats} players"
            raise TooFewCards(
                f"{variant.id!r} {problem}: its deck {deck.id!r} has only {len(deck.cards)}"
            )


def seat_names(names: Sequence[str], seats: int) -> tuple[str, ...]:
    """One name for each seat, as plain strings."""
    if isinstance(names, str) or not isinstance(names, Sequence) or len(names) != seats:
        raise InvalidArgument(f"expected a list of names, {seats} long, not {brief(names)}")
    for name in names:
        if not isinstance(name, str):
            raise InvalidArgument(f"a name is text, not {brief(name)}")
        if len(name) > limits.NAME_LENGTH:
            raise ArgumentTooLarge(
                f"a name has up to {limits.NAME_LENGTH} characters; too long: {brief(name)}"
            )
    return tuple(map(str, names))


def check_comments(comments: Iterable[object]) -> None:
    """Refuse comments that are not text, or are too much for a log."""
    size = 0
    for comment in comments:
        if not isinstance(comment, str):
            raise InvalidArgument(f"a comment is text, not {brief(comment)}")
        size += _bytes(json.dumps(comment, ensure_ascii=False))
    if size > limits.COMMENT_BYTES:
        raise ArgumentTooLarge(f"a game's comments take up to {limits.COMMENT_BYTES:,} bytes")


def meta_to_text(meta: Mapping[str, Any] | None) -> str | None:
    """``meta`` as text, so that a game stays immutable. It must come back from a log unchanged."""
    if meta is None:
        return None
    if not isinstance(meta, Mapping):
        raise InvalidArgument(f"meta must be a JSON object, not {brief(meta)}")
    meta = dict(meta)
    _check(meta, depth=2)  # It sits one level down in the log.
    try:
        text = json.dumps(meta, ensure_ascii=False, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise InvalidArgument(f"meta must be plain JSON: {error}") from None
    if _bytes(text) > limits.META_BYTES:
        raise ArgumentTooLarge(f"meta takes up to {limits.META_BYTES:,} bytes as JSON")
    return text


def _bytes(text: str) -> int:
    return len(text.encode(errors="backslashreplace"))


def _check(value: object, depth: int) -> None:
    if not isinstance(value, dict | list | tuple):
        return
    if depth > limits.NESTING:
        raise ArgumentTooLarge(f"meta is nested too deep: a log has up to {limits.NESTING} levels")
    if isinstance(value, dict):
        for key in value:
            if not isinstance(key, str):
                raise InvalidArgument(f"the keys of meta must be strings, not {brief(key)}")
    for item in value.values() if isinstance(value, dict) else value:
        _check(item, depth + 1)
