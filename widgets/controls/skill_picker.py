"""Ticking skills."""

from collections.abc import Iterable

from oddice.base.markup import Child, Html, h
from oddice.base.messages import tr
from oddice.course.skills import SKILLS
from oddice.practice.groups import GROUPS

from ..runtime.panel import Panel, on
from .elements import group, pressable, pressed


class SkillPicker(Panel):
    """For other panels to hold."""

    def __init__(self, chosen: Iterable[str] = ()) -> None:
        self.choose(chosen)

    def choose(self, skills: Iterable[str]) -> None:
        wanted = set(skills)
        self.chosen = tuple(id for id in SKILLS if id in wanted)
        """In the order in which they are taught."""

    def render(self) -> Child:
        groups = (
            group(title, h("h3", title), map(self._tick, skills), look="ticks")
            for title, skills in GROUPS.items()
        )
        return group(tr("Skills"), groups, look="skill-picker")

    def _tick(self, skill: str) -> Html:
        return pressable(
            SKILLS[skill].title,
            on("click", self._flip, skill),
            role="checkbox",
            aria_checked=pressed(skill in self.chosen),
            title=SKILLS[skill].can,
            class_="od-tick",
        )

    def _flip(self, skill: str) -> None:
        self.choose(set(self.chosen) ^ {skill})
