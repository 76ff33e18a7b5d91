"""Dates and times, in the order in which each language writes them."""

from datetime import date, datetime

from oddice.base.messages import joined, tr, trc


def day(when: date) -> str:
    year, month, of_month = f"{when.year:04}", f"{when.month:02}", f"{when.day:02}"
    return trc("date", "{year}-{month}-{day}", year=year, month=month, day=of_month)


def time_of_day(when: datetime) -> str:
    # Translators: {hour} runs from 00 to 23.
    return trc("time", "{hour}:{minute}", hour=f"{when.hour:02}", minute=f"{when.minute:02}")


def instant(stored: str) -> datetime | None:
    """On this computer's clock, which a time with no zone is taken to be on already."""
    try:
        return datetime.fromisoformat(stored).astimezone()
    except (ValueError, OverflowError, OSError):
        return None


def moment(stored: str) -> str:
    """An ISO time on this computer's clock. No zone is made up, and other text stays as it is."""
    if not (when := instant(stored)):
        return stored
    words = tr("{date} {time}", date=day(when), time=time_of_day(when))
    if not datetime.fromisoformat(stored).tzinfo:
        return words
    offset = f"{when:%z}"
    return joined("", [words, f" (UTC{offset[:3]}:{offset[3:5]})"])
