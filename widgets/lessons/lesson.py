"""A lesson: one step at a time, or in its author’s notebook one step a cell."""

from collections.abc import Callable, Iterable
from typing import Any

from oddice.course.questions import OneOf, Question
from oddice.drawing.markup import Child, h
from oddice.errors import InvalidInput, quote
from oddice.rooms.client import Room, join_room

from ..common.controls import box, button, main_button, note, prompt, row
from ..rooms.link import room_of
from ..runtime.panel import Panel, Visit, effect, on
from ..runtime.view import View, is_dashboard
from .checks import Checks
from .hand_in import HandInPanel
from .progress import Progress
from .seat import Seat
from .step import Step

_PAUSED = "Your teacher has paused the class. Look up!"
_HELD = "Wait here for your teacher."
_LONGEST_ID = 80


class LessonPanel(Panel):
    def __init__(self, progress: Progress, guided: bool) -> None:
        self._progress, self._guided = progress, guided
        self._hand_in = HandInPanel(progress)
        self._seat: Seat | None = None
        self._own_room: Room | None = None
        """One that the notebook's code has joined, rather than the browser."""
        self._root = ""

    @property
    def belongs_to_visitor(self) -> bool:
        return bool(self._seat)

    def settle(self) -> None:
        if self._seat:
            self._seat.sync()
        if self._guided and self._at < len(self._progress.steps):
            self._progress.steps[self._at].settle()

    @property
    def _last(self) -> int:
        """The furthest place that the teacher allows. The hand-in comes after the steps."""
        end, hold = len(self._progress.steps), self._progress.setting("hold")
        return min(end, hold - 1) if hold else end

    @property
    def _at(self) -> int:
        return min(self._progress.at, self._last)

    def render(self) -> Child:
        progress = self._progress
        if self._seat:
            self._seat.link.keep_up(self._poll)
        if interruption := self._interruption():
            return interruption
        if not self._guided:
            return [
                note(f"{progress.title} Run the cells in order. This browser keeps your work."),
                self._room_note(),
            ]
        if progress.setting("paused"):
            return box(prompt(_PAUSED), role="status", data_key="paused")
        at, count = self._at, len(progress.steps) + 1
        step = progress.steps[at] if at < len(progress.steps) else None
        todo = step.todo if step else ""
        if step and not todo and at == self._last:
            todo = _HELD
        dots = (h("i", class_="od-reached" if index <= at else None) for index in range(count))
        title = _heading(step) if step else "Hand in"
        onward = (
            button("Next", None) if todo else main_button("Next", on("click", self._go, at + 1))
        )
        return h(
            "div",
            h("div", dots, class_="od-progress-dots", aria_hidden="true"),
            h(
                "div",
                h("h2", title, tabindex=-1, data_top=True),
                note(f"{at + 1}\N{NO-BREAK SPACE}of\N{NO-BREAK SPACE}{count}"),
                class_="od-spread",
            ),
            h(
                "div",
                step.render() if step else self._hand_in.render(),
                class_="od-stack od-step",
                data_key=at,
            ),
            self._room_note(),
            h(
                "div",
                button("Back", at > 0 and on("click", self._go, at - 1)),
                note(todo),
                bool(step) and onward,
                class_="od-spread od-onward",
                data_key="onward",
            ),
            class_=["od-stack od-lesson", is_dashboard() and "od-whole-page"],
        )

    def _interruption(self) -> Child:
        """What the student must read or decide about their room before the lesson goes on."""
        if not (seat := self._seat):
            return None
        if seat.link.closed:
            again = self._root and h(
                "a", "Join a room", href=f"{self._root}join", class_="od-button"
            )
            return _stop(
                "This room has closed, or you are not in it any more.",
                "Your work is still on this device, but it no longer reaches your teacher.",
                [again, button("Carry on alone", on("click", self._go_alone), data_once=True)],
            )
        if self._progress.setting("paused"):
            return None
        if seat.unclaimed:
            return _stop(
                "This device already has work on this lesson. Is it yours?",
                [
                    "If it is, your teacher will see it under the name ",
                    h("bdi", seat.link.nickname or "that you chose"),
                    ". If not, its rolls, predictions and answers are deleted from this device.",
                ],
                [
                    button("It’s mine", on("click", seat.claim), data_once=True),
                    button("Not mine: start afresh", on("click", self._disown), data_once=True),
                ],
            )
        return seat.was_cleared and _stop(
            "Your teacher has cleared your work.",
            "You are still in the room, and the lesson starts again.",
            main_button("Start again", on("click", self._start_again)),
        )

    def _disown(self) -> None:
        if self._seat:
            self._seat.start_afresh()
        effect("forget")

    def _go_alone(self) -> None:
        self._own_room = self._seat = self._progress.link = None
        effect("leave")

    def _start_again(self) -> None:
        if self._seat:
            self._seat.was_cleared = False

    def _room_note(self) -> Child:
        if not (link := self._progress.link):
            return None
        moved_on = link.settings.get("lesson", self._progress.name) != self._progress.name
        words = "Your class has moved on. Go to the room" if moved_on else "Go to the room’s games"
        onward = self._root and h("a", words, href=f"{self._root}room/student")
        return note(
            link.trouble
            or ["In room ", link.room.code, " as ", h("bdi", link.nickname), ". ", onward]
        )

    def _poll(self) -> None:
        if self._seat:
            self._seat.sync(poll=True)

    def _go(self, at: int) -> None:
        self._progress.at, self._progress.reached = at, max(at, self._progress.reached)
        effect("top")

    def arrive(self, visit: Visit) -> None:
        self._root = visit.root or self._root
        if room := self._own_room or room_of(visit.member):
            self._sit_in(room)

    def join(self, room: Room) -> None:
        self._own_room = room
        self._sit_in(room)

    def _sit_in(self, room: Room) -> None:
        if not self._seat or self._seat.link.room.member != room.member:
            self._seat = Seat(self._progress, room, shared_device=not self._own_room)

    def snapshot(self) -> Any:
        return self._progress.snapshot()

    def restore(self, saved: Any) -> None:
        self._seat = self._progress.link = None
        self._progress.restore(saved)


def _heading(step: Step) -> str:
    return f"{step.title} (extra)" if step.extra else step.title


def _stop(headline: str, words: Child, choices: Child) -> Child:
    return box(prompt(headline), h("p", words), row(choices), role="status", data_key=headline)


class StepsPanel(Panel):
    def __init__(self, progress: Progress, steps: Callable[[], list[Step]]) -> None:
        self._progress, self._steps = progress, steps

    def _numbered(self) -> list[tuple[int, Step]]:
        mine = self._steps()
        return [(place, step) for place, step in enumerate(self._progress.steps) if step in mine]

    def _why_hidden(self) -> str:
        progress, numbered = self._progress, self._numbered()
        if progress.setting("paused"):
            return _PAUSED
        if not numbered:
            return "Another cell has replaced this step."
        place, first = numbered[0]
        if blocker := progress.blocker(first):
            return f"“{first.title}” opens when you have done “{blocker.title}” above."
        hold = progress.setting("hold")
        return _HELD if hold and place >= hold else ""

    def settle(self) -> None:
        if self._why_hidden():
            return
        for place, step in self._numbered():
            step.settle()
            if any(part.snapshot() for part in step.parts):
                self._progress.reached = max(self._progress.reached, place)

    def render(self) -> Child:
        if words := self._why_hidden():
            return note(words)
        return [[h("h3", _heading(step)), step.render()] for _, step in self._numbered()]


class _Cell(View[Panel]):
    """What one cell shows. All of a lesson's cells share its state, so all redraw together."""

    def __init__(self, panel: Panel, lesson: "Lesson") -> None:
        self._lesson = lesson
        super().__init__(panel, resumes=False)

    def _receive(self, message: dict[str, Any]) -> None:
        super()._receive(message)
        if "action" in message:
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
        self._progress = Progress(str(name), title)
        self._progress.arrange(list(steps))
        self._checks = Checks(self._progress)
        self._guided = guided or is_dashboard()
        self._cells: dict[object, _Cell] = {}
        super().__init__(LessonPanel(self._progress, self._guided), key=f"Lesson {name}", **kwargs)

    @property
    def titles(self) -> dict[str, str]:
        """The title of each step, by its id."""
        return {step.id: step.title for step in self._progress.steps}

    def step(
        self, title: str, *content: Any, extra: bool = False, id: str | None = None
    ) -> View[Panel] | None:
        """Markdown, pictures, parts, questions, widgets, and functions that give one when shown.

        An `extra` step lies outside the 30-minute core, and may be skipped. Work is kept under
        the `id`, or under the title if there is none. A step replaces one with the same id.
        """
        key = _checked_id(id) or title
        progress = self._progress
        progress.add(Step(key, title, content, extra))
        panel = StepsPanel(progress, lambda: [step for step in progress.steps if step.id == key])
        return self._cell(("step", key), panel)

    def check(self, *questions: Question | OneOf, id: str | None = None) -> View[Panel] | None:
        """A step for each question, after those of earlier calls. A repeated call adds nothing.

        With an `id`, their work is kept whatever other checks come before them.
        """
        call = self._checks.add(questions, _checked_id(id))
        return self._cell(call, StepsPanel(self._progress, lambda: call.steps))

    def hand_in(self) -> View[Panel] | None:
        """The download of the student's answers, with which a dashboard always ends."""
        return self._cell("hand-in", HandInPanel(self._progress))

    def join(self, link: str, nickname: str) -> None:
        """From a notebook: send this lesson's work to the room with this link."""
        self._panel.join(join_room(link, nickname))
        self.redraw()

    def _cell(self, name: object, panel: Panel) -> View[Panel] | None:
        if self._guided:
            # A dashboard is drawn when its browser arrives, which is after the last cell.
            if not is_dashboard():
                self.redraw()
            return None
        self._cells[name] = _Cell(panel, self)
        return self._cells[name]

    def _receive(self, message: dict[str, Any]) -> None:
        before = self._what_cells_depend_on()
        super()._receive(message)
        if self._what_cells_depend_on() != before:
            self._redraw_cells()

    def _what_cells_depend_on(self) -> object:
        """A fresh start has a new seed."""
        link = self._progress.link
        return self._progress.seed, dict(link.settings) if link else None

    def _redraw_cells(self, but: _Cell | None = None) -> None:
        for cell in self._cells.values():
            if cell is not but:
                cell.redraw()


def _checked_id(id: str | None) -> str | None:
    if id is None or (
        isinstance(id, str) and id.strip() and id.isprintable() and len(id) <= _LONGEST_ID
    ):
        return id
    raise InvalidInput(f"An id is one line of up to {_LONGEST_ID} characters, not {quote(id)}.")
