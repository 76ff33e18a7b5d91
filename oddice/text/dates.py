"""Dates and times, in the order in which each language writes them."""

from contextlib import suppress
from datetime import date, datetime

from oddice.text.messages import tr, trc

_STORED = "%Y-%m-%d %H:%M"


def day(when: date) -> str:
    year, month, of_month = f"{when.year:04}", f"{when.month:02}", f"{when.day:02}"
    return trc("date", "{year}-{month}-{day}", year=year, month=month, day=of_month)


def time_of_day(when: datetime) -> str:
    # Translators: {hour} runs from 00 to 23.
    return trc("time", "{hour}:{minute}", hour=f"{when.hour:02}", minute=f"{when.minute:02}")


def moment(stored: str) -> str:
    """From "2026-03-02 09:40". Any other text is given back as it is."""
    with suppress(ValueError):
        when = datetime.strptime(stored, _STORED)
        return tr("{date} {time}", date=day(when), time=time_of_day(when))
    return stored
