"""Which of a class's work counts towards its totals.

A room keeps this in its `links`, as names that only `course.marks.gradebook` makes and reads.
"""

import sqlalchemy as sa

from oddice.course.marks.gradebook import is_a_link, switch_of, was_set
from oddice.course.work.records import Subject
from oddice.rooms.database.schema import rooms
from oddice.rooms.database.store import Caller

_MOST = 2000
_STORED = sa.select(rooms.c.links).where(rooms.c.code == sa.bindparam("code"))


def stored(caller: Caller) -> list[str]:
    return list(caller.rows(_STORED)[0].links)


def note_as_set(caller: Caller, lesson: str) -> None:
    """The class has been on this lesson, so any work on it is more than a look."""
    _keep(caller, was_set(lesson), True)


def count_link(caller: Caller, version: str) -> None:
    """Anyone can make a link, so its marks count only once the teacher has shown it to be hers."""
    _keep(caller, version, True)


def switch(caller: Caller, subject: Subject, counts: bool) -> None:
    _keep(caller, switch_of(subject), counts == is_a_link(subject))


def _keep(caller: Caller, name: str, is_kept: bool) -> None:
    names = [one for one in stored(caller) if one != name] + [name] * is_kept
    caller.db.execute(
        rooms.update().where(rooms.c.code == caller.code).values(links=names[-_MOST:])
    )
