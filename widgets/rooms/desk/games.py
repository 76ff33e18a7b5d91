"""The room's games."""

from oddice.drawing.markup import Child, h, table
from oddice.rooms.client import Room
from oddice.rooms.work import Entry
from oddice.text.messages import tr

from ...common.controls import (
    box,
)
from .tab import Tab


class GamesTab(Tab):
    id, title = "games", tr("Games")

    def read(self, room: Room) -> None:
        self.overview = room.call("GET", "overview")

    def render(self) -> Child:
        names = self.desk.names
        entries = ((who, Entry(*fields)) for who, *fields in self.overview["entries"])
        totals = [[names[who], e.prompt, e.text] for who, e in entries if e.kind == "game"]
        return box(
            h("h2", "Games"),
            self.desk.game_list(self.overview["games"], names, "Project"),
            totals and table(["Student", "On their own device", "Result"], totals, "Game totals"),
        )
