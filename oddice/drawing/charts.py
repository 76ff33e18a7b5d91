"""Charts as SVG. Series differ in shape as well as in colour, so that they print in grey."""

import math
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Any, TypeAlias

from oddice.base.language import cached_by_language, current
from oddice.base.markup import Child, Html, h, join
from oddice.base.messages import figures, joined, local, sentences, tr
from oddice.chance.distribution import RESULT, Distribution
from oddice.chance.exact import comparable
from oddice.chance.percents import fraction_and_percent
from oddice.drawing import canvas
from oddice.drawing.chart_words import AXES, EXACT, amount
from oddice.drawing.chart_words import describe_counts as describe_counts

Shares: TypeAlias = Mapping[int, float] | Mapping[int, Fraction]
Series: TypeAlias = Mapping[str, Sequence[tuple[float, float]]]
_Ticks: TypeAlias = tuple[float, ...]

WIDTH, HEIGHT = 520, 300
LEFT, RIGHT, TOP, BOTTOM = 68, 506, 36, 250
MANY = 400
_MOST_ROWS = 20
_DIGIT = 9
_LETTER = 0.6
"""About how wide a letter is, as a share of the font's size."""
BAR = "#6fb7ae"
STROKES = (
    (canvas.RED, None),
    (canvas.BLUE, "7 5"),
    (canvas.INK, "2 4"),
    (canvas.GOLD_DARK, "12 4"),
    (canvas.TEAL, "10 3 2 3"),
)


def ticks(low: float, high: float, most: int = 6, whole: bool = False) -> list[float]:
    """Round numbers that cover the range."""
    span = high - low or 1
    unit = 10.0 ** math.floor(math.log10(span / most))
    step = next(unit * size for size in (1, 2, 5, 10) if span / (unit * size) <= most)
    step = max(step, 1) if whole else step
    first, last = math.floor(low / step + 1e-9), math.ceil((low + span) / step - 1e-9)
    return [round(step * n, 12) for n in range(first, last + 1)]


class Axes:
    def __init__(self, low: float, high: float, y_ticks: list[float]) -> None:
        self.low, self.span, self.y_ticks = low, high - low or 1, y_ticks

    def x(self, value: float) -> float:
        return round(LEFT + (value - self.low) / self.span * (RIGHT - LEFT), 1)

    def y(self, value: float) -> float:
        least, most = self.y_ticks[0], self.y_ticks[-1]
        return round(BOTTOM - (value - least) / (most - least) * (BOTTOM - TOP), 1)

    def draw(self, x_ticks: Iterable[float], x_label: str, y_label: str) -> Html:
        scales = self.low, self.span, tuple(x_ticks), tuple(self.y_ticks)
        return _frame(*scales, local(x_label), local(y_label))


# A chart that grows by one roll has the same frame as before, and mostly the same bars.
@cached_by_language(128)
def _frame(
    low: float, span: float, x_ticks: _Ticks, y_ticks: _Ticks, x_label: str, y_label: str
) -> Html:
    axes, spelled = Axes(low, low + span, list(y_ticks)), current().figures
    across = [(axes.x(t), spelled(f"{t:,.10g}")) for t in x_ticks if low <= t <= low + span]
    up = [(axes.y(tick), spelled(f"{tick:,g}")) for tick in y_ticks]
    return join(
        h("path", d="".join(f"M{LEFT} {y}H{RIGHT}" for y, _ in up), stroke=canvas.LINE),
        (_tick_label(LEFT - 6, y + 5, number, "end") for y, number in up),
        (_tick_label(x, BOTTOM + 18, number, "middle") for x, number in across),
        axis_label((LEFT + RIGHT) / 2, HEIGHT - 9, x_label, RIGHT - LEFT),
        axis_label(-(TOP + BOTTOM) / 2, 17, y_label, TOP + BOTTOM - 12, transform="rotate(-90)"),
    )


def axis_label(x: float, y: float, label: str, room: float, **attributes: object) -> Html:
    label = clipped(label, int(room / 5))
    return canvas.text(x, y, label, fitting(15, label, room), font_weight=600, **attributes)


def clipped(value: object, most: int) -> str:
    """A word or a number in the current language, in at most so many letters."""
    words = local(value if isinstance(value, str) else figures(str(value).replace("-", "−")))
    return words if len(words) <= most else words[: most - 1] + "…"


def fitting(size: float, words: str, room: float) -> float:
    """The font's size, made smaller for words that would be cut off."""
    return min(size, round(room / (_LETTER * max(1, len(local(words)))), 1))


@lru_cache(maxsize=1024)
def _tick_label(x: float, y: float, number: str, anchor: str) -> Html:
    return canvas.text(x, y, number, 14, text_anchor=anchor)


@lru_cache(maxsize=1024, typed=True)
def _bar(x: float, y: float, width: float, is_lit: bool) -> Html:
    return h(
        "rect",
        x=round(x - 0.42 * width, 1),
        y=min(y, BOTTOM - 1),
        width=width * 0.84,
        height=max(BOTTOM - y, 1.0),
        fill=canvas.GOLD if is_lit else BAR,
        stroke=canvas.INK if is_lit else canvas.TEAL,
        stroke_width=2.5 if is_lit else min(1.0, width / 8),
    )


def _legend(entries: Iterable[tuple[Child, str]]) -> Html:
    keys = [(mark, local(name)) for mark, name in entries]
    width = sum(46 + 8 * len(name) for _, name in keys)
    # A long legend first moves to the left, and then shrinks.
    start, scale = max(4, min(LEFT, WIDTH - width)), min(1, (WIDTH - 4) / max(1, width))
    parts, x = [], 0
    for mark, name in keys:
        words = canvas.text(18, 5, name, 14, text_anchor="start")
        place = f"translate({start + scale * (x + 12):.4g} 16)"
        parts.append(h("g", mark, words, transform=[place, scale < 1 and f"scale({scale:.2f})"]))
        x += 46 + 8 * len(name)
    return join(parts)


def _level(x: float, y: float, width: float) -> Html:
    return h("path", d=f"M{x - width / 2:.1f} {y}h{width:.1f}", stroke=canvas.INK, stroke_width=3)


def _ring(x: float, y: float) -> Html:
    return h("circle", cx=x, cy=y, r=4.5, fill="#ffffff", stroke=canvas.RED, stroke_width=2.5)


def highlighted(highlight: int | Iterable[int] | None) -> set[int]:
    if highlight is None:
        return set()
    is_many = isinstance(highlight, Iterable) and not isinstance(highlight, str)
    return set(map(comparable, highlight if is_many else [highlight]))  # type: ignore[arg-type]


def bar_room(results: Iterable[Any]) -> float:
    """The width that each bar may have: 1, unless the results lie much closer or wider apart."""
    ordered = sorted(set(results))
    widest = max(1, (ordered[-1] - ordered[0]) / 40)
    return float(min([widest, *(b - a for a, b in pairwise(ordered))]))


def visible(shares: Shares) -> dict[int, float]:
    """The chances as floats. Of very many, those far too small to see would squeeze the rest."""
    chances = {result: float(chance) for result, chance in shares.items()}
    least = max(chances.values()) / 10**6 if len(chances) > MANY else 0
    return {result: chance for result, chance in chances.items() if chance >= least}


def _tallest_by_pixel(bars: Mapping[int, float], axes: Axes, lit: set[int]) -> dict[int, float]:
    """The same picture from fewer bars, where many would share a column of pixels."""
    tallest = {round(axes.x(result)): result for result in sorted(bars, key=bars.__getitem__)}
    return {result: bars[result] for result in [*sorted(tallest.values()), *lit & set(bars)]}


def _result_ticks(results: Sequence[int], step: int) -> Sequence[float]:
    low, high = min(results), max(results)
    is_whole, digits = all(result % 1 == 0 for result in results), len(f"{round(low)}{round(high)}")
    if is_whole and high - low <= (20 if digits <= 5 else 8):
        return range(low, high + 1, step)
    return ticks(float(low), float(high), 9 if digits <= 8 else 4, whole=is_whole)


def histogram(
    counts: Mapping[int, int] | None = None,
    exact: Shares | None = None,
    *,
    guess: Shares | None = None,
    over: Sequence[int] = (),
    x_label: str = RESULT,
    y_label: str = "",
    unit: str = "rolls",
    step: int = 1,
    highlight: int | Iterable[int] | None = None,
    description: str = "",
    caption: str = "",
    column: Callable[[int], Mapping[str, object]] | None = None,
) -> Html:
    """Bars for the counts, with marks where the exact chances and a guess would put them.

    Without counts the bars are the exact chances. `column` gives each column's own attributes.
    """
    total = sum(counts.values()) if counts else 0
    scale = total or 100
    marks, rings = ({r: scale * p for r, p in visible(s or {}).items()} for s in (exact, guess))
    bars: Mapping[int, float] = counts if counts and total else {}
    if counts is None:
        bars, marks = marks, {}
    results = [*bars, *marks, *rings, *over] or [0]
    low, high, room = min(results), max(results), step if step > 1 else bar_room(results)
    tallest = max([*bars.values(), *marks.values(), *rings.values(), 0]) or 5
    # A wide range has long labels, and the last must not be cut off.
    margin = max(0.6 * room, (high - low) / 25 if high - low > MANY else 0)
    axes = Axes(low - margin, high + margin, ticks(0, tallest, 5, whole=bool(total)))
    width, lit = (RIGHT - LEFT) * room / axes.span, highlighted(highlight)
    if width < 1.5:
        width, bars = 2.0, _tallest_by_pixel(bars, axes, lit)
    shapes = [
        _bar(axes.x(result), axes.y(height), width, result in lit)
        for result, height in bars.items()
        if height
    ]
    shapes += [_level(axes.x(r), axes.y(height), width * 0.9) for r, height in marks.items()]
    shapes += [_ring(axes.x(result), axes.y(height)) for result, height in rings.items()]
    for result in range(low, high + 1) if column else ():
        each = (RIGHT - LEFT) * step / axes.span
        box = {"x": axes.x(result - 0.5), "y": TOP, "width": each, "height": BOTTOM - TOP + 22}
        shapes.append(h("rect", fill="transparent", **box, **(column(result) if column else {})))
    swatch = h("rect", x=-9, y=-8, width=18, height=16, fill=BAR, stroke=canvas.TEAL)
    keys = []
    if bars and (marks or rings):
        keys.append((swatch, amount(unit, total) if total else tr("Exact chance")))
    if marks:
        keys.append((_level(0, 0, 20), EXACT))
    if rings:
        keys.append((_ring(4, 0), tr("Prediction")))
    x_ticks = _result_ticks(results, step)
    y_label = y_label or (AXES[unit] if total or not (exact or guess) else tr("Chance (%)"))
    frame = axes.draw(x_ticks, x_label, y_label)
    words = description or describe_counts(counts or {}, x_label, unit)
    under = textwrap.wrap(local(caption), 60)
    shapes += [canvas.text(WIDTH / 2, HEIGHT + 12 + 18 * n, s, 14) for n, s in enumerate(under)]
    return canvas.picture(WIDTH, HEIGHT + 18 * len(under), words, frame, shapes, _legend(keys))


def word_bars(exact: Distribution, lit: set[Any]) -> Html:
    """A row for each result, since words need the room. Of very many, the likeliest are shown."""
    likeliest = sorted(exact, key=lambda one: (one not in lit, -exact.ways[one]))[:_MOST_ROWS]
    shown = {one: clipped(one, 20) for one in filter(set(likeliest).__contains__, exact)}
    chances = {one: local(fraction_and_percent(exact[one], exact.outcomes)) for one in shown}
    left = 24 + _DIGIT * max(map(len, shown.values()))
    room, tallest = WIDTH - left - 24 - 7.5 * max(map(len, chances.values())), exact[exact.mode]
    shapes, y = [axis_label(WIDTH / 2, 26, exact.name, WIDTH - 24)], 42
    for result, word in shown.items():
        length, is_lit = max(1.0, room * float(exact[result] / tallest)), result in lit
        look = {"fill": BAR, "stroke": canvas.TEAL}
        if is_lit:
            look = {"fill": canvas.GOLD, "stroke": canvas.INK, "stroke_width": "2.5"}
        shapes += [
            canvas.text(left - 8, y + 17, word, 15, text_anchor="end"),
            h("rect", x=left, y=y, width=length, height=24, **look),
            canvas.text(left + length + 8, y + 17, chances[result], 13, text_anchor="start"),
        ]
        y += 30
    if len(shown) < len(exact):
        note = tr("Results shown: {some} of {all}", some=len(shown), all=len(exact))
        shapes.append(canvas.text(WIDTH / 2, y + 14, note, 14, fill=canvas.MUTED))
        y += 22
    return canvas.picture(WIDTH, y + 8, exact.describe(), shapes)


def lines(
    series: Series, x_label: str, y_label: str, level: tuple[str, float] | None = None
) -> Html:
    """A line for each series, and perhaps a named level to compare them with."""
    points = [point for line in series.values() for point in line] or [(0, 0)]
    xs, ys = [x for x, _ in points], [0, *(y for _, y in points), level[1] if level else 0]
    # The last label is centred on its tick, so half of it needs room beyond the line's end.
    overhang = max(0, _DIGIT * len(f"{max(xs):,.0f}") / 2 - (WIDTH - RIGHT))
    margin = (max(xs) - min(xs)) * overhang / (RIGHT - LEFT - overhang)
    axes = Axes(min(xs), max(xs) + margin, ticks(min(ys), max(ys), 5))
    shapes, keys = [], []
    for index, (name, line) in enumerate(series.items()):
        colour, dashes = STROKES[index % len(STROKES)]
        pen = {"fill": "none", "stroke": colour, "stroke_width": 2.5, "stroke_dasharray": dashes}
        shapes.append(
            h("polyline", points=" ".join(f"{axes.x(x)},{axes.y(y)}" for x, y in line), **pen)
        )
        if len(line) <= 40:
            shapes += [h("circle", cx=axes.x(x), cy=axes.y(y), r=3, fill=colour) for x, y in line]
        keys.append((h("path", d="M-12 0h24", **pen), name))
    if level:
        shapes.insert(0, _level((LEFT + RIGHT) / 2, axes.y(level[1]), RIGHT - LEFT))
        keys.append((_level(0, 0, 20), level[0]))
    ends = (
        tr("{name} ends at {value}.", name=name, value=figures(f"{line[-1][1]:.3g}"))
        for name, line in series.items()
        if line
    )
    words = sentences(tr("A line chart of {up} by {across}.", up=y_label, across=x_label), *ends)
    frame = axes.draw(ticks(min(xs), max(xs), whole=True), x_label, y_label)
    return canvas.picture(WIDTH, HEIGHT, words, frame, shapes, _legend(keys))


def intervals(estimates: Mapping[str, tuple[float, float, float]], x_label: str) -> Html:
    """A dot for each estimate, on a bar from its low to its high end."""
    marks = ticks(min(e[1] for e in estimates.values()), max(e[2] for e in estimates.values()))
    axes, bottom = (
        Axes(marks[0], marks[-1] + (marks[1] - marks[0]) / 4, marks),
        52 * len(estimates) + 14,
    )
    shapes = [h("path", d="".join(f"M{axes.x(t)} 10V{bottom}" for t in marks), stroke=canvas.LINE)]
    shapes += [canvas.text(axes.x(tick), bottom + 18, figures(f"{tick:g}"), 14) for tick in marks]
    words = []
    for row, (name, (value, low, high)) in enumerate(estimates.items()):
        y = 50 + 52 * row
        middle, least, most = (figures(f"{number:.1f}") for number in (value, low, high))
        said = tr(
            "{name}: {value}, from {low} to {high}", name=name, value=middle, low=least, high=most
        )
        words.append(said)
        bar = f"M{axes.x(low)} {y - 7}v14m0-7H{axes.x(high)}m0-7v14"
        shapes += [
            canvas.text(LEFT, y - 16, said, fitting(15, said, WIDTH - LEFT), text_anchor="start"),
            h("path", d=bar, stroke=canvas.TEAL, stroke_width=3, fill="none"),
            h("circle", cx=axes.x(value), cy=y, r=5, fill=canvas.INK),
        ]
    label = axis_label((LEFT + RIGHT) / 2, bottom + 40, x_label, 2 * WIDTH - LEFT - RIGHT)
    description = sentences(*(joined("", [phrase, "."]) for phrase in (x_label, *words)))
    return canvas.picture(WIDTH, bottom + 50, description, shapes, label)
