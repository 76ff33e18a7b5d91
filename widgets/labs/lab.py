"""The dice lab: roll any dice, and watch the histogram settle on the exact one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np

from oddice.base.errors import whole
from oddice.base.markup import Child, Html, h, table
from oddice.base.messages import figures, joined, sentences, tr, trc, trn
from oddice.chance.dice import NUMBER_OF_DICE, NUMBER_OF_SIDES, Seed, generator
from oddice.chance.distribution import Distribution
from oddice.chance.percents import fraction_and_percent
from oddice.course.work.records import Subject
from oddice.drawing import charts
from oddice.inverted.odds.hands import Array
from oddice.inverted.odds.weighted_dice import Weight
from oddice.sheets.files.writing import CSV_TYPE, XLSX_TYPE, to_csv, to_xlsx

from ..controls.bars import bars, read_bars
from ..controls.elements import (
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
    submit,
    switch,
    tray,
    tumbling,
    whole_number,
)
from ..controls.running_charts import running_frequency
from ..runtime.panel import Fields, Panel, Visit, confirm, download, on, say
from ..runtime.view import Trait, ValueView
from ..work import migrations
from ..work.keeper import Keeper
from ..work.whose import Whose
from .runs import MAX_DICE, LabDice, Runs
from .ways import ways_table
from .weights import HEAVIEST, MAX_SIDES, fair, heights, in_words, is_loaded, lowest_terms, one_die

if TYPE_CHECKING:
    import pandas as pd


class LabPanel(Panel):
    """A lab that is made with its dice is never shown the shelf, and keeps nothing."""

    def __init__(self, dice: int, sides: int, seed: Seed) -> None:
        self._rng, self._throws = generator(seed), 0
        self._first = LabDice(whole(dice, NUMBER_OF_DICE, 1, MAX_DICE), fair(sides), False)
        self._keeper = Keeper(Subject("", "dice-lab"), migrations.lab)
        self._whose, self.shelf = Whose(self._keeper), self._keeper.device.shelf
        self._runs = Runs(self._keeper.log, self._first)
        self._is_given = False
        """Whether code chose the dice before a browser came. Only their rolls are then resumed."""
        self._chosen: int | None = None
        """The result whose chances are shown, if not the likeliest."""

    @property
    def _dice(self) -> int:
        return self._runs.dice.number

    @property
    def _weights(self) -> tuple[Weight, ...]:
        return self._runs.dice.weights

    @property
    def _plain(self) -> bool:
        return self._runs.dice.plain

    @property
    def exact(self) -> Distribution:
        return self._runs.exact

    @property
    def results(self) -> Array:
        return self._runs.results

    @property
    def dice(self) -> int:
        return self._dice

    @dice.setter
    def dice(self, dice: int) -> None:
        if (count := whole(dice, NUMBER_OF_DICE, 1, MAX_DICE)) != self._dice:
            self._set(count, self._weights, self._plain)

    @property
    def sides(self) -> int:
        return len(self._weights)

    @sides.setter
    def sides(self, sides: int) -> None:
        if len(weights := fair(sides)) != self.sides:
            self._set(self._dice, weights, self._plain)

    @property
    def weights(self) -> tuple[Weight, ...]:
        return self._weights

    @weights.setter
    def weights(self, weights: Iterable[Weight] | None) -> None:
        given = fair(self.sides) if weights is None else one_die(weights, self.sides)
        if given != self._weights:
            self._set(self._dice, given, self._plain)

    @property
    def distribution(self) -> Distribution:
        return self.exact

    @property
    def column(self) -> str:
        """The heading of the results in DataFrames."""
        return "sum" if self._plain else "result"

    @property
    def counts(self) -> dict[int, int]:
        results, counts = np.unique(self.results, return_counts=True)
        return dict(zip(results.tolist(), counts.tolist(), strict=True))

    def _set(self, dice: int, weights: tuple[Weight, ...], plain: bool) -> None:
        given, log = LabDice(dice, weights, plain), self._keeper.log
        if self._keeper.device.shelf.is_open or log.records:
            self._runs.start(given)
        else:
            self._runs, self._first, self._is_given = Runs(log, given), given, True
        self._chosen = None

    def _clear(self) -> None:
        self._runs.start(self._runs.dice)

    @property
    def _result(self) -> int:
        chosen, exact = self._chosen, self.exact
        return chosen if chosen is not None and min(exact) <= chosen <= max(exact) else exact.mode

    def snapshot(self) -> Any:
        return self._chosen

    def restore(self, saved: Any) -> None:
        self._chosen = saved if type(saved) is int else None

    def arrive(self, visit: Visit) -> None:
        if self._keeper.device.shelf.is_open:
            self._keeper.arrive(visit)

    def settle(self) -> None:
        keeper = self._keeper
        keeper.catch_up()
        keeper.save()
        if self._runs.log is not keeper.log:
            self._runs = Runs(keeper.log, self._first)
        if not self._whose.is_in_doubt:
            self._runs.read(stays=self._is_given)
            self._is_given &= not keeper.device.shelf.is_open

    def render(self) -> Child:
        keeper = self._keeper
        keeper.keep_up()
        if self._whose.is_in_doubt:
            return self._whose.question()
        trouble = keeper.link.trouble(keeper.log) if keeper.link else ""
        byline = keeper.device.shelf.is_open and self._whose.byline()
        damage = self._runs.is_damaged and note(
            tr("Some of the rolls that were kept are damaged, and are left out.")
        )
        return [byline, trouble and note(trouble), damage, self._other_dice(), self._lab()]

    def _other_dice(self) -> Child:
        return bool(self._runs.others) and h(
            "div",
            h("p", tr("You also have rolls of other dice, from another tab or device.")),
            button(tr("Show those rolls"), on("click", self._runs.swap), data_once=True),
            class_="od-row",
            role="status",
            data_key="other dice",
        )

    def _lab(self) -> Child:
        sides = len(self._weights)
        rolls = (
            button(
                trc("button: so many times", "Roll {n}", n=n),
                on("click", self._roll, n),
                "main" if n == 1 else "",
            )
            for n in (1, 10, 100, 10_000)
        )
        last = self._so_far() if len(self.results) else ""
        faces: Sequence[int | None] = self._runs.last or [None] * self._dice
        felt = box(
            prompt(last or tr("Roll, and watch the bars settle on the exact chances.")),
            h(
                "div",
                tray(
                    (tumbling(f, self._throws if f else 0, numeral=sides > 6) for f in faces),
                    tr("The last roll"),
                ),
                class_="od-many" if self._dice > 6 else None,
            ),
            row(rolls, button(tr("Clear"), on("click", self._ask_to_clear))),
            note(self._description()),
            look="felt",
        )
        size = row(
            select(
                tr("Dice"),
                {n: str(n) for n in range(1, MAX_DICE + 1)},
                self._dice,
                **on("change", self._set_dice),
            ),
            select(
                tr("Sides"),
                {n: str(n) for n in range(2, MAX_SIDES + 1)},
                sides,
                **on("change", self._set_sides),
            ),
            switch(tr("Ordinary sum"), self._plain, on("click", self._toggle)),
        )
        loading = form(
            on("submit", self._load),
            bars(dict(enumerate(heights(self._weights), 1)), HEAVIEST, tr("Weight of face")),
            row(
                submit(tr("Use these weights"), ""),
                button(tr("Make the dice fair"), on("click", self._make_fair)),
            ),
            mirrors=True,
            look="stack",
        )
        files = (
            button(label, on("click", self._download, content, kind))
            for content, kind, label in _FILES
        )
        chart = figure(self._histogram(clickable=True), tr("Tap a bar to see which rolls make it."))
        return [
            columns(
                [
                    felt,
                    box(
                        size,
                        fold(
                            tr("Load the dice"),
                            note(tr("Tap each bar at the height you want: taller is likelier.")),
                            loading,
                        ),
                    ),
                ],
                chart,
            ),
            columns(self._details(), self._frequency()),
            fold(tr("Download"), row(files)),
        ]

    def _so_far(self) -> str:
        return trn(
            "{n} roll. The last made {result}.",
            "{n} rolls. The last made {result}.",
            len(self.results),
            result=self.results[-1],
        )

    def _description(self) -> str:
        if is_loaded(self._weights):
            return trn(
                "{n} die with {sides} sides, loaded with weights {weights}.",
                "{n} dice with {sides} sides, loaded with weights {weights}.",
                self._dice,
                sides=self.sides,
                weights=in_words(self._weights),
            )
        return trn(
            "{n} die with {sides} sides, fair.",
            "{n} dice with {sides} sides, fair.",
            self._dice,
            sides=self.sides,
        )

    def _histogram(self, clickable: bool = False) -> Html:
        counts = self.counts or None
        return charts.histogram(
            counts,
            self.exact,
            x_label=self.exact.name,
            highlight=self._result,
            description="" if counts else self.exact.describe(),
            caption="" if clickable else self._description(),
            column=(
                (lambda result: on("click", self._choose, str(result)) | {"data_bar": result})
                if clickable
                else None
            ),
        )

    def _details(self) -> Child:
        exact, chosen = self.exact, self._result

        def words(chance: Fraction) -> str:
            return fraction_and_percent(chance, exact.outcomes)

        chances = [
            [tr("Exactly"), words(exact.exactly(chosen))],
            [tr("At least"), words(exact.at_least(chosen))],
            [tr("At most"), words(exact.at_most(chosen))],
        ]
        results = {n: str(n) for n in range(min(exact), max(exact) + 1)}
        mean, sd = figures(f"{float(exact.mean):.2f}"), figures(f"{exact.sd:.2f}")
        return box(
            row(
                select(exact.name, results, chosen, **on("change", self._choose)),
                note(tr("Mean {mean}, standard deviation {sd}", mean=mean, sd=sd)),
            ),
            table([self._event(), tr("Exact chance")], chances, tr("Exact chances")),
            self._ways(),
            data_reveal=f"result {chosen}",
        )

    def _ways(self) -> Child:
        if not self.exact.exactly(self._result):
            return note(tr("No roll of these dice makes {result}.", result=self._result))
        return not self._plain and ways_table(self._result, self._dice, self._weights)

    def _event(self) -> str:
        return joined(" ", [self.exact.name, self._result])

    def _frequency(self) -> Child:
        if not len(self.results):
            return note(tr("The running frequency appears here once you roll."))
        hits = self.results == self._result
        chart = running_frequency(hits, self._event(), float(self.exact.exactly(self._result)))
        caption = trn(
            "{result} has come up in {hits} of {n} roll.",
            "{result} has come up in {hits} of {n} rolls.",
            len(hits),
            result=self._result,
            hits=hits.sum(),
        )
        return figure(chart, caption)

    def _roll(self, count: int) -> None:
        self._runs.roll(count, self._rng)
        self._throws += 1
        say(self._so_far())

    def _choose(self, result: str) -> None:
        self._chosen = whole_number(result, tr("The result"), min(self.exact), max(self.exact))

    def _ask(self, question: str, yes: str, change: Callable[[], None]) -> None:
        """Makes a change that clears the rolls, and asks first if there are any."""
        if not len(self.results):
            change()
            return
        loss = trn("Your {n} roll will be lost.", "Your {n} rolls will be lost.", len(self.results))
        confirm(sentences(question, loss), yes, change)

    def _ask_to_clear(self) -> None:
        self._ask(tr("Clear the lab?"), tr("Clear it"), self._clear)

    def _ask_to_set(
        self, question: str, dice: int, weights: tuple[Weight, ...], plain: bool
    ) -> None:
        def change() -> None:
            self._set(dice, weights, plain)

        if (dice, weights, plain) != (self._dice, self._weights, self._plain):
            self._ask(question, tr("Change and clear"), change)

    def _set_dice(self, dice: str) -> None:
        count = whole_number(dice, NUMBER_OF_DICE, 1, MAX_DICE)
        question = trn("Change to {n} die?", "Change to {n} dice?", count)
        self._ask_to_set(question, count, self._weights, self._plain)

    def _set_sides(self, sides: str) -> None:
        count = whole_number(sides, NUMBER_OF_SIDES, 2, MAX_SIDES)
        if count != self.sides:
            question = tr("Change to fair dice with {sides} sides?", sides=count)
            self._ask_to_set(question, self._dice, fair(count), self._plain)

    def _make_fair(self) -> None:
        self._reweigh(tr("Make the dice fair?"), fair(self.sides))

    def _toggle(self) -> None:
        question = (
            tr("Add the missing faces instead?") if self._plain else tr("Add the dice instead?")
        )
        self._ask_to_set(question, self._dice, self._weights, not self._plain)

    def _load(self, fields: Fields) -> None:
        drawn = list(read_bars(fields, range(1, self.sides + 1), HEAVIEST).values())
        if drawn != heights(self._weights):
            self._reweigh(tr("Use these weights?"), tuple(drawn))

    def _reweigh(self, question: str, weights: tuple[Weight, ...]) -> None:
        if lowest_terms(weights) == lowest_terms(self._weights):
            self._runs.note(self._runs.dice._replace(weights=weights))
        else:
            self._ask_to_set(question, self._dice, weights, self._plain)

    def _download(self, content: str, kind: str) -> None:
        file = f"dice-lab-{content}.{kind}"
        if content == "figure":
            download(file, self._histogram(), "image/png" if kind == "png" else "image/svg+xml")
            return
        counts = Counter(self.results.tolist())
        column = trc("heading", "sum") if self._plain else trc("heading", "result")
        rows: list[list[object]] = [[trc("heading", "roll"), column]]
        rows += [[number, result] for number, result in enumerate(self.results.tolist(), 1)]
        if content == "counts":
            rows = [
                [column, trc("heading", "count"), trc("heading", "exact chance")],
                *([r, counts[r], p] for r, p in self.exact.items()),
            ]
        settings: dict[str, object] = {}
        if (self._dice, len(self._weights), self._plain) != (5, 6, False):
            settings = {
                trc("heading", "number of dice"): self._dice,
                trc("heading", "sides"): len(self._weights),
            }
        if is_loaded(self._weights):
            settings[trc("heading", "weights")] = in_words(self._weights)
        for heading, value in settings.items():
            for cells, cell in zip(rows, [heading, value], strict=False):
                cells.append(cell)
        if kind == "csv":
            download(file, to_csv(rows), CSV_TYPE)
        else:
            download(file, to_xlsx({tr("Dice lab"): rows}), XLSX_TYPE)


_FILES = (
    ("counts", "xlsx", tr("Counts (xlsx)")),
    ("counts", "csv", tr("Counts (CSV)")),
    ("rolls", "xlsx", tr("Rolls (xlsx)")),
    ("rolls", "csv", tr("Rolls (CSV)")),
    ("figure", "png", tr("Figure (PNG)")),
    ("figure", "svg", tr("Figure (SVG)")),
)


class DiceLab(ValueView[LabPanel]):
    """Roll any dice, fair or loaded, beside their exact chances.

    There are up to 30 `dice`, of up to 20 `sides`. `seed` makes the rolls repeatable. Other
    keywords are traits, such as `weights` or `layout`. Other dice start with no rolls.

    >>> DiceLab(dice=1, sides=2, weights=[3, 1]).distribution[2]
    Fraction(3, 4)
    """

    _main_trait, _natural_width, _resumes_beside_values = "dice", 46, True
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
        panel = LabPanel(dice, sides, seed)
        super().__init__(panel, resumes=(dice, sides) == (5, 6), **kwargs)

    def to_frame(self) -> pd.DataFrame:
        """The rolls so far. Its `attrs` hold the `dice` and their `weights`."""
        import pandas as pd

        frame = pd.DataFrame({self._panel.column: self._panel.results})
        frame.attrs = {"dice": self.dice, "weights": self.weights}
        return frame
