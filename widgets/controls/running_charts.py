"""Charts of how a frequency or a mean has moved as the rolls came in."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from oddice.base.markup import Html
from oddice.base.messages import tr
from oddice.drawing import charts

_POINTS = 120
_ROLLS = tr("Rolls so far")


def running_frequency(
    hits: NDArray[Any], name: str, exact: float | None = None, across: str = _ROLLS
) -> Html:
    # An axis can't be drawn up to a chance that is all but 0.
    level = None if exact is None else (tr("Exact"), round(100 * exact, 9))
    return running_means({name: 100.0 * hits}, tr("Relative frequency (%)"), level, across)


def running_means(
    series: Mapping[str, NDArray[Any]],
    label: str,
    level: tuple[str, float] | None = None,
    across: str = _ROLLS,
) -> Html:
    means = {name: _means(values) for name, values in series.items()}
    return charts.lines(means, across, label, level)


def _means(values: NDArray[Any]) -> list[tuple[float, float]]:
    count = len(values)
    spots = np.unique(
        np.concatenate([np.geomspace(1, count, _POINTS // 3), np.linspace(1, count, _POINTS)])
        .round()
        .astype(int)
    )
    # The first few rolls of a long run swing so far that they would flatten all the rest.
    spots = spots[spots >= min(20, count // 25)]
    return list(zip(spots.tolist(), (np.cumsum(values)[spots - 1] / spots).tolist(), strict=True))
