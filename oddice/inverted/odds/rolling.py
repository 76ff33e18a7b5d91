"""Many single rolls at once."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from oddice.base.errors import InvalidInput, whole
from oddice.base.terminal import progress_bar
from oddice.chance.dice import Seed, generator
from oddice.inverted.odds.hands import Array
from oddice.inverted.odds.weighted_dice import Weights, check_size, load

if TYPE_CHECKING:
    import pandas as pd

MAX_ROLLS = 200_000_000
MAX_THROWS = 2_000_000_000
MAX_FACES = 50_000_000
_BATCH = 2**17


def simulate(
    rolls: int, seed: Seed = None, *, dice: int = 5, sides: int = 6, weights: Weights = None
) -> Array:
    """The results of so many `rolls`, as an array of 32-bit integers.

    Each roll is of so many `dice` with so many `sides`. `weights` loads them: a number for each
    face, or such a list for each die.
    `seed` is a whole number, which makes the outcome repeatable, or a NumPy Generator.

    >>> from oddice import inverted
    >>> inverted.simulate(4, seed=1).tolist()
    [9, 11, 9, 8]
    """
    rolls, dice, sides = _checked(rolls, dice, sides, MAX_THROWS)
    load(dice, sides, weights)
    rng, results = generator(seed), np.empty(rolls, np.int32)
    if weights is None and sides**dice < 2**16 and sides > 1:
        every = every_result(dice, sides)
        for part in np.split(results, range(_BATCH, rolls, _BATCH)):
            every.take(rng.integers(0, len(every), len(part), np.uint32), out=part, mode="clip")
        return results
    step = max(1, 8 * _BATCH // max(dice, sides))
    with progress_bar("Rolling", rolls > 20 * step) as show:
        for start in range(0, rolls, step):
            part = results[start : start + step]
            faces = roll_faces(len(part), rng, dice=dice, sides=sides, weights=weights)
            part[:] = results_of(faces, sides)
            show(start / rolls)
    return results


def roll_faces(
    rolls: int, seed: Seed = None, *, dice: int = 5, sides: int = 6, weights: Weights = None
) -> Array:
    """The faces of so many `rolls`, as an array: a row for each roll and a column for each die.

    Each roll is of so many `dice` with so many `sides`. `weights` loads them: a number for each
    face, or such a list for each die.
    `seed` is a whole number, which makes the outcome repeatable, or a NumPy Generator.

    >>> from oddice import inverted
    >>> inverted.roll_faces(2, seed=1).tolist()
    [[3, 4, 5, 6, 1], [1, 5, 6, 2, 2]]
    """
    rolls, dice, sides = _checked(rolls, dice, sides, MAX_FACES)
    rng = generator(seed)
    if weights is None:
        return rng.integers(1, sides + 1, (rolls, dice), np.int32)
    chances = ([weight / sum(die) for weight in die] for die in load(dice, sides, weights))
    return np.stack([rng.choice(sides, rolls, p=p).astype(np.int32) + 1 for p in chances], axis=1)


def simulate_rolls(
    rolls: int, seed: Seed = None, *, dice: int = 5, sides: int = 6, weights: Weights = None
) -> pd.DataFrame:
    """A DataFrame with a row for each of so many `rolls`: each die, and the result.

    Each roll is of so many `dice` with so many `sides`. `weights` loads them: a number for each
    face, or such a list for each die.
    `seed` is a whole number, which makes the outcome repeatable, or a NumPy Generator.

    >>> from oddice import inverted
    >>> inverted.simulate_rolls(1, seed=1, dice=3)
       die_1  die_2  die_3  result
    0      3      4      5       9
    """
    import pandas as pd

    faces = roll_faces(rolls, seed, dice=dice, sides=sides, weights=weights)
    columns = {f"die_{die + 1}": faces[:, die] for die in range(dice)}
    return pd.DataFrame(columns | {"result": results_of(faces, sides)})


def results_of(faces: Array, sides: int = 6) -> Array:
    """`score` for each row."""
    results = np.empty(len(faces), np.int32)
    # In batches, as each row needs a place for every side.
    step = max(1, 8 * _BATCH // sides)
    for start in range(0, len(faces), step):
        part = faces[start : start + step]
        missing = np.ones((len(part), sides + 1), bool)
        missing[np.arange(len(part))[:, None], part] = False
        results[start : start + step] = missing @ np.arange(sides + 1, dtype=np.int32)
    return results


@cache
def every_result(dice: int, sides: int) -> Array:
    results = results_of(np.indices((sides,) * dice).reshape(dice, -1).T + 1, sides)
    results.flags.writeable = False
    return results


def _checked(rolls: int, dice: int, sides: int, most: int) -> tuple[int, int, int]:
    rolls = whole(rolls, "The number of rolls", 0, MAX_ROLLS)
    dice, sides = check_size(dice, sides)
    if rolls * dice > most:
        raise InvalidInput(f"Rolls × dice must be at most {most:,}, not {rolls * dice:,}.")
    return rolls, dice, sides
