"""Following the class's work on the room's present lesson, from one reading to the next."""

from typing import Any

from oddice.course import number_of
from oddice.course.marks.class_grid import ClassGrid, Learner
from oddice.course.tailoring import Tailoring, in_room
from oddice.course.work.reading import Work
from oddice.rooms.class_records import ClassRecords
from oddice.rooms.client import Room


class Following:
    """A student's work is worked out again only when their log or the lesson has changed."""

    grid: ClassGrid

    def __init__(self) -> None:
        self._class_records = ClassRecords("grid")
        self._learners: dict[int, Learner] = {}
        self._tailorings: dict[str, Tailoring] = {}
        self._times_tailored = 0

    def read(self, room: Room) -> dict[str, Any]:
        """Gives the room's reply."""
        reply = self._class_records.read(room.call)
        lesson, times = reply["settings"]["lesson"], reply["settings"]["times_tailored"]
        if times != self._times_tailored:
            self._tailorings, self._times_tailored, self._learners = in_room(room), times, {}
        number = number_of(lesson)
        tailoring = self._tailorings.get(lesson, Tailoring(number)) if number else None
        learners = {}
        for (student, _, _), log in self._class_records.logs.items():
            learner = self._learners.get(student)
            if not learner or learner.work.log is not log:
                saved = {one.id: self._class_records.saved[student, one.id] for one in log.records}
                learner = Learner(Work(log, tailoring), saved, learner)
            learners[student] = learner
        self._learners, self.grid = learners, ClassGrid(reply, learners, tailoring)
        return reply
