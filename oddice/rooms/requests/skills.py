"""The class's practice, for the teacher alone."""

from oddice.course.work.records import PRACTICE
from oddice.rooms.database import queries
from oddice.rooms.database.logs import Selection
from oddice.rooms.database.schema import records
from oddice.rooms.database.store import Caller
from oddice.rooms.protocol import LOBBY, SETTINGS, WORK, Answer, Request

AT_ONCE = 2000
"""Every room waits for a request, so a year's records come in parts."""
_PRACTICE = Selection(
    (), records.c.lesson == PRACTICE.lesson, records.c.version == PRACTICE.version
)


def answer(caller: Caller, request: Request) -> Answer:
    caller.must_teach()
    owners = [[row.id, row.owner] for row in caller.rows(queries.STUDENTS)]
    reply = _PRACTICE.part_since(caller, request.item, AT_ONCE) | {"owners": owners}
    return Answer(reply, read={SETTINGS, LOBBY, WORK})
