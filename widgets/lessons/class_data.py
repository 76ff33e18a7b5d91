"""The class's own rolls, from a file or pasted cells, beside the exact chances."""

from typing import Any

from oddice import inverted
from oddice.classroom.rolls import ClassRolls, read_bytes
from oddice.dice import FACES
from oddice.drawing import charts
from oddice.drawing.markup import Child, h
from oddice.words import counted

from ..controls import (
    box,
    button,
    columns,
    figure,
    fold,
    form,
    row,
    submit,
    text_area,
    upload,
    verdict,
)
from ..panel import Fields, Files, on, say
from .part import Part

MAX_UPLOAD = 5_000_000
_MAX_KEPT = 50_000
_REMARKS_SHOWN = 30


class ClassData(Part):
    _findings: Child

    def render(self) -> Child:
        pasting = text_area("Or paste cells from a spreadsheet, with their headings", "cells")
        pool = bool(self.progress.link) and button("Use this room’s rolls", on("click", self._pool))
        entry = box(
            row(upload("Open a file (CSV or xlsx)", on("files", self._open), MAX_UPLOAD), pool),
            form(on("submit", self._paste), pasting, submit("Read the cells", "")),
        )
        return [entry, self._findings]

    def _open(self, files: Files) -> None:
        self._read(files[0][1])

    def _paste(self, fields: Fields) -> None:
        self._read(fields.get("cells", "").encode())

    def _pool(self) -> None:
        if self.progress.link:
            self._show(self.progress.link.room.rolls())

    def _read(self, data: bytes) -> None:
        self._show(read_bytes(data))
        self._kept = data.decode("latin-1") if len(data) <= _MAX_KEPT else ""

    def _show(self, rolls: ClassRolls) -> None:
        counts, faces, words = rolls.counts(), rolls.counts("face"), rolls.fit().describe()
        by_face = faces and figure(
            charts.histogram(faces, dict.fromkeys(FACES, 1 / 6), x_label="Face", unit="dice")
        )
        self._findings = [
            columns(figure(charts.histogram(counts, inverted.distribution())), by_face or None),
            verdict(None, h("strong", counted(counts.total(), "roll"), ". "), words),
            _remarks(
                rolls.mismatches,
                "result that disagrees with its dice",
                "results that disagree with their dice",
            ),
            _remarks(rolls.notes, "row was left out", "rows were left out"),
        ]
        say(words)

    def snapshot(self) -> Any:
        return self._kept

    def restore(self, saved: Any) -> None:
        self._findings = None
        self._kept = ""
        if saved:
            self._read(saved.encode("latin-1"))


def _remarks(remarks: list[str], one: str, many: str) -> Child:
    items = h("ul", (h("li", remark) for remark in remarks[:_REMARKS_SHOWN]))
    return bool(remarks) and fold(counted(len(remarks), one, many), items, is_open=True)
