"""Lesson 11."""

from oddice.base.messages import tr
from oddice.course.plan import Plan
from oddice.course.steps import Step

PLAN = Plan(
    title=tr("Does the bag remember?"),
    ages="14–16",
    topic="",
    standards="",
    skills=["without-replacement", "tree"],
    aim="",
    prior="",
    materials="",
    timings=[],
    ask=[],
    wrong={},
    easier="",
    harder="",
    check=[],
    worksheet=[],
)


def steps() -> list[Step]:
    return [Step("warm-up", tr("Warm up"), PLAN.title)]
