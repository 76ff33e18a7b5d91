"""A test's marks, by student and by question."""

from oddice.base.markup import Child, h, table
from oddice.base.messages import figures, joined, tr, trc, trn
from oddice.course.skills import SKILLS
from oddice.rooms.client import Room
from oddice.rooms.exam_results import Results
from oddice.rooms.exams import FINISHED, RELEASED, Sitting

from ..controls.elements import action_on, box, button, group, note, pressable, spread
from ..rooms.exam_question import Marked
from ..runtime.panel import Panel, on
from .attempts import cell_in_words
from .tab import Desk

_MOST_SLIPS = 2


class ExamMarks(Panel):
    def __init__(self, desk: Desk, results: Results) -> None:
        self._desk, self.results = desk, results
        self._opened: tuple[int, str] | None = None
        """A student, and a question's number."""
        self._marked: Marked | None = None

    def read(self, room: Room, results: Results) -> None:
        self.results, self._marked = results, None
        if self._opened:
            (student, number), exam = self._opened, results.exam
            if number in results.sittings[student].summary:
                script = room.call("GET", f"exams/{exam.name}_{student}")["script"]
                kept = script.get(number)
                self._marked = kept and Marked(exam.model(number), kept, is_own=False)

    def render(self) -> Child:
        marks = self.results.exam.marks
        head = [
            h("th", tr("Student"), scope="col"),
            h("th", trc("column", "Mark"), scope="col"),
            (
                h("th", h("b", number), f"/{out_of}", scope="col")
                for number, out_of in marks.items()
            ),
            h("td"),
        ]
        rows = (self._row(*seat) for seat in self._desk.names_in_order.items())
        table = h("table", h("thead", h("tr", head)), h("tbody", rows))
        grid = group(tr("Marks"), table, look="marks od-exam-marks", tabindex=0)
        how = note(tr("Tap a mark to see that student’s question and answer."))
        return [
            box(grid, how, data_key="students"),
            self._answer(),
            bool(self.results.started) and box(self._questions(), data_key="questions"),
        ]

    def _row(self, student: int, name: str) -> Child:
        exam, sitting = self.results.exam, self.results.sittings[student]
        who = h("th", h("bdi", name), h("small", self._status(sitting)), scope="row")
        total = "–" if sitting.mark is None else h("b", f"{sitting.mark}/{exam.out_of}")
        cells = (h("td", self._cell(student, name, number)) for number in exam.marks)
        if exam.is_open_to(sitting):
            label, opens = tr("End theirs"), False
        else:
            label, opens = tr("Reopen"), True
        is_settled = opens and exam.phase == RELEASED and bool(sitting.earned)
        action = on(
            "click", self._desk.call, "PATCH", f"exams/{exam.name}_{student}", {"open": opens}
        )
        own = not is_settled and button(
            label, action, aria_label=action_on(label, name), data_once=True
        )
        return h("tr", who, h("td", total), cells, h("td", own), data_key=student)

    def _status(self, sitting: Sitting) -> str:
        exam = self.results.exam
        if not sitting.has_started:
            return tr("not started")
        if sitting.state == FINISHED:
            return trc("a student in a test", "finished")
        return tr("{some} of {n} answered", some=len(sitting.earned), n=len(exam.marks))

    def _cell(self, student: int, name: str, number: str) -> Child:
        sitting, out_of = self.results.sittings[student], self.results.exam.marks[number]
        if (result := sitting.summary.get(number)) is None:
            return None
        earned = result.get("earned")
        words = tr("No answer was given.") if earned is None else f"{earned}/{out_of}"
        look = "right" if earned == out_of else "partly" if earned else "wrong"
        return pressable(
            "–" if earned is None else earned,
            on("click", self._open, student, number),
            class_=earned is not None and f"od-exam-{look}",
            aria_label=cell_in_words(name, tr("Question {n}", n=number), [words]),
            aria_expanded=self._opened == (student, number) and "true",
        )

    def _open(self, student: int, number: str) -> None:
        self._opened = None if self._opened == (student, number) else (student, number)
        self._desk.poll()

    def _answer(self) -> Child:
        if not (self._opened and self._marked):
            return None
        student, number = self._opened
        name = h("bdi", self._desk.names.get(student, ""))
        title = h("h3", name, " · ", tr("Question {n}", n=number))
        close = button(tr("Close"), on("click", self._open, student, number))
        shown = self._marked.render()
        return box(spread(title, close), shown, data_reveal=str(self._opened), data_key="answer")

    def _questions(self) -> Child:
        results, exam = self.results, self.results.exam
        earned = [sitting.earned for sitting in results.started]
        header = tr("Question"), tr("Answered"), tr("Marks earned"), tr("Commonest mistakes")
        rows = []
        for number, out_of in exam.marks.items():
            marks = [one[number] for one in earned if number in one]
            share = figures(f"{sum(marks) / out_of / len(marks):.0%}") if marks else "–"
            slips = (
                h("p", joined(" · ", [name, trn("{n} student", "{n} students", count)]))
                for name, count in results.slips(number)[:_MOST_SLIPS]
            )
            title = [h("b", number), " ", SKILLS[exam.model(number).skill].title]
            rows.append([title, len(marks), share, slips])
        heading = tr("By question")
        return [h("h3", heading), table(header, rows, heading, "od-exam-questions")]
