"""Lesson 9."""

from oddice.base.messages import tr
from oddice.course.plan import Plan
from oddice.course.steps import Step

PLAN = Plan(
    title=tr("How likely is it?"),
    ages="9–12",
    topic="",
    standards="",
    skills=["scale", "single-event", "complement"],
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
