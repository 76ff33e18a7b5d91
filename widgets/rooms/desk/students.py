"""The class list."""

from collections import Counter, defaultdict
from typing import Any

from oddice.drawing.markup import Child, table
from oddice.rooms.client import Room
from oddice.text.messages import tr
from oddice.text.words import counted, listed

from ...common.controls import (
    button,
    row,
)
from ...runtime.panel import confirm, on
from .tab import Tab


class StudentsTab(Tab):
    id, title = "students", tr("Students")

    def read(self, room: Room) -> None:
        self.overview = room.call("GET", "overview")

    def render(self) -> Child:
        students = (
            [
                name,
                row(
                    _careful("Clear their data", name, on("click", self._ask_to_clear, key)),
                    _careful("Remove", name, on("click", self._ask_to_remove, key)),
                ),
            ]
            for key, name in self.desk.names.items()
        )
        return table(["Student", "Action"], students, "Students")

    def _ask_to_clear(self, key: int) -> None:
        confirm(
            f"Clear the data of {self.desk.names[key]}? They stay in the room, and the lessons on"
            f" their device start again. {self._losses(key)}",
            "Yes, clear it",
            lambda: self.desk.call("DELETE", f"work/{key}"),
        )

    def _ask_to_remove(self, key: int) -> None:
        confirm(
            f"Remove {self.desk.names[key]} from the room? They are told, and can join again with"
            f" the code. {self._losses(key)}",
            "Yes, remove them",
            lambda: self.desk.call("DELETE", f"students/{key}"),
        )

    def _losses(self, key: int) -> str:
        games = [game for game in self.overview["games"] if key in game["seats"]]
        seated = {seat for game in games for seat in game["seats"]} - {key}
        rivals = [name for seat, name in self.desk.names.items() if seat in seated]
        rolls, played = counted(self._samples()[key].total(), "roll"), counted(len(games), "game")
        lost = f"This deletes their predictions and answers, {rolls} and {played}."
        if rivals:
            return f"{lost} Their games are also deleted for {listed(rivals)}."
        return lost

    def _samples(self) -> defaultdict[int, Counter[int]]:
        """Each student's own counts."""
        samples = defaultdict[int, Counter[int]](Counter)
        for student, result, count in self.overview["counts"]:
            samples[student][result] = count
        return samples


def _careful(label: str, name: str, action: dict[str, Any]) -> Child:
    return button(label, action, aria_label=f"{label}: {name}", data_once=True)
