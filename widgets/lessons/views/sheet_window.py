"""The part of a sheet that is on show, as a grid of buttons, and the block picked out in it."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from oddice.base.errors import InvalidInput
from oddice.base.markup import Child, h
from oddice.base.messages import joined, tr, trc
from oddice.sheets.cells import letter, line_name, text_at
from oddice.sheets.counting import Bad, Counted
from oddice.sheets.files.grids import UNCALCULATED, Sheet
from oddice.sheets.selection import Block, Selection, Use

from ...controls.elements import button, field, form, group, pressable, pressed, submit, toggle
from ...runtime.panel import Fields, on, say

_ROWS, _COLUMNS = 25, 20
_LETTERS_SHOWN = 14
_LETTERS_SAID = 100
_PLACE = re.compile(r"([A-Z]{0,4})\s*([0-9]{0,7})")
_LOOKS = {
    Use.ROLL: ("od-counted", trc("a cell is", "counted")),
    Use.COUNT: ("od-counted", trc("a cell is", "counted")),
    Use.VALUE: ("od-tallied", tr("a tally’s value")),
    Use.CHECK: ("od-beside", tr("checked against its dice")),
    Use.NAME: ("od-beside", trc("a cell is", "a name")),
    None: ("", trc("a cell is", "not counted")),
}
_BAD = "od-bad", trc("a cell is", "a bad cell")

_Place = tuple[int, int]


class SheetWindow:
    """A tap on a row's number or a column's letter calls `switch`, with whether to count it."""

    def __init__(self, sheets: Sequence[Sheet], switch: Callable[[Block, bool], None]) -> None:
        self._sheets, self._switch = sheets, switch
        self._widths = [max(map(len, sheet.grid), default=0) for sheet in sheets]
        self._jumps = 0
        self.show_sheet(0)

    @property
    def block(self) -> Block | None:
        corners = self._corners
        return Block.between(self.sheet, corners[0], corners[-1]) if corners else None

    def show_sheet(self, sheet: int) -> None:
        self.sheet, self._top, self._left = sheet, 0, 0
        self._corners: list[_Place] = []
        self._cursor: _Place = 0, 0
        self._sought: _Place | None = None
        """The cell that was last brought into view and given the focus."""

    def go_to(self, sheet: int, row: int, column: int) -> None:
        if sheet != self.sheet:
            self.show_sheet(sheet)
        self._top, self._left = row - row % _ROWS, column - column % _COLUMNS
        self._cursor = self._sought = row, column
        self._jumps += 1

    def pick_only(self, sheet: int, row: int, column: int) -> None:
        self.go_to(sheet, row, column)
        self._corners = [(row, column)]

    def drop_block(self) -> None:
        """The keyboard goes back to the last cell, from a button that is about to go."""
        if self._corners:
            self._sought, self._corners = self._cursor, []
            self._jumps += 1

    def forget_block(self) -> None:
        self._corners = []

    @property
    def _size(self) -> _Place:
        return len(self._sheets[self.sheet].grid), self._widths[self.sheet]

    @property
    def _shown(self) -> tuple[range, range]:
        height, width = self._size
        return range(height)[self._top :][:_ROWS], range(width)[self._left :][:_COLUMNS]

    def tabs(self, selection: Selection) -> Child:
        """A tick marks each sheet that adds to the total."""
        used = {a.sheet for a in selection.areas if Block.whole(a.sheet) not in selection.left_out}
        tick = h("span", "✓", role="img", aria_label=_LOOKS[Use.ROLL][1])
        tabs = (
            toggle(
                [h("bdi", _title(sheet)), index in used and tick],
                index == self.sheet,
                on("click", self.show_sheet, index),
            )
            for index, sheet in enumerate(self._sheets)
        )
        return len(self._sheets) > 1 and group(tr("Sheets"), tabs, look="row od-sheet-tabs")

    def render(self, counted: Counted) -> Child:
        rows, columns = self._shown
        if not columns:
            return h("p", tr("This sheet is empty."))
        uses = {(r, c): counted.at(self.sheet, r, c) for r in rows for c in columns}
        lit = [place for place, use in uses.items() if use not in (None, Use.NAME)]
        lit_rows, lit_columns = {r for r, _ in lit}, {c for _, c in lit}
        stop = self._cursor if self._cursor in uses else (rows[0], columns[0])
        letters = (
            self._edge(letter(c), line_name(c, True), "column", c, c in lit_columns)
            for c in columns
        )
        whole = self._edge(trc("the whole sheet", "All"), tr("All cells"), "all", 0, bool(lit))
        lines = (
            h(
                "tr",
                self._edge(str(r + 1), line_name(r, False), "row", r, r in lit_rows),
                (self._cell(r, c, uses[r, c], (r, c) == stop) for c in columns),
            )
            for r in rows
        )
        table = h(
            "table",
            h("thead", h("tr", whole, letters)),
            h("tbody", lines),
            role="grid",
            aria_label=tr("The sheet’s cells"),
            aria_multiselectable="true",
            data_arrows=len(columns) + 1,
        )
        key = f"cells {self.sheet} {self._top} {self._left}"
        return h("div", table, class_="od-sheet-cells", data_key=key)

    def _edge(self, text: str, label: str, kind: str, index: int, is_lit: bool) -> Child:
        action = on("click", self._tap_edge, kind, index, not is_lit)
        tap = pressable(text, action, aria_label=label, aria_pressed=pressed(is_lit), tabindex=-1)
        return h("th", tap, scope="row" if kind == "row" else "col")

    def _cell(self, row: int, column: int, use: Use | Bad | None, is_stop: bool) -> Child:
        text = text_at(self._sheets[self.sheet].grid, row, column)
        text = "=?" if text == UNCALCULATED else text
        look, state = _BAD if isinstance(use, Bad) else _LOOKS[use]
        said = [cell_address(row, column), text[:_LETTERS_SAID] or trc("a cell is", "empty"), state]
        sought = f"cell {self._jumps}" if (row, column) == self._sought else None
        tap = pressable(
            h("bdi", text if len(text) <= _LETTERS_SHOWN else f"{text[: _LETTERS_SHOWN - 1]}…"),
            on("click", self._tap_cell, row, column),
            class_=look or None,
            aria_label=joined(", ", said),
            tabindex=0 if is_stop else -1,
            data_awaited=bool(sought),
            data_reveal=sought,
            data_key=sought,
        )
        is_picked = (block := self.block) and block.holds(self.sheet, row, column)
        return h("td", tap, aria_selected="true" if is_picked else None)

    def pager(self) -> Child:
        height, width = self._size
        if height <= _ROWS and width <= _COLUMNS:
            return None

        def turn(sign: str, label: str, top: int, left: int) -> Child:
            is_there = 0 <= top < height and 0 <= left < width
            return button(sign, is_there and on("click", self._turn, top, left), aria_label=label)

        down = height > _ROWS and [
            turn("↑", tr("Earlier rows"), self._top - _ROWS, self._left),
            turn("↓", tr("Later rows"), self._top + _ROWS, self._left),
        ]
        across = width > _COLUMNS and [
            turn("←", tr("Earlier columns"), self._top, self._left - _COLUMNS),
            turn("→", tr("Later columns"), self._top, self._left + _COLUMNS),
        ]
        last = cell_address(height - 1, width - 1)
        go = field(tr("Go to cell"), "place", size=6, placeholder=last)
        return h(
            "div",
            down,
            across,
            h("span", self._extent(), class_="od-note"),
            form(on("submit", self._go), go, submit(trc("to a cell", "Go"), "")),
            class_="od-row od-pager",
        )

    def _extent(self) -> str:
        (height, width), (rows, columns) = self._size, self._shown
        shown = block_address(Block(self.sheet, rows[0], columns[0], rows[-1], columns[-1]))
        last = cell_address(height - 1, width - 1)
        return tr("Showing {cells}. The sheet ends at {last}.", cells=shown, last=last)

    def _turn(self, top: int, left: int) -> None:
        self._top, self._left, self._sought = top, left, None
        say(self._extent())

    def _go(self, fields: Fields) -> None:
        found = _PLACE.fullmatch(fields.get("place", "").strip().upper())
        if not (found and found[0]):
            raise InvalidInput(tr("Type a cell such as B12, or a row’s number."))
        height, width = self._size
        row = min(max(int(found[2]) - 1, 0), height - 1) if found[2] else self._top
        named = (column for column in range(width) if letter(column) == found[1])
        self.go_to(self.sheet, row, next(named, width - 1) if found[1] else self._left)

    def _tap_edge(self, kind: str, index: int, counts: bool) -> None:
        self.forget_block()
        lines = {"row": Block.row, "column": Block.column}
        block = lines[kind](self.sheet, index) if kind in lines else Block.whole(self.sheet)
        self._switch(block, counts)

    def _tap_cell(self, row: int, column: int) -> None:
        self._cursor = row, column
        if self._corners == [self._cursor]:
            self._corners = []
            return
        self._corners = [*(self._corners if len(self._corners) == 1 else ()), self._cursor]
        block = Block.between(self.sheet, self._corners[0], self._cursor)
        say(
            tr("Picked {cells}. Its buttons are just before the sheet.", cells=block_address(block))
        )


def cell_address(row: int, column: int) -> str:
    return f"{letter(column)}{row + 1}"


def block_address(block: Block) -> str:
    first, last = cell_address(block.top, block.left), cell_address(block.bottom, block.right)
    return first if first == last else trc("cells", "{first} to {last}", first=first, last=last)


def _title(sheet: Sheet) -> str:
    return tr("{sheet} (hidden)", sheet=sheet.name) if sheet.hidden else sheet.name
