"""Keeps a student's lesson as their teacher has tailored it, by a link or in a room."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from oddice.base.errors import InvalidInput
from oddice.base.markup import Child, h
from oddice.base.messages import tr
from oddice.course.lessons import plan
from oddice.course.steps import Step
from oddice.course.tailoring import FRAGMENT, Tailoring, in_room
from oddice.course.work.outline import tailored_steps
from oddice.course.work.records import Subject
from oddice.rooms.limits import Refused

from ..controls.elements import button, verdict
from ..runtime.panel import Visit, later, on
from ..work.link import POLL
from .step import StepView

if TYPE_CHECKING:
    from .progress import Progress


class Tailored:
    """A link is a version of its own, with its own log. Only the course's lessons are tailored."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._course: list[Step] = []
        self._made: dict[str, tuple[object, StepView]] = {}
        self._now: Tailoring | None = None
        self._given: Tailoring | None = None
        self._linked: Tailoring | None = None
        self._from_room: Tailoring | None = None
        self._read_at = "", 0
        """The room, and how often its teacher had tailored, when it was last read."""
        self._problem = ""
        self._is_behind = False

    @property
    def linked(self) -> Tailoring | None:
        """From the page's address, or else from the notebook's code."""
        return self._given if self._linked is None else self._linked

    @property
    def skills(self) -> list[str]:
        """The ids of the lesson's, and then of those that the teacher has added."""
        now = self._now
        return [] if now is None else [*dict.fromkeys([*plan(now.lesson).skills, *now.skills])]

    def start(self, given: Tailoring | None, course: list[Step]) -> None:
        self._given, self._course = given, course
        self._apply()

    def arrive(self, visit: Visit) -> None:
        self._linked, self._problem = None, ""
        if self._course and visit.fragment.startswith(FRAGMENT):
            try:
                self._linked = self._for_this_lesson(visit.fragment)
            except InvalidInput as error:
                self._problem = error.args[0]
        self._apply()

    def _for_this_lesson(self, link: str) -> Tailoring:
        tailoring = Tailoring.unpack(link)
        if str(tailoring.lesson) != self._progress.name:
            raise InvalidInput(tr("This link was made for lesson {n}.", n=tailoring.lesson))
        return tailoring

    def settle(self) -> None:
        """Asks the room only when its settings say that there is news."""
        link = self._progress.link
        latest = (link.room.code, link.settings.get("times_tailored", 0)) if link else ("", 0)
        is_waiting = link and (link.closed or not link.settings)
        if not self._course or latest == self._read_at or is_waiting:
            return
        try:
            self._from_room = (
                in_room(link.room)[self._progress.name] if link and latest[1] else None
            )
        except Refused:
            self._is_behind = True
            return
        self._read_at, self._is_behind = latest, False
        self._apply()

    def _apply(self) -> None:
        if not self._course:
            return
        progress, linked = self._progress, self.linked
        progress.keeper.turn_to(Subject(progress.name, "" if linked is None else linked.version))
        # A tailoring that changes nothing is false.
        wanted = (self._from_room or Tailoring(int(progress.name))) if linked is None else linked
        if wanted != self._now:
            self._now = wanted
            progress.arrange(self._views(wanted))

    def _views(self, tailoring: Tailoring) -> list[StepView]:
        """A step that a new tailoring leaves alone keeps its view, so no click on it is lost."""
        own = {question.id: question for question in tailoring.questions}
        steps = tailored_steps(tailoring, self._course) if tailoring else self._course
        for step in steps:
            version = step.title, len(step.content), own.get(step.id)
            if step.id not in self._made or self._made[step.id][0] != version:
                self._made[step.id] = version, self._progress.view(step)
        return [self._made[step.id][1] for step in steps]

    def notice(self, go: Callable[[int], object]) -> Child:
        """While drawing: a link's fault, or the way back to a question that the student is past."""
        if self._is_behind:
            later(2 * POLL, self.settle)
        if self._problem:
            advice = tr(
                "This is the lesson without your teacher’s changes. Ask for the link again."
            )
            return h("div", verdict(False, self._problem, " ", advice), role="alert")
        ours = {step.id for step in self._course}
        here = min(self._progress.at, self._progress.last_allowed)
        for place, step in enumerate(self._progress.steps[:here]):
            if ours and step.id not in ours and not step.is_added and step.todo:
                words = h("p", tr("Your teacher has added a question."))
                onward = button(tr("Go to it"), on("click", go, place))
                return h("div", words, onward, class_="od-row", role="status", data_key="added")
        return None
