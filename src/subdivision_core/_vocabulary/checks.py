"""Checks on what content and callers hand in."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Protocol

from attrs import field

from . import limits
from .errors import ContentTooLarge, InvalidArgument, InvalidContent
from .text import brief
from .values import whole

if TYPE_CHECKING:
    from attrs import Attribute

Validator = Callable[[Any, "Attribute[Any]", Any], None]

_ID = re.compile(r"\w[\w.-]*(:\w[\w.-]*)?")


class HasId(Protocol):
    """Any content."""

    @property
    def id(self) -> str:
        """The name by which it is registered."""


def invalid(item: HasId, problem: str, error: type[InvalidContent] = InvalidContent) -> Exception:
    """An error that names the item at fault."""
    return error(f"{type(item).__name__} {brief(item.id)}: {problem}")


def is_id(value: object) -> bool:
    """Whether a value is a lower-case ``name`` or ``namespace:name``."""
    return (
        isinstance(value, str)
        and len(value) <= limits.NAME_LENGTH
        and value == value.lower()
        and _ID.fullmatch(value) is not None
    )


def an_id(item: HasId, attribute: Attribute[Any], value: object) -> None:
    """Validate an id."""
    if isinstance(value, str) and len(value) > limits.NAME_LENGTH:
        problem = f"an id has up to {limits.NAME_LENGTH} characters"
        raise invalid(item, problem, ContentTooLarge)
    if not is_id(value):
        raise invalid(
            item,
            f"{attribute.name} must be lower-case letters, digits and hyphens, with at most "
            f"one colon (as in 'harbour:old-docks'), not {brief(value)}",
        )


def number(least: int, most: int = limits.NUMBER, *, optional: bool = False, **options: Any) -> Any:
    """A field for a whole number in a range. The options are those of ``attrs.field``."""

    def validate(item: HasId, attribute: Attribute[Any], value: object) -> None:
        if value is None and optional:
            return
        if type(value) is not int or value < least:
            problem = f"must be a whole number from {least} up, not {brief(value)}"
            raise invalid(item, f"{attribute.name} {problem}")
        if value > most:
            raise invalid(item, f"{attribute.name} is past the limit of {most:,}", ContentTooLarge)

    return field(converter=whole, validator=validate, **options)


def whole_argument(value: object, name: str) -> int:
    """A caller's whole number as an ``int``."""
    if type(number := whole(value)) is not int:
        raise InvalidArgument(f"{name} must be a whole number, not {brief(value)}")
    return number


def positive(value: object, name: str) -> int:
    """A caller's count, which must be 1 or more."""
    if (number := whole_argument(value, name)) < 1:
        raise InvalidArgument(f"{name} must be a whole number from 1 up, not {brief(number)}")
    return number


def seat_number(player: object, seats: int) -> int:
    """The seat that a query is about. ``True`` and ``1.0`` equal 1, but are no seats."""
    if type(number := whole(player)) is not int or not 0 <= number < seats:
        known = "the only seat is 0" if seats == 1 else f"the seats are 0 to {seats - 1}"
        raise InvalidArgument(f"there is no seat {brief(player)}; {known}")
    return number


def expect(value: object, kind: type, noun: str) -> None:
    """Refuse an argument of the wrong type."""
    if not isinstance(value, kind):
        raise InvalidArgument(f"expected {noun}, not {brief(value)}")


def places(names: str | Iterable[str]) -> tuple[str, ...]:
    """One or more parcels or edges."""
    if type(names) is tuple:
        return names
    expect(names, Iterable, "a name or a list of names")
    return (names,) if isinstance(names, str) else tuple(names)


def typed(kind: type) -> Validator:
    """A validator for a value of one type."""

    def validate(item: HasId, attribute: Attribute[Any], value: object) -> None:
        if not isinstance(value, kind):
            raise invalid(item, f"{attribute.name} must be a {kind.__name__}, not {brief(value)}")

    return validate


def a_function(item: HasId, attribute: Attribute[Any], value: object) -> None:
    """Validate a callable."""
    if not callable(value):
        raise invalid(item, f"{attribute.name} must be a function, not {brief(value)}")


def distinct(item: HasId, attribute: Attribute[Any], values: tuple[str, ...]) -> None:
    """Validate that no name is listed twice."""
    seen = set()
    for value in values:
        if value in seen:
            raise invalid(item, f"{attribute.name} lists {brief(value)} twice")
        seen.add(value)


def plain(name: str) -> str:
    """Turn an enum's member into its string; the validator sees to anything else."""
    return str.__str__(name) if isinstance(name, str) else name
