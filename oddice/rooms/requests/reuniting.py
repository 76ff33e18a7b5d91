"""Work that a seat did through a link, which the room never held, joins that link once it comes."""

from oddice.course.migrations.draft import version_of_steps
from oddice.course.work.log import Log
from oddice.course.work.outline import outline
from oddice.course.work.records import Record, record_in
from oddice.course.work.steps import linked
from oddice.rooms.database import counting
from oddice.rooms.database.logs import HeldLog, held_for
from oddice.rooms.database.store import Caller


def reunite(caller: Caller, student: int, link: Record) -> None:
    """Only this student's work moves, as anyone can make a link with the same steps."""
    tailoring = linked(Log(caller.owner, link.subject, [link]))
    if tailoring is None:
        return
    earlier = version_of_steps([step.id for step in outline(tailoring)])
    for old in held_for(caller, student):
        if old.subject == (link.lesson, earlier):
            moved = [record_in(row)._replace(version=link.version) for _, *row in old.since(0)]
            new = HeldLog(caller, student, old.owner, link.subject)
            new.add([link, *moved] if old.owner == link.owner else moved)
            old.erase()
            if earlier in counting.stored(caller):
                counting.count_link(caller, link.version)
