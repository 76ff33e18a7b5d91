"""Erasing rooms that have long been closed. No one jump of the clock can erase an open room."""

import sqlalchemy as sa

from oddice.rooms import limits
from oddice.rooms.database.queries import IS_WHOLE
from oddice.rooms.database.schema import rooms

GRACE = limits.DAYS_CLOSED * limits.DAY


def sweep(db: sa.Connection, now: int, last_sweep: int | None) -> None:
    """`last_sweep` is None if the server has only just started."""
    expires, found = rooms.c.expires, rooms.c.found_closed
    half_restored = ~IS_WHOLE
    db.execute(rooms.delete().where(half_restored, -expires <= now))

    clock_came_back = (expires > now) | (found > now)
    db.execute(rooms.update().where(found.is_not(None), clock_came_back).values(found_closed=None))
    newly_closed = IS_WHOLE, expires <= now, found.is_(None)
    db.execute(rooms.update().where(*newly_closed).values(found_closed=now))

    # A date that is suddenly long past may only mean that the clock is ahead. It waits a sweep.
    is_believable = found > now - 2 * GRACE
    if last_sweep is not None:
        is_believable |= found <= last_sweep - GRACE
    db.execute(rooms.delete().where(found <= now - GRACE, is_believable))
    db.info["erased"] = True


def date_of(expires: int, found_closed: int | None, now: int) -> int:
    """When a room is erased, if the server runs until then."""
    if expires > now:
        return expires + GRACE
    return min(found_closed or now, now) + GRACE
