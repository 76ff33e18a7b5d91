"""Whose rolls they are."""

import re
import unicodedata
from collections import Counter

from oddice.base.messages import tr
from oddice.sheets.choices import Role
from oddice.sheets.columns import NUMBERS, Layout, Shape
from oddice.sheets.headings import Hint, hint, words
from oddice.sheets.values import Kind, is_data

_ORDER = {Hint.FIRST_NAME: 0, Hint.SURNAME: 2}


def find_names(layout: Layout) -> None:
    if layout.having(Role.NAME):
        return
    free = [shape for shape in layout.shapes if shape.texts and shape not in layout.roles]
    parts = [shape for shape in free if shape.hint in _ORDER]
    whole = [shape for shape in free if shape.hint is Hint.NAME and not _are_counts(shape, layout)]
    whole.sort(key=lambda shape: (shape.has_numbers, -shape.texts.total(), len(shape.heading)))
    if len({shape.hint for shape in parts}) == 2:
        layout.assign(parts, Role.NAME)
    elif parts or whole:
        layout.assign(
            parts[:1] + [s for s in whole[:1] if not (parts and s.has_numbers)], Role.NAME
        )
    else:
        layout.assign([shape for shape in free if _look_like_names(shape, layout)][:1], Role.NAME)
    for shape in whole:
        if shape not in layout.roles:
            layout.leave(shape, tr("other names"))


def _are_counts(shape: Shape, layout: Layout) -> bool:
    """As in Result, Students, or the French Résultat, Nombre."""
    before = layout.shapes[: shape.index]
    return shape.has_numbers and not shape.is_index and any(s.is_distinct for s in before)


def _look_like_names(shape: Shape, layout: Layout) -> bool:
    first = next((s.index for s in layout.shapes if s.has_numbers and not s.is_index), 0)
    return (
        shape.kind is Kind.TEXT
        and shape.hint is Hint.NONE
        and shape.index < first
        and not (shape.heading and shape.is_constant)
        and not all(hint(text) is Hint.NUMBERED for text in shape.texts)
        and all(len(text) < 40 and text.lstrip("'")[:1].isalpha() for text in shape.texts)
    )


class Names:
    """Names that differ only in case or spacing are one. A name may stand once over its block."""

    def __init__(self, layout: Layout) -> None:
        shapes = sorted(layout.having(Role.NAME), key=lambda shape: _ORDER.get(shape.hint, 1))
        self._columns = [shape.index for shape in shapes]
        self._spellings: dict[str, str] = {}
        self._known: dict[str, str] = {}
        self._last = ""
        written = Counter(
            " ".join(cells[c] for c in self._columns if c < len(cells)).strip()
            for _, cells in layout.table.rows
            if shapes
        )
        blank = written.pop("", 0)
        self.in_blocks = blank >= written.total() > 0 and written.total() < 2 * len(written)
        self._headings = {} if shapes else self._in_headings(layout)

    def _in_headings(self, layout: Layout) -> dict[int, str]:
        shapes = layout.having(Role.COUNT) or layout.having(*NUMBERS)
        if len(shapes) < 2 or layout.having(Role.DIE):
            return {}
        return {
            shape.index: self._tidy(shape.heading)
            for shape in shapes
            if (shape.hint is Hint.NONE or words(shape.heading) in ("max", "min"))
            and not is_data(shape.heading)
        }

    def of_row(self, cells: list[str]) -> str:
        text = " ".join([cells[column] for column in self._columns])
        if text not in self._known:
            self._known[text] = self._tidy(text)
        if self._known[text] or not self.in_blocks:
            self._last = self._known[text]
        return self._last

    def of_column(self, column: int) -> str:
        return self._headings.get(column, "")

    def _tidy(self, text: str) -> str:
        unguarded = re.sub(r"^'(?=[-=+@(\d])", "", text)
        name = " ".join(unicodedata.normalize("NFC", unguarded).split())
        return self._spellings.setdefault(unicodedata.normalize("NFKC", name).casefold(), name)
