"""The class's own rolls, from a file, pasted cells or a tally, beside the exact chances."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from oddice import inverted
from oddice.classroom.rolls import ClassRolls, read_bytes
from oddice.dice import FACES
from oddice.drawing import charts
from oddice.drawing.markup import Child, h
from oddice.errors import InvalidInput
from oddice.stats.distribution import Distribution
from oddice.stats.fit import fit
from oddice.words import counted

from ..controls import (
    box,
    button,
    columns,
    field,
    figure,
    fold,
    form,
    note,
    row,
    submit,
    text_area,
    upload,
    verdict,
    whole_number,
)
from ..panel import Fields, Files, on, say
from .part import Part

MAX_UPLOAD = 5_000_000
_MAX_KEPT = 50_000
_MAX_COUNT = 1_000_000
_REMARKS_SHOWN = 30
_FAIR = Distribution(dict.fromkeys(FACES, 1), "Face")


class _Findings(NamedTuple):
    """All that is shown of a file, which is small enough to keep however big the file was."""

    results: list[tuple[int, int]]
    faces: list[tuple[int, int]]
    words: str
    remarks: list[tuple[str, list[str]]]

    def render(self) -> Child:
        results = dict(self.results)
        return [
            columns(_chart(results, inverted.distribution()), _chart(dict(self.faces), _FAIR)),
            verdict(None, h("strong", counted(sum(results.values()), "roll"), ". "), self.words),
            [
                fold(title, h("ul", (h("li", remark) for remark in remarks)), is_open=True)
                for title, remarks in self.remarks
            ],
        ]


class ClassData(Part):
    """Its tally counts five dice's results, or with `faces` the faces of single dice."""

    _findings: _Findings | None
    _file: str
    _tally: Counter[int]

    def __init__(self, faces: bool = False) -> None:
        self._exact = _FAIR if faces else inverted.distribution()

    def render(self) -> Child:
        pasting = text_area("Or paste cells from a spreadsheet, with their headings", "cells")
        pool = bool(self.progress.link) and button("Use this room’s rolls", on("click", self._pool))
        entry = box(
            row(upload("Open a file (CSV or xlsx)", on("files", self._open), MAX_UPLOAD), pool),
            form(on("submit", self._paste), pasting, submit("Read the cells", "")),
            self._tally_form(),
        )
        tallied = bool(self._tally) and [
            _chart(self._tally, self._exact),
            verdict(None, self._tally_words()),
        ]
        return [entry, tallied, self._findings and self._findings.render()]

    def _tally_form(self) -> Child:
        what = "face" if self._exact is _FAIR else "result"
        counts = (
            field(value, f"count{value}", self._tally[value] or "", size=3, inputmode="numeric")
            for value in self._exact
        )
        return fold(
            "Or type a tally",
            note(f"How many times did each {what} come up?"),
            form(
                on("submit", self._count),
                h("div", counts, class_="od-tally"),
                row(submit("Chart the tally", "")),
                look="stack",
            ),
        )

    def _tally_words(self) -> str:
        total = counted(self._tally.total(), "roll")
        return f"The tally has {total}. {fit(self._tally, self._exact).describe()}"

    def _count(self, fields: Fields) -> None:
        if not (tally := self._counts(fields)):
            raise InvalidInput("Type at least one count.")
        self._tally = tally
        say(self._tally_words())

    def _counts(self, fields: Fields) -> Counter[int]:
        texts = {value: fields.get(f"count{value}", "").strip() or "0" for value in self._exact}
        return +Counter(
            {v: whole_number(text, f"The count of {v}", 0, _MAX_COUNT) for v, text in texts.items()}
        )

    def _open(self, files: Files) -> None:
        self._read(files[0][1])

    def _paste(self, fields: Fields) -> None:
        self._read(fields.get("cells", "").encode())

    def _pool(self) -> None:
        if self.progress.link:
            self._show(self.progress.link.room.rolls())

    def _read(self, data: bytes) -> None:
        self._show(read_bytes(data))
        self._file = data.decode("latin-1") if len(data) <= _MAX_KEPT else ""

    def _show(self, rolls: ClassRolls) -> None:
        kinds = (
            (
                rolls.mismatches,
                "result that disagrees with its dice",
                "results that disagree with their dice",
            ),
            (rolls.notes, "row was left out", "rows were left out"),
        )
        remarks = [
            (counted(len(found), one, many), found[:_REMARKS_SHOWN])
            for found, one, many in kinds
            if found
        ]
        results, faces = (sorted(rolls.counts(of).items()) for of in ("result", "face"))
        self._findings, self._file = _Findings(results, faces, rolls.fit().describe(), remarks), ""
        say(self._findings.words)

    def snapshot(self) -> Any:
        if not self._tally and (self._file or not self._findings):
            return self._file
        return {
            "findings": self._findings and list(self._findings),
            "tally": {f"count{value}": str(count) for value, count in self._tally.items()},
        }

    def restore(self, saved: Any) -> None:
        self._findings, self._file, self._tally = None, "", Counter()
        if isinstance(saved, dict):
            self._findings = _Findings(*saved["findings"]) if saved["findings"] else None
            self._tally = self._counts(saved["tally"])
        elif saved:
            self._read(saved.encode("latin-1"))


def _chart(counts: Mapping[int, int], exact: Distribution) -> Child:
    if not counts:
        return None
    if exact is _FAIR:
        return figure(charts.histogram(counts, exact, x_label="Face", unit="dice"))
    return figure(charts.histogram(counts, exact))
