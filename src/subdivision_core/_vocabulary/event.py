"""What all events share."""

from typing import Any, ClassVar

from attrs import field, fields, frozen

from .values import Immutable


@frozen
class Event(Immutable):
    """The base of all events."""

    type: ClassVar[Any]
    """The event's name in JSON."""
    text: str
    """A sentence for players. Its wording may change between releases."""
    step: int = field(default=0, kw_only=True)
    """The :attr:`.View.step` that it belongs to. Passing and rolling open the step that follows."""

    def to_dict(self) -> dict[str, Any]:
        """The JSON form: ``type``, then the fields."""
        values = {each.name: getattr(self, each.name) for each in fields(self.__class__)}
        lists = {name: list(value) for name, value in values.items() if isinstance(value, tuple)}
        return {"type": self.type, **values, **lists}
