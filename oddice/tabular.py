"""The mixin for values that are at heart a table."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias

from oddice.drawing.markup import h

if TYPE_CHECKING:
    import pandas as pd

Cell: TypeAlias = str | int | float | None


class Rows:
    __slots__ = ()

    def rows(self) -> list[list[Cell]]:
        """A header, then the rows."""
        raise NotImplementedError

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        header, *rows = self.rows()
        return pd.DataFrame(rows, columns=header)

    def _repr_html_(self) -> str:
        header, *rows = self.rows()
        body = (
            h("tr", (h("td", f"{cell:.6g}" if isinstance(cell, float) else cell) for cell in row))
            for row in rows
        )
        head = h("thead", h("tr", (h("th", name) for name in header)))
        return str(h("table", head, h("tbody", body), class_="tex2jax_ignore mathjax_ignore"))
