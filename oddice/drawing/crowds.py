"""Charts of a whole class, with a mark for each student. They are wide, to fill a projector."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from oddice.base.markup import Child, Html, h
from oddice.base.messages import figures, joined, local, tr
from oddice.drawing import canvas
from oddice.drawing.charts import BAR, ticks

WIDTH, HEIGHT = 760, 300
_LEFT, _RIGHT, _TOP, _BOTTOM = 30, 730, 26, 250
_RADIUS = 7
_HEADING = 24
_GAP = 12


class Dot(NamedTuple):
    """One that is `lit` is a gold diamond."""

    value: float
    lit: bool = False


class Mark(NamedTuple):
    """A named line. An exact one is solid, and any other is dashed."""

    value: float
    name: str
    is_exact: bool = False


class Row(NamedTuple):
    name: str
    dots: Sequence[Dot]
    mark: Mark | None = None


class _Scale:
    def __init__(self, values: Sequence[float], whole: bool = False) -> None:
        self.ticks = ticks(min(values, default=0), max(values, default=1), 10, whole)

    def x(self, value: float) -> float:
        low, high = self.ticks[0], self.ticks[-1]
        return round(_LEFT + (value - low) / (high - low) * (_RIGHT - _LEFT), 1)

    def axis(self, label: str) -> Child:
        notches = "".join(f"M{self.x(tick)} {_BOTTOM}v6" for tick in self.ticks)
        numbers = {self.x(tick): figures(f"{tick:,g}".replace("-", "−")) for tick in self.ticks}
        return [
            canvas.line(f"M{_LEFT} {_BOTTOM}H{_RIGHT}{notches}", canvas.MUTED, 1.5),
            [canvas.text(x, _BOTTOM + 22, number, 16) for x, number in numbers.items()],
            canvas.text(WIDTH / 2, HEIGHT - 7, label, 16, font_weight=600),
        ]

    def marks(self, marks: Sequence[Mark]) -> Child:
        """Of two, the names point away from each other."""
        ordered, drawn = sorted(marks), []
        for place, mark in enumerate(ordered):
            x = self.x(mark.value)
            goes_left = place == 0 and len(ordered) > 1
            drawn.append(_mark(mark, x, 4, _BOTTOM, goes_left))
        return drawn


def _label(x: float, y: float, words: str, anchor: str = "start", **style: object) -> Html:
    """With a rim of paper, so that it can be read where a line passes behind."""
    rim = {"stroke": canvas.PAPER, "stroke_width": 5, "paint_order": "stroke"}
    return canvas.text(x, y, words, 16, text_anchor=anchor, font_weight=650, **rim, **style)


def _mark(mark: Mark, x: float, top: float, bottom: float, goes_left: bool) -> Child:
    colour, dashes = (canvas.INK, None) if mark.is_exact else (canvas.RED, "6 6")
    width = 8.5 * len(local(mark.name))
    goes_left = x > width + 8 and (goes_left or x + width + 8 > WIDTH)
    start, anchor = (x - 7, "end") if goes_left else (x + 7, "start")
    return [
        canvas.line(f"M{x} {top}V{bottom}", colour, 2.5, stroke_dasharray=dashes),
        _label(start, top + 14, mark.name, anchor, fill=colour),
    ]


def _dot(x: float, y: float, lit: bool, radius: float = _RADIUS) -> Html:
    if not lit:
        return h("circle", cx=x, cy=y, r=radius, fill=BAR, stroke=canvas.TEAL, stroke_width=1.5)
    r = 1.25 * radius
    outline = f"M{x - r:.1f} {y:.1f}l{r} {-r}l{r} {r}l{-r} {r}z"
    return h("path", d=outline, fill=canvas.GOLD, stroke=canvas.INK, stroke_width=2)


def _piled(dots: Sequence[Dot], scale: _Scale, floor: float, room: float) -> Child:
    """Each dot lies at its own value, on top of any that it would hide."""
    reach = 2 * _RADIUS
    last_in_layer: dict[int, float] = defaultdict(lambda: -math.inf)
    placed = []
    for dot in sorted(dots):
        x, layer = scale.x(dot.value), 0
        while x - last_in_layer[layer] < reach:
            layer += 1
        last_in_layer[layer] = x
        placed.append((x, layer, dot.lit))
    rise = min(reach + 2, (room - reach - 4) / max(len(last_in_layer) - 1, 1))
    return [_dot(x, floor - _RADIUS - 3 - layer * rise, lit) for x, layer, lit in placed]


def _frame(top: float, height: float) -> Html:
    size = {"width": WIDTH - 4, "height": round(height, 1), "rx": 8}
    return h("rect", x=2, y=round(top, 1), fill="none", stroke=canvas.MUTED, **size)


def dot_plot(
    rows: Sequence[Row],
    x_label: str,
    marks: Sequence[Mark] = (),
    over: Sequence[float] = (),
    whole: bool = False,
) -> Html:
    """Rows of dots on one scale, which also covers `over`."""
    every_mark = [*marks, *(row.mark for row in rows if row.mark)]
    values = [dot.value for row in rows for dot in row.dots]
    scale = _Scale([*values, *(mark.value for mark in every_mark), *over], whole)
    # A name that lay just under another row's dots would be read as their caption.
    gap = _GAP if len(rows) > 1 else 0
    height = (_BOTTOM - _TOP + gap) / len(rows)
    tops = [_TOP + place * height for place in range(len(rows))]
    shapes: list[Child] = [gap > 0 and [_frame(top, height - gap) for top in tops]]
    shapes.append(scale.marks(marks))
    for top, row in zip(tops, rows, strict=True):
        floor = top + height - gap
        shapes += [
            row.mark and _mark(row.mark, scale.x(row.mark.value), top + 4, floor, False),
            _label(_LEFT - 20, top + 18, row.name),
            _piled(row.dots, scale, floor, height - gap - _HEADING),
        ]
    words = tr("A dot plot, with a dot for each student. {measure}.", measure=x_label)
    return canvas.picture(WIDTH, HEIGHT, words, shapes, scale.axis(x_label))


def bars(
    lengths: Sequence[tuple[str, float]],
    x_label: str,
    marks: Sequence[Mark] = (),
    over: Sequence[float] = (),
) -> Html:
    """A bar across for each name, which is written above it."""
    scale = _Scale([0, *(length for _, length in lengths), *over], whole=True)
    top = _TOP if marks else 0
    height = (_BOTTOM - top - 4) / max(len(lengths), 2)
    shapes: list[Child] = []
    for place, (name, length) in enumerate(lengths):
        y, thickness = top + place * height + _HEADING, min(height - _HEADING - 2, 60)
        size = {"width": max(scale.x(length) - _LEFT, 2), "height": max(thickness, 4)}
        shapes += [
            h("rect", x=_LEFT, y=y + 2, fill=BAR, stroke=canvas.TEAL, **size),
            _label(_LEFT, y - 4, name),
        ]
    words = joined(" ", (joined("", [name, "."]) for name, _ in lengths))
    return canvas.picture(WIDTH, HEIGHT, words, shapes, scale.marks(marks), scale.axis(x_label))


def ranges(
    spans: Sequence[tuple[float, Dot, float]], x_label: str, marks: Sequence[Mark] = ()
) -> Html:
    """A line from low to high for each student, through their dot."""
    ends = [end for low, _, high in spans for end in (low, high)]
    scale = _Scale([*ends, *(mark.value for mark in marks)])
    height = min((_BOTTOM - _TOP - 4) / max(len(spans), 1), 24)
    shapes: list[Child] = []
    for place, (low, dot, high) in enumerate(sorted(spans, key=lambda span: span[1])):
        y = round(_BOTTOM - 2 - (place + 0.5) * height, 1)
        colour = canvas.INK if dot.lit else canvas.TEAL
        shapes += [
            canvas.line(f"M{scale.x(low)} {y}H{scale.x(high)}", colour, min(height / 3, 3)),
            _dot(scale.x(dot.value), y, dot.lit, 5 if dot.lit else min(height / 2.4, 5)),
        ]
    words = tr("An interval for each student. {measure}.", measure=x_label)
    return canvas.picture(WIDTH, HEIGHT, words, scale.marks(marks), shapes, scale.axis(x_label))


def small_charts(samples: Sequence[Mapping[int, int]], over: range) -> Html:
    """A bar chart for each student, each as tall as its tallest bar."""
    across = max(3, math.ceil(math.sqrt(2 * len(samples))))
    width, height = WIDTH / across, HEIGHT / max(2, math.ceil(len(samples) / across))
    step = (width - 14) / len(over)
    shapes: list[Child] = []
    for place, counts in enumerate(samples):
        left, floor = place % across * width + 7, (place // across + 1) * height - 6
        unit = (height - 14) / max([*counts.values(), 1])
        columns = "".join(
            f"M{left + (over.index(result) + 0.5) * step:.1f} {floor:.1f}v{-count * unit:.1f}"
            for result, count in counts.items()
        )
        shapes += [
            h("path", d=columns, stroke=canvas.TEAL, stroke_width=0.8 * step),
            canvas.line(f"M{left:.1f} {floor:.1f}h{width - 14:.1f}", canvas.MUTED, 1),
        ]
    return canvas.picture(WIDTH, HEIGHT, tr("A bar chart for each student."), shapes)
