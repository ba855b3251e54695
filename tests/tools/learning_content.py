"""Variants and players for the tests of the learning tools."""

import numpy as np
import subdivision_fenland
from helpers import BASE_ONLY, variant

import subdivision_core as sub

FENLAND = {"variant": "fenland:fenland", "registry": BASE_ONLY.extended(subdivision_fenland)}


def either(context, source):
    for at in context.board.neighbours(source):
        yield sub.Option("park", at, [sub.Put("park", at)])
        yield sub.Option("lake", at, [sub.Put("lake", at)])


EITHER = sub.Ability(id="test:either", text="", choices=["park", "lake"], options=either)
TOLL = sub.PlayRule(
    id="test:toll", text="", price=lambda _, zone, at, price: price + 1 + (zone == "luxury")
)
# Its ability's options share their names with what other zones build.
TOWN = {
    "variant": variant().with_zone("industrial", ability=EITHER).with_play_rule(TOLL),
    "registry": BASE_ONLY.extended(EITHER, TOLL),
}


def any_of(mask, chance):
    """A random number that a mask allows, or one for each of a batch of masks."""
    return ((1 + chance.random(np.shape(mask))) * mask).argmax(-1)
