"""What a teacher does with a test: she sets, watches, closes, reopens, releases or deletes it."""

from collections.abc import Mapping
from typing import Any

from oddice.base.errors import InvalidInput, quote
from oddice.base.messages import tr
from oddice.rooms import limits
from oddice.rooms.checks import check_text
from oddice.rooms.database import sittings
from oddice.rooms.database.store import Caller
from oddice.rooms.exams import FINISHED, LONGEST_TITLE, OPEN, PHASES, RELEASED, REOPENED, Exam
from oddice.rooms.limits import Refused
from oddice.rooms.protocol import SETTINGS, Answer, Request, unknown, work_topic
from oddice.rooms.requests import roster


def answer(caller: Caller, request: Request) -> Answer:
    """The item is a test's name, and perhaps a student's id after an underscore."""
    caller.must_teach()
    name, _, seat = request.item.partition("_")
    match request.method, bool(name), bool(seat):
        case "GET", False, False:
            return Answer({"exams": sittings.every(caller)})
        case "GET", True, False:
            reply = {"sittings": sittings.of_class(caller, sittings.find(caller, name))}
            return Answer(reply, read={SETTINGS, *map(work_topic, caller.roster())})
        case "GET", True, True:
            _, script = sittings.read(
                caller, sittings.find(caller, name), roster.find(caller, seat).id
            )
            return Answer({"script": script})
        case "POST", True, False:
            _set(caller, name, request.body)
        case "PATCH", True, False:
            _move(caller, sittings.find(caller, name, to_change=True), request.body.get("phase"))
        case "PATCH", True, True:
            exam, student = sittings.find(caller, name, to_change=True), roster.find(caller, seat)
            _open_or_close(caller, exam, student.id, request.body.get("open") is True)
        case "DELETE", True, False:
            sittings.delete(caller, name)
        case _:
            raise unknown()
    return Answer({}, changed_urgently={SETTINGS})


def _set(caller: Caller, name: str, body: Mapping[str, Any]) -> None:
    """No question is made yet: each is made when its student first opens it."""
    title = " ".join(check_text(body.get("title"), tr("A test’s name"), LONGEST_TITLE).split())
    if not title:
        raise InvalidInput(tr("Give the test a name."))
    exam, held = Exam(0, name, title, OPEN, body.get("paper", {})), sittings.every(caller)
    if not exam.is_sound:
        raise InvalidInput(tr("That is not work that a room takes."))
    if any(one.name == name for one in held):
        return
    if any(one.title == title for one in held):
        raise InvalidInput(tr("There is already a test called {name}.", name=quote(title)))
    if len(held) >= limits.EXAMS:
        words = tr(
            "A room holds {n} tests. Export an old one’s marks, and delete it.", n=limits.EXAMS
        )
        raise Refused(words, limits.CONFLICT)
    sittings.add(caller, exam)


def _move(caller: Caller, exam: Exam, phase: object) -> None:
    if not isinstance(phase, str) or phase not in PHASES:
        raise unknown()
    if phase != exam.phase:
        if exam.phase == RELEASED:
            raise _too_late()
        sittings.move_to(caller, exam, phase)


def _open_or_close(caller: Caller, exam: Exam, student: int, opens: bool) -> None:
    sitting, script = sittings.read(caller, exam, student)
    if opens == exam.is_open_to(sitting):
        return
    if opens and exam.phase == RELEASED:
        if sitting.earned:
            raise _too_late()
        # They may have seen the answers to any questions that they had opened.
        sitting, script = sitting._replace(summary={}), {}
    state = REOPENED if opens else FINISHED
    sittings.keep(caller, exam, student, sitting._replace(state=state), script)


def _too_late() -> Refused:
    words = tr("The marks are released, so only a student who answered nothing can sit it now.")
    return Refused(words, limits.CONFLICT)
