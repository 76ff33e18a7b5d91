"""The class's marks across lessons, and the exports."""

from collections.abc import Callable
from functools import cache

from oddice.classroom.spreadsheets import CSV_TYPE, XLSX_TYPE, Rows, to_csv, to_xlsx
from oddice.course.exports import ClassWork, game_rows
from oddice.course.gradebook import Column, Gradebook
from oddice.course.outline import numbered
from oddice.course.tailoring import number_of
from oddice.course.work.answers import Mark
from oddice.course.work.reading import Work
from oddice.course.work.records import Subject
from oddice.drawing.markup import Child, Html, h
from oddice.rooms.client import Room
from oddice.rooms.register import Register
from oddice.text.messages import figures, tr

from ...common.controls import box, button, note, pressable, row
from ...runtime.panel import confirm, download, on
from ..attempts import attempts, cell_in_words
from ..homework import Homework
from .tab import Desk, Tab

_EXPORTS = {
    "xlsx": {
        "attempts": tr("Attempts (xlsx)"),
        "answers": tr("Answers (xlsx)"),
        "rolls": tr("Rolls (xlsx)"),
        "games": tr("Games (xlsx)"),
        "everything": tr("Everything (xlsx)"),
    },
    "csv": {
        "attempts": tr("Attempts (CSV)"),
        "answers": tr("Answers (CSV)"),
        "rolls": tr("Rolls (CSV)"),
        "games": tr("Games (CSV)"),
    },
}
_SHEETS = {
    "gradebook": tr("Gradebook"),
    "attempts": tr("Attempts"),
    "rolls": tr("Rolls"),
    "answers": tr("Answers"),
    "games": tr("Games"),
}
_WORKBOOKS = {"everything": tuple(_SHEETS), "gradebook": ("gradebook", "attempts")}


class GradebookTab(Tab):
    id, title = "gradebook", tr("Gradebook")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._homework = Homework(desk)
        self._opened: tuple[int, Subject] | None = None
        self._register = Register("marks")
        self._book = Gradebook({}, {"students": []})

    def read(self, room: Room) -> None:
        reply = self._register.read(room.call)
        self._book = Gradebook(self._register.logs, reply, self._book)

    def render(self) -> Child:
        tools = row(
            self._homework.chooser(),
            button(tr("Gradebook (xlsx)"), on("click", self._export, "gradebook", "xlsx"), "main"),
            button(tr("Gradebook (CSV)"), on("click", self._export, "gradebook", "csv")),
        )
        exports = (
            row(button(label, on("click", self._export, what, kind)) for what, label in of.items())
            for kind, of in _EXPORTS.items()
        )
        return [
            tools,
            h("div", self._homework.render(), class_="od-stack od-homework", data_key="homework"),
            box(self._marks(), data_key="marks"),
            box(
                h("h2", tr("Export")),
                exports,
                note(tr("Exports always hold the nicknames.")),
                data_key="export",
            ),
        ]

    def _marks(self) -> Child:
        book, names = self._book, self.desk.names
        if not book.columns:
            return h("p", tr("Marks appear here as students work, or when you add their hand-ins."))
        lessons = (h("th", _title(column), scope="col") for column in book.columns)
        head = [h("th", tr("Student"), scope="col"), lessons, h("th", tr("Total"), scope="col")]
        order = names if self.desk.settings["names_hidden"] else book.names
        rows = (self._rows(student, names[student]) for student in order if student in names)
        return [
            note(
                tr("Tap a mark to see its answers. ⌂ is from a hand-in."),
                " ",
                tr("A total leaves out lessons that the student never began (–)."),
            ),
            h(
                "div",
                h("table", h("thead", h("tr", head)), h("tbody", rows)),
                class_="od-marks od-gradebook",
                tabindex=0,
                role="group",
                aria_label=tr("Marks"),
            ),
        ]

    def _rows(self, student: int, name: str) -> Child:
        book, total = self._book, self._book.total(student)
        cells = [h("td", self._cell(student, name, column)) for column in book.columns]
        summed = [_score(total), " ", h("small", figures(f"{total.percent():.0f}%"))]
        who = h("th", h("bdi", name), scope="row")
        line = h("tr", who, cells, h("td", summed if total.out_of else "–"), data_key=student)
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
        return pressable(
            [_score(mark), is_homework and " ⌂"],
            on("click", self._open, student, subject),
            aria_label=cell_in_words(name, column.title, words),
            aria_expanded=self._opened == (student, subject) and "true",
            style=f"--share:{mark.percent():.0f}%",
        )

    def _detail(self, student: int, name: str, column: Column) -> Html:
        works = self._book.works(student, column.subject)
        title = h("h3", h("bdi", name), " · ", column.title)
        close = button(tr("Close"), on("click", self._open, student, column.subject))
        return h(
            "div",
            h("div", title, close, class_="od-spread"),
            len(works) > 1 and note(tr("The better of these two marks counts.")),
            [self._work(student, work) for work in works],
            class_="od-box od-opened",
            data_reveal=str(self._opened),
        )

    def _work(self, student: int, work: Work) -> Child:
        mark, is_homework = _score(work.mark), self._book.is_handed_in(student, work)
        shown = (a for a in work.answers if is_homework or a.attempts or a.hint or a.grade)
        blocks = [h("div", h("strong", answer.label), attempts(answer)) for answer in shown]
        answers = h("div", blocks, class_="od-answers") if blocks else note(tr("No answers yet."))
        if not is_homework:
            return [h("h4", tr("In the room: {mark}", mark=mark)), answers]
        remove = on("click", self._ask_to_remove, student, work.log.subject)
        heading = h("h4", tr("From a hand-in: {mark}", mark=mark))
        return [heading, answers, row(button(tr("Remove this hand-in"), remove))]

    def _open(self, student: int, subject: Subject) -> None:
        self._opened = None if self._opened == (student, subject) else (student, subject)

    def _ask_to_remove(self, student: int, subject: Subject) -> None:
        confirm(
            tr("Remove this hand-in from the room? You can add its file again."),
            tr("Yes, remove it"),
            lambda: self.desk.call("PATCH", f"hand-ins/{student}", {"remove": list(subject)}),
        )

    def _export(self, what: str, kind: str) -> None:
        if not (room := self.desk.room):
            return
        self.read(room)
        sheets = _sheets(room, self._book)
        file = (
            f"room-{room.code}.{kind}"
            if what == "everything"
            else f"room-{room.code}-{what}.{kind}"
        )
        if kind == "xlsx":
            names = _WORKBOOKS.get(what, (what,))
            download(file, to_xlsx({_SHEETS[name]: sheets[name]() for name in names}), XLSX_TYPE)
        else:
            download(file, to_csv(sheets[what]()), CSV_TYPE)


def _score(mark: Mark) -> str:
    return f"{mark.score}/{mark.out_of}"


def _title(column: Column) -> str:
    is_the_courses = number_of(column.subject.lesson)
    return numbered(column.name, column.title) if is_the_courses else column.title


def _sheets(room: Room, book: Gradebook) -> dict[str, Callable[[], Rows]]:
    """Each is read from the room only if it is asked for."""
    work = cache(lambda: ClassWork(room.call))

    def rolls() -> Rows:
        # `read_rolls` knows these headings.
        header = [tr("Student"), *(tr("Die {n}", n=n) for n in range(1, 6)), tr("Result")]
        records = room.rolls().records
        return [header, *([r.student, *(r.dice or [None] * 5), r.result] for r in records)]

    return {
        "gradebook": book.rows,
        "attempts": lambda: work().attempt_rows(),
        "answers": lambda: work().answer_rows(),
        "rolls": rolls,
        "games": lambda: game_rows(room.call("GET", "gradebook/games"), book.names),
    }
