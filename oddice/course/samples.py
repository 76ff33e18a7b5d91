"""What each student's experiment adds to the class's picture of a lesson, and that picture."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from oddice.base.markup import Html

__all__ = ["FEW", "Sample", "counts_in", "numbers_in", "pooled_steps", "tally"]

Sample: TypeAlias = Mapping[str, Any]
"""Whole numbers, in lists by name. A student's device made it, so any part may be amiss."""

FEW = 10
"""The size of a small sample."""
_LARGEST = 10**7
_POOLED_STEPS = {
    "1": ("experiment",),
    "3": ("experiment",),
    "4": ("experiment",),
    "5": ("experiment",),
    "6": ("experiment",),
    "7": ("experiment", "p-value"),
    "8": ("experiment", "shuffle"),
}


def pooled_steps(lesson: str) -> tuple[str, ...]:
    """Lesson 2 sends no sample, as its room has the rolls themselves."""
    return _POOLED_STEPS.get(lesson, ())


def tally(values: ArrayLike) -> list[list[int]]:
    """Each value with its count."""
    found, counts = np.unique(values, return_counts=True)
    return [[int(value), int(count)] for value, count in zip(found, counts, strict=True)]


def numbers_in(sample: Sample, name: str, size: int, least: int = 0) -> list[int]:
    """Just so many whole numbers, or else none."""
    return _numbers(sample.get(name), size, least)


def counts_in(sample: Sample, name: str, possible: Iterable[int]) -> Counter[int]:
    """A `tally`. It is empty unless all its values are possible."""
    listed, values = sample.get(name), set(possible)
    pairs = [_numbers(pair, 2, 0) for pair in listed] if isinstance(listed, list) else []
    if not all(pair and pair[0] in values for pair in pairs):
        return Counter()
    return Counter({value: count for value, count in pairs if count})


def _numbers(found: Any, size: int, least: int) -> list[int]:
    if not isinstance(found, list) or len(found) != size:
        return []
    return found if all(type(n) is int and least <= n <= _LARGEST for n in found) else []


class Pooled(NamedTuple):
    picture: Html
    findings: Sequence[str]
    """Sentences to go under it."""


class Pool(NamedTuple):
    id: str
    title: str
    draw: Callable[[Sequence[Sample], bool], Pooled | None]
    """From the samples, and whether the exact answer is revealed. None until there is data."""
    reveals: str = ""
    """The words on the teacher's switch, if there is anything to reveal."""
