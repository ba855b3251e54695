"""Constructors for the few frozen classes that are made at every step."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

from attrs import fields

P = ParamSpec("P")
T = TypeVar("T")

_TEMPLATE = """\
def make({names}):
    self = Draft()
    {assignments}
    self.__class__ = Frozen
    return self
"""


def quick(frozen: Callable[P, T]) -> Callable[P, T]:
    """A function that does what calling a slotted, frozen attrs class does, in a third of the time.

    A frozen ``__init__`` pays for a call to get past ``__setattr__`` for each field. This
    fills in a mutable subclass by plain assignment, and then makes it the frozen class.
    Every field must be given, by position; converters and validators do not run.
    """
    kind = cast("type", frozen)
    plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    draft = type(f"{kind.__name__}Draft", (kind,), {"__slots__": (), **plain})
    names = [field.name for field in fields(kind)]
    assignments = "; ".join(f"self.{name} = {name}" for name in names)
    scope = {"Draft": draft, "Frozen": kind}
    exec(_TEMPLATE.format(names=", ".join(names), assignments=assignments), scope)
    return cast("Callable[P, T]", scope["make"])
