"""One module for each lesson of the course. Every number in them is computed."""

from functools import cache
from importlib import import_module

from oddice.course.plan import Plan

NO_LESSON = "No lesson: dice and games"
_MODULES = ("missing", "fair_die", "rare", "threats", "reroll", "which_box", "loaded", "skill")


@cache
def plans() -> dict[int, Plan]:
    return {n: import_module(f"{__name__}.{name}").PLAN for n, name in enumerate(_MODULES, 1)}
