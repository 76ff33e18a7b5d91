"""The class at work: how to join, the controls, and what has come in."""

from collections import Counter, defaultdict
from typing import Any

from oddice import inverted
from oddice.base.errors import InvalidInput
from oddice.base.markup import Child, h
from oddice.base.messages import tr, trn
from oddice.base.numbers import read_whole_number
from oddice.course.lessons import NO_LESSON, plans, pooled_steps, pools
from oddice.course.work.outline import numbered
from oddice.course.work.steps import HAND_IN
from oddice.drawing import charts
from oddice.drawing.qr import qr_code
from oddice.practice.work.assignments import FOR_NOW, Assignment
from oddice.rooms.client import Room, is_local

from ..controls.elements import (
    box,
    button,
    columns,
    figure,
    form,
    link_button,
    note,
    prompt,
    row,
    select,
    submit,
    switch,
)
from ..runtime.panel import Fields, effect, on, say
from . import results
from .assigning import end_practice
from .following import Following
from .grid import GridTable, key
from .tab import Desk, Tab

_SWITCHES = {
    "paused": tr("Pause the class"),
    "hints_locked": tr("Lock hints"),
    "names_hidden": tr("Hide names"),
    "typed_rolls": tr("Allow real dice in games"),
}
_UNTITLED_STEPS = 20
"""How many are offered for a teacher's own lesson that nobody has opened yet."""


class ClassTab(Tab):
    id, title = "class", tr("Class")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._table = GridTable()
        self._exact = True
        self._following = Following()
        self._own_lessons: dict[str, str] = {}

    def read(self, room: Room) -> None:
        reply = self._following.read(room)
        counts = defaultdict[int, Counter[int]](Counter)
        for student, result, count in reply["counts"]:
            counts[student][result] = count
        self._table.grid, self._table.counts = self._following.grid, dict(counts)
        self._own_lessons = reply["lessons"]

    def render(self) -> Child:
        names, grid = self.desk.names_in_order, self._table.grid
        count = h("h2", trn("{n} student", "{n} students", len(names)))
        return [
            self._invitation(),
            self._practice(),
            self._controls(),
            box(
                h("div", count, bool(names and grid.columns) and key(), class_="od-grid-top"),
                self._table.draw(names)
                if names
                else note(tr("Each student gets a row here as they join.")),
                data_key="grid",
            ),
            columns(
                [self._pool(), box(h("h2", tr("Predictions")), results.predictions(grid))],
                box(h("h2", tr("Answers")), results.answers(grid, names)),
            ),
        ]

    def _pool(self) -> Child:
        pooled = sum(self._table.counts.values(), Counter[int]())
        if not pooled and pooled_steps(self.desk.settings["lesson"]):
            return self._pictures_to_project()
        heading = h("h2", trn("{n} roll by the class", "{n} rolls by the class", pooled.total()))
        if not pooled:
            return box(heading)
        exact = inverted.distribution() if self._exact else None
        return box(
            heading,
            figure(charts.histogram(pooled, exact, over=range(1, 21))),
            row(switch(tr("Show the exact chances"), self._exact, on("click", self._toggle))),
        )

    def _pictures_to_project(self) -> Child:
        pictures = pools(self.desk.settings["lesson"])
        return box(
            h("h2", tr("Class data")),
            note(tr("Choose a picture to show on the projector.")),
            row(button(one.title, on("click", self._project, one.id)) for one in pictures),
        )

    def _project(self, picture: str) -> None:
        self.desk.call("PATCH", "projector", {"view": "pool", "item": picture})
        self.desk.turn_to("projector")
        effect("top")

    def _invitation(self) -> Child:
        link, root = self.desk.overview["link"], self.desk.root
        warning = is_local(link) and h(
            "div",
            note(tr("Only this computer can open that link.")),
            root and link_button(tr("For a class"), f"{root}host"),
            class_="od-only-here",
        )
        scan = h("details", h("summary", tr("QR code"), class_="od-button"), qr_code(link))
        return h(
            "div",
            h("div", note(tr("Room code")), h("p", link.rpartition("/")[2], class_="od-code")),
            h("div", note(tr("Students go to")), prompt(link)),
            warning,
            scan,
            class_="od-joining",
            data_key="joining",
        )

    def _practice(self) -> Child:
        """While it is set, students are led to it and not to the lesson."""
        if not (assignment := Assignment.in_room(self.desk.settings, FOR_NOW)):
            return None
        words = h("p", tr("The class is practising: {skills}", skills=assignment.title))
        end = button(tr("End the practice"), on("click", end_practice, self.desk), data_once=True)
        return h("div", words, end, class_="od-reminder", data_key="practising")

    def _controls(self) -> Child:
        settings, steps = self.desk.settings, self._table.grid.steps
        lessons = {str(number): numbered(number, plan.title) for number, plan in plans().items()}
        lessons |= self._own_lessons
        if settings["lesson"]:
            lessons.setdefault(settings["lesson"], settings["lesson"])
        lessons[""] = NO_LESSON
        titles = {n: numbered(n, step.title) for n, step in enumerate(steps, 1)}
        holds = titles or {n: tr("Step {n}", n=n) for n in range(1, _UNTITLED_STEPS + 1)}
        holds = {0: tr("No hold")} | holds
        holds.setdefault(settings["hold"], tr("Step {n}", n=settings["hold"]))
        targets = {step.id: titles[n] for n, step in enumerate(steps, 1)}
        sending = targets and form(
            on("submit", self._send),
            select(
                tr("Step"), targets | {HAND_IN: tr("Hand in")}, settings["sent_to"], name="step"
            ),
            submit(tr("Everyone to this step"), ""),
            key=settings["lesson"],
            mirrors=True,
        )
        choices = row(
            select(tr("Lesson"), lessons, settings["lesson"], **on("change", self._teach)),
            settings["lesson"]
            and select(
                tr("Hold the class at"), holds, settings["hold"], **on("change", self._hold)
            ),
            sending,
        )
        switches = row(
            switch(label, settings[name], on("click", self.desk.flip, name))
            for name, label in _SWITCHES.items()
        )
        return h("div", choices, switches, class_="od-class-controls", data_key="controls")

    def _release(self, **settings: Any) -> None:
        """Time spent waiting for the teacher is not time spent stuck."""
        self.desk.poll()
        self.desk.change(**settings, resumed=self._table.grid.now)

    def _teach(self, lesson: str) -> None:
        self._table.close()
        self._release(lesson=lesson, hold=0, sent_to="", **{FOR_NOW: {}})

    def _hold(self, step: str) -> None:
        most = max(len(self._table.grid.steps), _UNTITLED_STEPS)
        hold = read_whole_number(step, tr("The step"), 0, most)
        (self._release if self.desk.settings["hold"] else self.desk.change)(hold=hold)

    def _send(self, fields: Fields) -> None:
        """A hold before that step moves up to it."""
        self.desk.poll()
        settings, target = self.desk.settings, fields.get("step", "")
        ids = [*(step.id for step in self._table.grid.steps), HAND_IN]
        if not target or target not in ids:
            raise InvalidInput(tr("That step is not in this lesson any more."))
        hold = settings["hold"] and max(settings["hold"], ids.index(target) + 1)
        hold = 0 if target == HAND_IN else hold
        times = settings["times_sent"] + 1
        self.desk.change(sent_to=target, times_sent=times, hold=hold, **{FOR_NOW: {}})
        say(tr("Everyone has been sent to that step."))

    def _toggle(self) -> None:
        self._exact = not self._exact
