"""Pages to print: teacher's notes, worksheets, their keys, and sheets for real dice."""

from collections.abc import Callable
from functools import partial

from oddice.app.layout import document
from oddice.course.lessons import plans
from oddice.course.plan import Activity, Plan
from oddice.course.printables import SHEETS
from oddice.course.questions import Choice, OneOf, Question, Why
from oddice.drawing.markup import Child, Html, h, table
from oddice.text.messages import tr
from oddice.text.prose import inline, prose

_HOW_TO_TEACH = """
    **With devices.** Open a room from the home page and project its code. Students work through
    the steps, and you can hold them at one. Without a room, they download a hand-in at the end.

    Steps marked *extra* can be skipped, and carry no marks. A choice earns its mark only at the
    first try.
"""


def pages() -> dict[str, Callable[[str], Html]]:
    """Each by its route, as a function of the home page's address."""
    kinds = {"notes": _notes, "worksheet": _worksheet, "key": _key}
    lessons = {
        f"lessons/{n}/{kind}": partial(draw, n, plan)
        for n, plan in plans().items()
        for kind, draw in kinds.items()
    }
    return {**lessons, **{route: partial(_sheet, *sheet) for route, sheet in SHEETS.items()}}


def is_for_teachers(route: str) -> bool:
    """Such a page also takes `controls`, which go beside its Print button."""
    return route.endswith(("/notes", "/key"))


def paper(title: str, root: str, *body: Child, controls: Child = None) -> Html:
    printing = h("button", tr("Print"), class_="od-button", id="print")
    button = h("div", h("div", printing, controls, class_="od-row"), class_="od-screen-only")
    heading = h("h1", title)
    return document(
        title,
        root,
        h("div", heading, button, body, class_="od-box od-paper"),
        script="print.js",
        heading=False,
    )


def _sheet(title: str, draw: Callable[[], Child], root: str) -> Html:
    return paper(title.removesuffix(" to print"), root, draw())


def _notes(number: int, plan: Plan, root: str, controls: Child = None) -> Html:
    facts = {
        "Ages": plan.ages,
        "Aim": plan.aim,
        "They already know": plan.prior,
        "You need": plan.materials,
        "Standards": plan.standards,
    }
    links = (
        h("a", words, href=f"{root}lessons/{number}{end}", class_="od-button")
        for words, end in (
            ("Open the lesson", ""),
            ("Worksheet", "/worksheet"),
            ("Answer key", "/key"),
        )
    )
    timings = ([t.minutes, "Core" if t.core else "Extra", inline(t.words)] for t in plan.timings)
    checks = (
        question.versions if isinstance(question, OneOf) else [question] for question in plan.check
    )
    return paper(
        f"Lesson {number} notes: {plan.title}",
        root,
        h("div", links, class_="od-row od-screen-only"),
        (h("p", h("strong", name, ": "), inline(words)) for name, words in facts.items()),
        h("h2", "Plan: 50 minutes, with a core of 30"),
        table(["Minutes", "Part", "What happens"], timings, "The plan"),
        prose(_HOW_TO_TEACH),
        h(
            "p",
            h("strong", "With one projector."),
            " Open the lesson yourself. ",
            inline(plan.projector),
        ),
        h("p", h("strong", tr("In a room, project “Class data”.")), " ", inline(plan.pooled)),
        h("h2", "Questions to ask"),
        h("ul", (h("li", inline(words)) for words in plan.ask)),
        h("h2", "Likely wrong answers"),
        table(
            ["You may hear", "What helps"],
            ([inline(a), inline(b)] for a, b in plan.wrong.items()),
            "Wrong answers",
        ),
        h("h2", "Easier and harder"),
        h("p", h("strong", "Easier: "), inline(plan.easier)),
        h("p", h("strong", "Harder: "), inline(plan.harder)),
        h("h2", "Worked answers to the checks"),
        h(
            "p",
            "Numbers vary from student to student. One version of each question is worked here.",
        ),
        h("ol", (h("li", _worked(versions[0])) for versions in checks), class_="od-exercises"),
        controls=controls,
    )


def _worked(item: Question | Activity) -> Child:
    if isinstance(item, Activity):
        return [prose(item.task), h("p", h("strong", "Expect: "), inline(item.expect))]
    if isinstance(item, Why):
        return [_asked(item), h("p", h("strong", "A good answer: "), inline(item.solution))]
    is_choice = isinstance(item, Choice)
    answer = inline(item.answer) if isinstance(item, Choice) else item.key
    return [
        _asked(item),
        h("p", h("strong", "Answer: ", answer)),
        h("p", "Reason: " if is_choice else "Working: ", inline(item.solution)),
    ]


def _asked(question: Question) -> Child:
    """All that a student is shown: the words, any board or table, and any options."""
    picture = question.picture
    drawn = picture is not None and h(
        "figure", picture if isinstance(picture, Html) else Html(picture.svg()), class_="od-figure"
    )
    options = question.options if isinstance(question, Choice) else ()
    return [prose(question.prompt), drawn, [h("p", "☐ ", inline(option)) for option in options]]


def _blank(item: Question | Activity) -> Child:
    if isinstance(item, Activity):
        return [prose(item.task), item.space]
    if isinstance(item, Choice):
        return _asked(item)
    return [
        _asked(item),
        item.sketch and h("div", class_="od-sketch"),
        [h("div", class_="od-answer-line")] * (2 if isinstance(item, Why) else 1),
    ]


def _worksheet(number: int, plan: Plan, root: str) -> Html:
    items = h("ol", (h("li", _blank(item)) for item in plan.worksheet), class_="od-exercises")
    return paper(
        plan.title,
        root,
        h("p", "Name:", class_="od-answer-line"),
        prose(plan.reminder),
        prose(plan.idea),
        items,
    )


def _key(number: int, plan: Plan, root: str, controls: Child = None) -> Html:
    items = h("ol", (h("li", _worked(item)) for item in plan.worksheet), class_="od-exercises")
    return paper(f"Lesson {number} answer key: {plan.title}", root, items, controls=controls)
