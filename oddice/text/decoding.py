"""A user's text file, from its bytes."""

import math
import re

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "mac_roman"]
_GARBLED = re.compile(
    r"""
    [a-z][À-ÞŠŽŸ\u2018§] | \w[À-ÞŠŽŸ][a-z]      # JosŽ, LÈa
    | [a-z][^\w\x00-\x7f’\xb4\xa0][a-z]       # Mu–oz
    | [ƒ‡‰\u02c6\u0900-\u1fff\u2200-\uffff]
    """,
    re.VERBOSE,
)


def decoded(data: bytes) -> str | None:
    """None for bytes that are no text."""
    from charset_normalizer import from_bytes

    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, language_threshold=2)
    best = min(readings, key=lambda one: _doubts(one.encoding, str(one)[:100_000]), default=None)
    return None if best is None else str(best)


def _doubts(encoding: str, text: str) -> tuple[bool, bool, int, int]:
    """The library ranks readings as prose, and so prefers "…L»VE" to "ÉLÈVE" in a table.

    Here valid UTF-8 wins, and Mac Roman must be less garbled than Windows-1252.
    """
    garbled = len(_GARBLED.findall(text))
    return "\0" in text[:4], encoding != "utf_8", garbled, _ENCODINGS.index(encoding)
