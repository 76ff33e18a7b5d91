"""The same charts as matplotlib axes, for notebooks."""

from collections.abc import Iterable, Mapping

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from oddice.drawing import canvas
from oddice.drawing.charts import BAR, STROKES, Series, Shares, highlighted


def histogram(
    counts: Mapping[int, int] | None,
    exact: Shares,
    ax: Axes | None = None,
    highlight: int | Iterable[int] | None = None,
    x_label: str = "Result",
) -> Axes:
    ax = _axes(ax, x_label, "Share of rolls" if counts else "Chance")
    chances = {result: float(chance) for result, chance in exact.items()}
    total, lit = sum((counts or {}).values()), highlighted(highlight)
    bars = {result: count / total for result, count in counts.items()} if counts else chances
    fills = [canvas.GOLD if result in lit else BAR for result in bars]
    hatches = ["//" if result in lit else "" for result in bars]
    label = f"{total:,} rolls" if counts else "Exact"
    ax.bar(
        list(bars),
        list(bars.values()),
        color=fills,
        hatch=hatches,
        edgecolor=canvas.TEAL,
        label=label,
    )
    if counts:
        marks = {"color": canvas.INK, "markersize": 12, "markeredgewidth": 2, "label": "Exact"}
        ax.plot(list(chances), list(chances.values()), "_", **marks)  # type: ignore[arg-type]
        ax.legend()
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    return ax


def lines(series: Series, x_label: str, y_label: str, ax: Axes | None = None) -> Axes:
    ax = _axes(ax, x_label, y_label)
    for (name, line), (colour, _), style in zip(
        series.items(), STROKES, ("o-", "s--"), strict=False
    ):
        ax.plot([x for x, _ in line], [y for _, y in line], style, color=colour, label=name)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.legend()
    return ax


def estimates(
    values: Mapping[str, tuple[float, float, float]], x_label: str, ax: Axes | None = None
) -> Axes:
    ax = _axes(ax, f"{x_label}, with its 95% interval", "Strategy")
    for row, (value, low, high) in enumerate(values.values()):
        ax.errorbar(value, -row, xerr=[[value - low], [high - value]], fmt="o", color=canvas.TEAL)
    ax.set_yticks([-row for row in range(len(values))], list(values), parse_math=False)
    ax.set_ylim(0.5 - len(values), 0.5)
    return ax


def _axes(ax: Axes | None, x_label: str, y_label: str) -> Axes:
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots(figsize=(7, 3.5), layout="constrained")[1]
    ax.set_xlabel(x_label, parse_math=False)
    ax.set_ylabel(y_label, parse_math=False)
    ax.spines[["top", "right"]].set_visible(False)
    return ax
