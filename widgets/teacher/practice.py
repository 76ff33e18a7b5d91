"""The Practice tab, which has a few pages of its own."""

from oddice.base.markup import Child, h
from oddice.base.messages import tr
from oddice.practice.papers import Paper
from oddice.rooms.client import Room

from ..controls.elements import stack, toggle
from ..runtime.panel import on
from .assigning import AssigningPage
from .exams import ExamsPage
from .skills import SkillsPage
from .tab import Desk, Tab

_PAGES: tuple[type[Tab], ...] = (
    SkillsPage,
    AssigningPage,
    ExamsPage,
)


class PracticeTab(Tab):
    id, title = "practice", tr("Practice")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._pages = {page.id: page(desk) for page in _PAGES}
        self._open = self._pages[_PAGES[0].id]

    def offer(self, paper: Paper) -> None:
        """To set as a test."""
        exams = self._open = self._pages[ExamsPage.id]
        assert isinstance(exams, ExamsPage)
        exams.offer(paper)

    def read(self, room: Room) -> None:
        self._open.read(room)

    def settle(self) -> None:
        self._open.settle()

    def render(self) -> Child:
        pages = (
            toggle(page.title, page is self._open, on("click", self._turn_to, id))
            for id, page in self._pages.items()
        )
        return [
            h("nav", pages, class_="od-tabs od-subtabs", aria_label=tr("Practice and tests")),
            stack(self._open.render(), data_key=self._open.id),
        ]

    def _turn_to(self, id: str) -> None:
        if room := self.desk.room:
            self._pages[id].read(room)
            self._open = self._pages[id]
            self.desk.poll()
