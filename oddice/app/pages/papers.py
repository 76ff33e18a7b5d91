"""Pages to print: teacher's notes, worksheets, their keys, and sheets for real dice."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from oddice.app.pages.layout import document, message
from oddice.base.errors import InvalidInput
from oddice.base.markup import Child, Html, h, table
from oddice.base.messages import joined, tr, trc
from oddice.course.lessons import plans
from oddice.course.lessons.units import UNITS
from oddice.course.plan import Plan, in_key, on_worksheet
from oddice.course.printables import SHEETS
from oddice.course.questions import versions_of
from oddice.course.skills import SKILLS, practice_route
from oddice.drawing.prose import inline, prose
from oddice.practice import printing
from oddice.practice.papers import VERSIONS, Paper
from oddice.practice.work.standings import STRETCH, SUPPORT
from oddice.widgets.controls.elements import link_button, verdict

_HOW_TO_TEACH = tr("""
    **With devices.** Open a room from the home page and project its code. Students work through
    the steps, and you can hold them at one. Without a room, they download a hand-in at the end.

    Steps marked *extra* can be skipped, and carry no marks. A choice earns its mark only at the
    first try.
""")


def pages() -> dict[str, Callable[[str], Html]]:
    """Each by its route, as a function of the home page's address."""
    kinds = {"notes": _notes, "worksheet": _worksheet, "key": _key}
    lessons = {
        f"lessons/{n}/{kind}": partial(draw, n, plan)
        for n, plan in plans().items()
        for kind, draw in kinds.items()
    }
    return {**lessons, **{route: partial(_sheet, route) for route in SHEETS}}


def paper_key(root: str, code: str, controls: Child = None) -> Html:
    """For the paper with this code, in each of its versions."""
    try:
        made = Paper.read(code)
    except InvalidInput as error:
        return message(tr("No such paper"), root, error.args[0])
    back = link_button(tr("The paper"), f"{root}papers#paper={made.code}")
    keys = h("div", [printing.key(made.in_version(one).sheet) for one in VERSIONS])
    title = tr("Answer key")
    return document(title, root, _print_button([back, controls]), keys, script="print.js")


def is_for_teachers(route: str) -> bool:
    """Such a page also takes `controls`, which go beside its Print button."""
    return route.endswith(("/notes", "/key"))


def paper(
    title: str, root: str, *body: Child, controls: Child = None, script: str = "print.js"
) -> Html:
    heading = h("h1", title)
    return document(
        title,
        root,
        h("div", heading, _print_button(controls), body, class_="od-box od-paper"),
        script=script,
        heading=False,
    )


def _print_button(controls: Child) -> Html:
    button = h("button", tr("Print"), class_="od-button", id="print")
    return h("div", h("div", button, controls, class_="od-row"), class_="od-screen-only")


def _sheet(route: str, root: str) -> Html:
    return paper(SHEETS[route].heading, root, SHEETS[route].draw())


def _headed(heading: str, words: Child) -> Html:
    return h("p", h("strong", heading, " "), words)


def _notes(number: int, plan: Plan, root: str, controls: Child = None) -> Html:
    def linked(words: str) -> Html:
        """Its links lead from the home page."""
        return Html(
            re.sub(r'(<a [^>]*href=")(?![\w+.-]+:|[/#])', lambda a: a[1] + root, inline(words))
        )

    def practice(words: str, level: int | None = None) -> Child:
        address = root + practice_route(plan.skills, level)
        return bool(plan.skills) and [" ", h("a", words, href=address, target="_blank")]

    skills = joined(" · ", [SKILLS[id].title for id in plan.skills])
    facts = {
        tr("Ages:"): plan.ages,
        tr("Aim:"): plan.aim,
        tr("They already know:"): plan.prior,
        tr("You need:"): plan.materials,
        tr("Standards:"): plan.standards,
    }
    links = (
        h("a", words, href=f"{root}lessons/{number}{end}", class_="od-button")
        for words, end in (
            (tr("Open the lesson"), ""),
            (tr("Worksheet"), "/worksheet"),
            (tr("Answer key"), "/key"),
        )
    )
    units = (
        link_button(tr("Plan the unit: {title}", title=unit.title), f"{root}units/{id}")
        for id, unit in UNITS.items()
        if number in unit.lessons
    )
    timings = (
        [
            t.minutes,
            trc("part of a lesson", "Core") if t.core else trc("part of a lesson", "Extra"),
            linked(t.words),
        ]
        for t in plan.timings
    )
    checks = (versions_of(question)[0] for question in plan.check)
    return paper(
        tr("Lesson {number} notes: {title}", number=number, title=plan.title),
        root,
        h("div", links, units, class_="od-row od-screen-only"),
        (_headed(name, linked(words)) for name, words in facts.items()),
        h("h2", tr("Plan: 50 minutes, with a core of 30")),
        table(
            [tr("Minutes"), trc("part of a lesson", "Part"), tr("What happens")],
            timings,
            tr("The plan"),
        ),
        prose(_HOW_TO_TEACH),
        h(
            "p",
            h("strong", tr("With one projector.")),
            " ",
            tr("Open the lesson yourself."),
            " ",
            linked(plan.projector),
        ),
        h("p", h("strong", tr("In a room, project “Class data”.")), " ", linked(plan.pooled)),
        h("h2", tr("Questions to ask")),
        h("ul", (h("li", linked(words)) for words in plan.ask)),
        h("h2", tr("Likely wrong answers")),
        table(
            [tr("You may hear"), tr("What helps")],
            ([linked(a), linked(b)] for a, b in plan.wrong.items()),
            tr("Wrong answers"),
        ),
        h("h2", tr("Easier and harder")),
        _headed(
            tr("Easier:"),
            [linked(plan.easier), practice(tr("Practise at Support level."), SUPPORT)],
        ),
        _headed(
            tr("Harder:"),
            [linked(plan.harder), practice(tr("Practise at Stretch level."), STRETCH)],
        ),
        h("h2", tr("Homework")),
        h(
            "p",
            tr("Give students the link to this lesson’s practice, which finds each one’s level:"),
            practice(skills),
        ),
        h("h2", tr("Worked answers to the checks")),
        h(
            "p",
            tr(
                "Numbers vary from student to student. One version of each question is worked here."
            ),
        ),
        h("ol", (h("li", in_key(check)) for check in checks), class_="od-exercises"),
        controls=controls,
    )


def _exercises(items: Iterable[Child]) -> Child:
    """exercises.js adds a teacher's own."""
    lacking = tr("Your own questions are not on this copy. To have them, open it from “Tailor”.")
    return [
        h("div", verdict(None, lacking), id="not-added", hidden=True),
        h("ol", (h("li", item) for item in items), class_="od-exercises"),
    ]


def _worksheet(number: int, plan: Plan, root: str) -> Html:
    return paper(
        plan.title,
        root,
        h("p", tr("Name:"), class_="od-answer-line"),
        prose(plan.reminder),
        prose(plan.idea),
        _exercises(map(on_worksheet, plan.worksheet)),
        script="exercises.js",
    )


def _key(number: int, plan: Plan, root: str, controls: Child = None) -> Html:
    return paper(
        tr("Lesson {number} answer key: {title}", number=number, title=plan.title),
        root,
        _exercises(map(in_key, plan.worksheet)),
        controls=controls,
        script="exercises.js",
    )
