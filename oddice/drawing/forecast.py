"""The players' chances of winning, as a bar each."""

from collections.abc import Sequence

from oddice.base.markup import Html, h
from oddice.drawing import canvas

_WIDTH, _MARGIN, _ROW = 480, 16, 48


def forecast_picture(
    heading: str, bars: Sequence[tuple[str, float, str]], description: str
) -> Html:
    """Each bar has a name, a chance, and that chance in words."""
    room = _WIDTH - 2 * _MARGIN
    shapes = [canvas.text(_MARGIN, 28, heading, 17, text_anchor="start", font_weight=700)]
    for row, (name, chance, words) in enumerate(bars):
        y = 58 + _ROW * row
        bar = {"x": _MARGIN, "y": y + 7, "height": 14, "rx": 4}
        shapes += [
            canvas.text(_MARGIN, y, name, 15, text_anchor="start"),
            canvas.text(_WIDTH - _MARGIN, y, words, 15, text_anchor="end", font_weight=700),
            h("rect", width=room, fill=canvas.SAND, stroke=canvas.LINE, **bar),
            h("rect", width=round(room * chance, 1), fill=canvas.TEAL, **bar),
        ]
    return canvas.picture(_WIDTH, 48 + _ROW * len(bars), description, shapes)
