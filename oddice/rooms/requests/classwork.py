"""Taking a student's new records, and giving their page those that it lacks."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from oddice.base.errors import InvalidInput, OddiceError
from oddice.base.messages import tr
from oddice.course.migrations.course import steps_then
from oddice.course.migrations.draft import version_of_steps
from oddice.course.work.kinds import fits
from oddice.course.work.log import Log
from oddice.course.work.records import (
    EXPERIMENTS,
    PRACTICE,
    Record,
    Subject,
    is_a_name,
    record_in,
    row_of,
)
from oddice.course.work.steps import course_number, linked
from oddice.rooms import limits
from oddice.rooms.database import counting
from oddice.rooms.database.logs import HeldLog, held_for
from oddice.rooms.database.store import Caller, status
from oddice.rooms.exams import name_in
from oddice.rooms.limits import Refused
from oddice.rooms.protocol import (
    POOL,
    SETTINGS,
    TRIALS,
    WORK,
    Answer,
    Request,
    rolls_topic,
    sent,
    work_topic,
)
from oddice.rooms.requests import exam_sitting, pooling
from oddice.rooms.requests.marking import marker_for

_NEEDED = ("outline", "hint", "try", "solution", "prediction", "cleared", "game")
"""Kinds that a full log still takes: those that make marks, or end others."""


def answer(caller: Caller, request: Request) -> Answer:
    """The body has a `subject`, its new `records`, and the last number that the page has read.

    The reply has the records `after` that, the `count` of them all, and why any were `refused`.
    """
    subject, offered, after = _asked(request.body)
    # A game on the student's own device can't be paused.
    student = caller.must_play(even_in_a_pause=not (offered and subject.stops_in_a_pause))
    held = HeldLog(caller, student, caller.owner, subject)
    if offered and offered[0].kind == "link":
        _reunite(caller, student, offered[0])
    new = _new_to(held, offered)
    marker = marker_for(caller, held, new[:1] if subject.lesson else new)
    taken, refused = _sifted(caller, held, marker.vouched, new) if new else ([], {})
    held.add(taken)
    pooled = taken if subject.lesson else []
    is_full = not pooling.add_batches(caller, pooled)
    reply = status(caller) | {
        "records": held.since(after),
        "count": held.count(),
        "refused": {id: sent("why", why) for id, why in refused.items()},
        "told": marker.told(),
        "is_in_a_test": subject == PRACTICE and exam_sitting.is_sitting(caller, student),
        **sent("problem", pooling.TOO_MANY if is_full else ""),
    }
    changed = {work_topic(student)} if taken else set()
    if any(subject.is_classwork or one.kind == "result" for one in taken):
        changed.add(WORK)
    if taken and subject == EXPERIMENTS:
        changed.add(TRIALS)
    if any("pool" in one.data for one in pooled):
        changed |= {POOL, rolls_topic(student)}
    return Answer(reply, read={SETTINGS, work_topic(student)}, changed=changed)


def _asked(body: Mapping[str, Any]) -> tuple[Subject, list[Record], int]:
    match body:
        case {"subject": [lesson, version], "records": list(written), "after": after} if (
            is_a_name(lesson)
            and is_a_name(version)
            and len(written) <= limits.RECORDS_AT_ONCE
            and fits(after, int)
        ):
            subject, records = Subject(lesson, version), list(map(Record.read, written))
            if all(one.subject == subject and _is_a_students(one) for one in records):
                # A version's link comes first, so that no log of it is ever without one.
                records.sort(key=lambda one: (one.kind != "link", one.time))
                return subject, records, after
    raise InvalidInput(tr("That is not work that a room takes."))


def _is_a_students(record: Record) -> bool:
    return record.kind != "grade" and record.time.year < limits.LAST_YEAR


def _new_to(held: HeldLog, offered: Sequence[Record]) -> list[Record]:
    """Never another seat's or a cleared log's. A try under a used id would be judged for free."""
    known = held.holds([one.id for one in offered])
    new: dict[str, Record] = {}
    for one in offered:
        if one.owner == held.owner and one.id not in known:
            new.setdefault(one.id, one)
    return list(new.values())


def _sifted(
    caller: Caller, held: HeldLog, vouched: Callable[[Record], Record], new: Sequence[Record]
) -> tuple[list[Record], dict[str, str]]:
    """It never raises, as that would roll back tries whose verdicts it has given away."""
    (count, size), (most_records, most_data) = held.size(), limits.of_log(held.subject)
    is_the_rooms_own = course_number(held.subject) and not held.subject.version
    is_the_rooms_own = (
        is_the_rooms_own or bool(name_in(held.subject)) or held.subject == EXPERIMENTS
    )
    has_room = count or is_the_rooms_own or len(held_for(caller, held.student)) < limits.LOGS
    taken, refused = [], {}
    for record in new:
        share = limits.FOR_ANSWERS if record.kind in _NEEDED else 1
        length = len(row_of(record)["data"])
        try:
            is_within = count < share * most_records and size + length <= share * most_data
            if not (has_room and is_within):
                raise Refused(tr("This is too much for the room to keep."))
            taken.append(vouched(record))
            count, size = count + 1, size + length
        except OddiceError as error:
            refused[record.id] = error.args[0]
    return taken, refused


def _reunite(caller: Caller, student: int, link: Record) -> None:
    """Work that was done through a link which the room never held joins that link once it comes.

    Only this student's work moves, as anyone can make a link with the same steps.
    """
    tailoring = linked(Log(caller.owner, link.subject, [link]))
    if tailoring is None:
        return
    earlier = version_of_steps(steps_then(tailoring))
    for old in held_for(caller, student):
        if old.subject == (link.lesson, earlier):
            moved = [record_in(row)._replace(version=link.version) for _, *row in old.since(0)]
            new = HeldLog(caller, student, old.owner, link.subject)
            new.add([link, *moved] if old.owner == link.owner else moved)
            old.erase()
            if earlier in counting.stored(caller):
                counting.count_link(caller, link.version)
