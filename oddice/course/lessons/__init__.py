"""A module for each lesson, such as `lesson_2_fair_die`, with its `PLAN` and its `steps()`.

Every number in them is computed.
"""

from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

from oddice.base.errors import whole
from oddice.base.messages import tr
from oddice.course import LESSONS, MODULES, number_of
from oddice.course.plan import Plan
from oddice.course.pools import ROLLS, Pool
from oddice.course.steps import Step

__all__ = ["NO_LESSON", "plan", "plans", "steps"]

NO_LESSON = tr("No lesson: dice and games")


def plans() -> dict[int, Plan]:
    """Every lesson's notes, by its number."""
    return {number: plan(number) for number in LESSONS}


def plan(number: int) -> Plan:
    """The notes, questions and worksheet of the lesson with this `number`.

    >>> plan(1).title
    'What is missing?'
    """
    found: Plan = _module(number).PLAN
    return found


def steps(number: int) -> list[Step]:
    """The steps of the lesson with this `number`. Each call makes new parts, for one student.

    >>> steps(2)[:2]
    [Step('warm-up', 'Warm up'), Step('predict', 'Predict')]
    """
    return list(_module(number).steps())


def pooled_steps(lesson: str) -> Sequence[str]:
    return plan(number).sampled if (number := number_of(lesson)) else ()


def pools(lesson: str) -> Sequence[Pool]:
    """A teacher's own lesson, and no lesson, show the room's rolls."""
    return plan(number).pools if (number := number_of(lesson)) else ROLLS


def pool(lesson: str, id: str) -> Pool:
    """The lesson's first picture, unless it has one with this `id`."""
    return next((found for found in pools(lesson) if found.id == id), pools(lesson)[0])


def _module(number: int) -> ModuleType:
    return import_module(MODULES[whole(number, tr("A lesson’s number"), 1, len(LESSONS))])
