"""The course: its lessons, what they are made of, and the work that students do on them."""

import pkgutil
from pathlib import Path

MODULES = {
    int(module.name.split("_")[1]): f"{__name__}.lessons.{module.name}"
    for module in pkgutil.iter_modules([str(Path(__file__).with_name("lessons"))])
    if module.name.startswith("lesson_")
}
"""By the number in each one's name, so that finding the lessons imports none."""
LESSONS = range(1, len(MODULES) + 1)


def number_of(lesson: str) -> int | None:
    """None for a lesson that is not one of the course's."""
    return next((number for number in LESSONS if str(number) == lesson), None)
