"""The page on which a teacher drops a class's hand-ins."""

from collections.abc import Callable
from typing import Any

from oddice.base.errors import InvalidInput, quote
from oddice.base.markup import Child, h, table
from oddice.base.messages import joined, sentences, tr, trc, trn
from oddice.base.words import listed
from oddice.course.marks import marksheet
from oddice.course.marks.hand_ins import HandIn
from oddice.course.marks.outcomes import Outcome, outcome
from oddice.course.skills import SKILLS
from oddice.course.work.answers import Answer
from oddice.course.work.records import PRACTICE
from oddice.practice.work.hand_ins import PracticeSheet, total
from oddice.practice.work.standings import RULE, Standing
from oddice.sheets.files.writing import CSV_TYPE, XLSX_TYPE, to_csv, to_xlsx

from ..controls.elements import box, button, note, row, upload, verdict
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
    mark = mark if answer.marked else tr("{mark} (not counted)", mark=mark)
    return tr("{mark} (hint)", mark=mark) if answer.hint else mark


def _standing(standing: Standing) -> Child:
    score = f"{standing.marks}/{standing.out_of}"
    return [score, h("br"), h("small", standing.words)] if standing.out_of else "–"


def _downloads(action: Callable[[str], None], is_main: bool = True) -> Child:
    return [
        button(tr("Download {kind}", kind=kind), on("click", action, kind), look)
        for kind, look in (("xlsx", "main" if is_main else ""), ("CSV", ""))
    ]


class MarksheetPanel(Panel):
    _sheet: marksheet.Marksheet
    _practice: PracticeSheet

    def __init__(self) -> None:
        self._clear()

    def render(self) -> Child:
        sheet = self._sheet
        clear = button(trc("empty a list", "Clear"), on("click", self._offer_to_clear))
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
            bool(sheet.hand_ins) and row(_downloads(self._download), clear),
            [self._lesson(*lesson) for lesson in sheet.by_lesson()],
            bool(self._practice.hand_ins) and self._practised(not sheet.hand_ins and clear),
        ]

    def _practised(self, clear: Child) -> Child:
        sheet, title = self._practice, tr("Practice")
        header = [tr("Student"), trc("marks", "Score"), *(SKILLS[id].title for id in sheet.skills)]
        lines = (
            [
                h("bdi", one.student),
                "{}/{}".format(*total(history)),
                *(_standing(history.standing(skill)) for skill in sheet.skills),
            ]
            for one, history in sheet.histories.items()
        )
        files = _downloads(self._download_practice, is_main=not self._sheet.hand_ins)
        return box(h("h2", title), row(files, clear), table(header, lines, title), note(RULE))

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
        every = [*self._sheet.hand_ins, *self._practice.hand_ins, *read]
        self._sheet, self._practice = (
            marksheet.Marksheet(one for one in every if one.log.subject != PRACTICE),
            PracticeSheet(one for one in every if one.log.subject == PRACTICE),
        )
        held = len(self._sheet.hand_ins) + len(self._practice.hand_ins)
        count = trn("{n} hand-in.", "{n} hand-ins.", held)
        say(sentences(count, *self._problems))

    def _download(self, kind: str) -> None:
        if kind == "xlsx":
            download("marksheet.xlsx", self._sheet.to_xlsx(), XLSX_TYPE)
        else:
            download("marksheet.csv", self._sheet.to_csv(), CSV_TYPE)

    def _download_practice(self, kind: str) -> None:
        sheet = self._practice
        if kind == "xlsx":
            sheets = {tr("Marks"): sheet.marks(), tr("Every attempt"): sheet.attempts()}
            download("practice.xlsx", to_xlsx(sheets), XLSX_TYPE)
        else:
            download("practice.csv", to_csv(sheet.marks()), CSV_TYPE)

    def _offer_to_clear(self) -> None:
        question = tr("Clear the marksheet? Its hand-ins will have to be opened again.")
        confirm(question, tr("Clear the marksheet"), self._clear)

    def _clear(self) -> None:
        self._sheet, self._problems = marksheet.Marksheet(), list[str]()
        self._practice = PracticeSheet()


class Marksheet(View[MarksheetPanel]):
    """Turns hand-ins into a marksheet. Nothing is kept once the page is closed."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(MarksheetPanel(), **kwargs)
