"""Taking a student's new records, and giving their page those that it lacks."""

from collections.abc import Mapping, Sequence
from typing import Any

from oddice.course.work.records import Record, Subject, is_a_name
from oddice.errors import InvalidInput, OddiceError
from oddice.rooms import limits, pooling
from oddice.rooms.answers import POOL, SETTINGS, WORK, Answer, Request, rolls_topic, work_topic
from oddice.rooms.limits import Refused
from oddice.rooms.logs import HeldLog, held_for
from oddice.rooms.marking import Marker
from oddice.rooms.rows import row_of
from oddice.rooms.store import Caller, status
from oddice.rooms.wording import sent
from oddice.text.messages import tr

_ANSWERS = ("hint", "try", "solution", "prediction")


def answer(caller: Caller, request: Request) -> Answer:
    """The body has a `subject`, its new `records`, and the last number that the page has read.

    The reply has the records `after` that, the `count` of them all, and why any were `refused`.
    """
    subject, offered, after = _asked(request.body)
    # A game on the student's own device can't be paused.
    student = caller.must_play(even_in_a_pause=not (offered and subject.lesson))
    held = HeldLog(caller, student, caller.owner, subject)
    # Another seat's records, or those of a log that was cleared, are never taken.
    new = [one for one in offered if one.owner == held.owner]
    marker = Marker(caller, held, new)
    taken, refused = _sifted(caller, held, marker, new) if new else ([], {})
    held.add(taken)
    is_full = not pooling.add_batches(caller, taken)
    reply = status(caller) | {
        "records": held.since(after),
        "count": held.size()[0],
        "refused": {id: sent("why", why) for id, why in refused.items()},
        "told": marker.told(),
        **sent("problem", pooling.TOO_MANY if is_full else ""),
    }
    changed = {WORK, work_topic(student)} if taken else set()
    if any("pool" in one.data for one in taken):
        changed |= {POOL, rolls_topic(student)}
    return Answer(reply, read={SETTINGS, work_topic(student)}, changed=changed)


def _asked(body: Mapping[str, Any]) -> tuple[Subject, list[Record], int]:
    match body:
        case {"subject": [lesson, version], "records": list(written), "after": int(after)} if (
            is_a_name(lesson)
            and is_a_name(version)
            and len(written) <= limits.RECORDS_AT_ONCE
            and 0 <= after < 2**53
        ):
            subject, records = Subject(lesson, version), list(map(Record.read, written))
            if all(one.subject == subject and _is_a_students(one) for one in records):
                return subject, sorted(records, key=lambda one: one.time), after
    raise InvalidInput(tr("That is not work that a room takes."))


def _is_a_students(record: Record) -> bool:
    return record.kind != "grade" and record.time.year < limits.LAST_YEAR


def _sifted(
    caller: Caller, held: HeldLog, marker: Marker, new: Sequence[Record]
) -> tuple[list[Record], dict[str, str]]:
    """It never raises, as that would roll back tries whose verdicts it has given away."""
    count, size = held.size()
    has_room = bool(count) or len(held_for(caller, held.student)) < limits.LOGS
    taken, refused = [], {}
    for record in new:
        share = limits.FOR_ANSWERS if record.kind in _ANSWERS else 1
        length = len(row_of(record)["data"])
        try:
            fits = count < share * limits.RECORDS and size + length <= share * limits.LOG
            if not (has_room and fits):
                raise Refused(tr("This is too much for the room to keep."))
            taken.append(marker.vouched(record))
            count, size = count + 1, size + length
        except OddiceError as error:
            refused[record.id] = error.args[0]
    return taken, refused
