"""A class's file as it was understood, with the means to correct that."""

from __future__ import annotations

import base64
import zlib
from dataclasses import replace
from itertools import takewhile

from oddice.base.errors import InvalidInput
from oddice.base.markup import Child, h
from oddice.base.messages import tr, trn
from oddice.sheets.choices import Choices, Role
from oddice.sheets.files.opening import open_book
from oddice.sheets.tables import bracketed
from oddice.sheets.understanding import Column, SheetView, understand

from ...controls.elements import box, button, note, prompt, row, select, switch
from ...runtime.panel import on, say
from .findings import Findings

_MAX_KEPT = 50_000
_MAX_PACKED = 1_000_000
_ROWS_SHOWN = 4
_LETTERS_SHOWN = 40
_VALUES = {
    "either": tr("Decide from the table"),
    "results": tr("Results of five dice"),
    "faces": tr("Single faces"),
}


class ClassFile:
    """Keeps the bytes and reads them again after each choice, as they are far smaller than cells.

    With `faces`, a table that could hold either faces or results is taken to hold faces.
    """

    findings: Findings | None

    def __init__(self, name: str | None, data: bytes, faces: bool, choices: Choices) -> None:
        self.name, self._data, self._faces = name, data, faces
        self.packed = _pack(data)
        """Empty if the file is too big for a browser to keep."""
        self._shown = ""
        self.read(choices)

    @property
    def is_corrected(self) -> bool:
        return self.chosen != Choices()

    def announce(self) -> None:
        say(self._sentence)
        if self._question:
            say(self._question.words)
        elif self.findings:
            say(self.findings.words)

    def read(self, choices: Choices) -> None:
        chosen = choices
        sheets = open_book(self._data)
        found = understand(sheets, choices)
        if self._faces and found.question and choices.values is None:
            offered = (answer.choices for answer in found.question.answers)
            if as_faces := next((each for each in offered if each.values == "faces"), None):
                choices, found = as_faces, understand(sheets, as_faces)
        self.findings = Findings.of(found.rolls) if found.rolls else None
        self.chosen, self._choices, self._sheets = chosen, choices, found.sheets
        self._sentence, self._question = found.sentence, found.question
        self._changed: tuple[str, Role] | None = None

    def _choose(self, choices: Choices) -> None:
        self.read(choices)
        self.announce()

    @property
    def _sheet(self) -> SheetView | None:
        used = [sheet for sheet in self._sheets if sheet.used] or self._sheets
        return next(
            (sheet for sheet in used if sheet.name == self._shown), used[0] if used else None
        )

    def render(self) -> Child:
        sheet = self._sheet
        unkept = tr("This file is too big for the browser to keep. After a reload, open it again.")
        return box(
            heading(self.name),
            self._sentence and prompt(self._sentence),
            self._asking(),
            len(self._sheets) > 1 and self._sheet_switches(),
            [self._table(sheet), self._options(sheet)] if sheet and sheet.columns else None,
            self.is_corrected and not (sheet and sheet.columns) and row(self._undo()),
            not self.packed and note(unkept),
            look="class-file",
            data_key="class-file",
        )

    def _asking(self) -> Child:
        if not self._question:
            return None
        # The words are in the action, so that a late tap can't answer the next question.
        asked = zlib.crc32(self._question.words.encode(errors="replace"))
        answers = [
            button(answer.label, on("click", self._answer, asked, index), data_once=True)
            for index, answer in enumerate(self._question.answers)
        ]
        words = h("p", h("strong", self._question.words))
        return h("div", words, answers and row(answers), class_="od-stack od-key-idea od-doubt")

    def _sheet_switches(self) -> Child:
        used = [sheet.name for sheet in self._sheets if sheet.used]
        switches = (
            switch(
                tr("{sheet} (hidden)", sheet=sheet.name) if sheet.hidden else sheet.name,
                sheet.used,
                on("click", self._switch_sheet, index),
            )
            for index, sheet in enumerate(self._sheets)
        )
        shown = self._sheet
        showing = len(used) > 1 and select(
            tr("Sheet shown"),
            {name: name for name in used},
            shown and shown.name,
            **on("change", self._show_sheet),
        )
        chosen = h("fieldset", h("legend", tr("Sheets to read")), row(switches), class_="od-sheets")
        return row(chosen, showing)

    def _table(self, sheet: SheetView) -> Child:
        looks = [column.role is Role.IGNORE and "od-left-out" for column in sheet.columns]
        roles = (
            h("td", self._role_chooser(sheet, column), class_=[look])
            for column, look in zip(sheet.columns, looks, strict=True)
        )
        headings = (
            h("th", _short(column.heading), scope="col", class_=[look])
            for column, look in zip(sheet.columns, looks, strict=True)
        )
        rows = (
            h("tr", (h("td", _short(t), class_=[x]) for t, x in zip(texts, looks, strict=False)))
            for texts in sheet.rows[:_ROWS_SHOWN]
        )
        has_headings = any(column.heading for column in sheet.columns)
        head = h("thead", h("tr", roles), has_headings and h("tr", headings))
        return h(
            "div",
            h("table", head, h("tbody", rows)),
            class_="od-table od-preview",
            role="group",
            aria_label=tr("The first rows"),
            data_key=f"{sheet.name}{sheet.turned}",
        )

    def _role_chooser(self, sheet: SheetView, column: Column) -> Child:
        label = bracketed(column.place, column.why) if column.why else column.place
        action = on("change", self._set_role, self._sheets.index(sheet), column.letter)
        return select(label, {role.value: role.words for role in Role}, column.role, **action)

    def _options(self, sheet: SheetView) -> Child:
        rest = self._after_the_change(sheet)
        values = self._choices.values or "either"
        same = trn("Do the same for the next one", "Do the same for the next {n}", len(rest))
        return row(
            select(tr("The numbers are"), _VALUES, values, **on("change", self._set_values)),
            switch(tr("Turn the table"), sheet.turned, on("click", self._turn, not sheet.turned)),
            len(rest) > 1 and button(same, on("click", self._spread)),
            self.is_corrected and self._undo(),
        )

    def _undo(self) -> Child:
        return button(tr("Undo my choices"), on("click", self._forget), "quiet")

    def _after_the_change(self, sheet: SheetView) -> list[Column]:
        """The run of columns that still have the role which was just changed."""
        if not self._changed:
            return []
        letter, was = self._changed
        letters = [column.letter for column in sheet.columns]
        after = sheet.columns[letters.index(letter) + 1 :] if letter in letters else ()
        return list(takewhile(lambda column: column.role is was, after))

    def _with_roles(self, sheet: SheetView, letters: list[str], role: str) -> Choices:
        # The letters mean the table as it is shown, so it must not turn under them.
        choices = self._choices
        if sum(each.used for each in self._sheets) <= 1:
            choices = replace(choices, turned=sheet.turned)
        for letter in letters:
            choices = choices.with_role(letter, role, sheet.name)
        return choices

    def _set_role(self, index: int, letter: str, role: str) -> None:
        sheet = self._sheets[index]
        was = next(column.role for column in sheet.columns if column.letter == letter)
        self._choose(self._with_roles(sheet, [letter], role))
        self._changed = None if role == was else (letter, was)

    def _spread(self) -> None:
        if (sheet := self._sheet) and self._changed:
            role = self._choices.roles_on(sheet.name)[self._changed[0]]
            letters = [column.letter for column in self._after_the_change(sheet)]
            self._choose(self._with_roles(sheet, letters, role))

    def _answer(self, _asked: int, index: int) -> None:
        if self._question:
            self._choose(self._question.answers[index].choices)

    def _turn(self, turned: bool) -> None:
        self._choose(self._choices.with_turned(turned))

    def _set_values(self, values: str) -> None:
        checked = Choices.of(values=None if values == "either" else values)
        self._choose(replace(self._choices, values=checked.values))

    def _switch_sheet(self, index: int) -> None:
        switched = self._sheets[index]
        names = tuple(each.name for each in self._sheets if each.used != (each is switched))
        if not names:
            raise InvalidInput(tr("At least one sheet must be read. Switch another on first."))
        self._choose(replace(self._choices, sheets=names))
        self._shown = switched.name

    def _show_sheet(self, name: str) -> None:
        self._shown, self._changed = name, None

    def _forget(self) -> None:
        self._choose(Choices())


def heading(name: str | None) -> Child:
    """Pasted cells have an empty name."""
    ours = tr("Your file") if name is None else tr("Pasted cells")
    return h("h3", h("bdi", name or ours), class_="od-file-name")


def unpack(packed: str) -> bytes:
    try:
        return zlib.decompressobj().decompress(base64.b64decode(packed), _MAX_PACKED)
    except zlib.error as error:
        raise ValueError from error


def _pack(data: bytes) -> str:
    if len(data) > _MAX_PACKED:
        return ""
    packed = zlib.compress(data)
    return base64.b64encode(packed).decode() if len(packed) <= _MAX_KEPT else ""


def _short(text: str) -> Child:
    return h("bdi", text if len(text) <= _LETTERS_SHOWN else f"{text[: _LETTERS_SHOWN - 1]}…")
