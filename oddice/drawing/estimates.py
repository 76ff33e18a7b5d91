"""A class's guesses of a chance, and its runs of trials, side by side on one scale."""

from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate

from oddice.base.markup import Child, Html, h
from oddice.base.messages import figures, local, tr
from oddice.drawing import canvas
from oddice.drawing.charts import BAR, axis_label, fitting, ticks

WIDTH, HEIGHT = 800, 310
_LEFT, _RIGHT, _TOP, _BOTTOM = 72, 775, 36, 260
_MIDDLE = (_TOP + _BOTTOM) / 2
_GUESSES, _GAP, _RADIUS = 150, 34, 5
_POINTS = 150
_COLOURS = (canvas.RED, canvas.BLUE)

Height = Callable[[float], float]


def estimates(
    title: str, guesses: Sequence[float], runs: Mapping[str, Sequence[bool]], exact: float | None
) -> Html:
    """Chances are from 0 to 1. Each run has its own axis, as one may be far the longer."""
    lines = {name: _frequencies(hits) for name, hits in runs.items()}
    # The first few trials of a long run swing so far that they would flatten all the rest.
    settled = (share for line in lines.values() for n, share in line if n > line[-1][0] / 25)
    values = [*guesses, *settled, exact or 0]
    marks = ticks(0, max(100 * max(values), 1) if any(values) else 100, 5)

    def y(chance: float) -> float:
        return round(_BOTTOM - 100 * chance / marks[-1] * (_BOTTOM - _TOP), 1)

    levels = [y(mark / 100) for mark in marks]
    turned = {"transform": f"rotate(-90 16 {_MIDDLE})"}
    shapes: list[Child] = [
        axis_label(16, _MIDDLE, tr("Chance, or relative frequency"), HEIGHT - 40, **turned),
        [
            canvas.text(_LEFT - 6, level + 5, figures(f"{mark:g}%"), 15, text_anchor="end")
            for mark, level in zip(marks, levels, strict=True)
        ],
        _panel(_LEFT, _GUESSES, title, canvas.TEAL, levels),
        _dots(guesses, y),
    ]
    colours = dict(zip(lines, _COLOURS, strict=False))
    shown = {name: line for name, line in lines.items() if line} or lines
    width = (_RIGHT - _LEFT - _GUESSES) / len(shown) - _GAP
    for place, (name, line) in enumerate(shown.items()):
        left, colour = _LEFT + _GUESSES + _GAP + place * (width + _GAP), colours[name]
        in_view = [(n, share) for n, share in line if y(share) >= _TOP]
        shapes += [_panel(left, width, name, colour, levels), _run(in_view, left, width, colour, y)]
    words = tr("The class’s guesses, and its relative frequency as the trials came in.")
    level = exact is not None and _exact(y(exact))
    return canvas.picture(WIDTH, HEIGHT, words, shapes, level)


def _frequencies(hits: Sequence[bool]) -> list[tuple[int, float]]:
    count, totals = len(hits), list(accumulate(hits))
    spots = {*range(1, min(count, _POINTS)), *range(count, 0, -max(count // _POINTS, 1))}
    return [(n, totals[n - 1] / n) for n in sorted(spots)]


def _panel(left: float, width: float, title: str, colour: str, levels: list[float]) -> Child:
    size = fitting(18, local(title), width + _GAP)
    return [
        canvas.line("".join(f"M{left} {level}h{width}" for level in levels), canvas.LINE, 1),
        canvas.line(f"M{left} {_TOP}V{_BOTTOM}h{width}", canvas.MUTED, 1.5),
        canvas.text(left + width / 2, _TOP - 14, title, size, fill=colour, font_weight=700),
    ]


def _dots(guesses: Sequence[float], y: Height) -> Child:
    """Each lies at its own height, beside those that it would hide."""
    lowest_in: list[float] = []
    placed = []
    for height in sorted(map(y, guesses)):
        free = (n for n, last in enumerate(lowest_in) if height - last >= 2 * _RADIUS)
        column = next(free, len(lowest_in))
        lowest_in[column : column + 1] = [height]
        placed.append((column, height))
    step = min(2 * _RADIUS + 2, (_GUESSES - 20) / max(len(lowest_in) - 1, 1))
    pen = {"r": _RADIUS, "fill": BAR, "stroke": canvas.TEAL, "stroke_width": 1.5}
    return [h("circle", cx=round(_LEFT + 10 + n * step, 1), cy=at, **pen) for n, at in placed]


def _run(line: list[tuple[int, float]], left: float, width: float, colour: str, y: Height) -> Child:
    marks = ticks(0, max(line[-1][0] if line else 0, 10), 5, whole=True)

    def x(trials: float) -> float:
        return round(left + trials / marks[-1] * width, 1)

    course = "L".join(f"{x(n)} {y(share)}" for n, share in line)
    return [
        [canvas.text(x(mark), _BOTTOM + 19, figures(f"{mark:,g}"), 14) for mark in marks],
        axis_label(left + width / 2, HEIGHT - 8, tr("Trials so far"), width),
        line and canvas.line(f"M{course}", colour, 2.5, stroke_linejoin="round"),
        [h("circle", cx=x(n), cy=y(share), r=5, fill=colour) for n, share in line[-1:]],
    ]


def _exact(y: float) -> Child:
    rim = {"stroke": canvas.PAPER, "stroke_width": 5, "paint_order": "stroke"}
    at = y + 22 if y < _TOP + 24 else y - 9
    return [
        canvas.line(f"M{_LEFT} {y}H{_RIGHT}", canvas.INK, 2.5, stroke_dasharray="7 6"),
        canvas.text(
            _LEFT + _GUESSES + 28, at, tr("Exact"), 16, text_anchor="end", font_weight=700, **rim
        ),
    ]
