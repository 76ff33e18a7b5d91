"""One part of the teacher's page, and what the parts share."""

from typing import Any

from oddice.base.messages import tr
from oddice.rooms.class_practice import ClassPractice
from oddice.rooms.client import Room

from ..rooms.member import MemberPanel
from ..runtime.panel import Panel


class Desk(MemberPanel):
    """Its `overview` has the room's name, expiry, settings, students and link."""

    is_the_teachers = True

    def __init__(self, room: Room | None) -> None:
        self.practice = ClassPractice()
        """Several tabs read it."""
        super().__init__(room)

    @property
    def settings(self) -> dict[str, Any]:
        return dict(self.overview["settings"])

    @property
    def server(self) -> str:
        """As other devices know it."""
        return str(self.overview["link"].rpartition("join/")[0])

    def projector_link(self, root: str = "") -> str:
        code = self.overview["link"].rpartition("join/")[2]
        return f"{root or self.server}room/projector#{code}.{self.overview['projector_key']}"

    @property
    def nicknames(self) -> dict[int, str]:
        return dict(self.overview["students"])

    @property
    def names(self) -> dict[int, str]:
        """As the page shows them, which may be as numbers."""
        if not self.settings["names_hidden"]:
            return self.nicknames
        return {key: tr("Student {n}", n=n) for n, key in enumerate(self.nicknames, 1)}

    @property
    def names_in_order(self) -> dict[int, str]:
        if self.settings["names_hidden"]:
            return self.names
        return dict(sorted(self.names.items(), key=lambda seat: seat[1].casefold()))

    def turn_to(self, id: str) -> None:
        """Opens the tab with this id."""
        raise NotImplementedError

    def call(self, method: str, path: str = "", body: object = None) -> dict[str, Any]:
        """Changes the room, and reads the page again."""
        reply = self.room.call(method, path, body) if self.room else {}
        self.poll()
        return reply

    def change(self, **settings: object) -> None:
        self.call("PATCH", "", settings)

    def flip(self, setting: str) -> None:
        self.change(**{setting: not self.settings[setting]})


class Tab(Panel):
    id: str
    title: str

    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    def read(self, room: Room) -> None:
        """Fetches what `render` draws. It is called only while the tab is open."""
