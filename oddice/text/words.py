"""Lists and counts, which messages and pages share."""

from collections.abc import Iterable
from typing import Literal

from oddice.text.messages import joined, tr


def listed(items: Iterable[object], joint: Literal["and", "or"] = "and") -> str:
    """1, 2 and 3."""
    words = [item if isinstance(item, str) else str(item) for item in items]
    if len(words) < 2:
        return words[0] if words else ""
    first, last = joined(", ", words[:-1]), words[-1]
    if joint == "or":
        return tr("{first} or {last}", first=first, last=last)
    return tr("{first} and {last}", first=first, last=last)


def counted(number: int, one: str, many: str | None = None) -> str:
    """1 die, 2 dice, 1,000 rolls. It is English only, so a page's words use `trn`."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"
