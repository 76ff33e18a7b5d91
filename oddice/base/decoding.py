"""A user's text file, from its bytes."""

import math
import re

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "mac_roman"]
_GARBLED = re.compile(
    r"""
    [a-z][À-ÞŠŽŸ§] | [A-ZÀ-Þ][À-ÞŠŽŸ][a-z]                   # JosŽ, LÈa
    | [A-Za-z][^\w\x00-\x7f\u2018’–—\xb4\xa0][a-z]           # Ana•s
    | [aeiouAEIOU]–[aeiou] | —n\b | \b[A-Z]—[a-z]            # Mu–oz, Ram—n, L—pez
    | [ao]\u2018l | Zo\u2018 | \b[DO][Õí][A-Z]               # Noël and Zoë from a Mac, OÕBrien
    | [A-Z][\u201a„†][A-Z]                                   # MU„OZ
    | [ƒ‡‰\u02c6\u0900-\u1fff\u2200-\uffff]
    """,
    re.VERBOSE,
)
_UNUSUAL = re.compile(r"[^\x00-\x7fàâäáçéèêëíîïñóôöúüß’]", re.IGNORECASE)


def decoded(data: bytes) -> str | None:
    """None for bytes that are no text."""
    from charset_normalizer import from_bytes

    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, language_threshold=2)
    best = min(readings, key=lambda one: _doubts(one.encoding, str(one)[:100_000]), default=None)
    return None if best is None else str(best)


def _doubts(encoding: str, text: str) -> tuple[int, ...]:
    """The library ranks readings as prose, and so prefers "…L»VE" to "ÉLÈVE" in a table.

    Here valid UTF-8 wins, and then the least garbled. A tie goes to Windows-1252. If the lines end
    in a bare CR, as a Mac's do, it goes to Mac Roman unless that has more unusual letters.
    """
    garbled = len(_GARBLED.findall(text))
    is_a_macs = text.count("\r") > 2 * text.count("\n")
    foreign = 2 * len(_UNUSUAL.findall(text)) + (encoding == "cp1252") if is_a_macs else 0
    return "\0" in text[:4], encoding != "utf_8", garbled, foreign, _ENCODINGS.index(encoding)
