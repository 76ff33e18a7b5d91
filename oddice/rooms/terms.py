"""The terms on which a teacher keeps a room, in words: for how long, and by which link."""

from datetime import datetime

from oddice.rooms import limits
from oddice.rooms.client import is_local
from oddice.text.dates import day, time_of_day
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
        date=day(end),
        time=time_of_day(end),
    )


def ways_in(link: str) -> str:
    """Where a private link works."""
    if is_local(link):
        return tr(
            "This link works only on the computer that runs oddice. For one that works on your"
            " phone too, first choose “For a class” on the home page."
        )
    return tr("This link opens your page on any device that can reach the server.")


def title(name: str, code: str) -> str:
    return name or tr("Room {code}", code=code)
