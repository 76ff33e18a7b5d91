"""One thing that a student did."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from oddice.base.errors import InvalidInput
from oddice.base.messages import tr
from oddice.course.work.kinds import KINDS, fits

LONGEST_NAME = 200
"""Of a lesson, or of a step's part."""
BY_HAND = "by-hand"
"""The version of a lesson that a notebook builds itself, but names as one of the course's."""

_ID = re.compile(r"[\w-]{1,64}", re.ASCII)
_YEARS = range(1970, 9000)
_TICK = timedelta(milliseconds=1)


class Subject(NamedTuple):
    """What a log is about.

    A `version` is empty, or a tailored link's fingerprint, or `BY_HAND`. Work outside any lesson
    has no `lesson`, and its `version` names the game, the lab or practice.
    """

    lesson: str
    version: str = ""

    @property
    def is_classwork(self) -> bool:
        """Whether it earns marks and makes a hand-in, as a game doesn't."""
        return bool(self.lesson) or self == PRACTICE

    @property
    def stops_in_a_pause(self) -> bool:
        return self.is_classwork or self == EXPERIMENTS


PRACTICE = Subject("", "practice")
EXPERIMENTS = Subject("", "experiments")
"""The questions that a teacher has sent to her room."""


class Record(NamedTuple):
    id: str
    owner: str
    lesson: str
    version: str
    step: str
    """A step's id or its part's key. Empty for the lesson as a whole, and for its end."""
    kind: str
    time: datetime
    data: Mapping[str, Any]

    @property
    def subject(self) -> Subject:
        return Subject(self.lesson, self.version)

    def written(self) -> list[Any]:
        """As JSON."""
        return [*self[:6], self.time.isoformat(timespec="milliseconds"), self.data]

    @classmethod
    def read(cls, fields: Any) -> Record:
        """From what `written` gave, which anyone may have changed since."""
        match fields:
            case [str(id), str(owner), lesson, version, step, str(kind), str(time), data] if (
                _ID.fullmatch(id)
                and is_an_owner(owner)
                and all(map(is_a_name, (lesson, version, step)))
                and kind in KINDS
                and fits(data, KINDS[kind])
                # Nothing may take back a try.
                and not (kind == "cleared" and Subject(lesson, version).is_classwork)
            ):
                with suppress(ValueError):
                    if (when := datetime.fromisoformat(time)).tzinfo and when.year in _YEARS:
                        return cls(id, owner, lesson, version, step, kind, when, data)
        raise InvalidInput(tr("Part of the work is damaged, or comes from a newer oddice."))


def is_an_owner(value: object) -> bool:
    return isinstance(value, str) and bool(_ID.fullmatch(value))


def is_a_name(value: Any) -> bool:
    return fits(value, str) and len(value) <= LONGEST_NAME


def now() -> datetime:
    moment = datetime.now().astimezone()
    return moment.replace(microsecond=moment.microsecond // 1000 * 1000)


def after(time: datetime, earlier: Iterable[Record]) -> datetime:
    """That time, or just after these records if it is not: two devices' clocks may differ."""
    return max([time, *((one.time + _TICK).astimezone(time.tzinfo) for one in earlier)])


def row_of(record: Record) -> dict[str, Any]:
    *fields, data = record.written()
    packed = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return dict(zip(Record._fields, [*fields, packed], strict=True))


def record_in(row: Sequence[Any]) -> Record:
    """From the table's columns of those names, which were checked on their way in."""
    id, owner, lesson, version, step, kind, time, data = row
    when = datetime.fromisoformat(time)
    return Record(id, owner, lesson, version, step, kind, when, json.loads(data))
