"""The class's own rolls, from a file, pasted cells or a tally, beside the exact chances."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from oddice import inverted
from oddice.base.errors import InvalidInput
from oddice.base.markup import Child, h
from oddice.base.messages import sentences, tr, trn
from oddice.base.numbers import read_whole_number
from oddice.chance.fit import fit
from oddice.course.parts.experiments import ClassData
from oddice.course.steps import last
from oddice.course.work.records import Record
from oddice.sheets.choices import Choices

from ...controls.elements import (
    box,
    button,
    columns,
    field,
    fold,
    form,
    note,
    prompt,
    row,
    submit,
    text_area,
    upload,
    verdict,
)
from ...runtime.panel import Fields, Files, effect, on, say
from ..part import TaskView, view_of
from .class_file import ClassFile, heading, unpack
from .findings import FAIR, Findings, as_numbers, as_text, chart

_MAX_COUNT = 1_000_000
_MAX_NAME = 100


@view_of.register(ClassData)
class ClassDataView(TaskView[ClassData]):
    _file: ClassFile | None
    _findings: Findings | None
    """Of rolls whose file is not at hand: a room's, or those of a file too big to keep."""
    _refusal: tuple[str, str] | None
    """The name of a file that would not open, and why. It hides what came before."""
    _tally: Counter[int]
    _source: Record | None
    """The latest "file" or "counts"."""
    _choices: Choices

    def __init__(self, part: ClassData) -> None:
        super().__init__(part)
        self._exact = FAIR if part.faces else inverted.distribution()

    def render(self) -> Child:
        pasting = text_area(tr("Or paste cells from a spreadsheet, with their headings"), "cells")
        pool = bool(self.progress.link) and button(
            tr("Use this room’s rolls"), on("click", self._pool)
        )
        opening = upload(tr("Open a file (CSV, xlsx, xls or ods)"), on("files", self._open))
        entry = box(
            row(opening, pool),
            form(on("submit", self._paste), pasting, submit(tr("Read the cells"), "")),
            self._tally_form(),
            data_key="entry",
        )
        return [self._reading(), entry]

    def _reading(self) -> Child:
        if self._refusal:
            name, why = self._refusal
            earlier = self._file or self._findings
            return box(
                heading(name),
                verdict(False, why),
                earlier
                and row(button(tr("Go back to the earlier rolls"), on("click", self._go_back))),
            )
        if self._file:
            findings = self._file.findings
            return columns(self._file.render(), findings and findings.render())
        if self._source and (self._findings or "name" in self._source.data):
            return [self._origin(self._source.data), self._findings and self._findings.render()]
        return None

    def _origin(self, counts: Mapping[str, Any]) -> Child:
        if "name" in counts:
            words = tr("Only its counts were kept. To see how it was read, open the file again.")
            return box(heading(counts["name"]), note(words))
        if counts.get("room"):
            return prompt(tr("This room’s rolls."))
        return prompt(tr("The rolls that were read earlier."))

    def _tally_form(self) -> Child:
        asked = (
            tr("How many times did each face come up?")
            if self.part.faces
            else tr("How many times did each result come up?")
        )
        counts = (
            field(value, f"count{value}", self._tally[value] or "", size=3, inputmode="numeric")
            for value in self._exact
        )
        return fold(
            tr("Or type a tally"),
            note(asked),
            form(
                on("submit", self._count),
                h("div", counts, class_="od-tally"),
                row(submit(tr("Chart the tally"), "")),
                look="stack",
            ),
            bool(self._tally)
            and [chart(self._tally, self._exact), verdict(None, self._tally_words())],
            is_open=bool(self._tally) and not self._file,
        )

    def _tally_words(self) -> str:
        total = trn("The tally has {n} roll.", "The tally has {n} rolls.", self._tally.total())
        return sentences(total, fit(self._tally, self._exact).describe())

    def _count(self, fields: Fields) -> None:
        if not (tally := self._counts(fields)):
            raise InvalidInput(tr("Type at least one count."))
        self.keep("tally", **as_text(tally))
        say(self._tally_words())

    def _counts(self, fields: Fields) -> Counter[int]:
        counts = Counter[int]()
        for value in self._exact:
            text = fields.get(f"count{value}", "").strip() or "0"
            what = tr("The count of {value}", value=value)
            counts[value] = read_whole_number(text, what, 0, _MAX_COUNT)
        return +counts

    def _open(self, files: Files) -> None:
        name, data = files[0]
        self._read(name[:_MAX_NAME].replace("\0", ""), data)

    def _paste(self, fields: Fields) -> None:
        if not (cells := fields.get("cells", "")).strip():
            raise InvalidInput(tr("Paste some cells first."))
        self._read("", cells.encode(errors="replace"))

    def _read(self, name: str, data: bytes) -> None:
        effect("top")
        try:
            file = ClassFile(name, data, self.part.faces, Choices())
        except InvalidInput as error:
            self._refusal = name, str(error)
            say(str(error))
        else:
            self._file, self._refusal = file, None
            file.announce()
            self.settle()

    def _pool(self) -> None:
        if self.progress.link:
            findings = Findings.of(self.progress.link.room.rolls())
            self._file = self._refusal = None
            self.keep("counts", room=True, **findings.written())
            effect("top")
            say(findings.words)

    def _go_back(self) -> None:
        self._refusal = None

    def settle(self) -> None:
        if not (file := self._file):
            return
        chosen = file.chosen
        if not self._source or self._source.data != _written(file):
            self.keep("file" if file.packed else "counts", **_written(file))
        if file.packed and self._source and chosen != self._choices:
            self.keep("choices", file=self._source.id, choices=json.dumps(chosen.to_json()))

    def start(self) -> None:
        self._file = self._refusal = None
        self.read([])

    def read(self, records: Sequence[Record]) -> None:
        self._tally = Counter(as_numbers(last(records, "tally")))
        if not self._tally.keys() <= self._exact.keys():
            raise ValueError
        source = next((one for one in reversed(records) if one.kind in ("file", "counts")), None)
        made = last(
            [one for one in records if source and one.data.get("file") == source.id], "choices"
        )
        choices = Choices.from_json(json.loads(made["choices"])) if made else Choices()
        # The file on the page is not read again, which is slow, and may be too big to be kept.
        file = self._file if source and self._file and source.data == _written(self._file) else None
        findings = None
        if source and source.kind == "counts":
            findings = Findings.read(source.data)
        elif file and choices not in (file.chosen, self._choices):
            file.read(choices)
        elif source and not file:
            data = unpack(source.data["data"])
            file = ClassFile(source.data.get("name"), data, self.part.faces, choices)
            file.packed = source.data["data"]
        self._source, self._choices, self._file, self._findings = source, choices, file, findings


def _written(file: ClassFile) -> dict[str, Any]:
    named = {} if file.name is None else {"name": file.name}
    if file.packed:
        return named | {"data": file.packed}
    return named | (file.findings.written() if file.findings else {"results": {}, "faces": {}})
