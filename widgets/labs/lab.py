"""The dice lab: roll any dice, and watch the histogram settle on the exact one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from oddice.base.errors import whole
from oddice.base.markup import Child, Html, h
from oddice.base.messages import sentences, tr, trc, trn
from oddice.base.numbers import read_whole_number
from oddice.chance.dice import NUMBER_OF_DICE, NUMBER_OF_SIDES, Seed, generator
from oddice.chance.distribution import Distribution
from oddice.course.work.records import Subject
from oddice.drawing import charts
from oddice.inverted.odds.hands import Array
from oddice.inverted.odds.weighted_dice import Weight

from ..controls.bars import bars, read_bars
from ..controls.elements import (
    box,
    button,
    columns,
    figure,
    fold,
    form,
    note,
    number_menu,
    prompt,
    row,
    stack,
    submit,
    switch,
    tray,
    tumbling,
)
from ..runtime.panel import Fields, Panel, Visit, confirm, on, say
from ..runtime.view import Trait, ValueView
from ..work import migrations
from ..work.keeper import Keeper
from ..work.whose import Whose
from .experiments import Downloads, Rows, repeats
from .lab_dice import (
    HEAVIEST,
    MAX_DICE,
    MAX_SIDES,
    LabDice,
    fair,
    heights,
    in_words,
    is_loaded,
    lowest_terms,
    one_die,
)
from .result import Question, details, frequency, reasons
from .runs import Runs
from .why import Why

if TYPE_CHECKING:
    import pandas as pd
_TABLES = {
    ("counts", "xlsx"): tr("Counts (xlsx)"),
    ("counts", "csv"): tr("Counts (CSV)"),
    ("rolls", "xlsx"): tr("Rolls (xlsx)"),
    ("rolls", "csv"): tr("Rolls (CSV)"),
}
_ROLLS = {n: trc("button: so many times", "Roll {n}", n=n) for n in (1, 10, 100, 10_000)}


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
        self._why = Why(Question.explained)
        self._downloads = Downloads(
            "dice-lab", tr("Dice lab"), _TABLES, lambda of: _rows(self._runs, of), self._histogram
        )

    @property
    def results(self) -> Array:
        return self._runs.results

    @property
    def dice(self) -> int:
        return self._runs.dice.number

    @dice.setter
    def dice(self, dice: int) -> None:
        if (count := whole(dice, NUMBER_OF_DICE, 1, MAX_DICE)) != self.dice:
            self._set(self._but(number=count))

    @property
    def sides(self) -> int:
        return len(self.weights)

    @sides.setter
    def sides(self, sides: int) -> None:
        if len(weights := fair(sides)) != self.sides:
            self._set(self._but(weights=weights))

    @property
    def weights(self) -> tuple[Weight, ...]:
        return self._runs.dice.weights

    @weights.setter
    def weights(self, weights: Iterable[Weight] | None) -> None:
        given = fair(self.sides) if weights is None else one_die(weights, self.sides)
        if given != self.weights:
            self._set(self._but(weights=given))

    @property
    def plain(self) -> bool:
        return self._runs.dice.plain

    @property
    def distribution(self) -> Distribution:
        return self._runs.exact

    @property
    def counts(self) -> dict[int, int]:
        results, counts = np.unique(self.results, return_counts=True)
        return dict(zip(results.tolist(), counts.tolist(), strict=True))

    def _but(self, **changes: Any) -> LabDice:
        return self._runs.dice._replace(**changes)

    def _set(self, given: LabDice) -> None:
        log = self._keeper.log
        if self._keeper.device.shelf.is_open or log.records:
            self._runs.start(given)
        else:
            self._runs, self._first, self._is_given = Runs(log, given), given, True
        self._chosen = None

    def _clear(self) -> None:
        self._runs.start(self._runs.dice)

    @property
    def _result(self) -> int:
        chosen, exact = self._chosen, self.distribution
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
        if asked := self._why.question:
            self._why.follow(asked._replace(dice=self._runs.dice, result=self._result))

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
        chart = figure(self._histogram(clickable=True), tr("Tap a bar to see its exact chance."))
        chances = details(self._runs, self._result, on("change", self._choose), self._why)
        return [
            columns([self._felt(), self._settings()], chart),
            stack(
                columns(chances, frequency(self._runs, self._result)),
                reasons(self._why),
                data_focus=True,
            ),
            self._downloads.render(),
        ]

    def _felt(self) -> Child:
        rolls = repeats(_ROLLS, lambda n: on("click", self._roll, n), main=1)
        last = self._so_far() if len(self.results) else ""
        faces: Sequence[int | None] = self._runs.last or [None] * self.dice
        dice = (tumbling(f, self._throws if f else 0, numeral=self.sides > 6) for f in faces)
        return box(
            prompt(last or tr("Roll, and watch the bars settle on the exact chances.")),
            h("div", tray(dice, tr("The last roll")), class_="od-many" if self.dice > 6 else None),
            row(rolls, button(tr("Clear"), on("click", self._ask_to_clear))),
            note(self._runs.dice.describe()),
            look="felt",
        )

    def _settings(self) -> Child:
        dice, sides = range(1, MAX_DICE + 1), range(2, MAX_SIDES + 1)
        size = row(
            number_menu(tr("Dice"), dice, self.dice, **on("change", self._set_dice)),
            number_menu(tr("Sides"), sides, self.sides, **on("change", self._set_sides)),
            switch(tr("Ordinary sum"), self.plain, on("click", self._toggle)),
        )
        loading = form(
            on("submit", self._load),
            bars(dict(enumerate(heights(self.weights), 1)), HEAVIEST, tr("Weight of face")),
            row(
                submit(tr("Use these weights"), ""),
                button(tr("Make the dice fair"), on("click", self._make_fair)),
            ),
            mirrors=True,
            look="stack",
        )
        how = note(tr("Tap each bar at the height you want: taller is likelier."))
        return box(size, fold(tr("Load the dice"), how, loading))

    def _so_far(self) -> str:
        return trn(
            "{n} roll. The last made {result}.",
            "{n} rolls. The last made {result}.",
            len(self.results),
            result=self.results[-1],
        )

    def _histogram(self, clickable: bool = False) -> Html:
        counts = self.counts or None
        return charts.histogram(
            counts,
            self.distribution,
            x_label=self.distribution.name,
            highlight=self._result,
            description="" if counts else self.distribution.describe(),
            caption="" if clickable else self._runs.dice.describe(),
            column=(
                (lambda result: on("click", self._choose, str(result)) | {"data_bar": result})
                if clickable
                else None
            ),
        )

    def _roll(self, count: int) -> None:
        self._runs.roll(count, self._rng)
        self._throws += 1
        say(self._so_far())

    def _choose(self, result: str) -> None:
        self._chosen = read_whole_number(
            result, tr("The result"), min(self.distribution), max(self.distribution)
        )

    def _ask(self, question: str, yes: str, change: Callable[[], None]) -> None:
        """Makes a change that clears the rolls, and asks first if there are any."""
        if not len(self.results):
            change()
            return
        loss = trn("Your {n} roll will be lost.", "Your {n} rolls will be lost.", len(self.results))
        confirm(sentences(question, loss), yes, change)

    def _ask_to_clear(self) -> None:
        self._ask(tr("Clear the lab?"), tr("Clear it"), self._clear)

    def _ask_to_set(self, question: str, dice: LabDice) -> None:
        if dice != self._runs.dice:
            self._ask(question, tr("Change and clear"), lambda: self._set(dice))

    def _set_dice(self, dice: str) -> None:
        count = read_whole_number(dice, NUMBER_OF_DICE, 1, MAX_DICE)
        question = trn("Change to {n} die?", "Change to {n} dice?", count)
        self._ask_to_set(question, self._but(number=count))

    def _set_sides(self, sides: str) -> None:
        count = read_whole_number(sides, NUMBER_OF_SIDES, 2, MAX_SIDES)
        if count != self.sides:
            question = tr("Change to fair dice with {sides} sides?", sides=count)
            self._ask_to_set(question, self._but(weights=fair(count)))

    def _make_fair(self) -> None:
        self._reweigh(tr("Make the dice fair?"), fair(self.sides))

    def _toggle(self) -> None:
        question = (
            tr("Add the missing faces instead?") if self.plain else tr("Add the dice instead?")
        )
        self._ask_to_set(question, self._but(plain=not self.plain))

    def _load(self, fields: Fields) -> None:
        drawn = list(read_bars(fields, range(1, self.sides + 1), HEAVIEST).values())
        if drawn != heights(self.weights):
            self._reweigh(tr("Use these weights?"), tuple(drawn))

    def _reweigh(self, question: str, weights: tuple[Weight, ...]) -> None:
        if lowest_terms(weights) == lowest_terms(self.weights):
            self._runs.note(self._but(weights=weights))
        else:
            self._ask_to_set(question, self._but(weights=weights))


def _rows(runs: Runs, content: str) -> Rows:
    """Of the "rolls" or the "counts". Unusual dice are named, so that the file reads back."""
    dice, results = runs.dice, runs.results.tolist()
    column = trc("heading", "sum") if dice.plain else trc("heading", "result")
    rows: Rows
    if content == "counts":
        counts = Counter(results)
        rows = [[column, trc("heading", "count"), trc("heading", "exact chance")]]
        rows += [[result, counts[result], chance] for result, chance in runs.exact.items()]
    else:
        rows = [[trc("heading", "roll"), column]]
        rows += [[number, result] for number, result in enumerate(results, 1)]
    settings: dict[str, object] = {}
    if (dice.number, len(dice.weights), dice.plain) != (5, 6, False):
        settings[trc("heading", "number of dice")] = dice.number
        settings[trc("heading", "sides")] = len(dice.weights)
    if is_loaded(dice.weights):
        settings[trc("heading", "weights")] = in_words(dice.weights)
    for heading, value in settings.items():
        for cells, cell in zip(rows, [heading, value], strict=False):
            cells.append(cell)
    return rows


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

        frame = pd.DataFrame({"sum" if self._panel.plain else "result": self._panel.results})
        frame.attrs = {"dice": self.dice, "weights": self.weights}
        return frame
