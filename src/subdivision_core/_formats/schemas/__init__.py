"""The JSON Schemas that ship with the package."""

import json
from typing import Any, Literal

from ..._vocabulary.errors import InvalidArgument
from ..._vocabulary.text import brief


def json_schema(name: Literal["log", "position"]) -> dict[str, Any]:
    """The JSON Schema of a format in its usual spelling. Our readers forgive more."""
    from importlib.resources import files  # Slow, and seldom needed.

    if name not in ("log", "position"):
        raise InvalidArgument(f"the schemas are 'log' and 'position', not {brief(name)}")
    schema: dict[str, Any] = json.loads(files(__name__).joinpath(f"{name}.json").read_bytes())
    return schema
