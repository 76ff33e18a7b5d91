"""The page on which a teacher drops a class's hand-ins."""

from typing import Any

from oddice.base.errors import InvalidInput, quote
from oddice.base.markup import Child, h, table
from oddice.base.messages import joined, sentences, tr, trc, trn
from oddice.base.words import listed
from oddice.course.marks import marksheet
from oddice.course.marks.hand_ins import HandIn
from oddice.course.marks.outcomes import Outcome, outcome
from oddice.course.work.answers import Answer
from oddice.sheets.files.writing import CSV_TYPE, XLSX_TYPE

from ..controls.elements import box, button, row, upload, verdict
from ..runtime.panel import Files, Panel, confirm, download, on, say
from ..runtime.view import View

_MARKS = {
    Outcome.RIGHT_FIRST_TIME: "✓",
    Outcome.RIGHT_LATER: tr("✓ later"),
    Outcome.NOT_ANSWERED: "–",
}


def _mark(answer: Answer | None) -> str:
    if answer is None:
        return ""
    if answer.written and answer.attempts:
        return joined(" | ", answer.attempts)
    mark = _MARKS.get(outcome(answer), "✗")
    mark = tr("{title} (extra)", title=mark) if answer.extra else mark
    return tr("{mark} (hint)", mark=mark) if answer.hint else mark


class MarksheetPanel(Panel):
    _sheet: marksheet.Marksheet

    def __init__(self) -> None:
        self._clear()

    def render(self) -> Child:
        sheet = self._sheet
        files = (
            button(tr("Download {kind}", kind=kind), on("click", self._download, kind), look)
            for kind, look in (("xlsx", "main"), ("CSV", ""))
        )
        repeats = sheet.repeated_names()
        return [
            upload(
                tr("Drop your class’s hand-ins here, or tap to choose them"),
                on("files", self._add),
                multiple=True,
            ),
            [verdict(False, problem) for problem in self._problems],
            repeats
            and verdict(
                None,
                tr("More than one hand-in is from {names}. All are kept.", names=listed(repeats)),
            ),
            bool(sheet.hand_ins)
            and row(files, button(trc("empty a list", "Clear"), on("click", self._offer_to_clear))),
            [self._lesson(*lesson) for lesson in sheet.by_lesson()],
        ]

    def _lesson(self, title: str, sheet: marksheet.Marksheet) -> Child:
        labels = [label for label, _ in sheet.questions()]

        def line(one: HandIn) -> list[Child]:
            score = f"{one.mark.score}/{one.mark.out_of}"
            return [h("bdi", one.student), score, *map(_mark, sheet.answers(one))]

        return box(
            h("h2", title),
            table(
                [tr("Student"), trc("marks", "Score"), *labels], map(line, sheet.hand_ins), title
            ),
        )

    def _add(self, files: Files) -> None:
        read, self._problems = [], []
        for name, data in files:
            try:
                read.append(HandIn.parse(data))
            except InvalidInput as error:
                self._problems.append(
                    tr("{file} was left out. {cause}", file=quote(name, 80), cause=str(error))
                )
        self._sheet = marksheet.Marksheet([*self._sheet.hand_ins, *read])
        count = trn("{n} hand-in.", "{n} hand-ins.", len(self._sheet.hand_ins))
        say(sentences(count, *self._problems))

    def _download(self, kind: str) -> None:
        if kind == "xlsx":
            download("marksheet.xlsx", self._sheet.to_xlsx(), XLSX_TYPE)
        else:
            download("marksheet.csv", self._sheet.to_csv(), CSV_TYPE)

    def _offer_to_clear(self) -> None:
        question = tr("Clear the marksheet? Its hand-ins will have to be opened again.")
        confirm(question, tr("Clear the marksheet"), self._clear)

    def _clear(self) -> None:
        self._sheet, self._problems = marksheet.Marksheet(), list[str]()


class Marksheet(View[MarksheetPanel]):
    """Turns hand-ins into a marksheet. Nothing is kept once the page is closed."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(MarksheetPanel(), **kwargs)
