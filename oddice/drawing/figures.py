"""The same charts as matplotlib axes, for notebooks."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import to_rgba
from matplotlib.ticker import (
    FixedLocator,
    Formatter,
    MaxNLocator,
    PercentFormatter,
    ScalarFormatter,
)
from matplotlib.typing import ColorType

from oddice.base.errors import InvalidInput, quote
from oddice.base.language import ENGLISH, current
from oddice.base.messages import local, tr, trc
from oddice.chance.distribution import RESULT
from oddice.chance.exact import in_order
from oddice.drawing import canvas
from oddice.drawing.chart_words import EXACT, amount
from oddice.drawing.charts import (
    BAR,
    MANY,
    STROKES,
    Series,
    Shares,
    bar_room,
    clipped,
    highlighted,
    visible,
)

# Patterns as well as colours, so that the charts can be told apart in grey.
_LAYERS = (
    (BAR, ""),
    (canvas.RED, "\\\\\\"),
    (canvas.BLUE, "..."),
    (canvas.GOLD_DARK, "xxx"),
    ("#7b3fa0", "---"),
    (canvas.INK, "|||"),
)
_LAYER = "oddice-histogram"

_EXACT_MARKS = "oddice-exact"
_MOST_TICKS = 52


class _Numbers(ScalarFormatter):
    """A figure is drawn later than it is made, so its ticks remember their language."""

    def __init__(self) -> None:
        super().__init__()
        self._language = current()

    def __call__(self, x: float, pos: int | None = None) -> str:
        return self._language.figures(super().__call__(x, pos))


class _Percentages(PercentFormatter):
    def __init__(self) -> None:
        super().__init__(xmax=1)
        self._language = current()

    def __call__(self, x: float, pos: int | None = None) -> str:
        return self._language.figures(super().__call__(x, pos))


class _Words(Formatter):
    """Labels 0, 1, 2… with results. A later chart on the same axes keeps their places."""

    def __init__(self) -> None:
        self.places: dict[Any, int] = {}
        self.labels: list[str] = []

    def __call__(self, x: float, pos: int | None = None) -> str:
        # Ticks are made afresh as a figure is drawn, so parse_math=False would not last.
        return self.labels[round(x)].replace("$", r"\$") if 0 <= x < len(self.labels) - 0.5 else ""

    @classmethod
    def on(cls, axis: Axis, results: Iterable[Any]) -> "_Words":
        earlier = axis.get_major_formatter()
        words = earlier if isinstance(earlier, _Words) else cls()
        for result in results:
            if result not in words.places:
                words.places[result] = len(words.labels)
                words.labels.append(clipped(result, 20))
        return words

    def label(self, axis: Axis) -> None:
        axis.set_major_formatter(self)
        axis.set_major_locator(FixedLocator(range(len(self.labels)), nbins=_MOST_TICKS))
        if axis is axis.axes.xaxis and len(self.labels) * (max(map(len, self.labels)) + 1) > 70:
            axis.set_tick_params(labelrotation=90)


def word_bars(
    counts: Mapping[Any, int] | None,
    exact: Mapping[Any, Any],
    ax: Axes | None,
    highlight: Iterable[Any],
    x_label: str,
    *,
    label: str | None = None,
    color: ColorType | None = None,
) -> Axes:
    """A histogram of results that are not all numbers."""
    ax = _axes(ax, x_label, "")
    words = _Words.on(ax.xaxis, [*exact, *(counts or ())])
    seen, chances = ({words.places[r]: n for r, n in one.items()} for one in (counts or {}, exact))
    lit = [words.places[result] for result in highlight if result in words.places]
    histogram(seen, chances, ax, lit, x_label, label=label, color=color)
    words.label(ax.xaxis)
    return ax


def bubbles(
    chances: Mapping[tuple[Any, Any], Any], labels: Sequence[str], title: str, ax: Axes | None
) -> Axes:
    """A disc for each pair of values, whose area follows its chance."""
    ax = _axes(ax, *labels)
    places = []
    for axis, values in zip((ax.xaxis, ax.yaxis), zip(*chances, strict=True), strict=True):
        if any(isinstance(value, str) for value in values):
            words = _Words.on(axis, in_order(dict.fromkeys(values)))
            words.label(axis)
            places.append([float(words.places[value]) for value in values])
        else:
            is_whole = all(value % 1 == 0 for value in values)
            axis.set_major_locator(MaxNLocator(integer=is_whole, steps=[1, 2, 5, 10]))
            places.append(list(map(float, values)))
    xs, ys = places
    across, up = len(set(xs)), len(set(ys))
    widest, shares = min(40, 300 / across, 150 / up), list(map(float, chances.values()))
    scale = widest**2 / max(shares)
    ax.scatter(xs, ys, [scale * p for p in shares], BAR, edgecolors=canvas.TEAL, linewidths=0.7)
    ax.margins(max(0.03, 0.8 / across), max(0.03, 0.8 / up))
    ax.set_title(local(title), parse_math=False)
    return ax


def histogram(
    counts: Mapping[int, int] | None,
    exact: Shares,
    ax: Axes | None = None,
    highlight: int | Iterable[int] | None = None,
    x_label: str = RESULT,
    *,
    label: str | None = None,
    color: ColorType | None = None,
) -> Axes:
    """Bars for the counts, with marks for the exact chances. Without counts, bars for those."""
    try:
        fill = None if color is None else to_rgba(color)
    except ValueError:
        raise InvalidInput(f'{quote(color)} is not a colour. Try "orange" or "#1d5fb8".') from None
    total = sum((counts or {}).values())
    ax = _axes(ax, x_label, tr("Share of rolls") if total else trc("chart axis", "Chance"))
    chances = visible(exact)
    bars = {result: n / total for result, n in counts.items()} if counts and total else chances
    name = (local(amount("rolls", total)) if total else "_chances") if label is None else str(label)
    _bars(ax, bars, bar_room([*bars, *chances]), highlighted(highlight), name, fill)
    if total:
        size = max(2, min(12, 400 / len(chances)))
        marks: dict[str, Any] = {"color": canvas.INK, "markersize": size, "markeredgewidth": 2}
        is_named = any(line.get_gid() == _EXACT_MARKS for line in ax.get_lines())
        marks["gid"] = None if is_named else _EXACT_MARKS
        key = "_exact" if is_named else local(EXACT)
        ax.plot(list(map(float, chances)), list(chances.values()), "_", label=key, **marks)
    if ax.get_legend_handles_labels()[1]:
        for text in ax.legend().get_texts():
            text.set_parse_math(False)
    is_whole = all(result % 1 == 0 for result in chances)
    ax.xaxis.set_major_locator(MaxNLocator(integer=is_whole, steps=[1, 2, 5, 10], min_n_ticks=1))
    ax.yaxis.set_major_formatter(_Percentages())
    return ax


def _bars(
    ax: Axes,
    heights: Mapping[Any, float],
    gap: float,
    lit: set[int],
    label: str,
    color: ColorType | None,
) -> None:
    """Bars over earlier ones are see-through, or only dots at their tops, to hide nothing."""
    layer = sum(artist.get_gid() == _LAYER for artist in ax.get_children())
    usual, hatch = _LAYERS[layer % len(_LAYERS)]
    fill = color or usual
    edge = canvas.TEAL if fill == BAR else fill
    xs, ys = list(map(float, heights)), list(heights.values())
    if len(heights) > MANY:
        # Each bar is an object of its own, and thousands of them take many seconds.
        if layer:
            ax.plot(xs, ys, ".", color=fill, markersize=3, gid=_LAYER, label=label)
        else:
            ax.vlines(xs, 0, ys, color=fill, gid=_LAYER, label=label)
        shown = [result for result in heights if result in lit]
        ax.vlines(list(map(float, shown)), 0, [heights[r] for r in shown], color=canvas.GOLD)
        ax.set_ylim(bottom=0, auto=None)
        return
    face = to_rgba(fill, 0.3 if layer else None)
    bars = ax.bar(xs, ys, 0.8 * gap, color=face, edgecolor=edge, hatch=hatch, linewidth=0.7)
    bars[0].set_gid(_LAYER)
    plain = [bar for result, bar in zip(heights, bars, strict=True) if result not in lit]
    # A legend copies the first bar of a group, which may be highlighted.
    (plain[0] if plain and next(iter(heights)) in lit else bars).set_label(label)
    for result, bar in zip(heights, bars, strict=True):
        if result in lit:
            bar.set(facecolor=canvas.GOLD, hatch="//")


def lines(series: Series, x_label: str, y_label: str, ax: Axes | None = None) -> Axes:
    ax = _axes(ax, x_label, y_label)
    for (name, line), (colour, _), style in zip(
        series.items(), STROKES, ("o-", "s--"), strict=False
    ):
        ax.plot([x for x, _ in line], [y for _, y in line], style, color=colour, label=local(name))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.legend()
    return ax


def estimates(
    values: Mapping[str, tuple[float, float, float]], x_label: str, ax: Axes | None = None
) -> Axes:
    ax = _axes(ax, x_label, tr("Strategy"))
    for row, (value, low, high) in enumerate(values.values()):
        ax.errorbar(value, -row, xerr=[[value - low], [high - value]], fmt="o", color=canvas.TEAL)
    ax.set_yticks([-row for row in range(len(values))], list(map(local, values)), parse_math=False)
    ax.set_ylim(0.5 - len(values), 0.5)
    return ax


def _axes(ax: Axes | None, x_label: str, y_label: str) -> Axes:
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots(figsize=(7, 3.5), layout="constrained")[1]
    if not hasattr(ax, "set_xlabel"):
        raise InvalidInput(f"Give one set of matplotlib axes to draw on, not {quote(ax)}.")
    ax.set_xlabel(local(x_label), parse_math=False)
    ax.set_ylabel(local(y_label), parse_math=False)
    if current() is not ENGLISH:
        for axis in (ax.xaxis, ax.yaxis):
            if type(axis.get_major_formatter()) is ScalarFormatter:
                axis.set_major_formatter(_Numbers())
    ax.spines[["top", "right"]].set_visible(False)
    return ax
