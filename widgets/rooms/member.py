"""What the teacher's and the students' pages share: a room to follow, and perhaps a game in it."""

from typing import Any

from oddice.base.markup import Child, h
from oddice.base.messages import tr
from oddice.rooms import limits
from oddice.rooms.client import Room
from oddice.rooms.limits import Refused

from ..controls.elements import box, button, link_button, prompt, row, verdict
from ..runtime.panel import Panel, Visit, effect, follow, later, on
from ..work.link import POLL, room_of
from .watching import RoomGame


class MemberPanel(Panel):
    is_the_teachers = False
    """Whether it takes the teacher's key from its browser, rather than a student's."""
    projects = False

    def __init__(self, room: Room | None) -> None:
        self.room, self.root = room, ""
        self.overview: dict[str, Any] = {}
        self.game: RoomGame | None = None
        self._trouble = self._lost_game = self._resume = ""
        self._arrived = bool(room)
        self.poll()

    @property
    def belongs_to_visitor(self) -> bool:
        return True

    def page(self) -> Child:
        raise NotImplementedError

    def read(self, room: Room) -> dict[str, Any]:
        """What `page` draws. Reading no more than that spares the page needless news."""
        raise NotImplementedError

    def arrive(self, visit: Visit) -> None:
        self.room = self.room or room_of(visit.teacher if self.is_the_teachers else visit.member)
        self.root = visit.root or self.root
        self._arrived = True
        self.poll()

    def settle(self) -> None:
        if self.game:
            self.game.settle()

    def render(self) -> Child:
        if not self.room:
            return self._arrived and self._way_in()
        if self._trouble:
            later(POLL, self.poll)
        else:
            follow(POLL / 2 if self.game else POLL, self.poll)
        words = self.trouble()
        trouble = h("div", words and verdict(None, words), role="status", data_key="trouble")
        if self.game:
            back = button(tr("Back to the room"), on("click", self.watch, ""))
            paused = self.game.table.paused and verdict(None, tr("The class is paused."))
            bar = h("div", back, paused, trouble, class_="od-row od-room-bar", data_key="bar")
            return [bar, self.game.render()]
        top = h("div", words and trouble, class_="od-room-trouble", data_key="top")
        return [top, self.page() if self.overview else None]

    def _way_in(self) -> Child:
        if self.is_the_teachers:
            link = link_button(tr("Open a room"), f"{self.root}room", "main")
        else:
            link = link_button(tr("Join your class"), f"{self.root}join", "main")
        return box(
            prompt(self._trouble or tr("No room is open here yet.")), self.root and row(link)
        )

    def trouble(self) -> str:
        return self._trouble or self._lost_game

    def poll(self) -> None:
        if not (room := self.room):
            return
        try:
            self._refresh_game()
            if not self.game:
                self.overview = self.read(room)
                self._resume_game(room)
            self._trouble = ""
        except Refused as refusal:
            self._trouble = str(refusal)
            if refusal.status == limits.NOT_IN:
                self.room = self.game = None
            elif refusal.status == limits.CLOSED:
                self.overview, self.game = {}, None

    def _resume_game(self, room: Room) -> None:
        try:
            if self._resume:
                self.game = RoomGame(room, self._resume, self.projects)
        except Refused as refusal:
            if refusal.status != limits.NO_ROOM:
                raise
        self._resume = ""

    def _refresh_game(self) -> None:
        try:
            if self.game:
                self.game.table.refresh()
        except Refused as refusal:
            if refusal.status != limits.NO_ROOM:
                raise
            self.game, self._lost_game = None, str(refusal)

    def watch(self, game_id: str) -> None:
        self.game = RoomGame(self.room, game_id, self.projects) if self.room and game_id else None
        self._lost_game = ""
        if not self.game:
            self.poll()
        effect("top")

    def snapshot(self) -> Any:
        return self.game.id if self.game else self._resume or None

    def restore(self, saved: Any) -> None:
        self._resume, self.game = str(saved or ""), None
