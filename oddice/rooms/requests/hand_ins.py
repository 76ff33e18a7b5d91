"""Adding a student's hand-in to the room. It is a log of its own, unless it is their seat's."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from oddice.base.errors import InvalidInput
from oddice.base.messages import tr
from oddice.course.marks.gradebook import is_a_link
from oddice.course.marks.hand_ins import HandIn
from oddice.course.work.owners import same_seat
from oddice.course.work.records import PRACTICE, Record
from oddice.rooms import limits
from oddice.rooms.database import counting, queries
from oddice.rooms.database.logs import HeldLog, held_for
from oddice.rooms.database.store import Caller
from oddice.rooms.limits import Refused
from oddice.rooms.requests import pooling
from oddice.rooms.requests.marking import marker_for

UNGRADED: Mapping[str, Any] = {"comment": "", "read": []}


def add(caller: Caller, student: int, body: Mapping[str, Any]) -> dict[str, Any]:
    """It replaces other work that was handed in for the same lesson only if told to `replace`.

    Practice replaces nothing, as it all adds up. It comes a piece at a time.
    """
    log = HandIn.parse(str(body.get("data"))).log
    seats_own = _check_owner(caller, student, log.owner)
    held, all_held = HeldLog(caller, student, log.owner, log.subject), held_for(caller, student)
    own = HeldLog(caller, student, seats_own, log.subject)
    rivals = [
        one
        for one in all_held
        if one.subject == log.subject and one.owner not in (log.owner, seats_own)
    ]
    if rivals and log.owner != seats_own and log.subject != PRACTICE:
        if body.get("replace") is not True:
            theirs = rivals[0].read("link", "outline", "try", "solution")
            score, out_of, _ = HandIn(theirs, graded_in=own.read("grade")).mark
            return {"taken": False, "held": {"score": score, "out_of": out_of}}
        for rival in rivals:
            _erase(rival, own)
    marker, taken = marker_for(caller, held, log.records), list[Record]()
    for record in log.records:
        with suppress(InvalidInput):
            if record.kind != "grade" and record.time.year < limits.LAST_YEAR:
                taken.append(marker.vouched(record, is_handed_in=log.owner != seats_own))
    held.add(taken)
    _check_size(held, len(held_for(caller, student)))
    if log.owner == seats_own:
        pooling.add_batches(replace(caller, student=student), taken)
    if is_a_link(log.subject):
        counting.count_link(caller, log.subject.version)
    return {"taken": True}


def _check_owner(caller: Caller, student: int, owner: str) -> str:
    """Gives the owner of the student's own records."""
    seats = {row.id: row for row in caller.rows(queries.STUDENTS)}
    for seat in seats.values():
        if same_seat(seat.owner, owner) and seat.id != student:
            words = tr("It was done in {name}’s seat, so it is theirs.", name=seat.nickname)
            raise Refused(words, limits.CONFLICT)
        if same_seat(seat.owner, owner) and seat.owner != owner:
            raise Refused(tr("It is from before you cleared that student’s data."), limits.CONFLICT)
    return str(seats[student].owner)


def _check_size(held: HeldLog, logs: int) -> None:
    count, size = held.size()
    most_records, most_data = (limits.FOR_ANSWERS * most for most in limits.of_log(held.subject))
    if logs > limits.LOGS or count > most_records or size > most_data:
        raise Refused(tr("This is too much for the room to keep."), limits.CONFLICT)


def remove(caller: Caller, student: int, body: Mapping[str, Any]) -> None:
    own = next(row.owner for row in caller.rows(queries.STUDENTS) if row.id == student)
    for held in held_for(caller, student):
        if held.owner != own and list(held.subject) == body.get("remove"):
            _erase(held, HeldLog(caller, student, own, held.subject))


def _erase(hand_in: HeldLog, own: HeldLog) -> None:
    """A mark and a comment that were for its written answers alone are taken back."""
    theirs, log = hand_in.read("try"), own.read("try", "grade")
    for step, grade in {one.step: one for one in log.of("grade")}.items():
        read = grade.data["read"] or [one.id for one in log.at(step, "try")]
        if theirs.at(step) and not any(id in log for id in read):
            own.add([log.add("grade", step, **UNGRADED)])
    hand_in.erase()
