"""A lesson: one step at a time, or in its author’s notebook one step a cell."""

from collections.abc import Iterable
from typing import Any

from oddice.base.errors import InvalidInput, quote
from oddice.base.messages import tr
from oddice.course import lessons as course
from oddice.course.questions import OneOf, Question
from oddice.course.steps import Step
from oddice.course.tailoring import Tailoring
from oddice.course.work.records import is_a_name

from ..runtime.panel import Panel
from ..runtime.view import View, is_dashboard
from .cells import HandInCell, StepsCell
from .checks import Checks
from .door import Door
from .panels import LessonPanel
from .progress import Progress
from .tailored import Tailored

_LONGEST_ID = 80
_LONGEST_TITLE_AS_ID = 180


class _Cell(View[Panel]):
    """What one cell shows. All of a lesson's cells share its state, so all redraw together."""

    def __init__(self, panel: Panel, lesson: "Lesson") -> None:
        self._lesson = lesson
        super().__init__(panel, resumes=False)

    def _receive(self, message: dict[str, Any]) -> None:
        """Only the lesson's own cell keeps the work, so it hears of a computer's move too."""
        before = self._lesson._what_cells_depend_on()
        super()._receive(message)
        if "action" in message or self._lesson._what_cells_depend_on() != before:
            self._lesson.redraw()
            self._lesson._redraw_cells(self)


class Lesson(View[LessonPanel]):
    """Show it in the first cell, then add a step in each of the others.

    `name` is short, and tells this lesson's hand-ins and saved work from those of others.
    A `guided` lesson shows one step at a time in its own cell, as every lesson does on a
    dashboard. `steps` are those that it starts with. Other keywords are those of any ipywidget.

    >>> lesson = Lesson("doubles", "How often is a double?", guided=True)
    >>> lesson.step("Look", "A **double** is two of a kind.", id="look")
    >>> lesson.titles
    {'look': 'Look'}
    """

    def __init__(
        self,
        name: str | int,
        title: str,
        *,
        guided: bool = False,
        steps: Iterable[Step] = (),
        **kwargs: Any,
    ) -> None:
        if not (str(name) and is_a_name(str(name))):
            raise InvalidInput(f"A lesson needs a short name, not {quote(name)}.")
        self._progress = Progress(str(name), title)
        self._progress.arrange([self._progress.view(step) for step in steps])
        # A dashboard takes its seat when its browser arrives, which is after the last cell.
        self._progress.is_whole = is_dashboard()
        self._checks = Checks(self._progress)
        self._guided = guided or is_dashboard()
        self._cells: dict[object, _Cell] = {}
        super().__init__(LessonPanel(self._progress, self._guided), key=f"Lesson {name}", **kwargs)

    @property
    def titles(self) -> dict[str, str]:
        """The title of each step, by its id."""
        return {step.id: step.title for step in self._progress.steps}

    @property
    def tailored(self) -> Tailored:
        """Follows a teacher's changes to one of the course's lessons."""
        return self._progress.tailored

    def step(
        self,
        title: str,
        *content: Any,
        extra: bool = False,
        marked: bool = True,
        id: str | None = None,
    ) -> View[Panel] | None:
        """Markdown, pictures, parts, questions, widgets, and functions that are called when shown.

        An `extra` step lies outside the 30-minute core, and may be skipped. With `marked=False`
        a step stays in the core, but its questions carry no mark. Work is kept under the `id`, or
        under the title if there is none. A step replaces one with the same id.
        """
        key = _checked_id(id) or str(title)[:_LONGEST_TITLE_AS_ID] or "step"
        progress = self._progress
        added = progress.view(Step(key, title, *content, extra=extra, marked=marked))
        added.is_added = True
        progress.add(added)
        panel = StepsCell(progress, lambda: [step for step in progress.steps if step.id == key])
        return self._cell(("step", key), panel)

    def check(self, *questions: Question | OneOf, id: str | None = None) -> View[Panel] | None:
        """A step for each question, after those of earlier calls. A repeated call adds nothing.

        With an `id`, their work is kept whatever other checks come before them.
        """
        call = self._checks.add(questions, _checked_id(id))
        return self._cell(call, StepsCell(self._progress, lambda: call.steps))

    def hand_in(self) -> View[Panel] | None:
        """The download of the student's answers, with which a dashboard always ends."""
        self._progress.is_whole |= bool(self._progress.steps)
        return self._cell("hand-in", HandInCell(self._progress))

    def join(self, link: str, nickname: str | None = None) -> None:
        """Send this lesson's work to the room with this `link`. A seat's needs no `nickname`.

        The kernel and the browser keep the seat. Elsewhere, the lesson asks for its personal code.
        """
        self._panel.join(Door(link, nickname))
        self.redraw()
        self._redraw_cells()

    def _cell(self, name: object, panel: Panel) -> View[Panel] | None:
        if not self._guided:
            self._cells[name] = _Cell(panel, self)
        # A dashboard is drawn when its browser arrives.
        if not is_dashboard():
            self.redraw()
        return self._cells.get(name)

    def _receive(self, message: dict[str, Any]) -> None:
        before = self._what_cells_depend_on()
        super()._receive(message)
        if self._what_cells_depend_on() != before:
            self._redraw_cells()

    def _what_cells_depend_on(self) -> object:
        progress, link = self._progress, self._progress.link
        settings = dict(link.settings) if link else None
        return progress.log, progress.log.records, progress.is_shut_out, settings

    def _redraw_cells(self, but: _Cell | None = None) -> None:
        for cell in self._cells.values():
            if cell is not but:
                cell.redraw()


def guided(number: int, *, tailoring: Tailoring | str | None = None, **kwargs: Any) -> Lesson:
    """The course's lesson with this `number`, one step at a time in one widget.

    `tailoring` is a tailored lesson's link, or the `tailoring` of a `Tailor`. Other keywords, such
    as `layout`, are those of any ipywidget.

    >>> lesson = guided(2)
    >>> lesson.titles["roll-few"]
    'Roll 20 times'
    """
    steps = course.steps(number)
    if not isinstance(tailoring, Tailoring | None):
        tailoring = Tailoring.unpack(tailoring)
    if tailoring is not None and tailoring.lesson != number:
        raise InvalidInput(tr("This link was made for lesson {n}.", n=tailoring.lesson))
    lesson = Lesson(number, course.plan(number).title, guided=True, **kwargs)
    lesson.tailored.start(tailoring, steps)
    lesson.redraw()
    return lesson


def _checked_id(id: str | None) -> str | None:
    if id is None or (
        isinstance(id, str) and id.strip() and id.isprintable() and len(id) <= _LONGEST_ID
    ):
        return id
    raise InvalidInput(f"An id is one line of up to {_LONGEST_ID} characters, not {quote(id)}.")
