"""The class's own rolls, from a file, pasted cells or a tally, beside the exact chances."""

from collections import Counter
from typing import Any

from oddice import inverted
from oddice.classroom.choices import Choices
from oddice.drawing.markup import Child, h
from oddice.errors import InvalidInput
from oddice.stats.fit import fit
from oddice.text.language import ENGLISH, current
from oddice.text.messages import local, sentences, tr, trn

from ..common.controls import (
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
    whole_number,
)
from ..runtime.panel import Fields, Files, effect, on, say
from .class_file import PASTED, UNNAMED, ClassFile
from .findings import FAIR, Findings, chart
from .part import Part

MAX_UPLOAD = 5_000_000
_MAX_COUNT = 1_000_000
_MAX_NAME = 100


class ClassData(Part):
    """Its tally counts five dice's results, or with `faces` the faces of single dice."""

    _file: ClassFile | None
    _findings: Findings | None
    """Of rolls whose file is not at hand: a room's, or those of a file too big to keep."""
    _refusal: tuple[str, str] | None
    """The name of a file that would not open, and why. It hides what came before."""
    _tally: Counter[int]
    _bare_copy: str
    """A copy may be only the file's text. It stays so until there is more to keep."""

    def __init__(self, faces: bool = False) -> None:
        self._faces = faces
        self._exact = FAIR if faces else inverted.distribution()

    def render(self) -> Child:
        pasting = text_area(tr("Or paste cells from a spreadsheet, with their headings"), "cells")
        pool = bool(self.progress.link) and button(
            tr("Use this room’s rolls"), on("click", self._pool)
        )
        opening = upload(
            tr("Open a file (CSV, xlsx, xls or ods)"), on("files", self._open), MAX_UPLOAD
        )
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
                h("h3", h("bdi", name), class_="od-file-name"),
                verdict(False, why),
                earlier
                and row(button(tr("Go back to the earlier rolls"), on("click", self._go_back))),
            )
        if self._file:
            findings = self._file.findings
            return columns(self._file.render(), findings and findings.render())
        if self._findings:
            understood = self._findings.understood
            # A browser's copy holds this in English, and the file isn't here to say it again.
            if not understood or (current() is not ENGLISH and local(understood) == understood):
                understood = tr("The rolls that were read earlier.")
            return [prompt(understood), self._findings.render()]
        return None

    def _tally_form(self) -> Child:
        asked = (
            tr("How many times did each face come up?")
            if self._faces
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
        self._tally = tally
        say(self._tally_words())

    def _counts(self, fields: Fields) -> Counter[int]:
        texts = {value: fields.get(f"count{value}", "").strip() or "0" for value in self._exact}
        return +Counter(
            {
                v: whole_number(text, tr("The count of {value}", value=v), 0, _MAX_COUNT)
                for v, text in texts.items()
            }
        )

    def _open(self, files: Files) -> None:
        name, data = files[0]
        self._read(name[:_MAX_NAME], data)

    def _paste(self, fields: Fields) -> None:
        if not (cells := fields.get("cells", "")).strip():
            raise InvalidInput(tr("Paste some cells first."))
        self._read(PASTED, cells.encode(errors="replace"))

    def _read(self, name: str, data: bytes) -> None:
        effect("top")
        try:
            self._file = ClassFile(name, data, Choices(), self._faces)
        except InvalidInput as error:
            self._refusal = name, str(error)
            say(str(error))
        else:
            self._findings, self._refusal, self._bare_copy = None, None, ""
            self._file.announce()

    def _pool(self) -> None:
        if self.progress.link:
            self._findings = Findings.of(self.progress.link.room.rolls(), tr("This room’s rolls."))
            self._file = self._refusal = None
            effect("top")
            say(self._findings.words)

    def _go_back(self) -> None:
        self._refusal = None

    def start(self) -> None:
        self.restore(None)

    def snapshot(self) -> Any:
        if self._bare_copy and self._file and not (self._file.is_corrected or self._tally):
            return self._bare_copy
        file, findings = self._file and self._file.snapshot(), self._findings
        if self._file and self._file.findings and not file:
            findings = self._file.findings._replace(
                understood=tr(
                    "{name}: {understood} To change how it is read, open the file again.",
                    name=self._file.name,
                    understood=self._file.findings.understood,
                )
            )
        if not (file or findings or self._tally):
            return ""
        return {
            "file": file,
            "findings": findings and list(findings),
            "tally": {f"count{value}": str(count) for value, count in self._tally.items()},
        }

    def restore(self, saved: Any) -> None:
        self._file = self._findings = self._refusal = None
        self._tally, self._bare_copy = Counter(), ""
        if isinstance(saved, dict):
            if saved.get("file"):
                self._file = ClassFile.restored(saved["file"], self._faces)
            self._findings = Findings.restored(saved["findings"]) if saved["findings"] else None
            self._tally = self._counts(saved["tally"])
        elif saved:
            self._bare_copy = saved
            self._file = ClassFile(UNNAMED, saved.encode("latin-1"), Choices(), self._faces)
