"""The units in which teachers meet the lessons. A lesson's number is its address, not its place."""

from typing import NamedTuple

from oddice.base.messages import tr
from oddice.course.lessons import plan


class Unit(NamedTuple):
    title: str
    ages: str
    lessons: tuple[int, ...]

    @property
    def skills(self) -> tuple[str, ...]:
        """Those of its lessons, which its closing paper tests."""
        return tuple(dict.fromkeys(id for number in self.lessons for id in plan(number).skills))


UNITS = {
    "first-chances": Unit(tr("First chances"), "9–13", (1, 9, 2, 10, 3)),
    "combined-events": Unit(tr("Combined events"), "13–16", (3, 10, 4, 5, 11)),
    "deciding-and-testing": Unit(tr("Deciding and testing"), "16+", (6, 12, 7, 8)),
}
"""By the last part of each one's address."""
