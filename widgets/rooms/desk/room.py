"""The room itself: its private link, and how long it lasts."""

import time

from oddice.drawing.markup import Child
from oddice.text.messages import tr
from oddice.text.words import counted

from ...common.controls import (
    button,
    field,
    fold,
    note,
    row,
)
from ...runtime.panel import confirm, on
from .tab import Tab


class RoomTab(Tab):
    id, title = "room", tr("Room")

    def render(self) -> Child:
        desk = self.desk
        server = desk.overview["link"].rpartition("join/")[0]
        link = desk.room and f"{server}room/teach#{desk.room.member}"
        ends = time.strftime("%d %B at %H:%M", time.localtime(desk.overview["expires"]))
        return [
            fold(
                "Your private link",
                note("It opens this page on any device. Save it, and keep it off the projector."),
                field("Private link", "link", link, readonly=True, size=80),
            ),
            note(f"The room is deleted on {ends}."),
            row(button("Delete the room", on("click", self._ask_to_delete), data_once=True)),
        ]

    def _ask_to_delete(self) -> None:
        confirm(
            f"Delete the room? It has {counted(len(self.desk.names), 'student')}. All their rolls,"
            " predictions, answers and games go for good, so export them first if you need them.",
            "Yes, delete the room",
            lambda: self.desk.call("DELETE"),
        )
