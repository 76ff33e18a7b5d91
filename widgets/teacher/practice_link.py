"""Choosing skills and a level, and a link that gives them to students."""

from typing import Any

from oddice.base.markup import Child
from oddice.base.messages import tr
from oddice.course.making.skill import LEVELS
from oddice.drawing.qr import qr_code
from oddice.practice.work.assignments import OWN_LEVEL, Assignment

from ..controls.elements import box, fold, group, note, prompt, toggle
from ..controls.skill_picker import SkillPicker
from ..lessons.sharing import Sharing
from ..runtime.panel import Panel, Visit, on
from ..runtime.view import View


class Choosing(Panel):
    def __init__(self) -> None:
        self.picker = SkillPicker()
        self.level: int | None = None
        self.sharing = Sharing(lambda root: self.assignment.link(root), _beside_a_link)

    @property
    def assignment(self) -> Assignment:
        return Assignment(self.picker.chosen, self.level)

    def render(self) -> Child:
        levels = (
            toggle(words, level == self.level, on("click", self._use, level))
            for level, words in [(None, OWN_LEVEL), *LEVELS.items()]
        )
        return [
            prompt(tr("Tick the skills to practise, and choose a level.")),
            self.picker.render(),
            group(tr("Level"), levels, look="row"),
        ]

    def _use(self, level: int | None) -> None:
        self.level = level


def _beside_a_link(link: str) -> Child:
    return [
        note(
            tr(
                "A student who has joined your room keeps the work in their seat. Any other can"
                " give you a hand-in."
            )
        ),
        fold(tr("QR code"), qr_code(link)),
    ]


class PracticeLinkPanel(Choosing):
    def arrive(self, visit: Visit) -> None:
        self.sharing.root = visit.root

    def render(self) -> Child:
        waiting = box(note(tr("The link appears here once you have ticked a skill.")))
        return [box(super().render()), self.sharing.render() if self.picker.chosen else waiting]

    def snapshot(self) -> Any:
        return self.assignment.written() if self.picker.chosen else None

    def restore(self, saved: Any) -> None:
        skills, self.level, _ = Assignment.read(saved) if saved else Assignment(())
        self.picker.choose(skills)


class PracticeLink(View[PracticeLinkPanel]):
    """Makes a link to practice in chosen skills. Keywords are those of any ipywidget."""

    _natural_width = 60

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(PracticeLinkPanel(), **kwargs)
