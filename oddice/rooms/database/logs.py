"""The table of records: adding to a student's logs, and reading what is new in them."""

from collections.abc import Collection, Sequence
from typing import Any

import sqlalchemy as sa

from oddice.course.work.log import Log, standing
from oddice.course.work.records import Record, Subject, record_in, row_of
from oddice.rooms.database.schema import records, students
from oddice.rooms.database.store import Caller

_FIELDS = [records.c[name] for name in Record._fields]
_IN_LOG = [
    records.c[name] == sa.bindparam(f"of_{name}") for name in ("student", *Record._fields[1:4])
]
_IS_NEW = records.c.number > sa.bindparam("after")
_SINCE = sa.select(records.c.number, *_FIELDS).where(*_IN_LOG, _IS_NEW)
_OF_KINDS = sa.select(*_FIELDS).where(*_IN_LOG, records.c.kind.in_(sa.bindparam("kinds")))
_AT_STEPS = sa.select(*_FIELDS).where(*_IN_LOG, records.c.step.in_(sa.bindparam("steps")))
_AMONG = sa.select(records.c.id).where(*_IN_LOG, records.c.id.in_(sa.bindparam("ids")))
_SIZE = sa.select(sa.func.count(), sa.func.sum(sa.func.length(records.c.data))).where(*_IN_LOG)
_COUNT = sa.select(sa.func.count()).where(*_IN_LOG)
_SUBJECTS = (
    sa.select(records.c.owner, records.c.lesson, records.c.version)
    .where(records.c.student == sa.bindparam("of_student"))
    .distinct()
)
_ERASE = records.delete().where(*_IN_LOG)
_DROP = _ERASE.where(
    records.c.id == sa.bindparam("of_id"), records.c.kind == sa.bindparam("of_kind")
)
# SQLite and PostgreSQL spell this alike, but SQLAlchemy has a separate construct for each.
_ADD = sa.text(
    """
    INSERT INTO records (student, id, owner, lesson, version, step, kind, time, data, saved)
    VALUES (:student, :id, :owner, :lesson, :version, :step, :kind, :time, :data, :saved)
    ON CONFLICT DO NOTHING
    """
)


class HeldLog:
    """The seat's own log of one subject, or a hand-in's, which keeps its own owner."""

    def __init__(self, caller: Caller, student: int, owner: str, subject: Subject) -> None:
        self._caller, self.student, self.owner, self.subject = caller, student, owner, subject
        self._which = {"of_student": student, "of_owner": owner}
        self._which |= {"of_lesson": subject.lesson, "of_version": subject.version}

    def _rows(self, query: sa.Executable, **values: object) -> Sequence[Any]:
        return self._caller.db.execute(query, self._which | values).all()

    def holds(self, ids: Sequence[str]) -> set[str]:
        """Those of the `ids` that it has."""
        return {id for (id,) in self._rows(_AMONG, ids=ids)} if ids else set()

    def size(self) -> tuple[int, int]:
        """How many records it has, and how many characters of data."""
        ((count, characters),) = self._rows(_SIZE)
        return count, characters or 0

    def count(self) -> int:
        return int(self._rows(_COUNT)[0][0])

    def since(self, number: int) -> list[list[Any]]:
        """Each record's number, and then its columns."""
        return [list(row) for row in self._rows(_SINCE, after=number)]

    def read(self, *kinds: str) -> Log:
        return Log(self.owner, self.subject, map(record_in, self._rows(_OF_KINDS, kinds=kinds)))

    def read_at(self, steps: Collection[str]) -> Log:
        rows = self._rows(_AT_STEPS, steps=list(steps))
        return Log(self.owner, self.subject, map(record_in, rows))

    def add(self, new: Sequence[Record]) -> None:
        """One that it has already stays as it is."""
        if not new:
            return
        whose = {"student": self.student, "saved": self._caller.now}
        self._caller.db.execute(_ADD, [whose | row_of(one) for one in new])
        if not self.subject.is_classwork or any(one.kind in ("game", "cleared") for one in new):
            self._drop_what_has_ended(new)

    def _drop_what_has_ended(self, new: Sequence[Record]) -> None:
        if any(one.kind == "cleared" for one in new):
            rows = [row[1:] for row in self.since(0)]
        else:
            rows = list(self._rows(_OF_KINDS, kinds=["game", "cleared"]))
        held = {one.id: one for one in (*new, *map(record_in, rows))}
        if ended := held.keys() - {one.id for one in standing(held.values())}:
            # By kind too, as a page could give an ended game the id of a wrong try.
            which = [self._which | {"of_id": id, "of_kind": held[id].kind} for id in ended]
            self._caller.db.execute(_DROP, which)

    def erase(self) -> None:
        self._caller.db.execute(_ERASE, self._which)
        self._caller.db.info["erased"] = True


def held_for(caller: Caller, student: int) -> list[HeldLog]:
    """All of a student's logs, hand-ins included."""
    found = caller.db.execute(_SUBJECTS, {"of_student": student})
    return [HeldLog(caller, student, owner, Subject(*subject)) for owner, *subject in found]


class Selection:
    """Some of a class's records, of which the teacher's page keeps a `ClassRecords`.

    With no `kinds` it has them all, and whole logs are counted from their index alone.
    """

    def __init__(self, kinds: Collection[str], *where: sa.ColumnElement[bool]) -> None:
        of_kinds = sa.or_(*(records.c.kind == kind for kind in kinds)) if kinds else sa.true()
        wanted = students.c.room == sa.bindparam("code"), of_kinds, *where
        everyones = sa.select().select_from(records.join(students)).where(*wanted)
        columns = records.c.number, records.c.student, records.c.saved, *_FIELDS
        self._new = everyones.add_columns(*columns).where(_IS_NEW)
        self._part = self._new.order_by(records.c.number).limit(sa.bindparam("most"))
        self._count = everyones.add_columns(sa.func.count())

    def since(self, caller: Caller, item: str, **values: object) -> dict[str, Any]:
        """`item` is the number of the last record that the page has, if it has any."""
        found = caller.rows(self._new, after=_number(item), **values)
        return {"records": list(map(list, found)), "count": self._size(caller, **values)}

    def part_since(self, caller: Caller, item: str, most: int) -> dict[str, Any]:
        """Only the last part has the `count`. The others give the `next` one's item."""
        found = list(map(list, caller.rows(self._part, after=_number(item), most=most)))
        more = {"next": found[-1][0]} if len(found) == most else {"count": self._size(caller)}
        return {"records": found} | more

    def _size(self, caller: Caller, **values: object) -> int:
        return int(caller.rows(self._count, **values)[0][0])


def _number(item: str) -> int:
    return int(item) if item.isdecimal() and len(item) < 16 else 0
