"""Experiments with dice, on screen or real."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import TYPE_CHECKING, Any

import numpy as np

from oddice import inverted
from oddice.base.errors import InvalidInput, whole
from oddice.base.language import cached_by_language
from oddice.base.markup import Child, Html, h, join
from oddice.base.messages import figures, joined, sentences, tr, trn
from oddice.chance.dice import FACES, Roll, generator
from oddice.chance.distribution import RESULT
from oddice.chance.percents import percent
from oddice.course.samples import FEW, tally
from oddice.course.trials import Measure, Trial
from oddice.course.work.records import Record
from oddice.drawing import charts
from oddice.drawing.dice import die
from oddice.inverted.odds.hands import Array
from oddice.rooms import limits

from ..controls.elements import (
    box,
    button,
    columns,
    field,
    figure,
    fold,
    form,
    note,
    prompt,
    row,
    submit,
    tray,
    tumbling,
    verdict,
)
from ..controls.running_charts import running_frequency, running_means
from ..runtime.panel import Fields, on
from .predictions import DrawnPrediction, Prediction
from .repeating import Repeated

if TYPE_CHECKING:
    from numpy.random import Generator

MAX_ROLLS = 50_000
_NO_CHART = tr("A chart will grow here as you roll.")


class Experiment(Repeated):
    """Rolls dice and charts their measure: by default the inverted result.

    `follow` charts one value's running frequency instead. `pooled` rolls go to the class's room.
    `level` is a named chance to draw across a running frequency, such as a common wrong answer.
    """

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
        self._level = level and (level[0], 100 * float(level[1]))
        self._cells: dict[tuple[int, int | None], str] = {}
        """The tally's names, by value and cell."""
        self._cell_of_roll: Array | None = None
        self.trial, self._follow, self._pooled = Trial(dice, measure, name), follow, pooled
        if pooled and not (self.trial.is_inverted and dice == 5):
            raise InvalidInput("A room pools only the inverted results of five dice.")
        super().__init__(sizes, need, limits.ROLLS_PER_STUDENT // 2 if pooled else MAX_ROLLS)

    @property
    def values(self) -> Array:
        return self.data[:, -1] if self.count else np.zeros(0, int)

    @property
    def faces(self) -> Array:
        """A row for each roll whose dice are known."""
        return (
            self.data[self.data[:, 0] > 0, :-1]
            if self.count
            else np.zeros((0, self.trial.dice), int)
        )

    def tally_by(self, cells: Sequence[str], cell_of: Callable[[tuple[int, ...]], int]) -> None:
        """Makes the tally ask which of a table's named cells each outcome belongs in."""
        rolls = list(product(FACES, repeat=self.trial.dice))
        values = self.trial.of(np.array(rolls)).tolist()
        cell_of_roll = [cell_of(roll) for roll in rolls]
        self._cell_of_roll = np.array(cell_of_roll).reshape((len(FACES),) * self.trial.dice)
        pairs = sorted(set(zip(cell_of_roll, values, strict=True)))
        tells_value = len(pairs) == len(dict(pairs))
        self._cells = {
            (value, cell): cells[cell] if tells_value else _named(cells[cell], self._word(value))
            for cell, value in pairs
        }

    @property
    def tapped_cells(self) -> Counter[int]:
        """How many outcomes were tapped into each of the cells given to `tally_by`."""
        return Counter(one.data["cell"] for one in self._records if "cell" in one.data)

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
        return inverted.roll_faces(count, rng, dice=self.trial.dice)

    def draw(self, rng: Generator, count: int) -> Array:
        return self._measured(self.throw(rng, count))

    def entered(self, record: Record) -> Array:
        if record.kind == "typed":
            return self._measured(np.array([self._checked(record.data["faces"])]))
        exact = self.trial.exact
        value = whole(record.data["value"], tr("A value"), min(exact), max(exact))
        return np.array([[0] * self.trial.dice + [value]])

    def _checked(self, faces: Sequence[int]) -> list[int]:
        if len(Roll(faces)) != self.trial.dice:
            raise InvalidInput(
                trn(
                    "Type {n} die, not {typed}.",
                    "Type {n} dice, not {typed}.",
                    self.trial.dice,
                    typed=len(faces),
                )
            )
        return list(faces)

    def _measured(self, faces: Array) -> Array:
        return np.column_stack([faces, self.trial.of(faces)]).astype(np.int32)

    def _word(self, value: int) -> str:
        if not self.trial.is_event:
            return str(value)
        return tr("Yes") if value else tr("No")

    def news(self) -> str:
        if not self.count:
            return tr("No rolls yet.")
        value = self._word(self._batches[-1][-1, -1])
        # Translators: such as "Roll 12. Result: 9."
        return tr("Roll {n}. {name}: {value}.", n=self.count, name=self.trial.name, value=value)

    def render(self) -> Child:
        last = self._batches[-1][-1, :-1].tolist() if self.count else [0] * self.trial.dice
        faces_are_known = 0 not in last
        ghosts = [die(face, "missing") for face in FACES if faces_are_known and face not in last]
        felt = box(
            prompt(self.news()),
            tray(
                (tumbling(face or None, face and len(self._records)) for face in last),
                tr("The last roll"),
            ),
            self.shows_missing
            and h(
                "p",
                bool(ghosts) and tr("Missing {dice}", dice=join(ghosts)),
                class_="od-setter",
                aria_hidden="true",
            ),
            self.buttons(),
            look="felt",
        )
        return columns([felt, self.real_dice()], self.charts())

    @property
    def shows_missing(self) -> bool:
        return self.trial.is_inverted

    def real_dice(self) -> Child:
        entry = field(
            trn("Type the {n} die", "Type the {n} dice", self.trial.dice),
            "dice",
            inputmode="numeric",
            size=9,
        )
        typing = form(
            on("submit", self._type), entry, submit(tr("Add"), ""), key=len(self._records)
        )
        return not self.is_full and fold(
            tr("Use real dice"),
            typing,
            note(tr("Or tap each outcome as it is called out.")),
            self.tally(),
        )

    def tally(self) -> Child:
        names = self._cells or {(value, None): self._word(value) for value in self.trial.exact}
        taps = ((one.data.get("value"), one.data.get("cell")) for one in self._records)
        counts = Counter(taps if self._cells else ((v, None) for v in self.values.tolist()))
        has_room = not self.is_full
        keys = (
            _key(name, counts[entry], has_room and on("click", self._tap, *entry)["data_click"])
            for entry, name in names.items()
        )
        # A room has counted what it was sent, so there a slip is the teacher's to clear.
        was_sent = self._pooled and self.progress.link
        was_typed = any(one.kind != "batch" for one in self._records[-1:])
        may_take_back = was_typed and not was_sent
        return [
            h("div", keys, class_=["od-tally", bool(self._cells) and "od-pairs"]),
            row(button(tr("Take back the last"), may_take_back and on("click", self._take_back))),
        ]

    def charts(self) -> Child:
        if self.trial.is_event:
            return self._frequency(1, self.trial.name)
        if self._follow is not None:
            return self._frequency(self._follow, joined(" ", [self.trial.name, self._follow]))
        return figure(self.histogram())

    def histogram(self, exact: bool = False, guess: DrawnPrediction | None = None) -> Html:
        return charts.histogram(
            Counter(self.values.tolist()),
            self.trial.exact if exact else None,
            guess=guess.shares if guess else None,
            over=list(self.trial.exact),
            x_label=self.trial.name,
            highlight=self._follow,
        )

    def _frequency(self, value: int, name: str, exact: bool = False) -> Child:
        if not self.count:
            return note(_NO_CHART)
        hits = self.values == value
        chart = (
            running_frequency(hits, name, float(self.trial.exact.exactly(value)))
            if exact
            else running_means({name: 100.0 * hits}, tr("Relative frequency (%)"), self._level)
        )
        return figure(
            chart,
            trn(
                "{name}: {hits} of {n} roll, or {share}.",
                "{name}: {hits} of {n} rolls, or {share}.",
                self.count,
                name=name,
                hits=hits.sum(),
                share=percent(float(hits.mean())),
            ),
        )

    def beside_exact(self, guess: DrawnPrediction | None = None) -> Callable[[], Html]:
        """For a later step: this data beside the exact chances, and a drawn prediction."""
        if self.trial.is_event:
            return lambda: h("div", self._frequency(1, self.trial.name, exact=True))
        return lambda: self.histogram(True, guess)

    def _type(self, fields: Fields) -> None:
        self.add("typed", faces=self._checked(Roll.parse(fields.get("dice", ""))))

    def _tap(self, value: int, cell: int | None) -> None:
        self.add("tapped", value=value, **({} if cell is None else {"cell": cell}))

    def _take_back(self) -> None:
        self.keep("taken_back", id=self._records[-1].id)


def _named(name: str, value: str) -> str:
    return tr("{name}: {value}", name=name, value=value)


# A roll changes one key of twenty.
@cached_by_language(8192)
def _key(name: str, count: int, click: str | bool) -> Html:
    label = name, h("span", f"× {count}", class_="od-note")
    return button(label, {"data_click": click} if click else None)


class Tally(Experiment):
    """Only the quick tally, for a class that calls out its real dice."""

    def __init__(
        self, dice: int = 5, measure: Measure = inverted.score, name: str = RESULT
    ) -> None:
        super().__init__(dice, measure, name, sizes=(), need=0)

    def render(self) -> Child:
        return columns(box(prompt(self.news()), self.tally()), self.charts())


class Averages(Experiment):
    """Scores each roll in several ways, and charts each way's mean so far."""

    def __init__(
        self,
        payoffs: Mapping[str, Callable[[Array], Array]],
        sizes: Sequence[int] = (1, 10, 100, 5000),
    ) -> None:
        super().__init__(sizes=sizes)
        self._payoffs = payoffs

    def charts(self) -> Child:
        if not self.count:
            return note(_NO_CHART)
        points = {name: payoff(self.values) for name, payoff in self._payoffs.items()}
        words = sentences(*(_points_so_far(name, scored) for name, scored in points.items()))
        return figure(running_means(points, tr("Mean points a roll")), words)


def _points_so_far(name: str, points: Array) -> str:
    total, mean = figures(f"{points.sum():,}"), figures(f"{points.mean():.2f}")
    return tr("{name}: {total} points, or {mean} a roll.", name=name, total=total, mean=mean)


def _is_loaded(seed: Sequence[int]) -> bool:
    return bool(generator(seed[0], seed[1], 0, 1).integers(2))


class HiddenDie(Experiment):
    """For half the students, one die of five shows a six a third of the time."""

    def __init__(self, rolls: int = 120) -> None:
        super().__init__(sizes=(1, 10, 50), need=rolls)
        self._limit = rolls

    @property
    def is_loaded(self) -> bool:
        return _is_loaded(self._stem())

    def _stem(self) -> list[int]:
        return self._first_seed[:2] or super()._stem()

    def read(self, records: Sequence[Record]) -> None:
        """The first batch settles the secret. A visitor's with other dice is left out."""
        batches = [one for one in records if one.kind == "batch"]
        self._first_seed: list[int] = batches[0].data["seed"] if batches else []
        super().read([one for one in batches if _is_loaded(one.data["seed"]) == self.is_loaded])

    @property
    def face_counts(self) -> list[int]:
        return [int((self.faces == face).sum()) for face in FACES]

    @property
    def shows_missing(self) -> bool:
        return False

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
        sample: dict[str, Any] = {"faces": self.face_counts} if self.count else {}
        if self.is_full and self._has_been_judged():
            sample["secret"] = [int(self.is_loaded)]
        return sample

    def _has_been_judged(self) -> bool:
        """Whether the student has given their verdict, if the lesson asks for one."""
        parts = self.progress.parts
        later = parts[parts.index(self) :]
        return not any(isinstance(part, Prediction) and part.todo for part in later)

    def real_dice(self) -> Child:
        return None

    def charts(self) -> Html:
        counts, fair = dict(zip(FACES, self.face_counts, strict=True)), dict.fromkeys(FACES, 1 / 6)
        return figure(
            charts.histogram(
                counts, fair if self.count else None, over=FACES, x_label=tr("Face"), unit="dice"
            )
        )

    def reveal(self) -> Html:
        """For a later step, without the brackets."""
        truth = tr("One of your dice was loaded: it showed a six a third of the time.")
        return verdict(
            None, h("strong", truth if self.is_loaded else tr("Your five dice were all fair."))
        )
