"""A student who sends records to a room with a program, and so may send anything."""

import json
import secrets
from datetime import UTC, datetime, timedelta
from itertools import count

from oddice.course.marks.gradebook import Gradebook
from oddice.course.work.records import Subject, record_in
from oddice.rooms.class_records import ClassRecords

PAST, FUTURE = "1971-01-01T00:00:00+00:00", "7999-12-31T23:59:59.999-23:59"


class Script:
    def __init__(self, seat, lesson="2", version=""):
        self.seat, self.subject = seat, Subject(lesson, version)
        self.owner = seat.call("GET")["owner"]
        self._times = (datetime.now(UTC) + timedelta(milliseconds=n) for n in count())

    def record(self, kind, step="", /, id=None, time=None, owner=None, **data):
        head = [id or secrets.token_hex(8), owner or self.owner, *self.subject]
        return [*head, step, kind, time or next(self._times).isoformat(), data]

    def attempt(self, step, text, **more):
        return self.record("try", step, **{"variant": 0, "text": text} | more)

    def batch(self, size, step="roll"):
        return self.record("batch", step, size=size, seed=[size], pool=secrets.token_hex(8))

    def send(self, *records):
        body = {"subject": list(self.subject), "records": records, "after": 0}
        return self.seat.call("POST", "work", json.loads(json.dumps(body)))

    def held(self):
        return [record_in(row) for _, *row in self.send()["records"]]


def book(teacher):
    class_records = ClassRecords("marks")
    reply = class_records.read(teacher.call)
    return Gradebook(class_records.logs, reply)


def mark(teacher, lesson="2", version="", student=1):
    found = book(teacher).mark(student, Subject(lesson, version))
    return found and found[:2]
