"""The teacher's page: a tab for each of her jobs."""

from typing import Any

from oddice.base.markup import Child, h
from oddice.base.messages import sentences, tr, trc
from oddice.chance.lab.question import FRAGMENT
from oddice.practice.papers import Paper
from oddice.rooms.client import Room
from oddice.rooms.protocol import heard

from ..controls.elements import stack, toggle
from ..runtime.panel import Visit, on, show_in_address
from ..runtime.view import View
from .class_tab import ClassTab
from .experiments import ExperimentTab, reminder
from .games import GamesTab
from .gradebook import GradebookTab
from .practice import PracticeTab
from .projector import ProjectorTab
from .room import RoomTab, reminders
from .students import StudentsTab
from .tab import Desk, Tab
from .tailor import TailorTab

_TABS: tuple[type[Tab], ...] = (
    ClassTab,
    PracticeTab,
    ExperimentTab,
    ProjectorTab,
    StudentsTab,
    TailorTab,
    GamesTab,
    GradebookTab,
    RoomTab,
)


class TeacherPanel(Desk):
    projects = True

    def __init__(self, room: Room | None) -> None:
        self._tabs = {tab.id: tab(self) for tab in _TABS}
        self._open = self._tabs[ClassTab.id]
        super().__init__(room)

    def arrive(self, visit: Visit) -> None:
        super().arrive(visit)
        if self.room and visit.fragment.startswith("#paper="):
            show_in_address("#")
            practice = self._tabs[PracticeTab.id]
            assert isinstance(practice, PracticeTab)
            practice.offer(Paper.read(visit.fragment))
            self.turn_to(practice.id)
        elif self.room and visit.fragment.startswith(FRAGMENT):
            show_in_address("#")
            experiment = self._tabs[ExperimentTab.id]
            assert isinstance(experiment, ExperimentTab)
            experiment.offer(visit.fragment)
            self.turn_to(experiment.id)

    def read(self, room: Room) -> dict[str, Any]:
        return self._read(room, self._open)

    def _read(self, room: Room, tab: Tab) -> dict[str, Any]:
        """The roster comes last, so that it has everyone whose work the tab has read."""
        tab.read(room)
        return room.call("GET", "desk")

    def settle(self) -> None:
        super().settle()
        if self.room and self.overview and not self.game:
            self._open.settle()

    def trouble(self) -> str:
        failure = heard("trouble", self.overview)
        advice = tr(
            "Students’ work is not reaching this page. Their lessons keep it, and send it once the"
            " server is mended."
        )
        return super().trouble() or (sentences(failure, advice) if failure else "")

    def page(self) -> Child:
        tabs = (
            toggle(tab.title, tab is self._open, on("click", self.turn_to, id))
            for id, tab in self._tabs.items()
        )
        name = self.overview["name"] and h("h2", h("bdi", self.overview["name"]))
        turning = h("nav", tabs, class_="od-tabs", aria_label=trc("to a teacher", "Your room"))
        return [
            reminders(self),
            h("div", name, turning, class_="od-desk-top", data_key="tabs"),
            self._open.id != ExperimentTab.id and reminder(self),
            stack(self._open.render(), data_key=self._open.id),
        ]

    def turn_to(self, id: str) -> None:
        if self.room:
            self.overview = self._read(self.room, self._tabs[id])
            self._open = self._tabs[id]

    def snapshot(self) -> Any:
        game = super().snapshot()
        return game if self._open.id == ClassTab.id else {"game": game, "tab": self._open.id}

    def restore(self, saved: Any) -> None:
        kept = saved if isinstance(saved, dict) else {"game": saved}
        super().restore(kept["game"])
        self._open = self._tabs.get(kept.get("tab", ""), self._tabs[ClassTab.id])
        self.overview = {}


class TeacherRoom(View[TeacherPanel]):
    """Takes `oddice.join_room(private_link)`. As a page, it reads the link's key itself."""

    def __init__(self, room: Room | None = None, **kwargs: Any) -> None:
        super().__init__(TeacherPanel(room), **kwargs)
