"""Something to roll again and again, with its exact distribution."""

from collections.abc import Callable
from itertools import product
from typing import TypeAlias

import numpy as np

from oddice.base.errors import whole
from oddice.base.messages import tr
from oddice.chance.dice import FACES
from oddice.chance.distribution import Distribution
from oddice.inverted.odds.hands import Array
from oddice.inverted.odds.rolling import every_result
from oddice.inverted.scoring import score

Measure: TypeAlias = Callable[[tuple[int, ...]], int]

_RESULT = tr("Result")


class Trial:
    """`measure` turns a roll into a whole number, or into True or False for an event."""

    def __init__(self, dice: int = 5, measure: Measure = score, name: str = _RESULT) -> None:
        self.dice, self.name = whole(dice, tr("The number of dice"), 1, 5), name
        self.is_inverted = measure is score
        shape = (len(FACES),) * dice
        if self.is_inverted:
            self._values = every_result(dice, len(FACES)).reshape(shape)
        else:
            self._values = np.array(
                [measure(roll) for roll in product(FACES, repeat=dice)]
            ).reshape(shape)
        self.is_event = self._values.dtype == bool
        values, counts = np.unique(self._values.astype(int), return_counts=True)
        self.exact = Distribution(dict(zip(values.tolist(), counts.tolist(), strict=True)), name)

    def of(self, faces: Array) -> Array:
        """The measure of each row of faces."""
        values: Array = self._values[tuple(faces.T - 1)].astype(int)
        return values
