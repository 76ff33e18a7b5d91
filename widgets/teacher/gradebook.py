"""The class's marks across lessons."""

from oddice.base.markup import Child, Html, h
from oddice.base.messages import figures, tr
from oddice.course.marks.gradebook import Column, Gradebook, touched
from oddice.course.work.answers import Answer, Mark
from oddice.course.work.reading import Work
from oddice.course.work.records import Subject
from oddice.rooms.class_records import ClassRecords
from oddice.rooms.client import Room

from ..controls.elements import box, button, group, note, pressable, row, spread, stack, switch
from ..runtime.panel import confirm, on
from .attempts import attempts, cell_in_words
from .exporting import EXPORTS, export
from .homework import Homework
from .marking import Marking, listed, waiting_in_words
from .tab import Desk, Tab


class GradebookTab(Tab):
    id, title = "gradebook", tr("Gradebook")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._homework = Homework(desk)
        self._marking = Marking(desk, lambda: self._book)
        self._opened: tuple[int, Subject] | None = None
        self._class_records = ClassRecords("marks")
        self._book = Gradebook({}, {"students": []})

    def read(self, room: Room) -> None:
        reply = self._class_records.read(room.call)
        self._book = Gradebook(self._class_records.logs, reply, self._book)

    def render(self) -> Child:
        if self._marking.is_open:
            return self._marking.render()
        tools = row(
            self._homework.chooser(),
            button(tr("Gradebook (xlsx)"), on("click", self._export, "gradebook", "xlsx")),
            button(tr("Gradebook (CSV)"), on("click", self._export, "gradebook", "csv")),
        )
        exports = (
            row(button(label, on("click", self._export, what, kind)) for what, label in of.items())
            for kind, of in EXPORTS.items()
        )
        return [
            tools,
            stack(self._homework.render(), look="homework", data_key="homework"),
            box(self._marks(), data_key="marks"),
            self._switches(),
            box(
                h("h2", tr("Export")),
                exports,
                note(tr("Exports always hold the nicknames.")),
                data_key="export",
            ),
        ]

    def _marks(self) -> Child:
        book = self._book
        if not book.columns:
            return h("p", tr("Marks appear here as students work, or when you add their hand-ins."))
        lessons = (
            h("th", one.heading, not one.counts and h("em", tr("not in the total")), scope="col")
            for one in book.columns
        )
        head = [h("th", tr("Student"), scope="col"), lessons, h("th", tr("Total"), scope="col")]
        rows = (self._rows(*student) for student in listed(self.desk, book).items())
        marks = (book.mark(student, one.subject) for student in book.names for one in book.columns)
        waiting = Mark.total(filter(None, marks)).waiting
        mark_them = button(
            [tr("Mark written answers"), " ", _waiting(waiting)],
            on("click", self._marking.open),
            "main" if waiting else "",
        )
        grid = h("table", h("thead", h("tr", head)), h("tbody", rows))
        return [
            row(mark_them),
            group(tr("Marks"), grid, look="marks od-gradebook", tabindex=0),
            note(
                tr("Tap a mark to see its answers. ⌂ is from a hand-in."),
                " ",
                tr("✎ counts written answers that are waiting, which no mark includes yet."),
                " ",
                tr("A total leaves out lessons that the student never began (–)."),
            ),
        ]

    def _switches(self) -> Child:
        switches = [
            switch(one.heading, one.counts, on("click", self._count, one.subject, not one.counts))
            for one in self._book.columns
            if one.is_optional
        ]
        return switches and box(
            h("h2", tr("In the total")),
            note(tr("Anyone can make a link or a notebook, so you choose which of them count.")),
            row(switches),
            data_key="counted",
        )

    def _count(self, subject: Subject, counts: bool) -> None:
        self.desk.call("PATCH", "marks", {"subject": list(subject), "counts": counts})

    def _rows(self, student: int, name: str) -> Child:
        book, total = self._book, self._book.total(student)
        cells = [
            h("td", self._cell(student, name, one), class_=not one.counts and "od-uncounted")
            for one in book.columns
        ]
        summed = [_score(total), " ", h("small", figures(f"{total.percent():.0f}%"))]
        shown = [summed if total.out_of else "–", " ", _waiting(total.waiting)]
        who = h("th", h("bdi", name), scope="row")
        line = h("tr", who, cells, h("td", shown), data_key=student)
        opened = [one for one in book.columns if self._opened == (student, one.subject)]
        if not opened:
            return line
        detail = self._detail(student, name, opened[0])
        return [line, h("tr", h("td", detail, colspan=len(cells) + 2), data_key="opened")]

    def _cell(self, student: int, name: str, column: Column) -> Child:
        book, subject = self._book, column.subject
        mark, best = book.mark(student, subject), book.best(student, subject)
        if not (mark and best):
            return "–"
        is_homework = book.is_handed_in(student, best)
        words = [_score(mark), tr("from a hand-in")] if is_homework else [_score(mark)]
        words += [waiting_in_words(mark.waiting)] if mark.waiting else []
        return pressable(
            [_score(mark), is_homework and " ⌂", " ", _waiting(mark.waiting)],
            on("click", self._open, student, subject),
            aria_label=cell_in_words(name, column.heading, words),
            aria_expanded=self._opened == (student, subject) and "true",
            style=f"--share:{mark.percent():.0f}%",
        )

    def _detail(self, student: int, name: str, column: Column) -> Html:
        works = self._book.works(student, column.subject)
        title = h("h3", h("bdi", name), " · ", column.heading)
        close = button(tr("Close"), on("click", self._open, student, column.subject))
        return box(
            spread(title, close),
            len(works) > 1 and note(tr("The better of these two marks counts.")),
            [self._work(student, work) for work in works],
            look="opened",
            data_reveal=str(self._opened),
        )

    def _work(self, student: int, work: Work) -> Child:
        mark, is_homework = _score(work.mark), self._book.is_handed_in(student, work)
        shown = work.answers if is_homework else touched(work)
        blocks = [self._answer(student, work, one) for one in shown]
        answers = h("div", blocks, class_="od-answers") if blocks else note(tr("No answers yet."))
        if not is_homework:
            return [h("h4", tr("In the room: {mark}", mark=mark)), answers]
        remove = on("click", self._ask_to_remove, student, work.log.subject)
        heading = h("h4", tr("From a hand-in: {mark}", mark=mark))
        return [heading, answers, row(button(tr("Remove this hand-in"), remove))]

    def _answer(self, student: int, work: Work, answer: Answer) -> Html:
        go = on("click", self._marking.open, work.log.subject, answer.id, student)
        mark_it = answer.written and answer.marked and row(button(tr("Mark this question"), go))
        return h("div", h("strong", answer.label), attempts(answer), mark_it)

    def _open(self, student: int, subject: Subject) -> None:
        self._opened = None if self._opened == (student, subject) else (student, subject)

    def _ask_to_remove(self, student: int, subject: Subject) -> None:
        confirm(
            tr("Remove this hand-in from the room? You can add its file again."),
            tr("Yes, remove it"),
            lambda: self.desk.call("PATCH", f"hand-ins/{student}", {"remove": list(subject)}),
        )

    def _export(self, what: str, kind: str) -> None:
        if room := self.desk.room:
            self.read(room)
            export(self.desk, what, kind, self._book)


def _score(mark: Mark) -> str:
    return f"{mark.score}/{mark.out_of}"


def _waiting(count: int) -> Child:
    words = waiting_in_words(count)
    return bool(count) and h(
        "b", f"{count}\N{NO-BREAK SPACE}✎", class_="od-waiting", role="img", aria_label=words
    )
