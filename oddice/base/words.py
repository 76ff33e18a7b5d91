"""Lists and counts, which messages and pages share."""

import re
from collections.abc import Iterable
from typing import Literal

from oddice.base.messages import joined, tr, trc

_BEGINS_WITH_O = re.compile(r"8|11\b")
_BEGINS_WITH_I = re.compile(r"[IÍ]|H[ií](?![aeo])")


def listed(items: Iterable[object], joint: Literal["and", "or"] = "and") -> str:
    """1, 2 and 3."""
    words = [item if isinstance(item, str) else str(item) for item in items]
    if len(words) < 2:
        return words[0] if words else ""
    first, last = joined(", ", words[:-1]), words[-1]
    # Spanish changes these words before some sounds: "7 u 8", "Ana e Inés".
    if joint == "or":
        if _BEGINS_WITH_O.match(last):
            return trc("before the sound o", "{first} or {last}", first=first, last=last)
        return tr("{first} or {last}", first=first, last=last)
    if _BEGINS_WITH_I.match(last):
        return trc("before the sound i", "{first} and {last}", first=first, last=last)
    return tr("{first} and {last}", first=first, last=last)


def counted(number: int, one: str, many: str | None = None) -> str:
    """1 die, 2 dice, 1,000 rolls. It is English only, so a page's words use `trn`."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"
