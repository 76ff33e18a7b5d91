"""A paper and its key, laid out for A4 or Letter."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from oddice.base.language import current
from oddice.base.markup import Child, Html, h, join
from oddice.base.messages import joined, local, tr, trn
from oddice.course.making.skill import LEVELS
from oddice.course.questions import Number, Question
from oddice.course.shown import Boxes, lettered
from oddice.drawing import diagrams, formulas
from oddice.drawing.prose import inline, prose
from oddice.practice.marks import by_step


class Sheet(NamedTuple):
    """One version of a paper, as far as it is printed."""

    name: str
    version: str
    level: int
    topics: Sequence[str]
    questions: Sequence[Question]
    marks: Sequence[int]


def paper(sheet: Sheet, beside: Callable[[int], Child] = lambda number: None) -> Html:
    """`beside` gives a control for the question with this number, which is not printed."""
    total = sum(sheet.marks)
    fields = h(
        "div",
        h("p", tr("Name:")),
        h("p", tr("Date:")),
        h("p", tr("Mark:"), h("span", "/ ", total)),
        class_="od-exam-fields",
    )
    advice = tr("Show your working. A probability may be a fraction, a decimal or a percentage.")
    items = (
        h("li", _asked(question, marks), beside(number))
        for number, (question, marks) in enumerate(
            zip(sheet.questions, sheet.marks, strict=True), 1
        )
    )
    return _sheet(sheet, tr("Probability"), fields, h("p", advice), h("ol", items))


def key(sheet: Sheet) -> Html:
    advice = tr(
        "A right answer earns all of its question’s marks. Otherwise, give the mark for each step"
        " that is shown, or that follows from the student’s own numbers. Accept any equal value,"
        " and any other sound method."
    )
    items = (h("li", _answered(*one)) for one in zip(sheet.questions, sheet.marks, strict=True))
    return _sheet(sheet, tr("Probability: answer key"), h("p", advice), h("ol", items))


def document(title: str, sheet: Html) -> Html:
    """A file of its own, which needs nothing else."""
    head = h("head", h("meta", charset="utf-8"), h("title", title))
    return join(Html("<!doctype html>"), h("html", head, h("body", sheet), lang=current().code))


def _sheet(sheet: Sheet, title: str, *body: Child) -> Html:
    facts = [LEVELS[sheet.level], _marks(sum(sheet.marks)), tr("Paper {name}", name=sheet.name)]
    version = tr("Version {version}", version=sheet.version)
    page = f"od-{sheet.name}-{sheet.version}"
    return h(
        "section",
        h("style", Html(_style() + _footer(page, joined(" · ", [facts[-1], version])))),
        h("div", h("h2", title), h("b", version), class_="od-exam-title"),
        h("p", joined(" · ", sheet.topics), h("br"), joined(" · ", facts), class_="od-exam-facts"),
        body,
        class_="od-exam",
        style=f"page:{page}",
    )


def _footer(page: str, words: str) -> str:
    """So that loose sheets of A and B can be told apart. Not every browser prints it."""
    content = f'content: "{local(words)} · " counter(page); font: 9pt system-ui, sans-serif'
    return f"@page {page} {{ @bottom-center {{ {content} }} }}"


@cache
def _style() -> str:
    return Path(__file__).with_name("paper.css").read_text("utf-8")


def _asked(question: Question, marks: int) -> Child:
    # A diagram to fill in has room to work on both sides.
    lines = 1 + marks if isinstance(question, Number) else 0
    room = h("div", style=f"height:{1.7 * lines:.1f}em")
    ending = h("div", question.printed_space(), h("b", _marks(marks)), class_="od-exam-answer")
    return [question.printed(), room, ending]


def _answered(question: Question, marks: int) -> Child:
    answer = h("b", tr("Answer: {answer}", answer=question.spelled(question.key)))
    below = question.shown.below if isinstance(question.shown, Boxes) else ()
    parts = [h("p", lettered(box.letter, inline(box.name))) for box in below]
    asked = [
        prose(question.prompt),
        parts,
        h("p", answer, h("b", _marks(marks)), class_="od-exam-key"),
    ]
    if not (working := question.working):
        return asked
    shares = by_step(marks, len(working.steps))
    steps = (
        h(
            "li",
            h("p", step.text, h("br"), formulas.arithmetic(line)),
            h("span", bool(share) and _marks(share)),
        )
        for step, line, share in zip(working.steps, working.equations, shares, strict=True)
    )
    picture = question.solved() or (working.diagram and diagrams.draw(working.diagram))
    # With no diagram in the working, its numbers come from the question's own picture.
    picture = picture or next(iter(question.pictures()), None)
    return [
        asked,
        h("div", picture and h("figure", picture), h("ul", steps), class_="od-exam-working"),
    ]


def _marks(count: int) -> str:
    return trn("{n} mark", "{n} marks", count)
