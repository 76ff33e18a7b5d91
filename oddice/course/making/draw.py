"""The random choices behind a question, which are the same on every machine."""

import random
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


class Again(Exception):
    """These numbers make a poor question, so others are drawn."""


def need(*conditions: object) -> None:
    """Draws the numbers again unless all of these hold."""
    if not all(conditions):
        raise Again


class Draw:
    """It uses only `random()`, the one method that Python keeps the same in every version."""

    def __init__(self, seed: str) -> None:
        self._next = random.Random(seed).random

    def between(self, least: int, most: int, step: int = 1) -> int:
        return self.one_of(range(least, most + 1, step))

    def one_of(self, items: Iterable[T]) -> T:
        """Never give it a set, whose order differs from run to run."""
        pool = items if isinstance(items, range | tuple | list) else list(items)
        need(pool)
        return pool[int(self._next() * len(pool))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._next())

    def some(self, count: int, items: Iterable[T]) -> list[T]:
        """So many different ones, in any order."""
        chosen = self.shuffled(items)[:count]
        need(len(chosen) == count)
        return chosen
