"""A hand-in: a student's log of one lesson, in a file."""

from __future__ import annotations

import json
from datetime import datetime
from typing import Any

from oddice.base.errors import InvalidInput
from oddice.base.messages import tr
from oddice.course.migrations.hand_ins import records_in
from oddice.course.work.log import Log, logs_of
from oddice.course.work.reading import Work
from oddice.course.work.records import Record

__all__ = ["HandIn"]

FORMAT = "oddice hand-in"
VERSION = 2
MAX_BYTES = 3_000_000


class HandIn(Work):
    @property
    def when(self) -> datetime:
        """When it was saved, as each download adds the student's name to the log."""
        return (self.log.latest("name") or self.log.records[-1]).time

    def to_json(self) -> str:
        lines = ",\n".join(json.dumps(record.written()) for record in self.log.records)
        return f'{{"format": "{FORMAT}", "version": {VERSION}, "records": [\n{lines}\n]}}\n'

    def joined(self, other: HandIn) -> HandIn:
        """With what another download of the same log adds."""
        log = self.log
        return HandIn(Log(log.owner, log.subject, [*log.records, *other.log.records]))

    @classmethod
    def parse(cls, data: bytes | str) -> HandIn:
        fields = _fields(data)
        written = fields.get("records")
        try:
            logs = logs_of(map(Record.read, written)) if isinstance(written, list) else []
        except InvalidInput:
            logs = []
        if fields.get("version") == 1:
            logs = logs_of(records_in(fields))
        if len(logs) != 1 or not (logs[0].subject.is_classwork and logs[0].records):
            raise InvalidInput(tr("It is damaged. Ask the student to download it again."))
        return cls(logs[0])


def _fields(data: bytes | str) -> dict[str, Any]:
    if len(data) > MAX_BYTES:
        raise InvalidInput(tr("It is over {n} kB, too big to be a hand-in.", n=MAX_BYTES // 1000))
    try:
        fields = json.loads(data)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise InvalidInput(tr("It is not a hand-in. Students download one at a lesson's end."))
    if isinstance(fields.get("version"), int) and fields["version"] > VERSION:
        raise InvalidInput(tr("It comes from a newer oddice. Update oddice to read it."))
    return fields
