"""A record as a row of the room's table, in which form the room also sends it."""

import json
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from oddice.course.work.records import Record


def row_of(record: Record) -> dict[str, Any]:
    *fields, data = record.written()
    packed = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return dict(zip(Record._fields, [*fields, packed], strict=True))


def record_in(row: Sequence[Any]) -> Record:
    """From the table's columns of those names, which were checked on their way in."""
    id, owner, lesson, version, step, kind, time, data = row
    when = datetime.fromisoformat(time)
    return Record(id, owner, lesson, version, step, kind, when, json.loads(data))
