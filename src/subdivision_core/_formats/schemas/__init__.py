"""The JSON Schemas that ship with the package. They share one file of definitions."""

import json
import re
from typing import Any, Literal, get_args

from ..._vocabulary.errors import InvalidArgument
from ..._vocabulary.text import brief, listing

_Name = Literal["log", "position", "view", "event", "action"]


def json_schema(name: _Name) -> dict[str, Any]:
    """The JSON Schema of a format in its usual spelling. Our readers forgive more."""
    from importlib.resources import files  # Slow, and seldom needed.

    if not isinstance(name, str) or name not in get_args(_Name):
        raise InvalidArgument(f"the schemas are {listing(get_args(_Name))}, not {brief(name)}")
    known = json.loads(files(__name__).joinpath("definitions.json").read_bytes())
    used = [name]
    for each in used:
        used += sorted({*re.findall(r"#/\$defs/(\w+)", json.dumps(known[each]))} - {*used})
    header = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    definitions = {each: known[each] for each in used[1:]}
    return {**header, "title": f"Subdivision {name}", **known[name], "$defs": definitions}
