"""Work on the course's lessons, written straight into a log."""

from oddice.course.marks.hand_ins import HandIn
from oddice.course.tailoring import Tailoring
from oddice.course.work.log import Log
from oddice.course.work.outline import outline
from oddice.course.work.owners import new_visitor
from oddice.course.work.records import Subject

WHY = "check-3"
"""Each lesson's written question."""


def worked(owner, lesson=1, right=0, written=(), link=None):
    """Its first questions that carry a mark are `right`, and the others are not tried."""
    log = Log(owner, Subject(str(lesson), link.version if link else ""))
    if link:
        log.add("link", tailoring=link.packed())
    steps = outline(link or Tailoring(lesson))
    slots = [q for step in steps if step.marked for q in step.questions if q.kind != "written"]
    for slot in slots[:right]:
        question = slot.versions[0]
        if slot.kind == "choice":
            option = next(n for n in range(9) if question.mark_option(n).right)
            log.add("try", slot.key, variant=0, option=option, right=True)
        else:
            log.add("try", slot.key, variant=0, text=str(question.key), right=True)
    for text in written:
        log.add("try", WHY, variant=0, text=text)
    return log


def send(seat, log):
    records = [one.written() for one in log.records]
    reply = seat.call("POST", "work", {"subject": log.subject, "records": records, "after": 0})
    assert not reply["refused"]
    return log


def work(seat, *args, **options):
    return send(seat, worked(seat.call("GET")["owner"], *args, **options))


def downloaded_as(name, log):
    log.add("name", name=name)
    return HandIn(log).to_json().encode()


def homework(name, right, lesson=1, **options):
    """Lesson 1 is out of 5, and lessons 2 and 3 are out of 3."""
    return downloaded_as(name, worked(new_visitor(), lesson, right, **options))
