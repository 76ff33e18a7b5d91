"""What each student's experiment adds to the class's picture of a lesson, and that picture."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from oddice.base.markup import Html
from oddice.base.messages import tr, trn
from oddice.drawing import charts, crowds
from oddice.inverted import distribution

Sample: TypeAlias = Mapping[str, Any]
"""Whole numbers, in lists by name. A student's device made it, so any part may be amiss."""

FEW = 10
"""The size of a small sample."""
STEADY = 1000
"""The size of one whose frequencies have settled."""
RESULTS = range(1, 21)
REVEAL_CHANCES = tr("Reveal the exact chances")
_LARGEST = 10**7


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


def tallies_in(samples: Sequence[Sample], name: str, possible: Iterable[int]) -> list[Counter[int]]:
    return [counts for sample in samples if (counts := counts_in(sample, name, possible))]


def together(each: Sequence[Counter[int]]) -> Counter[int]:
    return sum(each, Counter[int]())


def size_of(counts: Counter[int]) -> str:
    return trn("{n} roll by the class.", "{n} rolls by the class.", counts.total())


def count_lit(dots: Sequence[crowds.Dot]) -> int:
    return sum(dot.lit for dot in dots)


def _all_rolls(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    if not (counts := together(tallies_in(samples, "rolls", RESULTS))):
        return None
    findings = [size_of(counts)]
    if revealed:
        findings.append(tr("The black marks show the exact chances."))
    exact = distribution() if revealed else None
    return Pooled(charts.histogram(counts, exact, over=RESULTS), findings)


def _everyones_rolls(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    if not (each := tallies_in(samples, "rolls", RESULTS)):
        return None
    words = tr("Each chart is one student’s results, from 1 to 20. Why do they differ?")
    return Pooled(crowds.small_charts(each, RESULTS), [words])


ROLLS = (
    Pool("rolls", tr("All our rolls"), _all_rolls, REVEAL_CHANCES),
    Pool("each", tr("Everyone’s own chart"), _everyones_rolls),
)
"""Of a room's rolls of five dice, which it has without being sent a sample."""
