"""A student's side of a test. Until its release, no reply depends on what is right."""

from collections.abc import Mapping, Sequence
from typing import Any

from oddice.base import catalogues
from oddice.base.errors import InvalidInput
from oddice.base.language import ENGLISH, speaking
from oddice.base.messages import local, tr
from oddice.course.making.skill import slip_in
from oddice.course.work.records import Record
from oddice.practice import marks
from oddice.practice.exams import another_like, as_kept, is_blank, marked, sealed, to_keep
from oddice.practice.work.attempts import digest
from oddice.rooms import limits
from oddice.rooms.database import sittings
from oddice.rooms.database.logs import HeldLog
from oddice.rooms.database.store import Caller, status
from oddice.rooms.exams import FINISHED, Exam, Sitting, name_in
from oddice.rooms.limits import Refused
from oddice.rooms.protocol import SETTINGS, Answer, Request, calls_topic, unknown, work_topic


def answer(caller: Caller, request: Request) -> Answer:
    me = caller.must_play(even_in_a_pause=True)
    follows, changed = {SETTINGS, work_topic(me)}, {work_topic(me)}
    match request.method, bool(request.item):
        case "GET", False:
            return Answer(status(caller) | {"exams": seen_by(caller, me)}, read=follows)
        case "POST", True:
            exam = sittings.find(caller, request.item, to_change=True)
            # The database's thread speaks no language of its own.
            with speaking(catalogues.find([str(request.body.get("language"))]) or ENGLISH):
                return _question(caller, exam, me, str(request.body.get("number")))
        case "PATCH", True:
            _finish(caller, sittings.find(caller, request.item, to_change=True), me)
            return Answer({}, follows, changed, changed_urgently={calls_topic(me)})
    raise unknown()


def seen_by(caller: Caller, student: int) -> list[dict[str, Any]]:
    every = sittings.every(caller)
    own = sittings.of_student(caller, student) if every else {}
    return [_seen(exam, own.get(exam.id, Sitting())) for exam in every]


def _seen(exam: Exam, sitting: Sitting) -> dict[str, Any]:
    seen: dict[str, Any] = {"name": exam.name, "title": exam.title, "marks": exam.marks}
    seen |= {"is_open": exam.is_open_to(sitting), "has_started": sitting.has_started}
    return seen | {"earned": sitting.earned} if exam.is_revealed_to(sitting) else seen


def calls(caller: Caller, student: int) -> list[dict[str, str]]:
    waiting = (one for one in seen_by(caller, student) if one["is_open"])
    return [{"name": one["name"], "title": one["title"]} for one in waiting]


def is_sitting(caller: Caller, student: int) -> bool:
    """Whether they have seen a question of a test that they can still answer."""
    return any(one["is_open"] and one["has_started"] for one in seen_by(caller, student))


def _question(caller: Caller, exam: Exam, student: int, number: str) -> Answer:
    """One at a time, as every room waits while it is made."""
    sitting, script = sittings.read(caller, exam, student)
    if number not in exam.marks:
        raise unknown()
    if not (exam.is_open_to(sitting) or exam.is_revealed_to(sitting)):
        raise _over()
    model, changed = exam.model(number), set()
    if number not in script:
        taken = {digest(model.question), *(one["digest"] for one in script.values())}
        script[number] = to_keep(another_like(model, taken))
        opened = sitting._replace(summary={**sitting.summary, number: {}})
        sittings.keep(caller, exam, student, opened, script)
        changed = {work_topic(student)}
    if exam.is_revealed_to(sitting):
        return Answer({"model": model, "kept": script[number]}, changed=changed)
    return Answer({"sealed": sealed(as_kept(model, script[number]))}, changed=changed)


def _finish(caller: Caller, exam: Exam, student: int) -> None:
    sitting, script = sittings.read(caller, exam, student)
    if exam.is_open_to(sitting):
        sittings.keep(caller, exam, student, sitting._replace(state=FINISHED), script)


def _over() -> Refused:
    return Refused(tr("This test is over for you."), limits.CONFLICT)


class ExamMarker:
    """Marks the `new` answers in a log. Its student can read that, so verdicts go elsewhere."""

    def __init__(self, caller: Caller, held: HeldLog, new: Sequence[Record]) -> None:
        if len(new) > limits.at_once(held.subject):
            raise InvalidInput(tr("This is too much for the room to keep."))
        self._caller, self._held = caller, held
        self._log = held.read_at({one.step for one in new}) if new else None

    def vouched(self, record: Record, is_handed_in: bool = False) -> Record:
        caller, student, number = self._caller, self._held.student, record.step
        exam = sittings.find(caller, name_in(record.subject), to_change=True)
        sitting, script = sittings.read(caller, exam, student)
        if not exam.is_open_to(sitting):
            raise _over()
        if record.kind != "answer" or number not in script or self._log is None:
            raise InvalidInput(tr("That is not work that a room takes."))
        self._log.merge([record])
        # One that was held up on another device doesn't replace a later one.
        if self._log.latest("answer", number) == record:
            script[number], result = _answered(exam, number, script[number], record.data)
            sitting = sitting._replace(summary={**sitting.summary, number: result})
            sittings.keep(caller, exam, student, sitting, script)
        return record

    def told(self) -> dict[str, dict[str, str]]:
        return {}


def _answered(
    exam: Exam, number: str, before: Mapping[str, Any], given: Mapping[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The question's place in the script, and in the summary."""
    kept = {name: one for name, one in before.items() if name not in ("given", "right", "reply")}
    if is_blank(given):
        return kept, {}
    verdict = marked(as_kept(exam.model(number), kept), given)
    kept |= {"given": given, "right": bool(verdict.right), "reply": str(local(verdict.reply))}
    slip = None if verdict.right else slip_in(verdict)
    earned = marks.earned(verdict, exam.marks[number])
    return kept, {"earned": earned} | ({"slip": slip.id} if slip else {})
