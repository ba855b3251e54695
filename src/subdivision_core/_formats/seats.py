"""Who may sit at a table, for new games and for files alike."""

from collections.abc import Iterable

from .._rules.variant import Variant
from .._vocabulary import limits
from .._vocabulary.errors import ArgumentTooLarge
from .._vocabulary.text import brief


def default_name(seat: int) -> str:
    """The name of a player who was given none."""
    return f"Player {seat + 1}"


def seating_problem(
    variant: Variant, seats: int, names: Iterable[object] = (), *, fewest: int | None = None
) -> str | None:
    """What is wrong with a number of players and their names, if anything.

    :raises ArgumentTooLarge: for more seats, or a longer name, than any game can have.
    """
    fewest, most = fewest or variant.min_players, variant.max_players
    if not fewest <= seats <= most:
        allowed = fewest if fewest == most else f"{fewest} to {most}"
        problem = f"{variant.id!r} is for {allowed} players, not {brief(seats)}"
        if seats > limits.SEATS:
            raise ArgumentTooLarge(problem)
        return problem
    for name in names:
        if not isinstance(name, str):
            return f"a name is text, not {brief(name)}"
        if len(name) > limits.NAME_LENGTH:
            raise ArgumentTooLarge(
                f"a name has up to {limits.NAME_LENGTH} characters; too long: {brief(name)}"
            )
    return None
