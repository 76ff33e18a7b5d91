"""Once, then ten times, then thousands: what every experiment shares."""

from __future__ import annotations

import secrets
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from oddice.base.errors import whole
from oddice.base.messages import tr
from oddice.chance.dice import generator
from oddice.course.batches import batches_in
from oddice.course.counts import Counts, Result
from oddice.course.steps import Entry, Part
from oddice.inverted.odds.hands import Array

if TYPE_CHECKING:
    from numpy.random import Generator

_MOST_BATCHES = 2000


class Repeated(Part):
    """Each size is offered once the one before has been tried.

    A batch's record has only its size and its seed, which give the same data again.
    """

    comes_first = True
    is_pooled = False
    joins_the_rolls = False
    """Whether its dice are also added to the room's rolls of five dice."""
    name = ""

    def __init__(self, sizes: Sequence[int], need: int | None, limit: int) -> None:
        self.sizes, self._limit = sizes, limit
        self._need = max(sizes, default=1) if need is None else need
        self.start(0)

    def start(self, seed: int) -> None:
        self._seed = seed
        self.records: list[Entry] = []
        """Those that count."""
        self._batches: list[Array] = []
        self._drawn: dict[tuple[int, ...], Array] = {}
        self._entered: dict[str, Array] = {}

    def read(self, records: Sequence[Entry]) -> None:
        """Two devices together may pass the limit, and what is past it is not shown."""
        self.records, self._batches, left = [], [], self._limit
        for record in batches_in(records):
            if left > 0:
                self._batches.append(self._data_of(record)[:left])
                self.records.append(record)
                left -= len(self._batches[-1])

    def _data_of(self, record: Entry) -> Array:
        if record.kind == "batch":
            return self._batch(record.data["size"], record.data["seed"])
        if record.id not in self._entered:
            self._entered[record.id] = self.entered(record)
        return self._entered[record.id]

    def _batch(self, size: int, seed: Sequence[int]) -> Array:
        if (key := (whole(size, "A batch", 1, self._limit), *seed)) not in self._drawn:
            self._drawn[key] = self._draw_from(tuple(seed), size)
        return self._drawn[key]

    def _draw_from(self, seed: tuple[int, ...], count: int) -> Array:
        return self.draw(generator(seed[0], *seed[1:]), count)

    def draw(self, rng: Generator, count: int) -> Array:
        raise NotImplementedError

    def entered(self, record: Entry) -> Array:
        """The data for a record of real dice."""
        raise ValueError(record.kind)

    def news(self) -> str:
        """The state of things, in a sentence."""
        raise NotImplementedError

    def label(self, size: int) -> str:
        """Of the button for a batch."""
        raise NotImplementedError

    def ask_for(self, more: int) -> str:
        raise NotImplementedError

    @property
    def count(self) -> int:
        return sum(map(len, self._batches))

    @property
    def data(self) -> Array:
        return np.concatenate(self._batches)

    def results(self) -> list[Result]:
        """What each trial gave, in order."""
        found: list[Result] = self.data.tolist() if self.count else []
        return found

    def share(self, result: Result = True) -> Fraction:
        """Of the student's trials that gave it."""
        return Fraction(self.results().count(result), self.count)

    def counts(self) -> Counts:
        return Counts(self.name, Counter(self.results()))

    @property
    def is_full(self) -> bool:
        return self.count >= self._limit or len(self.records) >= _MOST_BATCHES

    @property
    def offered(self) -> list[int]:
        if self.is_full:
            return []
        needed = [0, *self.sizes]
        return [size for size, need in zip(self.sizes, needed, strict=False) if self.count >= need]

    @property
    def todo(self) -> str:
        if self.count >= self._need:
            return ""
        # "Roll 2,000 more" would point at the button for 2,000, which may not be on offer yet.
        if 0 < len(offered := self.offered) < len(self.sizes):
            return tr("Press “{button}”.", button=self.label(offered[-1]))
        return self.ask_for(self._need - self.count)

    def _stem(self) -> list[int]:
        """How each of this student's batches' seeds begins."""
        return [self._seed, 0]

    def new_batch(self, size: int) -> dict[str, object]:
        """The data of its record."""
        size, seed = min(size, self._limit - self.count), [*self._stem(), secrets.randbits(48)]
        # Drawn now, so that a fault in an author's function is reported and leaves no record.
        self._batch(size, seed)
        return {"size": size, "seed": seed}
