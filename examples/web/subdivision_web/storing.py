"""Games and tables as text: saved, in files and in links."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from functools import lru_cache

import subdivision_core as sub

from .protocol import Record, Refused
from .words import _

LARGEST_LINKED = 8_000_000


def save(record: Record) -> str:
    return json.dumps({"text": sub.dumps(record.subject), "people": record.people})


def restore(key: str, saved: str, registry: sub.Registry) -> Record:
    fields = json.loads(saved)
    return Record(key, read(fields["text"], registry), tuple(fields["people"]))


@lru_cache(maxsize=32)
def read(text: str | bytes, registry: sub.Registry) -> sub.Game | sub.Position:
    """A log or a position. If it is not even JSON, the library says where it goes wrong."""
    document = None
    with suppress(ValueError, RecursionError):
        document = json.loads(text)
    is_position = isinstance(document, dict) and not document.keys() & {"deal", "actions"}
    return (sub.loads_position if is_position else sub.loads)(text, registry=registry)


def to_link(text: str) -> str:
    return urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def from_link(link: str) -> bytes:
    unpacker = zlib.decompressobj()
    with suppress(ValueError, zlib.error):
        text = unpacker.decompress(urlsafe_b64decode(link + "=="), LARGEST_LINKED)
        if unpacker.eof:
            return text
    raise Refused(_("This link is damaged or cut short. Ask for it again."))
