"""The records that a page adds by itself, so that others can read its log without the lesson."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from oddice.course.lessons import pooled_steps
from oddice.course.work.kinds import MAX_TEXT
from oddice.course.work.log import Log
from oddice.course.work.outline import QUESTIONS
from oddice.course.work.records import Record
from oddice.course.work.steps import course_number, course_steps

from .step import StepView

if TYPE_CHECKING:
    from .progress import Progress

_AUTHORS = {"title", "check"}


class Notes:
    """A note is made only when this page's own facts change. Two pages would else never stop."""

    def __init__(self, progress: Progress, log: Log) -> None:
        self._progress, self._log = progress, log
        self._facts: dict[object, object] = {}

    def _is_news(self, about: object, facts: object) -> bool:
        is_news, self._facts[about] = self._facts.get(about) != facts, facts
        return is_news

    def _note(self, kind: str, step: str, data: dict[str, Any]) -> None:
        latest = self._log.latest(kind, step)
        if self._is_news((kind, step), data) and not (latest and latest.data == data):
            self._log.add(kind, step, **data)

    def place(self, id: str) -> Record | None:
        """With whether the step still waits for a task, which tells the teacher who is stuck."""
        parts = [part for step in self._progress.steps if step.id == id for part in step.parts]
        data = {"task": True} if any(p.todo for p in parts if p.kind not in QUESTIONS) else {}
        latest = [(one.step, one.data) for one in self._log.of("place")[-1:]]
        if self._is_news("place", (id, data)) and latest != [(id, data)]:
            return self._log.add("place", id, **data)
        return None

    def lesson(self) -> None:
        progress, log = self._progress, self._log
        if (tailoring := progress.tailored.linked) is not None:
            if not log.at("", "link"):
                log.add("link", tailoring=tailoring.packed())
        elif progress.steps:
            self._outline()

    def samples(self) -> None:
        progress = self._progress
        if progress.link and self._is_news("samples", self._log.records):
            for part in progress.parts:
                if part.is_ours and part.key in pooled_steps(progress.name) and part.sample():
                    self._note("sample", part.key, part.sample())
                # A room can work the course's data out again, but not a notebook's.
                elif not part.is_ours and (counts := part.pooled()):
                    self._note("pooled", part.key, counts)

    def _outline(self) -> None:
        progress, latest = self._progress, self._log.latest("outline")
        course = course_steps(self._log.subject)
        steps = [_described(step, step.id in course) for step in progress.steps]
        if course and progress.link:
            # A room marks out of its own version, which has no step that a notebook adds.
            steps = [one | {"extra": True} if one.keys() & _AUTHORS else one for one in steps]
        if latest or not course or steps != [{"id": id} for id in course]:
            data: dict[str, Any] = {"steps": self._with_awaited(steps)}
            if not course_number(self._log.subject):
                data["title"] = str(progress.title)[:MAX_TEXT]
            self._note("outline", "", data)

    def _with_awaited(self, steps: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """In a notebook, a step stands until its cell has had the chance to be run again."""
        latest, now = self._log.latest("outline"), {step["id"]: step for step in steps}
        before = latest.data["steps"] if latest else []
        if self._progress.is_whole or len(steps) >= len(before):
            return steps
        return [now.pop(step["id"], step) for step in before] + list(now.values())


def _described(step: StepView, is_the_courses: bool) -> dict[str, Any]:
    described: dict[str, Any] = {"id": step.id}
    if is_the_courses:
        return described
    if step.check:
        described["check"] = step.check
    elif step.is_added or not step.id.startswith("own-"):
        described["title"] = str(step.title)[:MAX_TEXT]
    if step.extra:
        described["extra"] = True
    elif not step.marked:
        described["marked"] = False
    return described | {"slots": [{"key": part.key, "kind": part.kind} for part in step.parts]}
