"""Inside a notebook's kernel: words for each chart, for a reader who can't see it."""

from typing import Any

from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.container import BarContainer, ErrorbarContainer
from matplotlib.figure import Figure

from oddice.base.words import listed
from oddice.widgets.runtime.context import shell

_MOST_LISTED = 8


def describe_all() -> None:
    """From now on, a figure's plain text says what it shows."""
    shell().config.InlineBackend.figure_formats = {"retina"}
    # The first figure starts the backend, which clears the formatters of figures.
    pyplot.close(pyplot.figure())
    shell().display_formatter.formatters["text/plain"].for_type(
        Figure, lambda figure, printer, _: printer.text(described(figure))
    )


def described(figure: Figure) -> str:
    figure.draw_without_rendering()
    return " ".join(f"{words}." for ax in figure.axes for words in _sentences(ax) if words)


def _sentences(ax: Axes) -> list[str]:
    bars = [one for one in ax.containers if isinstance(one, BarContainer)]
    legend = ax.get_legend()
    names = [text.get_text() for text in legend.get_texts()] if legend else []
    return [
        f"{_kind(ax)}: {ax.get_title()}" if ax.get_title() else _kind(ax),
        _axis("Across", ax.xaxis),
        _axis("Up", ax.yaxis),
        f"It shows {listed(names)!s}" if names else "",
        _tallest(ax, bars[0]) if len(bars) == 1 and bars[0].orientation == "vertical" else "",
    ]


def _kind(ax: Axes) -> str:
    if any(isinstance(one, BarContainer) for one in ax.containers):
        return "A bar chart"
    if any(isinstance(one, ErrorbarContainer) for one in ax.containers):
        return "A chart of estimates with their intervals"
    if any(isinstance(one, PathCollection) for one in ax.collections):
        return "A scatter plot"
    # A box plot is made of many lines, and has nothing else to know it by.
    return "A line chart" if 0 < len(ax.lines) < 6 else "A chart"


def _axis(direction: str, axis: Any) -> str:
    low, high = sorted(axis.get_view_interval())
    ticks = zip(axis.get_majorticklocs(), axis.get_majorticklabels(), strict=True)
    marks = [label.get_text() for at, label in ticks if low <= at <= high and label.get_text()]
    is_named = len(marks) <= _MOST_LISTED and any(map(str.isalpha, "".join(marks)))
    scale = (
        f"marked {marks[0]} to {marks[-1]}" if marks[1:] and not is_named else str(listed(marks))
    )
    return f"{direction}: {', '.join(filter(None, (axis.get_label_text(), scale)))}"


def _tallest(ax: Axes, bars: BarContainer) -> str:
    at = max(bars, key=lambda bar: bar.get_height()).get_center()[0]
    ticks = zip(ax.get_xticks(), ax.get_xticklabels(), strict=True)
    name = next((label.get_text() for tick, label in ticks if abs(tick - at) < 1e-6), "")
    return f"The tallest bar is at {name or format(at, '.4g')}"
