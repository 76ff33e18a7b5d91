"""The class's marks across lessons, and the exports."""

from collections.abc import Callable
from functools import cache

from oddice.classroom.spreadsheets import CSV_TYPE, XLSX_TYPE, Rows, to_csv, to_xlsx
from oddice.course.exports import Folder, attempt_rows, entry_rows, game_rows
from oddice.course.gradebook import Gradebook, Mark, number_of
from oddice.course.handins import Answer
from oddice.course.outline import numbered
from oddice.drawing.markup import Child, Html, h
from oddice.rooms import limits
from oddice.rooms.client import Room
from oddice.rooms.limits import Refused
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
        self._opened: tuple[int, str] | None = None
        self._folder: Folder | None = None

    def read(self, room: Room) -> None:
        self._book = Gradebook.from_reply(room.call("GET", "gradebook"))
        self._folder = _folder(room, self._opened[0]) if self._opened else None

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
        if not book.titles:
            return h("p", tr("Marks appear here as students work, or when you add their hand-ins."))
        lessons = (
            h("th", numbered(lesson, title) if number_of(lesson) else title, scope="col")
            for lesson, title in book.titles.items()
        )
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
        cells = [h("td", self._cell(student, name, lesson)) for lesson in book.titles]
        summed = [_score(total), " ", h("small", figures(f"{total.percent():.0f}%"))]
        who = h("th", h("bdi", name), scope="row")
        line = h("tr", who, cells, h("td", summed if total.out_of else "–"), data_key=student)
        if not (self._folder and self._opened and self._opened[0] == student):
            return line
        detail = self._detail(name, self._folder, *self._opened)
        return [line, h("tr", h("td", detail, colspan=len(cells) + 2), data_key="opened")]

    def _cell(self, student: int, name: str, lesson: str) -> Child:
        if not (mark := self._book.mark(student, lesson)):
            return "–"
        words = [_score(mark), tr("from a hand-in")] if mark.is_homework else [_score(mark)]
        return pressable(
            [_score(mark), mark.is_homework and " ⌂"],
            on("click", self._open, student, lesson),
            aria_label=cell_in_words(name, self._book.titles[lesson], words),
            aria_expanded=self._opened == (student, lesson) and "true",
            style=f"--share:{mark.percent():.0f}%",
        )

    def _detail(self, name: str, folder: Folder, student: int, lesson: str) -> Html:
        book, work = self._book, folder.hand_ins.get(lesson)
        in_room, at_home = book.in_room.get((student, lesson)), book.homework.get((student, lesson))
        title = h("h3", h("bdi", name), " · ", book.titles.get(lesson, lesson))
        close = button(tr("Close"), on("click", self._open, student, lesson))
        remove = button(
            tr("Remove this hand-in"), on("click", self._ask_to_remove, student, lesson)
        )
        return h(
            "div",
            h("div", title, close, class_="od-spread"),
            in_room and at_home and note(tr("The better of these two marks counts.")),
            in_room and h("h4", tr("In the room: {mark}", mark=_score(in_room))),
            in_room and _answers(folder.answers(lesson)),
            at_home and h("h4", tr("From a hand-in: {mark}", mark=_score(at_home))),
            at_home and [_answers(list(work.answers)) if work else None, row(remove)],
            class_="od-box od-opened",
            data_reveal=str(self._opened),
        )

    def _open(self, student: int, lesson: str) -> None:
        self._opened = None if self._opened == (student, lesson) else (student, lesson)
        self.desk.poll()

    def _ask_to_remove(self, student: int, lesson: str) -> None:
        confirm(
            tr("Remove this hand-in from the room? You can add its file again."),
            tr("Yes, remove it"),
            lambda: self.desk.call("PATCH", f"hand-ins/{student}", {"remove": lesson}),
        )

    def _export(self, what: str, kind: str) -> None:
        if not (room := self.desk.room):
            return
        sheets = _sheets(room)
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


def _answers(answers: list[Answer]) -> Child:
    blocks = [h("div", h("strong", answer.label), attempts(answer)) for answer in answers]
    return h("div", blocks, class_="od-answers") if blocks else note(tr("No answers yet."))


def _folder(room: Room, student: int) -> Folder | None:
    """None if the student has just been removed."""
    try:
        return Folder.from_reply(room.call("GET", f"gradebook/{student}"))
    except Refused as refusal:
        if refusal.status != limits.NO_ROOM:
            raise
        return None


def _sheets(room: Room) -> dict[str, Callable[[], Rows]]:
    """Each is read from the room only if it is asked for."""
    book = Gradebook.from_reply(room.call("GET", "gradebook"))

    @cache
    def folders() -> list[tuple[str, Folder]]:
        found = ((name, _folder(room, student)) for student, name in book.names.items())
        return [(name, folder) for name, folder in found if folder]

    def rolls() -> Rows:
        # `read_rolls` knows these headings.
        header = [tr("Student"), *(tr("Die {n}", n=n) for n in range(1, 6)), tr("Result")]
        records = room.rolls().records
        return [header, *([r.student, *(r.dice or [None] * 5), r.result] for r in records)]

    return {
        "gradebook": book.rows,
        "attempts": lambda: attempt_rows(folders()),
        "answers": lambda: entry_rows(folders()),
        "rolls": rolls,
        "games": lambda: game_rows(room.call("GET", "gradebook/games"), book.names),
    }
