"""The lab's dice, and their weights: checked, as bars, and in words."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, NamedTuple

from oddice.base.errors import InvalidInput, quote, whole
from oddice.base.messages import trn
from oddice.chance.dice import NUMBER_OF_DICE, NUMBER_OF_SIDES
from oddice.inverted.odds.weighted_dice import Die, Weight, load

MAX_DICE, MAX_SIDES, HEAVIEST = 30, 20, 12
_FAIR = 4


class LabDice(NamedTuple):
    number: int
    weights: tuple[Weight, ...]
    plain: bool
    """Whether a roll's result is its ordinary sum."""

    def written(self) -> dict[str, Any]:
        are_whole = all(type(weight) is int for weight in self.weights)
        weights = self.weights if are_whole else lowest_terms(self.weights)
        # As text, since a browser rounds long numbers.
        return {"dice": self.number, "weights": list(map(str, weights)), "plain": self.plain}

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> LabDice:
        whole(len(data["weights"]), NUMBER_OF_SIDES, 2, MAX_SIDES)
        number = whole(data["dice"], NUMBER_OF_DICE, 1, MAX_DICE)
        return cls(number, tuple(map(int, data["weights"])), data["plain"])

    def describe(self) -> str:
        if is_loaded(self.weights):
            return trn(
                "{n} die with {sides} sides, loaded with weights {weights}.",
                "{n} dice with {sides} sides, loaded with weights {weights}.",
                self.number,
                sides=len(self.weights),
                weights=in_words(self.weights),
            )
        return trn(
            "{n} die with {sides} sides, fair.",
            "{n} dice with {sides} sides, fair.",
            self.number,
            sides=len(self.weights),
        )


def fair(sides: int) -> tuple[Weight, ...]:
    return (1,) * whole(sides, NUMBER_OF_SIDES, 2, MAX_SIDES)


def one_die(weights: Iterable[Weight], sides: int) -> tuple[Weight, ...]:
    is_list = isinstance(weights, Iterable) and not isinstance(weights, str | Mapping | set)
    given = tuple(islice(weights, sides + 1)) if is_list else ()
    if len(given) != sides or any(isinstance(weight, Iterable) for weight in given):
        raise InvalidInput(
            f"These dice have {sides} sides, so give a list of {sides} weights, "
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
