"""Lesson 12."""

from oddice.base.messages import tr
from oddice.course.plan import Plan
from oddice.course.steps import Step

PLAN = Plan(
    title=tr("Which die is it?"),
    ages="16+",
    topic="",
    standards="",
    skills=["bayes", "conditional"],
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
