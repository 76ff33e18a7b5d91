"""The class's marks, and the exports."""

from typing import Any

from oddice.classroom.spreadsheets import CSV_TYPE, XLSX_TYPE, to_csv, to_xlsx
from oddice.course.entries import readable, titled
from oddice.drawing.markup import Child, h
from oddice.rooms.client import Room
from oddice.rooms.work import COLUMNS, Entry
from oddice.text.messages import tr

from ...common.controls import (
    box,
    button,
    note,
    row,
)
from ...runtime.panel import download, on
from ..watching import game_in_words
from .tab import Tab


class GradebookTab(Tab):
    id, title = "gradebook", tr("Gradebook")

    def read(self, room: Room) -> None:
        self.overview = room.call("GET", "overview")

    def render(self) -> Child:
        exports = (
            button(label, on("click", self._export, kind))
            for kind, label in (
                ("xlsx", "Everything (xlsx)"),
                ("Rolls", "Rolls (CSV)"),
                ("Answers", "Answers (CSV)"),
                ("Games", "Games (CSV)"),
            )
        )
        return box(h("h2", "Export"), row(exports), note("Exports always hold the nicknames."))

    def _export(self, kind: str) -> None:
        if not self.desk.room:
            return
        names = dict(self.overview["students"])
        rolls = (
            [r.student, *(r.dice or [None] * 5), r.result] for r in self.desk.room.rolls().records
        )
        sheets: dict[str, list[Any]] = {
            "Rolls": [["Student", *(f"Die {n}" for n in range(1, 6)), "Result"], *rolls],
            "Answers": [
                ["student", *COLUMNS],
                *([names[who], *readable(entry)[: len(COLUMNS)]] for who, entry in self._entries()),
            ],
            "Games": [["Game"], *([game_in_words(game, names)] for game in self.overview["games"])],
        }
        if kind == "xlsx":
            download(f"room-{self.desk.room.code}.xlsx", to_xlsx(sheets), XLSX_TYPE)
        else:
            download(
                f"room-{self.desk.room.code}-{kind.lower()}.csv", to_csv(sheets[kind]), CSV_TYPE
            )

    def _entries(self) -> list[tuple[int, Entry]]:
        return titled((who, Entry(*fields)) for who, *fields in self.overview["entries"])
