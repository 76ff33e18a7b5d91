"""Questions sent to the room: the teacher's requests, what students may add, and the pool."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import sqlalchemy as sa

from oddice.base.errors import InvalidInput
from oddice.base.messages import tr
from oddice.course.work.records import EXPERIMENTS, Record, record_in
from oddice.rooms import limits
from oddice.rooms.database.schema import records, students
from oddice.rooms.database.store import Caller, change_settings
from oddice.rooms.experiments import ON_SCREEN, SENT, WAYS, Effort, Sent, results_in, sent_in
from oddice.rooms.limits import Refused
from oddice.rooms.protocol import SETTINGS, TRIALS, Answer, Request, unknown

_AT_STEP = (
    records.c.student.in_(sa.select(students.c.id).where(students.c.room == sa.bindparam("code"))),
    records.c.lesson == EXPERIMENTS.lesson,
    records.c.version == EXPERIMENTS.version,
    records.c.step == sa.bindparam("of_step"),
)
_RECORDS = (
    sa.select(records.c.student, *(records.c[name] for name in Record._fields))
    .where(*_AT_STEP)
    .order_by(records.c.number)
)
_ERASE = records.delete().where(*_AT_STEP)
_GONE = tr("That question is no longer in the room.")


def answer(caller: Caller, request: Request) -> Answer:
    """The item is a question's id. Only one question is open at a time."""
    caller.must_teach()
    every = {one.id: one for one in sent_in(caller.settings)}
    sent = every.get(request.item)
    match request.method:
        case "GET":
            return Answer(pooled(caller, sent, by_student=True), read={SETTINGS, TRIALS})
        case "POST":
            sent = sent or _new(request, list(every.values()))
        case "PATCH" if sent:
            changes = {name: request.body[name] for name in Sent._fields[-2:] & request.body.keys()}
            sent = Sent.read(sent._asdict() | changes)
        case "PATCH":
            raise Refused(_GONE, limits.CONFLICT)
        case "DELETE":
            caller.db.execute(_ERASE, {"code": caller.code, "of_step": request.item})
            caller.db.info["erased"] = True
            every.pop(request.item, None)
            sent = None
        case _:
            raise unknown()
    if sent:
        if sent.is_open:
            every = {id: one._replace(is_open=False) for id, one in every.items()}
        every[sent.id] = sent
    change_settings(caller, {SENT: [one._asdict() for one in every.values()]})
    return Answer({}, changed_urgently={SETTINGS})


def _new(request: Request, earlier: list[Sent]) -> Sent:
    if len(earlier) >= limits.SENT_QUESTIONS:
        words = tr(
            "A room holds {n} experiments. Download an old one’s trials, and delete it.",
            n=limits.SENT_QUESTIONS,
        )
        raise Refused(words, limits.CONFLICT)
    number = max((one.number for one in earlier), default=0) + 1
    state = {"id": request.item, "number": number, "is_open": True, "is_revealed": False}
    return Sent.read({"link": "", "words": "", "results": []} | request.body | state)


def is_sound(record: Record, sent: Sent) -> bool:
    data = record.data
    if record.kind == "guess":
        return bool(0 <= data["chance"] <= 1)
    if record.kind == "trials":
        can_be_tried = data["way"] in WAYS and bool(sent.link or data["way"] != ON_SCREEN)
        return can_be_tried and set(data["results"]) <= set(range(len(sent.posed().results)))
    return record.kind == "taken_back"


class ExperimentMarker:
    """Trials are taken after the end too, as poor Wi-Fi may have held them up."""

    def __init__(self, caller: Caller) -> None:
        self._sent = {one.id: one for one in sent_in(caller.settings)}

    def vouched(self, record: Record, is_handed_in: bool = False) -> Record:
        if not (sent := self._sent.get(record.step)):
            raise InvalidInput(_GONE)
        if not is_sound(record, sent):
            raise InvalidInput(tr("That is not work that a room takes."))
        if record.kind == "guess" and sent.is_revealed:
            raise InvalidInput(tr("The answer was shown before your guess arrived."))
        return record

    def told(self) -> dict[str, Any]:
        return {}


def pooled(caller: Caller, sent: Sent | None, by_student: bool = False) -> dict[str, Any]:
    """Trials are in the order of their coming, so that the chart only grows at its end."""
    if not sent:
        return {"sent": None, "students": []}
    found = [(who, record_in(row)) for who, *row in caller.rows(_RECORDS, of_step=sent.id)]
    each = defaultdict[int, list[Record]](list)
    for student, record in found:
        each[student].append(record)
    efforts = {student: Effort.of(its) for student, its in each.items()}
    standing = {(who, one.id) for who, effort in efforts.items() for one in effort.batches}
    batches = [record for student, record in found if (student, record.id) in standing]
    roster = caller.roster()
    reply = {
        "sent": sent._asdict(),
        "seats": len(roster),
        "guesses": sorted(one.guess for one in efforts.values() if one.guess is not None),
        **{way: results_in(batches, way) for way in WAYS},
    }
    return reply | {"students": _each(efforts, roster)} if by_student else reply


def _each(efforts: Mapping[int, Effort], roster: Mapping[int, str]) -> list[dict[str, Any]]:
    return [
        {"id": student, "name": name, "guess": effort.guess}
        | {way: effort.results(way) for way in WAYS}
        for student, name in roster.items()
        if (effort := efforts.get(student))
    ]


def projected(caller: Caller, chosen: Mapping[str, Any]) -> Answer:
    sent = next((one for one in sent_in(caller.settings) if one.id == chosen["item"]), None)
    return Answer(pooled(caller, sent), {TRIALS})
