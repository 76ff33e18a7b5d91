"""A room in words, for its teacher: its title, how long it lasts, and where its link works."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from oddice.base.dates import day, time_of_day
from oddice.base.messages import sentences, tr, trn
from oddice.rooms import limits
from oddice.rooms.client import is_local

LIFETIMES: dict[int, str] = {
    limits.DAYS: trn("{n} day", "{n} days", limits.DAYS),
    30: tr("A month (30 days)"),
    120: tr("A term (120 days)"),
    183: tr("Half a year"),
    limits.MOST_DAYS: tr("A year"),
}
AFTER_CLOSING = tr(
    "For {n} days after that, you can still open, export or extend it. Then it is erased.",
    n=limits.DAYS_CLOSED,
)


def ending(desk: Mapping[str, Any]) -> str:
    """When the room closes and is erased, in the time zone of the computer that draws it."""
    end, erased = (datetime.fromtimestamp(desk[name]) for name in ("expires", "erased"))
    if desk["days_left"] <= 0:
        return tr(
            "This room closed to students on {date}. Unless you open it again, all that it holds"
            " is erased on {erased}.",
            date=day(end),
            erased=day(erased),
        )
    closing = tr(
        "The room closes to students on {date} at {time}.", date=day(end), time=time_of_day(end)
    )
    return sentences(closing, AFTER_CLOSING)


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
