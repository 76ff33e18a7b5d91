"""An experiment on any quantity or event of a sample space."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from oddice.base.errors import InvalidInput, quote, whole
from oddice.base.messages import tr, trn
from oddice.chance.spaces.events import Event
from oddice.chance.spaces.quantities import Quantity
from oddice.chance.trials.trial import Outcome
from oddice.chance.trials.words import capitalised, try_it
from oddice.course.counts import MOST_RESULTS, Counts, Result, worded
from oddice.course.parts.predictions import DrawnPrediction
from oddice.course.parts.repeating import Repeated
from oddice.course.steps import Entry
from oddice.inverted.odds.hands import Array

if TYPE_CHECKING:
    from numpy.random import Generator

_MOST_TRIALS = 10_000
_MOST_PARTS = 200_000
"""Of all a student's trials together."""


@dataclass(frozen=True)
class TrialsChart:
    """The data of some trials, shown again."""

    trials: Trials
    guess: DrawnPrediction | None = None
    exact: bool = False


class Trials(Repeated):
    """What `Experiment` gives for a quantity or an event.

    A row of its `data` has the place of a result, and that of the outcome if one is remembered.
    """

    def __init__(
        self,
        what: Quantity | Event,
        name: str = "",
        *,
        sizes: Sequence[int] = (1, 10, 1000),
        need: int | None = None,
        follow: Result | None = None,
        pooled: bool = False,
        level: tuple[str, float] | None = None,
    ) -> None:
        if not isinstance(name, str):
            raise InvalidInput(
                "After a quantity or an event comes its name. To measure each trial with a"
                " function, write Experiment(space.map(function), name)."
            )
        self.what, self.name = what, name or capitalised(what.describe())
        self.is_pooled, self.level = pooled, level
        self._chances: dict[Any, Fraction]
        if isinstance(what, Event):
            self._chances, follow = {True: what.chance, False: 1 - what.chance}, True
        else:
            self._chances = dict(what.distribution)
        if len(self._chances) > MOST_RESULTS:
            raise InvalidInput(f"An experiment is limited to {MOST_RESULTS} different results.")
        if follow is not None and follow not in self._chances:
            raise InvalidInput(f"{quote(follow)} can't be followed, as it is never the result.")
        self.follow = None if follow is None else _plain(follow)
        self.possible = tuple(map(_plain, self._chances))
        limit = min(_MOST_TRIALS, _MOST_PARTS // len(what.trial))
        if max([*sizes, need or 0]) > limit:
            raise InvalidInput(f"This experiment is limited to {limit:,} trials a student.")
        super().__init__(sizes, need, limit)

    def start(self, seed: int) -> None:
        super().start(seed)
        self._outcomes: list[Outcome] = []

    def draw(self, rng: Generator, count: int) -> Array:
        outcomes = self.what.trial.sample(count, rng)
        places = {result: place for place, result in enumerate(self._chances)}
        data = np.full((count, 2), -1, np.int32)
        data[:, 0] = [places[value] for value in self.what.term.values(outcomes)]
        data[-1, 1] = len(self._outcomes)
        self._outcomes.append(outcomes[-1])
        return data

    def entered(self, record: Entry) -> Array:
        place = whole(record.data["value"], tr("A value"), 0, len(self.possible) - 1)
        return np.array([[place, -1]], np.int32)

    @property
    def last_outcome(self) -> Outcome | None:
        """None for a real trial, of which only the result is known."""
        place = int(self._batches[-1][-1, 1]) if self.count else -1
        return self._outcomes[place] if place >= 0 else None

    def results(self) -> list[Result]:
        return [self.possible[place] for place in self.data[:, 0].tolist()] if self.count else []

    def share(self, result: Result | Fraction = True) -> Fraction:
        if _plain(result) not in self.possible:
            raise InvalidInput(f"{quote(result)} is never the result, so it has no share.")
        return super().share(_plain(result))

    @property
    def values(self) -> Array:
        return np.array(self.results())

    def counts(self) -> Counts:
        seen = Counter(self.results())
        exact = dict(zip(self.possible, map(float, self._chances.values()), strict=True))
        return Counts(self.name, {one: seen[one] for one in self.possible}, exact)

    def news(self) -> str:
        if not self.count:
            return tr("No trials yet.")
        value = worded(self.possible[self._batches[-1][-1, 0]])
        return tr("Trial {n}. {name}: {value}.", n=self.count, name=self.name, value=value)

    def label(self, size: int) -> str:
        return try_it(size)

    def ask_for(self, more: int) -> str:
        return trn("Try it {n} more time first.", "Try it {n} more times first.", more)

    def chart(self) -> TrialsChart:
        """For a later step, without the brackets."""
        return TrialsChart(self)

    def beside_exact(self, guess: DrawnPrediction | None = None) -> Callable[[], TrialsChart]:
        """For a later step: this data beside the exact chances, and a drawn prediction."""
        return partial(TrialsChart, self, guess, exact=True)


def _plain(result: Any) -> Result:
    """As JSON can hold it."""
    return float(result) if isinstance(result, Fraction) else result
