"""The mixins for values that show themselves in a notebook, as a table or as a picture."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from oddice.base.errors import InvalidInput, quote
from oddice.base.markup import Html, h
from oddice.base.words import listed

if TYPE_CHECKING:
    import pandas as pd

Cell: TypeAlias = str | int | float | None


def frame(table: Iterable[Sequence[Any]]) -> pd.DataFrame:
    """From a header, then the rows."""
    import pandas as pd

    header, *rows = table
    return pd.DataFrame(rows, columns=list(header))


def check_by(by: object, *choices: str) -> None:
    """Refuses a `to_frame(by=...)` that is not on offer."""
    if not isinstance(by, str) or by not in choices:
        raise InvalidInput(f"A row stands for a {listed(choices, 'or')}, not {quote(by)}.")


class Rows:
    __slots__ = ()
    prose_column = ""
    """The name of a column of sentences, if there is one. It alone wraps, and is aligned left."""

    def rows(self) -> list[list[Cell]]:
        """A header, then the rows."""
        raise NotImplementedError

    def to_frame(self) -> pd.DataFrame:
        """The table as a pandas DataFrame."""
        return frame(self.rows())

    def _repr_html_(self) -> str:
        header, *rows = self.rows()
        rest = "white-space:nowrap" if self.prose_column else None
        styles = ["text-align:left" if name == self.prose_column else rest for name in header]

        def line(tag: str, row: list[Cell]) -> Html:
            cells = (f"{cell:.6g}" if isinstance(cell, float) else cell for cell in row)
            return h("tr", (h(tag, c, style=style) for c, style in zip(cells, styles, strict=True)))

        head, body = h("thead", line("th", header)), (line("td", row) for row in rows)
        return str(h("table", head, h("tbody", body), class_="tex2jax_ignore mathjax_ignore"))


class Drawable:
    __slots__ = ()

    def svg(self) -> str:
        """A picture that needs no stylesheet."""
        raise NotImplementedError

    def describe(self) -> str:
        """What the picture shows, in words."""
        raise NotImplementedError

    def _repr_svg_(self) -> str:
        return self.svg()

    def _repr_html_(self) -> str:
        # JupyterLab strips inline SVG from a notebook that it doesn't trust, but keeps an image.
        source = "data:image/svg+xml;base64," + b64encode(self.svg().encode()).decode()
        return str(h("img", src=source, alt=self.describe(), style="max-width:100%"))
