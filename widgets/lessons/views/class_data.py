"""The class's own rolls, from a file, pasted cells or a tally, beside the exact chances."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from oddice.base.errors import InvalidInput
from oddice.base.markup import Child, h
from oddice.base.messages import sentences, tr, trn
from oddice.base.numbers import read_whole_number
from oddice.chance.distribution import Distribution
from oddice.chance.fit import fit
from oddice.course.parts.experiments import ClassData
from oddice.course.steps import last
from oddice.course.work.records import Record
from oddice.sheets.selection import Rolled

from ...controls.elements import (
    box,
    button,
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
from ...work.link import RoomLink
from ..part import TaskView, view_of
from .class_file import ClassFile, heading, unpack
from .findings import Findings, as_numbers, as_text, chart
from .rolled import amended, rolled_menus

_MAX_COUNT = 1_000_000
_MAX_NAME = 100
_MOST_TYPED = 120


@view_of.register(ClassData)
class ClassDataView(TaskView[ClassData]):
    _file: ClassFile | None
    _findings: Findings | None
    """Of rolls whose file is not at hand: a room's, or those of a file too big to keep."""
    _refusal: tuple[str, str] | None
    """The name of a file that would not open, and why. It hides what came before."""
    _tally: Counter[int]
    _dice: Rolled
    """What the typed tally is of."""
    _source: Record | None
    """The latest "file" or "counts"."""
    _records: Sequence[Record]

    def __init__(self, part: ClassData) -> None:
        super().__init__(part)
        self._first_dice = Rolled(1, 6, "faces") if part.faces else Rolled()

    @property
    def _link(self) -> RoomLink | None:
        return self.progress.link

    @property
    def _exact(self) -> Distribution:
        return _tallied(self._dice)

    def render(self) -> Child:
        pasting = text_area(tr("Or paste cells from a spreadsheet, with their headings"), "cells")
        pool = bool(self._link) and button(tr("Use this room’s rolls"), on("click", self._pool))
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
            return self._file.render()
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
            if self._dice.values == "faces"
            else tr("How many times did each result come up?")
        )
        counts = (
            field(value, f"count{value}", self._tally[value] or "", size=3, inputmode="numeric")
            for value in self._exact
        )
        return fold(
            tr("Or type a tally"),
            rolled_menus(self._dice, self._set_dice, of_tally=True),
            note(asked),
            form(
                on("submit", self._count),
                h("div", counts, class_="od-tally"),
                row(submit(tr("Chart the tally"), "")),
                key=self._dice != self._first_dice and str(self._dice),
                look="stack",
            ),
            bool(self._tally)
            and [chart(self._tally, self._exact), verdict(None, self._tally_words())],
            is_open=bool(self._tally) and not self._file,
        )

    def _tally_words(self) -> str:
        total = trn("The tally has {n} roll.", "The tally has {n} rolls.", self._tally.total())
        return sentences(total, fit(self._tally, self._exact).describe())

    def _set_dice(self, menu: str, chosen: str) -> None:
        dice = amended(self._dice, menu, chosen)
        if dice.values == "faces" and dice.dice > 1:
            dice = replace(dice, values="sums") if menu == "dice" else replace(dice, dice=1)
        if len(_tallied(dice)) > _MOST_TYPED:
            raise InvalidInput(tr("Those dice have too many results to type. Open a file instead."))
        self.keep("rolled", **dice.to_json())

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
            file = ClassFile(name, data, self.part.faces, self.keep)
            file.read(self._records)
        except InvalidInput as error:
            self._refusal = name, str(error)
            say(str(error))
        else:
            self._file, self._refusal = file, None
            file.announce()
            self.settle()

    def _pool(self) -> None:
        if self._link:
            findings = Findings.of(self._link.room.rolls())
            self._file = self._refusal = None
            self.keep("counts", room=True, **findings.written())
            effect("top")
            say(findings.words)

    def _go_back(self) -> None:
        self._refusal = None

    def settle(self) -> None:
        if (file := self._file) and not (self._source and self._source.data == _written(file)):
            self.keep("file" if file.packed else "counts", **_written(file))

    def start(self) -> None:
        self._file = self._refusal = None
        self.read([])

    def read(self, records: Sequence[Record]) -> None:
        self._read_tally(records)
        source = next((one for one in reversed(records) if one.kind in ("file", "counts")), None)
        # The file on the page is not opened again, which is slow, and may be too big to be kept.
        file = self._file if source and self._file and source.data == _written(self._file) else None
        findings = Findings.read(source.data) if source and source.kind == "counts" else None
        if source and source.kind == "file" and not file:
            data = unpack(source.data["data"])
            file = ClassFile(source.data.get("name"), data, self.part.faces, self.keep)
            file.packed = source.data["data"]
        if source and file:
            earlier = last([one for one in records if one.data.get("file") == source.id], "choices")
            file.read(records, earlier.get("choices", ""))
        self._records, self._source, self._file, self._findings = records, source, file, findings

    def _read_tally(self, records: Sequence[Record]) -> None:
        """Each tally is of the dice that were chosen before it, and comes back with them."""
        dice, tallies = self._first_dice, dict[Rolled, dict[int, int]]()
        for one in records:
            if one.kind == "rolled":
                dice = Rolled.from_json(one.data)
            elif one.kind == "tally":
                tallies[dice] = as_numbers(one.data)
        tally, possible = Counter(tallies.get(dice, {})), _tallied(dice).keys()
        if len(possible) > _MOST_TYPED:
            raise ValueError
        self._dice, self._tally = dice, tally if tally.keys() <= possible else Counter()


def _tallied(dice: Rolled) -> Distribution:
    return dice.die if dice.values == "faces" else dice.exact


def _written(file: ClassFile) -> dict[str, Any]:
    named = {} if file.name is None else {"name": file.name}
    if file.packed:
        return named | {"data": file.packed}
    return named | (file.findings.written() if file.findings else {"results": {}, "faces": {}})
