"""Once, then ten times, then thousands: what every experiment shares."""

from __future__ import annotations

import secrets
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from oddice.base.errors import whole
from oddice.base.markup import Child
from oddice.base.messages import tr, trc, trn
from oddice.chance.dice import generator
from oddice.course.work.records import Record
from oddice.inverted.odds.hands import Array

from ..controls.elements import button, row
from ..runtime.panel import on, say
from .part import Part

if TYPE_CHECKING:
    from numpy.random import Generator

_MOST_BATCHES = 2000
_BATCHES = ("batch", "typed", "tapped")


class _Wording(NamedTuple):
    button: Callable[[int], str]
    todo: Callable[[int], str]


_WORDINGS = {
    "Roll": _Wording(
        lambda n: trc("button: so many times", "Roll {n}", n=n),
        lambda n: trn("Roll {n} more first.", "Roll {n} more first.", n),
    ),
    "Run": _Wording(
        lambda n: trc("button: so many times", "Run {n}", n=n),
        lambda n: trn("Run {n} more first.", "Run {n} more first.", n),
    ),
    "Play": _Wording(
        lambda n: trc("button: so many times", "Play {n}", n=n),
        lambda n: trn("Play {n} more first.", "Play {n} more first.", n),
    ),
}


class Repeated(Part):
    """Each size is offered once the one before has been tried.

    A batch's record has only its size and its seed, which give the same data again.
    """

    comes_first = True
    verb = "Roll"
    _pooled = False

    def __init__(self, sizes: Sequence[int], need: int | None, limit: int) -> None:
        self._sizes, self._limit = sizes, limit
        self._need = max(sizes, default=1) if need is None else need
        self.start()

    def start(self) -> None:
        self._records: list[Record] = []
        self._batches: list[Array] = []
        self._drawn: dict[tuple[int, ...], Array] = {}
        self._entered: dict[str, Array] = {}

    def read(self, records: Sequence[Record]) -> None:
        """Two devices together may pass the limit, and what is past it is not shown."""
        undone = {one.data["id"] for one in records if one.kind == "taken_back"}
        self._records, self._batches, left = [], [], self._limit
        for record in records:
            if record.kind in _BATCHES and record.id not in undone and left > 0:
                self._batches.append(self._data_of(record)[:left])
                self._records.append(record)
                left -= len(self._batches[-1])

    def _data_of(self, record: Record) -> Array:
        if record.kind == "batch":
            return self._batch(record.data["size"], record.data["seed"])
        if record.id not in self._entered:
            self._entered[record.id] = self.entered(record)
        return self._entered[record.id]

    def _batch(self, size: int, seed: Sequence[int]) -> Array:
        if (key := (whole(size, "A batch", 1, self._limit), *seed)) not in self._drawn:
            self._drawn[key] = self.draw(generator(seed[0], *seed[1:]), size)
        return self._drawn[key]

    def draw(self, rng: Generator, count: int) -> Array:
        raise NotImplementedError

    def news(self) -> str:
        """The state of things, in a sentence."""
        raise NotImplementedError

    def entered(self, record: Record) -> Array:
        """The data for a record of real dice."""
        raise ValueError(record.kind)

    @property
    def is_pooled(self) -> bool:
        return self._pooled

    @property
    def count(self) -> int:
        return sum(map(len, self._batches))

    @property
    def data(self) -> Array:
        return np.concatenate(self._batches)

    @property
    def is_full(self) -> bool:
        return self.count >= self._limit or len(self._records) >= _MOST_BATCHES

    @property
    def todo(self) -> str:
        if self.count >= self._need:
            return ""
        # "Roll 2,000 more" would point at the button for 2,000, which may not be on offer yet.
        if 0 < len(offered := self._offered()) < len(self._sizes):
            return tr("Press “{button}”.", button=self._wording.button(offered[-1]))
        return self._wording.todo(self._need - self.count)

    @property
    def _wording(self) -> _Wording:
        """A subclass's own verb is in no catalogue, so it stays as its author wrote it."""
        return _WORDINGS.get(self.verb) or _Wording(
            lambda n: f"{self.verb} {n:,}", lambda n: f"{self.verb} {n:,} more first."
        )

    def buttons(self) -> Child:
        offered = self._offered()
        main = offered[-1] if offered and self.todo else None
        return row(
            button(
                self._wording.button(size),
                size in offered and on("click", self._more, size),
                "main" if size == main else "",
            )
            for size in self._sizes
        )

    def _offered(self) -> list[int]:
        if self.is_full:
            return []
        needed = [0, *self._sizes]
        return [size for size, need in zip(self._sizes, needed, strict=False) if self.count >= need]

    def _stem(self) -> list[int]:
        """How each of this student's batches' seeds begins."""
        return [self.seed, 0]

    def _more(self, size: int) -> None:
        size, seed = min(size, self._limit - self.count), [*self._stem(), secrets.randbits(48)]
        # First, so that a fault in an author's function is reported and leaves no record.
        self._batch(size, seed)
        self.add("batch", size=size, seed=seed)

    def add(self, kind: str, **data: Any) -> None:
        if self._pooled:
            # The pool keeps a student's batches in the order of their names.
            data["pool"] = f"{time.time_ns():x}{secrets.token_hex(4)}"
        self.keep(kind, **data)
        say(self.news())
