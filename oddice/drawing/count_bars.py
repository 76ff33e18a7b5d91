"""Counts of results that are words, as a bar for each."""

from collections.abc import Sequence
from typing import NamedTuple

from oddice.base.markup import Child, Html, h
from oddice.base.messages import joined, sentences, tr
from oddice.drawing import canvas, charts

_WIDTH = 480
_LETTER = 9.5


class Row(NamedTuple):
    word: str
    trials: int
    expected: float | None
    is_lit: bool


def draw(name: str, rows: Sequence[Row], out_of: int, *, titled: bool = True) -> Html:
    """`out_of` is how many results there are, of which these may be only the commonest."""
    words = [charts.clipped(row.word, 16) for row in rows]
    left = 24 + _LETTER * max(map(len, words), default=0)
    longest = max([1, *(max(row.trials, row.expected or 0) for row in rows)])
    scale, height = (_WIDTH - left - 80) / longest, 44 if len(rows) <= 5 else 26
    shapes: list[Child] = [titled and charts.axis_label(_WIDTH / 2, 26, name, _WIDTH - 24)]
    y = 44 if titled else 12
    for row, word in zip(rows, words, strict=True):
        look = {"fill": charts.BAR, "stroke": canvas.TEAL}
        if row.is_lit:
            look = {"fill": canvas.GOLD, "stroke": canvas.INK, "stroke_width": "2.5"}
        end, middle = left + scale * max(row.trials, row.expected or 0), y + height / 2 + 6
        shapes += [
            canvas.text(left - 8, middle, word, 17, text_anchor="end"),
            h("rect", x=left, y=y, width=max(scale * row.trials, 1), height=height, **look),
            canvas.text(end + 10, middle, joined("", [row.trials]), 17, text_anchor="start"),
        ]
        if row.expected is not None:
            course = f"M{left + scale * row.expected:.1f} {y - 2}v{height + 4}"
            shapes.append(canvas.line(course, canvas.INK, 4))
        y += height + 8
    cut = len(rows) < out_of and tr("Results shown: {some} of {all}", some=len(rows), all=out_of)
    if cut:
        shapes.append(canvas.text(_WIDTH / 2, y + 14, cut, 14, fill=canvas.MUTED))
        y += 22
    each = joined("; ", (tr("{name}: {value}", name=row.word, value=row.trials) for row in rows))
    said = tr("A bar chart of {name}. {counts}.", name=name, counts=each)
    return canvas.picture(_WIDTH, y + 8, sentences(said, cut), shapes)
