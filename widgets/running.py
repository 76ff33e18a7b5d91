"""The chart of how often a result has come up so far."""

import numpy as np

from oddice.drawing import charts
from oddice.drawing.markup import Html
from oddice.inverted.hands import Array

_POINTS = 150


def running_frequency(hits: Array, name: str, exact: float | None = None) -> Html:
    """Spaced so that the wild start and the calm end both show."""
    spots = np.unique(np.concatenate([np.geomspace(1, len(hits), _POINTS // 3), np.linspace(1, len(hits), _POINTS)]).astype(int))
    # The first few rolls of a long run swing to 100% and would flatten all the rest.
    spots = spots[spots >= min(20, len(hits) // 25)]
    shares = 100 * np.cumsum(hits)[spots - 1] / spots
    line = list(zip(spots.tolist(), shares.tolist(), strict=True))
    level = None if exact is None else ("Exact", 100 * exact)
    return charts.lines({name: line}, "Rolls so far", "Relative frequency (%)", level)
