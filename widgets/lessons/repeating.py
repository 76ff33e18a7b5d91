"""Once, then ten times, then thousands: what every experiment shares."""

from __future__ import annotations

import json
import secrets
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from oddice.course.samples import pooled_steps
from oddice.dice import whole
from oddice.drawing.markup import Child
from oddice.inverted.solver.hands import Array
from oddice.rooms.work import Entry
from oddice.text.messages import tr, trc, trn

from ..common.controls import button, row
from ..runtime.panel import on, say
from .part import Part

if TYPE_CHECKING:
    from numpy.random import Generator

_MOST_BATCHES = 2000
_MOST_TAG = 2**31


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

    Only the batches' sizes are saved: the student's seed gives the same data again. A batch
    for a room's pool also has a random tag, so that no other tab makes one with its id or its dice.
    """

    comes_first = True
    verb = "Roll"
    _pooled = False

    def __init__(self, sizes: Sequence[int], need: int | None, limit: int) -> None:
        self._sizes, self._limit = sizes, limit
        self._need = max(sizes, default=1) if need is None else need
        self._log: list[Any] = []
        self._batches: list[Array] = []
        self._tags: dict[int, int] = {}
        self._indices: dict[int, int] = {}
        """Each batch's place when it was rolled, before another device's batches joined it."""

    def draw(self, rng: Generator, count: int) -> Array:
        raise NotImplementedError

    def news(self) -> str:
        """The state of things, in a sentence."""
        raise NotImplementedError

    def entered(self, entry: Any) -> Array:
        """The data for something in the log that is not a size."""
        raise NotImplementedError

    def sample(self) -> dict[str, Any]:
        """Its data in brief, for the class's picture on the projector."""
        return {}

    def entries(self) -> Iterable[Entry]:
        if not self.count or self.key not in pooled_steps(self.progress.name):
            return []
        size = trn("{n} trial", "{n} trials", self.count)
        sample = json.dumps(self.sample(), separators=(",", ":"))
        return [Entry("", "sample", self.origin, text=str(size), more=sample)]

    @property
    def count(self) -> int:
        return sum(map(len, self._batches))

    @property
    def data(self) -> Array:
        return np.concatenate(self._batches)

    @property
    def is_full(self) -> bool:
        return self.count >= self._limit or len(self._log) >= _MOST_BATCHES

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

    def _more(self, size: int) -> None:
        self.add(min(size, self._limit - self.count))

    def add(self, entry: Any) -> None:
        self._append(entry, 1 + secrets.randbelow(_MOST_TAG) if self._pooled else 0)
        say(self.news())

    def _append(self, entry: Any, tag: int, index: int | None = None) -> None:
        place = len(self._log)
        index = place if index is None else whole(index, "A batch's place", 0, _MOST_BATCHES)
        if isinstance(entry, int):
            size = whole(entry, "A batch", 1, self._limit - self.count)
            self._batches.append(self.draw(self.rng(index, tag) if tag else self.rng(index), size))
        else:
            self._batches.append(self.entered(entry))
        self._log.append(entry)
        self._tags[place], self._indices[place] = tag, index

    def batch_id(self, place: int) -> str:
        tag, index = self._tags[place], self._indices[place]
        return f"{index:04}-{tag:x}" if tag else f"{index:04}"

    def snapshot(self) -> Any:
        return [self._saved(place) for place in range(len(self._log))]

    def _saved(self, place: int) -> Any:
        entry, tag, index = self._log[place], self._tags[place], self._indices[place]
        moved = {} if index == place else {"index": index}
        return {"batch": entry, "tag": tag} | moved if tag else entry

    def restore(self, saved: Any) -> None:
        self._log, self._batches, self._tags = [], [], {}
        for entry in (saved or ())[:_MOST_BATCHES]:
            if isinstance(entry, dict):
                tag = whole(entry["tag"], "A tag", 1, _MOST_TAG)
                self._append(entry["batch"], tag, entry.get("index"))
            else:
                self._append(entry, 0)
