"""The units and their lessons: as cards on the home page, and each as a page to plan from."""

from collections.abc import Callable
from functools import partial

from oddice.app.pages.layout import document
from oddice.base.markup import Child, Html, h
from oddice.base.messages import joined, tr, trc, trn
from oddice.course.lessons import plan
from oddice.course.lessons.units import UNITS, Unit
from oddice.course.skills import SKILLS, paper_route, practice_route
from oddice.drawing.prose import inline
from oddice.widgets.controls.elements import link_button, note, row


def pages(keys: bool = True) -> dict[str, Callable[[str], Html]]:
    """Each by its route, as a function of the home page's address."""
    return {f"units/{id}": partial(_page, unit, keys) for id, unit in UNITS.items()}


def unit_card(id: str, root: str) -> Html:
    unit = UNITS[id]
    lessons = (
        h("li", h("a", h("b", number), plan(number).title, href=f"{root}lessons/{number}"))
        for number in unit.lessons
    )
    label = tr("Plan the unit: {title}", title=unit.title)
    return h(
        "div",
        _ages(unit.ages),
        h("h3", unit.title),
        h("ol", lessons),
        link_button(tr("Plan the unit"), f"{root}units/{id}", aria_label=label),
        class_="od-box od-unit",
    )


def lesson_card(number: int, root: str, keys: bool) -> Html:
    title = joined(". ", [number, plan(number).title])
    return h(
        "div",
        _ages(plan(number).ages),
        h("h3", h("a", title, href=f"{root}lessons/{number}")),
        h("p", inline(plan(number).topic)),
        h("p", _papers(number, root, keys), class_="od-papers"),
        class_="od-box",
    )


def _page(unit: Unit, keys: bool, root: str) -> Html:
    shape = trn(
        "{n} lesson of 50 minutes, followed by practice. A paper ends the unit.",
        "{n} lessons of 50 minutes, each followed by practice. A paper ends the unit.",
        len(unit.lessons),
    )
    paper = link_button(tr("Make the paper"), root + paper_route(unit.skills), "main")
    ending = h(
        "li",
        h("h2", tr("End-of-unit paper")),
        h("p", tr("On all of the unit’s skills, at the level and length that you choose.")),
        row(paper),
        class_="od-box",
    )
    lessons = (_lesson(number, root, keys) for number in unit.lessons)
    return document(
        unit.title,
        root,
        h(
            "div",
            _ages(unit.ages),
            h("p", shape, class_="od-prompt"),
            h("ol", lessons, ending, class_="od-stack"),
            note(tr("A lesson’s number is its address, and stays the same in every unit.")),
            class_="od-stack od-unit-plan",
        ),
    )


def _lesson(number: int, root: str, keys: bool) -> Html:
    its = plan(number)
    title = tr("Lesson {number}: {title}", number=number, title=its.title)
    skills = joined(" · ", (SKILLS[id].title for id in its.skills))
    practice = h("a", skills, href=root + practice_route(its.skills))
    return h(
        "li",
        h("h2", h("a", title, href=f"{root}lessons/{number}")),
        h("p", inline(its.topic)),
        note(its.standards),
        h("p", _papers(number, root, keys), class_="od-papers"),
        h("p", h("b", tr("Practice and homework:")), practice, class_="od-papers"),
        class_="od-box",
    )


def _papers(number: int, root: str, keys: bool) -> Child:
    names = {
        "notes": (trc("for a teacher", "Notes"), tr("Lesson {n}: notes", n=number)),
        "worksheet": (tr("Worksheet"), tr("Lesson {n}: worksheet", n=number)),
        "key": (trc("of answers", "Key"), tr("Lesson {n}: key", n=number)),
    }
    return [
        h("a", name, href=f"{root}lessons/{number}/{paper}", aria_label=label)
        for paper, (name, label) in names.items()
        if keys or paper == "worksheet"
    ]


def _ages(ages: str) -> Html:
    if ages.endswith("+"):
        return h("p", tr("Ages {age}+", age=ages.removesuffix("+")), class_="od-ages")
    return h("p", tr("Ages {ages}", ages=ages), class_="od-ages")
