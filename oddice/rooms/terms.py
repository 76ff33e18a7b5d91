"""How long a teacher can choose to keep a room, in words."""

from datetime import datetime

from oddice.rooms import limits
from oddice.text.messages import tr, trn

LIFETIMES: dict[int, str] = {
    limits.DAYS: trn("{n} day", "{n} days", limits.DAYS),
    30: tr("A month (30 days)"),
    120: tr("A term (120 days)"),
    183: tr("Half a year"),
    limits.MOST_DAYS: tr("A year"),
}


def deletion(expires: int) -> str:
    """By the clock of the computer that draws it."""
    end = datetime.fromtimestamp(expires)
    return tr(
        "The room and all that it holds are deleted on {date} at {time}.",
        date=f"{end:%Y-%m-%d}",
        time=f"{end:%H:%M}",
    )


def title(name: str, code: str) -> str:
    return name or tr("Room {code}", code=code)
