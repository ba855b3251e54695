"""The user's own JSON object, held as text so that a game stays immutable."""

import json
from collections.abc import Mapping
from typing import Any

from .._vocabulary import limits
from .._vocabulary.errors import InvalidArgument, LimitExceeded
from .._vocabulary.text import brief


def meta_to_text(meta: Mapping[str, Any] | None) -> str | None:
    """Encode ``meta``, refusing whatever would not come back from a log as it went in."""
    if meta is None:
        return None
    if not isinstance(meta, Mapping):
        raise InvalidArgument(f"meta must be a JSON object, not {brief(meta)}")
    meta = dict(meta)
    _check(meta, depth=2)  # It sits one level down in the log.
    try:
        return json.dumps(meta, ensure_ascii=False, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise InvalidArgument(f"meta must be plain JSON: {error}") from None


def _check(value: object, depth: int) -> None:
    if not isinstance(value, dict | list | tuple):
        return
    if depth > limits.NESTING:
        raise LimitExceeded(f"meta is nested too deep: a log has at most {limits.NESTING} levels")
    if isinstance(value, dict):
        for key in value:
            if not isinstance(key, str):
                raise InvalidArgument(f"the keys of meta must be strings, not {brief(key)}")
    for item in value.values() if isinstance(value, dict) else value:
        _check(item, depth + 1)
