"""The weights of the lab's dice: checked, as bars, and in words."""

import math
from collections.abc import Iterable, Mapping
from itertools import islice

from oddice.base.errors import InvalidInput, quote, whole
from oddice.chance.dice import NUMBER_OF_SIDES
from oddice.inverted.odds.weighted_dice import Die, Weight, load

MAX_SIDES, HEAVIEST = 20, 12
_FAIR = 4


def fair(sides: int) -> tuple[Weight, ...]:
    return (1,) * whole(sides, NUMBER_OF_SIDES, 2, MAX_SIDES)


def one_die(weights: Iterable[Weight], sides: int) -> tuple[Weight, ...]:
    is_list = isinstance(weights, Iterable) and not isinstance(weights, str | Mapping | set)
    given = tuple(islice(weights, sides + 1)) if is_list else ()
    if len(given) != sides or any(isinstance(weight, Iterable) for weight in given):
        raise InvalidInput(
            f"The lab's dice have {sides} sides, so give a list of {sides} weights, "
            f"not {quote(weights)}."
        )
    return given


def heights(weights: tuple[Weight, ...]) -> list[int]:
    """Weights from code may be any numbers, which the bars can only come close to."""
    if set(weights) == {1}:
        return [_FAIR] * len(weights)
    if all(weight == int(weight) and weight <= HEAVIEST for weight in weights):
        return [int(weight) for weight in weights]
    return [math.ceil(HEAVIEST * (weight / max(weights))) for weight in weights]


def lowest_terms(weights: tuple[Weight, ...]) -> Die:
    return load(1, len(weights), weights)[0]


def is_loaded(weights: tuple[Weight, ...]) -> bool:
    return len(set(weights)) > 1


def in_words(weights: tuple[Weight, ...]) -> str:
    return ", ".join(map(str, lowest_terms(weights)))
