"""Experiments with dice, on screen or real."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from oddice import inverted
from oddice.base.errors import InvalidInput, whole
from oddice.base.messages import tr, trc, trn
from oddice.chance.dice import FACES, Roll, generator
from oddice.chance.distribution import RESULT, Distribution
from oddice.chance.spaces.events import Event
from oddice.chance.spaces.quantities import Quantity
from oddice.chance.spaces.space import Space
from oddice.course.counts import Counts, Result
from oddice.course.parts.predictions import DrawnPrediction
from oddice.course.parts.repeating import Repeated
from oddice.course.parts.trials import Trials
from oddice.course.pools import FEW, tally
from oddice.course.steps import Entry, Part
from oddice.inverted.odds.hands import Array
from oddice.inverted.odds.rolling import every_result

if TYPE_CHECKING:
    from numpy.random import Generator

Measure: TypeAlias = Callable[[tuple[int, ...]], int]
"""Turns a roll into a whole number, or into True or False for an event."""

_MOST_ROLLS = 50_000
_MOST_POOLED = 10_000
"""Half of what a room takes from each student."""


@dataclass(frozen=True)
class Chart:
    """An experiment's data, shown again."""

    experiment: Experiment
    guess: DrawnPrediction | None = None
    exact: bool = False


class Experiment(Repeated):
    """Rolls dice and charts their measure: by default the inverted result.

    `follow` charts one value's running frequency instead. `pooled` rolls go to the class's room.
    `level` is a named chance to draw across a running frequency, such as a common wrong answer.
    Given a quantity or an event of a `Space` in place of `dice`, it runs trials of that.
    """

    def __new__(cls, *arguments: Any, **options: Any) -> Any:
        is_unfit = any(isinstance(one, Space | Distribution | list | dict) for one in arguments[:1])
        if is_unfit and cls is Experiment:
            raise InvalidInput(
                "An Experiment takes a number of dice, or a quantity or an event of a Space."
                " With space = Space(...), try space[0], space.sum() or space[0] == 6."
            )
        is_of_a_space = any(isinstance(one, Quantity | Event) for one in arguments[:1])
        return Trials(*arguments, **options) if is_of_a_space else super().__new__(cls)

    def __init__(
        self,
        dice: int = 5,
        measure: Measure = inverted.score,
        name: str = RESULT,
        *,
        sizes: Sequence[int] = (1, 10, 1000),
        need: int | None = None,
        follow: int | None = None,
        pooled: bool = False,
        level: tuple[str, float] | None = None,
    ) -> None:
        self.dice, self.name = whole(dice, tr("The number of dice"), 1, 5), name
        self.follow, self.is_pooled, self.level = follow, pooled, level
        self.is_inverted = measure is inverted.score
        self.joins_the_rolls = pooled and self.is_inverted and dice == 5
        self._value_of_roll = (
            every_result(dice, len(FACES)).reshape((len(FACES),) * dice)
            if self.is_inverted
            else _of_every_roll(measure, dice)
        )
        self.is_event = self._value_of_roll.dtype == bool
        values, counts = np.unique(self._value_of_roll.astype(int), return_counts=True)
        self.exact = Distribution(dict(zip(values.tolist(), counts.tolist(), strict=True)), name)
        self.cells: dict[tuple[int, int | None], str] = {}
        """The tally's names, by value and cell."""
        self._cell_of_roll: Array | None = None
        super().__init__(sizes, need, _MOST_POOLED if pooled else _MOST_ROLLS)

    @property
    def values(self) -> Array:
        return self.data[:, -1] if self.count else np.zeros(0, int)

    def results(self) -> list[Result]:
        found: list[Result] = self.values.astype(self._value_of_roll.dtype).tolist()
        return found

    def counts(self) -> Counts:
        exact: dict[Result, float] = {
            bool(value) if self.is_event else value: float(chance)
            for value, chance in sorted(self.exact.items(), reverse=self.is_event)
        }
        seen = Counter(self.results())
        return Counts(self.name, {result: seen[result] for result in exact}, exact)

    @property
    def faces(self) -> Array:
        """A row for each roll whose dice are known."""
        return self.data[self.data[:, 0] > 0, :-1] if self.count else np.zeros((0, self.dice), int)

    @property
    def last_roll(self) -> list[int]:
        """A face that isn't known is 0."""
        return self._batches[-1][-1, :-1].tolist() if self.count else [0] * self.dice

    def tally_by(self, cells: Sequence[str], cell_of: Measure) -> None:
        """Makes the tally ask which of a table's named cells each outcome belongs in."""
        self._cell_of_roll = _of_every_roll(cell_of, self.dice)
        values = self._value_of_roll.astype(int).ravel().tolist()
        pairs = sorted(set(zip(self._cell_of_roll.ravel().tolist(), values, strict=True)))
        tells_value = len(pairs) == len(dict(pairs))
        self.cells = {
            (value, cell): cells[cell] if tells_value else _named(cells[cell], self.word(value))
            for cell, value in pairs
        }

    @property
    def tapped_cells(self) -> Counter[int]:
        """How many outcomes were tapped into each of the cells given to `tally_by`."""
        return Counter(one.data["cell"] for one in self.records if "cell" in one.data)

    def sample(self) -> dict[str, Any]:
        if not self.count:
            return {}
        values = self.values
        sample = {"all": tally(values), "first": tally(values[:FEW])}
        if self._cell_of_roll is not None:
            rolled = self._cell_of_roll[tuple(self.faces.T - 1)]
            sample["cells"] = tally([*rolled.tolist(), *self.tapped_cells.elements()])
        return sample

    def throw(self, rng: Generator, count: int) -> Array:
        return inverted.roll_faces(count, rng, dice=self.dice)

    def draw(self, rng: Generator, count: int) -> Array:
        return self._measured(self.throw(rng, count))

    def entered(self, record: Entry) -> Array:
        if record.kind == "typed":
            return self._measured(np.array([self.checked(record.data["faces"])]))
        value = whole(record.data["value"], tr("A value"), min(self.exact), max(self.exact))
        return np.array([[0] * self.dice + [value]])

    def checked(self, faces: Sequence[int]) -> list[int]:
        if len(Roll(faces)) != self.dice:
            raise InvalidInput(
                trn(
                    "Type {n} die, not {typed}.",
                    "Type {n} dice, not {typed}.",
                    self.dice,
                    typed=len(faces),
                )
            )
        return list(faces)

    def _measured(self, faces: Array) -> Array:
        return np.column_stack([faces, self._value_of_roll[tuple(faces.T - 1)]]).astype(np.int32)

    def word(self, value: int) -> str:
        if not self.is_event:
            return str(value)
        return tr("Yes") if value else tr("No")

    def news(self) -> str:
        if not self.count:
            return tr("No rolls yet.")
        value = self.word(self._batches[-1][-1, -1])
        # Translators: such as "Roll 12. Result: 9."
        return tr("Roll {n}. {name}: {value}.", n=self.count, name=self.name, value=value)

    def label(self, size: int) -> str:
        return trc("button: so many times", "Roll {n}", n=size)

    def ask_for(self, more: int) -> str:
        return trn("Roll {n} more first.", "Roll {n} more first.", more)

    def chart(self) -> Chart:
        """For a later step, without the brackets."""
        return Chart(self)

    def beside_exact(self, guess: DrawnPrediction | None = None) -> Callable[[], Chart]:
        """For a later step: this data beside the exact chances, and a drawn prediction."""
        return partial(Chart, self, guess, exact=True)


def _of_every_roll(measure: Measure, dice: int) -> Array:
    """With an axis for each die."""
    values = [measure(roll) for roll in product(FACES, repeat=dice)]
    return np.array(values).reshape((len(FACES),) * dice)


def _named(name: str, value: str) -> str:
    return tr("{name}: {value}", name=name, value=value)


class Tally(Experiment):
    """Only the quick tally, for a class that calls out its real dice."""

    def __init__(
        self, dice: int = 5, measure: Measure = inverted.score, name: str = RESULT
    ) -> None:
        super().__init__(dice, measure, name, sizes=(), need=0)


class Averages(Experiment):
    """Scores each roll in several ways, and charts each way's mean so far."""

    def __init__(
        self,
        payoffs: Mapping[str, Callable[[Array], Array]],
        sizes: Sequence[int] = (1, 10, 100, 5000),
    ) -> None:
        super().__init__(sizes=sizes)
        self._payoffs = payoffs

    def points(self) -> dict[str, Array]:
        return {name: payoff(self.values) for name, payoff in self._payoffs.items()}


@dataclass(frozen=True)
class Truth:
    """What a hidden die was."""

    is_loaded: bool


class HiddenDie(Experiment):
    """For half the students, one die of five shows a six a third of the time."""

    _first_seed: Sequence[int] = ()

    def __init__(self, rolls: int = 120) -> None:
        super().__init__(sizes=(1, 10, 50), need=rolls)
        self._limit = rolls

    @property
    def is_loaded(self) -> bool:
        return _is_loaded(self._stem())

    def _stem(self) -> list[int]:
        return list(self._first_seed[:2]) or super()._stem()

    def read(self, records: Sequence[Entry]) -> None:
        """The first batch settles the secret. A visitor's with other dice is left out."""
        batches = [one for one in records if one.kind == "batch"]
        self._first_seed = batches[0].data["seed"] if batches else []
        super().read([one for one in batches if _is_loaded(one.data["seed"]) == self.is_loaded])

    def results(self) -> list[Result]:
        return [" ".join(map(str, roll)) for roll in self.faces.tolist()]

    @property
    def face_counts(self) -> list[int]:
        return [int((self.faces == face).sum()) for face in FACES]

    def throw(self, rng: Generator, count: int) -> Array:
        fair = [1, 1, 1, 1, 1, 1]
        suspect = [2, 2, 2, 2, 2, 5 if self.is_loaded else 2]
        weights = [suspect, fair, fair, fair, fair]
        return rng.permuted(inverted.roll_faces(count, rng, weights=weights), axis=1)

    def news(self) -> str:
        return trn(
            "{done} of {rolls} rolls, with {n} six.",
            "{done} of {rolls} rolls, with {n} sixes.",
            self.face_counts[-1],
            done=self.count,
            rolls=self._limit,
        )

    def sample(self) -> dict[str, Any]:
        return {"faces": self.face_counts} if self.count else {}

    def reveal(self) -> Truth:
        """For a later step, without the brackets."""
        return Truth(self.is_loaded)


def _is_loaded(seed: Sequence[int]) -> bool:
    return bool(generator(seed[0], seed[1], 0, 1).integers(2))


class ClassData(Part):
    """The class's own rolls. Its tally counts five dice's results, or with `faces` single dice."""

    def __init__(self, faces: bool = False) -> None:
        self.faces = faces
