"""The names of the base game's tiles. The engine sees only strings."""

from enum import StrEnum, auto


class Zone(StrEnum):
    """The base game's zones. Each is equal to its lower-case name."""

    CIVIC = auto()
    COMMERCIAL = auto()
    INDUSTRIAL = auto()
    LUXURY = auto()
    RESIDENTIAL = auto()


class Improvement(StrEnum):
    """The base game's improvements. Each is equal to its lower-case name."""

    PARK = auto()
    SCHOOL = auto()
    LAKE = auto()
    ROAD = auto()
