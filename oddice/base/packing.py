"""JSON as text that travels in a link: short, checksummed and versioned. It is not a secret."""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any


class TooNew(ValueError):
    """It was packed by a later version."""


def pack(version: int, data: bytes) -> str:
    # Chat programs leave a final "-" or "_" out of a link.
    return f"{version}.{urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip('=')}z"


def unpack(version: int, text: str, most_bytes: int) -> Any:
    """Raises `ValueError` if it is damaged, or would unpack to more than `most_bytes`."""
    if not (found := re.match(r"(\d{1,6})\.([\w-]*)", text, re.ASCII)):
        raise ValueError
    if int(found[1]) > version:
        raise TooNew
    try:
        reader = zlib.decompressobj()
        data = reader.decompress(urlsafe_b64decode(found[2][:-1] + "=="), most_bytes)
        if not reader.eof:
            raise ValueError
        return json.loads(data)
    except (RecursionError, zlib.error):
        raise ValueError from None
