"""Random numbers, by SplitMix64. Each match carries its own, so threads share nothing."""

from numpy import int64, uint64

from ._compiling import inlined
from ._records import Match

_STRIDE = uint64(0x9E3779B97F4A7C15)
_FIRST, _SECOND = uint64(0xBF58476D1CE4E5B9), uint64(0x94D049BB133111EB)


@inlined
def _mixed(bits: uint64) -> uint64:
    bits = (bits ^ bits >> uint64(30)) * _FIRST
    bits = (bits ^ bits >> uint64(27)) * _SECOND
    return bits ^ bits >> uint64(31)


@inlined
def reseed(match: Match, seed: int, number: int) -> None:
    """Give a match one of a seed's numbered streams of chance."""
    match.chance = _mixed(_mixed(uint64(seed) + _STRIDE) + uint64(number) * _STRIDE)


@inlined
def below(match: Match, limit: int) -> int:
    """A random number from 0 up to, but not including, a limit of at most 2²⁰."""
    match.chance += _STRIDE
    return int64((_mixed(match.chance) >> uint64(20)) * uint64(limit) >> uint64(44))  # type: ignore[return-value]
