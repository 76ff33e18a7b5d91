"""A room's tests: setting one, watching it, and closing, releasing or deleting it."""

from functools import partial

from oddice.base.markup import Child, h
from oddice.base.messages import figures, joined, sentences, tr, trc, trn
from oddice.practice.papers import Paper
from oddice.rooms.client import Room
from oddice.rooms.exam_results import Results, exams_in
from oddice.rooms.exams import CLOSED, FINISHED, OPEN, RELEASED, Exam

from ..controls.elements import box, button, group, main_button, note, row, spread, toggle
from ..runtime.panel import confirm, effect, on, say
from .exam_form import ExamForm
from .exam_marks import ExamMarks
from .exporting import export
from .tab import Desk, Tab

_PHASES = {
    OPEN: tr("The test is open. Students see no marks until you release them."),
    CLOSED: tr("The test is closed. Students see no marks until you release them."),
    RELEASED: tr("The marks are released. Each student can see theirs, with the working."),
}


class ExamsPage(Tab):
    id, title = "exams", trc("exams", "Tests")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._form = ExamForm(desk, self._choose)
        self._exams: list[Exam] = []
        self._name: str | None = None
        """Of the test that is shown. It is empty for a new one, and None for the latest."""
        self._marks: ExamMarks | None = None

    def offer(self, paper: Paper) -> None:
        self._name = ""
        self._form.take(paper)

    def read(self, room: Room) -> None:
        self._exams = exams_in(room.call)
        self._form.titles = [one.title for one in self._exams]
        named = [one for one in self._exams if one.name == self._name] or self._exams[-1:]
        if self._name == "" or not named:
            self._marks = None
            return
        results = Results(room.call, named[0])
        if not self._marks or self._marks.results.exam.name != named[0].name:
            self._marks = ExamMarks(self.desk, results)
        self._marks.read(room, results)

    def render(self) -> Child:
        shown = self._marks.results.exam.name if self._marks else ""
        titles: dict[str, Child] = {one.name: h("bdi", one.title) for one in self._exams}
        tests = (
            toggle(title, name == shown, on("click", self._choose, name))
            for name, title in (titles | {"": tr("Set a new test")}).items()
        )
        return [
            bool(titles) and group(self.title, tests, look="row", data_key="tests"),
            [self._controls(self._marks.results), self._marks.render()]
            if self._marks
            else self._form.render(),
        ]

    def _choose(self, name: str) -> None:
        self._name = name
        self.desk.poll()
        effect("top")

    def _controls(self, results: Results) -> Child:
        exam, started, seats = results.exam, results.started, len(self.desk.names)
        finished = sum(one.state == FINISHED for one in started)
        facts = [
            tr("Started: {some} of {n}", some=len(started), n=seats),
            tr("Finished: {n}", n=finished),
        ]
        if started and exam.phase != OPEN:
            mean = figures(f"{sum(one.mark or 0 for one in started) / len(started):.1f}")
            facts.append(tr("Mean mark: {mark} out of {n}", mark=mean, n=exam.out_of))
        steps = {
            OPEN: [main_button(tr("Close the test"), on("click", self._ask_to_move, CLOSED))],
            CLOSED: [
                main_button(tr("Release the marks"), on("click", self._ask_to_move, RELEASED)),
                button(tr("Open it again"), on("click", self._move, exam, OPEN), data_once=True),
            ],
        }
        marks = button(tr("Tests (xlsx)"), on("click", self._export))
        delete = button(tr("Delete the test"), on("click", self._ask_to_delete), data_once=True)
        return box(
            h("div", h("h2", h("bdi", exam.title)), h("p", h("strong", joined(" · ", facts)))),
            note(_PHASES[exam.phase]),
            spread(row(steps.get(exam.phase)), row(marks, delete)),
            look="exam-controls",
            data_key="controls",
        )

    def _ask_to_move(self, phase: str) -> None:
        if not self._marks:
            return
        results, exam = self._marks.results, self._marks.results.exam
        working = sum(map(exam.is_open_to, results.started))
        cut_short = working > 0 and trn(
            "{n} student is still working, and will be stopped.",
            "{n} students are still working, and will be stopped.",
            working,
        )
        move = partial(self._move, exam, phase)
        if phase == RELEASED:
            words = tr(
                "Release the marks? Each student will see theirs, with the answers and the working."
                " You can’t take this back."
            )
            confirm(sentences(words, cut_short), tr("Yes, release them"), move)
        elif cut_short:
            confirm(sentences(tr("Close the test?"), cut_short), tr("Yes, close it"), move)
        else:
            move()

    def _move(self, exam: Exam, phase: str) -> None:
        self.desk.call("PATCH", f"exams/{exam.name}", {"phase": phase})
        say(_PHASES[phase])

    def _export(self) -> None:
        export(self.desk, "tests", "xlsx")

    def _ask_to_delete(self) -> None:
        if self._marks:
            exam = self._marks.results.exam
            words = tr("Delete “{title}”? All its answers and marks go for good.", title=exam.title)
            delete = partial(self.desk.call, "DELETE", f"exams/{exam.name}")
            confirm(words, tr("Yes, delete the test"), delete)
