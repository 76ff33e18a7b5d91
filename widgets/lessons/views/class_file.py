"""A class's file, in which the teacher picks the cells that count and says what was rolled."""

from __future__ import annotations

import base64
import hashlib
import json
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from oddice.base.errors import InvalidInput
from oddice.base.markup import Child, h
from oddice.base.messages import sentences, tr, trc, trn
from oddice.course.batches import taken_back
from oddice.course.work.records import Record
from oddice.drawing.chart_words import amount
from oddice.sheets.cells import read_cells
from oddice.sheets.choices import Choices
from oddice.sheets.counting import Bad, count
from oddice.sheets.editing import as_list, as_tally, count_in, leave_out
from oddice.sheets.proposing import Proposal, propose
from oddice.sheets.selection import Block, Selection, Use

from ...controls.elements import (
    action_on,
    box,
    button,
    columns,
    main_button,
    note,
    row,
    stack,
    verdict,
)
from ...runtime.panel import on, say
from .findings import Findings
from .rolled import amended, rolled_menus
from .sheet_window import SheetWindow, block_address, cell_address

_MAX_KEPT = 50_000
_MAX_PACKED = 1_000_000
_BAD_LISTED = 3
_MOST_LEFT_OUT_AT_ONCE = 200
_LEAVE_OUT = tr("Leave out")
_MEND = tr("In a tally, a count that is left out is taken as 0, which may sway the verdict.")


class ClassFile:
    """Each change is a record for `keep`, and takes effect when it is `read`.

    With `faces`, a table that could hold either faces or results is proposed as faces.
    """

    findings: Findings | None
    """None while a verdict could mislead."""

    def __init__(
        self, name: str | None, data: bytes, faces: bool, keep: Callable[..., None]
    ) -> None:
        self.name, self._faces, self._keep = name, faces, keep
        self._sheets = read_cells(data)
        self.packed = _pack(data)
        """Empty if the file is too big for a browser to keep."""
        self._digest = hashlib.sha256(data).hexdigest()[:16]
        self._window = SheetWindow(self._sheets, self._switch)
        self._shown: tuple[str, bool, str] | None = None
        self._last_bad = -1, 0, 0

    @cached_property
    def _proposal(self) -> Proposal:
        return propose(self._sheets, faces=self._faces)

    def read(self, records: Sequence[Record], choices: str = "") -> None:
        """`choices` are corrections made before there were selections, in JSON."""
        undone = taken_back(records)
        self._changes = [
            one
            for one in records
            if one.kind == "selection" and one.data["file"] == self._digest and one.id not in undone
        ]
        latest = self._changes[-1].data if self._changes else {}
        shown = latest.get("selection", ""), latest.get("unsure", False), "" if latest else choices
        if shown != self._shown:
            self._take_up(*shown)
            if self._shown is None and self._selection.areas:
                self._window.show_sheet(self._selection.areas[0].sheet)
            self._shown = shown

    def _take_up(self, selected: str, is_unsure: bool, choices: str) -> None:
        own, earlier = None, Choices()
        # A damaged record costs only itself.
        with suppress(ValueError):
            own = Selection.from_json(json.loads(selected)) if selected else None
            earlier = Choices.from_json(json.loads(choices)) if choices else earlier
        self._is_proposed = own is None and earlier == Choices()
        if own:
            self._selection, self._counted, self._doubt = own, count(self._sheets, own), ""
        else:
            p = self._proposal if self._is_proposed else propose(self._sheets, earlier, self._faces)
            self._selection, self._counted, self._doubt = p.selection, p.counted, p.doubt
        self._lit, rolled = self._counted, self._selection.rolled
        if self._counted.problem and rolled.values == "faces":
            # Dice that make no whole rolls stay lit, so that a tap can leave out the odd one.
            singly = replace(self._selection, rolled=replace(rolled, dice=1))
            self._lit = count(self._sheets, singly)
        # A doubt outlasts a first correction, which may have reached only one half of a table.
        self._is_unsure = is_unsure or bool(self._doubt)
        is_sound = not (self._is_unsure or self._counted.bad or self._counted.problem)
        self._total = self._counted.rolls.total
        self.findings = Findings.of(self._counted.rolls) if is_sound and self._total else None

    def announce(self) -> None:
        words = self.findings.words if self.findings else self._why_no_verdict()
        say(sentences(trn("{n} roll is counted.", "{n} rolls are counted.", self._total), words))
        say(self._doubt)

    def _why_no_verdict(self) -> str:
        if self._counted.problem:
            return self._counted.problem
        if bad := self._counted.bad:
            return trn(
                "There is no verdict while {n} cell is bad. Leave it out, or change what was"
                " rolled.",
                "There is no verdict while {n} cells are bad. Leave them out, or change what was"
                " rolled.",
                len(bad),
            )
        if not self._total:
            return tr("Nothing is counted yet. Tap the rows or columns that hold the rolls.")
        return tr("Before the verdict, check the lit cells, their total and what was rolled.")

    def render(self) -> Child:
        unkept = tr("This file is too big for the browser to keep. After a reload, open it again.")
        is_tally = self._selection.is_tally(self._window.sheet)
        sheet = box(
            heading(self.name),
            rolled_menus(self._selection.rolled, self._set_rolled, of_tally=False),
            self._window.tabs(self._selection),
            h(
                "div",
                stack(self._totals(), self._picking(), look="sheet-bar"),
                self._window.render(self._lit),
            ),
            self._window.pager(),
            note(self._legend()),
            row(
                button(
                    tr("Back to the proposal"),
                    not self._is_proposed and on("click", self._propose),
                ),
                is_tally and button(tr("This is not a tally"), on("click", self._as_list)),
            ),
            not self.packed and note(unkept),
            look="class-file",
            data_key=f"class-file {self._digest}",
            data_focus=True,
        )
        found = self.findings.render() if self.findings else self._holding_back()
        return h("div", columns(sheet, stack(found, data_focus=True)), class_="od-reading-file")

    def _legend(self) -> str:
        areas = [area for area in self._selection.areas if area.sheet == self._window.sheet]
        return sentences(
            tr("A cell with ✓ is counted."),
            any(area.fields(Use.VALUE) for area in areas)
            and tr("A tally’s values are underlined."),
            any(area.fields(Use.CHECK) for area in areas)
            and tr("A number in italics is only checked against its dice."),
        )

    def _totals(self) -> Child:
        bad = len(self._counted.bad)
        label = [h("span", "✗", aria_hidden="true"), trn("{n} bad cell", "{n} bad cells", bad)]
        return row(
            h("p", amount("rolls", self._total), class_="od-sheet-total"),
            bad > 0 and button(label, on("click", self._next_bad), "to-bad"),
            button(tr("Undo"), bool(self._changes) and on("click", self._undo), data_key="undo"),
        )

    def _picking(self) -> Child:
        if not (block := self._window.block):
            hint = tr(
                "Tap a row’s number or a column’s letter to count it or leave it out. For a block,"
                " tap two corners."
            )
            return h("div", h("p", hint), class_="od-picking")
        is_one_row, is_one_column = block.top == block.bottom, block.left == block.right
        words: Child = h("strong", block_address(block))
        if is_one_row and is_one_column:
            use = self._lit.at(block.sheet, block.top, block.left)
            onward = tr("For a block, tap the opposite corner.")
            words = use.words if isinstance(use, Bad) else [words, ". ", onward]
        buttons = row(
            button(trc("these cells", "Count"), on("click", self._switch_block, True)),
            button(_LEAVE_OUT, on("click", self._switch_block, False)),
            is_one_row != is_one_column
            and button(tr("A tally’s values"), on("click", self._as_tally)),
            button("✕", on("click", self._window.drop_block), aria_label=tr("Cancel")),
        )
        return h("div", h("p", words), buttons, class_="od-picking")

    def _holding_back(self) -> Child:
        bad = self._counted.bad
        listed = [
            h(
                "li",
                h("span", one.words),
                button(
                    _LEAVE_OUT,
                    on("click", self._leave_out_cell, *one[:3]),
                    aria_label=action_on(_LEAVE_OUT, cell_address(one.row, one.column)),
                    data_once=True,
                ),
            )
            for one in bad[:_BAD_LISTED]
        ]
        every = trn("Leave out {n} bad cell", "Leave out all {n} bad cells", len(bad))
        is_wrong = bool(bad or self._counted.problem)
        may_agree = self._total > 0 and not is_wrong
        return stack(
            verdict(False if is_wrong else None, sentences(self._doubt, self._why_no_verdict())),
            may_agree and row(main_button(tr("They are right"), on("click", self._agree))),
            listed and h("ul", listed, class_="od-bad-cells"),
            any(self._selection.is_tally(one.sheet) for one in bad[:_BAD_LISTED]) and note(_MEND),
            1 < len(bad) <= _MOST_LEFT_OUT_AT_ONCE
            and row(button(every, on("click", self._leave_out_bad))),
        )

    def _select(self, selection: Selection | None, agrees: bool = False) -> None:
        written = json.dumps(selection.to_json(), separators=(",", ":")) if selection else ""
        unsure = bool(selection) and self._is_unsure and not agrees
        self._keep("selection", file=self._digest, selection=written, unsure=unsure)
        self._window.drop_block()
        self.announce()

    def _switch(self, block: Block, counts: bool) -> None:
        before = self._selection
        after = count_in(self._sheets, before, block) if counts else leave_out(before, block)
        is_a_check = self._lit.at(*block[:3]) in (Use.CHECK, Use.NAME)
        if counts and after == before and is_a_check and self._window.block:
            after = count_in(self._sheets, before, block, Use.ROLL)
        if counts and after == before:
            raise InvalidInput(tr("There is nothing more to count there."))
        self._select(after)

    def _switch_block(self, counts: bool) -> None:
        if block := self._window.block:
            self._switch(block, counts)

    def _leave_out_cell(self, sheet: int, row: int, column: int) -> None:
        self._switch(Block.cell(sheet, row, column), False)

    def _leave_out_bad(self) -> None:
        selection = self._selection
        for one in self._counted.bad:
            selection = leave_out(selection, Block.cell(*one[:3]))
        self._select(selection)

    def _as_tally(self) -> None:
        if block := self._window.block:
            self._select(as_tally(self._sheets, self._selection, block))

    def _as_list(self) -> None:
        self._select(as_list(self._selection, self._window.sheet))

    def _set_rolled(self, menu: str, chosen: str) -> None:
        self._window.forget_block()
        rolled = amended(self._selection.rolled, menu, chosen)
        self._select(replace(self._selection, rolled=rolled))

    def _agree(self) -> None:
        self._select(self._selection, agrees=True)

    def _propose(self) -> None:
        self._select(None)

    def _undo(self) -> None:
        self._window.forget_block()
        self._keep("taken_back", id=self._changes[-1].id)
        self.announce()

    def _next_bad(self) -> None:
        bad = self._counted.bad
        found = next((one for one in bad if one[:3] > self._last_bad), bad[0])
        self._last_bad = found[:3]
        self._window.pick_only(*found[:3])
        say(found.words)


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
