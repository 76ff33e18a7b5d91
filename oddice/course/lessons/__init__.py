"""One module for each lesson: its steps, questions and notes. Every number in them is computed."""

from importlib import import_module
from types import ModuleType

from oddice.base.errors import whole
from oddice.base.messages import tr
from oddice.course.plan import Plan
from oddice.course.steps import Step

__all__ = ["NO_LESSON", "plan", "plans", "steps"]

NO_LESSON = tr("No lesson: dice and games")
_MODULES = ("missing", "fair_die", "rare", "threats", "reroll", "which_box", "loaded", "skill")


def plans() -> dict[int, Plan]:
    """Every lesson's notes, by its number."""
    return {number: plan(number) for number in range(1, len(_MODULES) + 1)}


def plan(number: int) -> Plan:
    """The notes, questions and worksheet of the lesson with this `number`, from 1 to 8.

    >>> plan(1).title
    'What is missing?'
    """
    found: Plan = _module(number).PLAN
    return found


def steps(number: int) -> list[Step]:
    """The steps of the lesson with this `number`, from 1 to 8.

    >>> steps(2)[:2]
    [Step('warm-up', 'Warm up'), Step('predict', 'Predict')]
    """
    return list(_module(number).steps())


def _module(number: int) -> ModuleType:
    name = _MODULES[whole(number, tr("A lesson’s number"), 1, len(_MODULES)) - 1]
    return import_module(f"{__name__}.{name}")
