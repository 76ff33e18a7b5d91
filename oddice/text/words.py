"""Small pieces of English that messages and pages share."""

from collections.abc import Iterable


def listed(items: Iterable[object], joint: str = "and") -> str:
    """1, 2 and 3."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, one: str, many: str | None = None) -> str:
    """1 die, 2 dice, 1,000 rolls."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"
