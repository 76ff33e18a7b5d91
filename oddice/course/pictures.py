"""A question's board or table: drawn, or in words for places that hold only text."""

import re
from html import unescape

from oddice.base.display import Drawable
from oddice.base.markup import Html, Redrawn
from oddice.base.messages import changed

__all__ = ["drawn", "in_words"]


def drawn(picture: Html | Drawable) -> Html:
    return picture if isinstance(picture, Html) else Html(picture.svg())


def in_words(picture: Html | Drawable) -> str:
    """A table row by row, or else what a screen reader is told of the picture."""
    if isinstance(picture, Html):
        return changed(picture, _said)
    return changed(Redrawn(lambda: Html(picture.svg())), _said)


def _said(markup: str) -> str:
    rows = [
        [_text(cell) for cell in re.findall(r"(?s)<t[hd]\b[^>]*>(.*?)</t[hd]>", row)]
        for row in re.findall(r"(?s)<tr\b.*?</tr>", markup)
    ]
    if len(rows) > 1:
        return " ".join(_row(rows[0], row) for row in rows[1:] if row)
    label = re.search(r'(?:aria-label|alt)="([^"]*)"', markup)
    return unescape(label[1]) if label else _text(markup)


def _row(header: list[str], row: list[str]) -> str:
    cells = (f"{name} {cell}" for name, cell in zip(header[1:], row[1:], strict=False))
    return f"{row[0]}: {', '.join(cells)}."


def _text(markup: str) -> str:
    return re.sub(r"[ \t\r\n]+", " ", unescape(re.sub("<[^>]*>", " ", markup))).strip()
