"""What the teacher's and the students' pages share: a room to follow, and perhaps a game in it."""

from collections import Counter
from typing import Any

from oddice.base.markup import Child, h
from oddice.base.messages import tr
from oddice.rooms import limits
from oddice.rooms.client import Room
from oddice.rooms.limits import Refused

from ..controls.elements import box, button, note, prompt, row, verdict
from ..runtime.panel import Panel, Visit, effect, follow, later, on
from ..work.link import POLL
from .watching import RoomGame, game_in_words


class MemberPanel(Panel):
    way_in: tuple[str, str]
    """The words and the route of the link for someone who has no room."""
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

    def room_for(self, visit: Visit) -> Room | None:
        raise NotImplementedError

    def read(self, room: Room) -> dict[str, Any]:
        """What `page` draws. Reading no more than that spares the page needless news."""
        raise NotImplementedError

    def arrive(self, visit: Visit) -> None:
        self.room = self.room or self.room_for(visit)
        self.root = visit.root or self.root
        self._arrived = True
        self.poll()

    def settle(self) -> None:
        if self.game:
            self.game.settle()

    def render(self) -> Child:
        if not self.room:
            link = self.root and row(
                h("a", self.way_in[0], href=self.root + self.way_in[1], class_="od-button od-main")
            )
            return self._arrived and box(
                prompt(self._trouble or tr("No room is open here yet.")), link
            )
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

    def games(self) -> list[dict[str, Any]]:
        return list(self.overview["games"])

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

    def pooled(self) -> Counter[int]:
        counts = Counter[int]()
        for _, result, count in self.overview["counts"]:
            counts[result] += count
        return counts

    def game_list(self, games: list[dict[str, Any]], names: dict[int, str], verb: str) -> Child:
        lines = ((game_in_words(game, names), game["id"]) for game in games)
        return [
            h(
                "div",
                h("p", words),
                button(
                    verb,
                    on("click", self.watch, key),
                    aria_label=tr("{action}: {name}", action=verb, name=words),
                ),
                class_="od-spread",
            )
            for words, key in lines
        ] or note(tr("No game yet."))
