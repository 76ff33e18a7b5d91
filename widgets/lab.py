"""The dice lab: roll any dice, and watch the histogram settle on the exact one."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from oddice import inverted
from oddice.classroom.spreadsheets import CSV_TYPE, to_csv
from oddice.dice import Seed, generator, whole
from oddice.drawing import charts
from oddice.drawing.dice import die
from oddice.drawing.markup import Child, Html, h, table
from oddice.errors import InvalidInput, quote
from oddice.inverted.loading import Weight
from oddice.inverted.odds import FaceSet
from oddice.inverted.rolling import results_of
from oddice.stats.chance import fraction_and_percent, percent
from oddice.stats.distribution import Distribution
from oddice.words import counted, listed

from .bars import bars, read_bars
from .controls import (
    box,
    button,
    columns,
    figure,
    fold,
    form,
    note,
    prompt,
    row,
    select,
    switch,
    tray,
    tumbling,
    whole_number,
)
from .panel import Fields, Panel, download, on, say
from .running import running_frequency
from .view import Trait, ValueView

if TYPE_CHECKING:
    import pandas as pd

MAX_DICE, MAX_SIDES, MAX_ROLLS = 30, 20, 200_000
_FAIR, _HEAVIEST = 4, 12
_SETS_SHOWN = 8


def _fair(sides: int) -> tuple[Weight, ...]:
    return (1,) * whole(sides, "The number of sides", 2, MAX_SIDES)


def _one_die(weights: Iterable[Weight], sides: int) -> tuple[Weight, ...]:
    is_list = isinstance(weights, Iterable) and not isinstance(weights, str | Mapping | set)
    given = tuple(islice(weights, sides + 1)) if is_list else ()
    if len(given) != sides or any(isinstance(weight, Iterable) for weight in given):
        raise InvalidInput(
            f"The lab's dice have {sides} sides, so give a list of {sides} weights, "
            f"not {quote(weights)}."
        )
    return given


def _heights(weights: tuple[Weight, ...]) -> list[int]:
    """Weights from code may be any numbers, which the bars can only come close to."""
    if set(weights) == {1}:
        return [_FAIR] * len(weights)
    if all(weight == int(weight) <= _HEAVIEST for weight in weights):
        return [int(weight) for weight in weights]
    return [math.ceil(_HEAVIEST * (weight / max(weights))) for weight in weights]


class LabPanel(Panel):
    def __init__(self, dice: int, sides: int, seed: Seed) -> None:
        self._rng, self._throws = generator(seed), 0
        self._set(whole(dice, "The number of dice", 1, MAX_DICE), _fair(sides), plain=False)

    @property
    def dice(self) -> int:
        return self._dice

    @dice.setter
    def dice(self, dice: int) -> None:
        if (count := whole(dice, "The number of dice", 1, MAX_DICE)) != self._dice:
            self._set(count, self._weights, self._plain)

    @property
    def sides(self) -> int:
        return len(self._weights)

    @sides.setter
    def sides(self, sides: int) -> None:
        if len(weights := _fair(sides)) != self.sides:
            self._set(self._dice, weights, self._plain)

    @property
    def weights(self) -> tuple[Weight, ...]:
        return self._weights

    @weights.setter
    def weights(self, weights: Iterable[Weight] | None) -> None:
        given = _fair(self.sides) if weights is None else _one_die(weights, self.sides)
        if given != self._weights:
            self._set(self._dice, given, self._plain)

    @property
    def distribution(self) -> Distribution:
        return self.exact

    @property
    def counts(self) -> dict[int, int]:
        results, counts = np.unique(self.results, return_counts=True)
        return dict(zip(results.tolist(), counts.tolist(), strict=True))

    def _set(self, dice: int, weights: tuple[Weight, ...], plain: bool) -> None:
        odds = inverted.sum_distribution if plain else inverted.distribution
        self.exact: Distribution = odds(dice, len(weights), weights=weights)
        self._dice, self._weights, self._plain = dice, weights, plain
        self._chosen = self.exact.mode
        self._clear()

    def _clear(self) -> None:
        self.results = np.zeros(0, np.int32)
        self._last: list[int | None] = [None] * self._dice

    def render(self) -> Child:
        sides = len(self._weights)
        rolls = (
            button(f"Roll {n:,}", on("click", self._roll, n), "main" * (n == 1))
            for n in (1, 10, 100, 10_000)
        )
        last = (
            f"{counted(len(self.results), 'roll')}. The last made {self.results[-1]}."
            if len(self.results)
            else ""
        )
        felt = box(
            prompt(last or "Roll, and watch the bars settle on the exact chances."),
            h(
                "div",
                tray(
                    (tumbling(f, self._throws * bool(f), numeral=sides > 6) for f in self._last),
                    "The last roll",
                ),
                class_="od-many" if self._dice > 6 else None,
            ),
            row(rolls, button("Clear", on("click", self._clear))),
            look="felt",
        )
        size = row(
            select(
                "Dice",
                {n: str(n) for n in range(1, MAX_DICE + 1)},
                self._dice,
                **on("change", self._set_dice),
            ),
            select(
                "Sides",
                {n: str(n) for n in range(2, MAX_SIDES + 1)},
                sides,
                **on("change", self._set_sides),
            ),
            switch("Ordinary sum", self._plain, on("click", self._toggle)),
        )
        loading = form(
            on("submit", self._load),
            bars(
                dict(enumerate(_heights(self._weights), 1)), _HEAVIEST, "Weight of face", live=True
            ),
            look="stack",
        )
        fair = row(button("Make the dice fair", on("click", self._make_fair)))
        files = (
            button(f"{name} ({kind.upper()})", on("click", self._download, name, kind))
            for name, kind in _FILES
        )
        chart = figure(self._histogram(clickable=True), "Tap a bar to see which rolls make it.")
        return [
            columns(
                [
                    felt,
                    box(
                        size,
                        fold(
                            "Load the dice",
                            note("Drag a bar to make its face likelier."),
                            loading,
                            fair,
                        ),
                    ),
                ],
                chart,
            ),
            columns(self._details(), self._frequency()),
            fold("Download", row(files)),
        ]

    def _histogram(self, clickable: bool = False) -> Html:
        counts = self.counts or None
        return charts.histogram(
            counts,
            self.exact,
            x_label=self.exact.name,
            highlight=self._chosen,
            description="" if counts else self.exact.describe(),
            column=(
                (lambda result: on("click", self._choose, str(result)) | {"data_bar": result})
                if clickable
                else None
            ),
        )

    def _details(self) -> Child:
        exact, chosen = self.exact, self._chosen

        def words(chance: Fraction) -> str:
            return fraction_and_percent(chance, exact.outcomes)

        chances = [
            ["Exactly", words(exact.exactly(chosen))],
            ["At least", words(exact.at_least(chosen))],
            ["At most", words(exact.at_most(chosen))],
        ]
        results = {n: str(n) for n in range(min(exact), max(exact) + 1)}
        return box(
            row(
                select(exact.name, results, chosen, **on("change", self._choose)),
                note(f"Mean {float(exact.mean):.2f}, standard deviation {exact.sd:.2f}"),
            ),
            table([f"{exact.name} {chosen}", "Exact chance"], chances, "Exact chances"),
            not self._plain and self._ways(),
        )

    def _ways(self) -> Child:
        sides = len(self._weights)
        ways = inverted.ways_to_roll(
            self._chosen, self._dice, sides, weights=self._weights, limit=_SETS_SHOWN
        )

        def picture(faces: FaceSet) -> Child:
            if sides > 8:
                return listed(faces.missing) or "none"
            dice = (
                die(f, "missing" if f in faces.missing else "plain", numeral=sides > 6)
                for f in range(1, sides + 1)
            )
            return h(
                "span",
                dice,
                class_="od-inline-dice",
                role="img",
                aria_label=f"missing {listed(faces.missing) or 'nothing'}",
            )

        rows = (
            [
                picture(one),
                f"{one.ways:,}" if one.ways < 10**9 else f"{one.ways:.2e}",
                percent(one.chance),
            ]
            for one in ways.sets
        )
        more = ways.set_count - len(ways.sets)
        return [
            table(["Missing faces", "Rolls", "Chance"], rows, "The rolls that make it"),
            bool(more) and note(f"And {counted(more, 'more set')} of faces."),
        ]

    def _frequency(self) -> Child:
        if not len(self.results):
            return note("The running frequency appears here once you roll.")
        hits = self.results == self._chosen
        chart = running_frequency(
            hits, f"{self.exact.name} {self._chosen}", float(self.exact.exactly(self._chosen))
        )
        return figure(
            chart, f"{self._chosen} has come up in {hits.sum():,} of {counted(len(hits), 'roll')}."
        )

    def _roll(self, count: int) -> None:
        if len(self.results) + count > MAX_ROLLS:
            raise InvalidInput(f"The lab holds up to {MAX_ROLLS:,} rolls. Clear it to roll more.")
        sides = len(self._weights)
        faces = inverted.roll_faces(
            count, self._rng, dice=self._dice, sides=sides, weights=self._weights
        )
        self.results = np.append(
            self.results, faces.sum(axis=1) if self._plain else results_of(faces, sides)
        )
        self._last, self._throws = faces[-1].tolist(), self._throws + 1
        say(f"{counted(len(self.results), 'roll')}. The last made {self.results[-1]}.")

    def _choose(self, result: str) -> None:
        self._chosen = whole_number(result, "The result", min(self.exact), max(self.exact))

    def _set_dice(self, dice: str) -> None:
        self.dice = whole_number(dice, "The number of dice", 1, MAX_DICE)

    def _set_sides(self, sides: str) -> None:
        self.sides = whole_number(sides, "The number of sides", 2, MAX_SIDES)

    def _make_fair(self) -> None:
        self.weights = None

    def _toggle(self) -> None:
        self._set(self._dice, self._weights, not self._plain)

    def _load(self, fields: Fields) -> None:
        heights = list(read_bars(fields, range(1, self.sides + 1), _HEAVIEST).values())
        if heights != _heights(self._weights):
            self.weights = heights

    def _download(self, name: str, kind: str) -> None:
        file = f"dice-lab-{name.lower()}.{kind}"
        if kind != "csv":
            download(file, self._histogram(), "image/png" if kind == "png" else "image/svg+xml")
            return
        counts = Counter(self.results.tolist())
        rows: Iterable[Iterable[object]] = [
            ["roll", self.exact.name.lower()],
            *enumerate(self.results.tolist(), 1),
        ]
        if name == "Counts":
            rows = [
                [self.exact.name.lower(), "count", "exact chance"],
                *([r, counts[r], p] for r, p in self.exact.items()),
            ]
        download(file, to_csv(rows), CSV_TYPE)


_FILES = (("Counts", "csv"), ("Rolls", "csv"), ("Figure", "png"), ("Figure", "svg"))


class DiceLab(ValueView[LabPanel]):
    """Roll any dice, fair or loaded, beside their exact chances.

    There are up to 30 `dice`, of up to 20 `sides`. `seed` makes the rolls repeatable. Other
    keywords are traits, such as `weights` or `layout`. Other dice start with no rolls.

    >>> DiceLab(dice=1, sides=2, weights=[3, 1]).distribution[2]
    Fraction(3, 4)
    """

    _main_trait, _natural_width = "dice", 46
    dice = Trait[int, int]("How many dice are rolled.")
    sides = Trait[int, int]("How many sides each has. Changing it makes the dice fair.")
    weights = Trait[tuple[Weight, ...], Iterable[Weight] | None](
        "A number for each face. None makes the dice fair."
    )
    distribution = Trait[Distribution, Distribution]("The exact chances.", read_only=True)
    counts = Trait[dict[int, int], dict[int, int]](
        "How often each result has come up.", read_only=True
    )

    def __init__(self, dice: int = 5, sides: int = 6, seed: Seed = None, **kwargs: Any) -> None:
        super().__init__(LabPanel(dice, sides, seed), **kwargs)

    def to_frame(self) -> pd.DataFrame:
        """The rolls so far."""
        import pandas as pd

        return pd.DataFrame({self.distribution.name.lower(): self._panel.results})
