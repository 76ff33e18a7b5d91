"""Lesson 10."""

from oddice.base.messages import tr
from oddice.course.plan import Plan
from oddice.course.steps import Step

PLAN = Plan(
    title=tr("How many should we expect?"),
    ages="12–15",
    topic="",
    standards="",
    skills=["expected-count", "frequency-tree", "two-way-table"],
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
