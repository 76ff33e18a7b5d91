"""Repeating something bigger than a roll: a whole sample, a shuffle, or a game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from oddice import inverted
from oddice.course.samples import FEW
from oddice.drawing import charts
from oddice.drawing.markup import Child, Html, table
from oddice.inverted.solver import solutions
from oddice.inverted.solver.hands import Array
from oddice.stats import intervals
from oddice.stats.chance import percent
from oddice.text.words import counted

from ..common.controls import box, columns, figure, note, prompt
from ..inverted.coach import waiting
from .repeating import Repeated

if TYPE_CHECKING:
    from numpy.random import Generator


class Simulation(Repeated):
    """`once(rng)` gives one number. With `mine`, it counts how many reach the student's own."""

    verb = "Run"

    def __init__(
        self,
        once: Callable[[Generator], float],
        name: str,
        *,
        mine: Callable[[], float] | None = None,
        sizes: Sequence[int] = (1, 10, 1000),
    ) -> None:
        super().__init__(sizes, None, 5000)
        self._once, self._name, self._mine = once, name, mine

    def draw(self, rng: Generator, count: int) -> Array:
        return np.array([self._once(rng) for _ in range(count)], float)

    def sample(self) -> dict[str, Any]:
        sample = {"first_run": [round(float(self.data[0]))]}
        if self._mine:
            sample["reached"] = [int((self.data >= self._mine() - 1e-9).sum()), self.count]
        return sample

    def news(self) -> str:
        if not self.count:
            return f"Yours is {round(self._mine(), 1):g}." if self._mine else "No runs yet."
        if not self._mine:
            return f"Run {self.count:,} gave {round(self.data[-1], 1):g}."
        share = self.data >= self._mine() - 1e-9
        return (
            f"Yours is {round(self._mine(), 1):g}. It was reached in {share.sum():,} of"
            f" {counted(self.count, 'run')}: {percent(float(share.mean()))}."
        )

    def render(self) -> Child:
        counts = (
            Counter(np.floor(self.data + 0.5).astype(int).tolist()) if self.count else Counter()
        )
        mine = [int(np.floor(self._mine() + 0.5))] if self._mine else []
        lit = [value for value in counts if mine and value >= mine[0]]
        chart = charts.histogram(counts, over=mine, x_label=self._name, unit="runs", highlight=lit)
        caption = bool(lit) and "Outlined bars are at your value or beyond it."
        return columns(
            box(prompt(self.news()), self.buttons(), look="felt"), figure(chart, caption)
        )


class Duel(Repeated):
    """Two of the computer's levels play the same card, each with its own dice."""

    verb = "Play"

    def __init__(
        self, first: str, second: str, card: inverted.Card, sizes: Sequence[int] = (1, 10, 500)
    ) -> None:
        super().__init__(sizes, None, 3000)
        self._levels, self._card = (first, second), card

    def draw(self, rng: Generator, count: int) -> Array:
        return np.column_stack(
            [inverted.simulate_totals(level, count, rng, card=self._card) for level in self._levels]
        )

    def first(self, games: int) -> Array:
        """The totals of the first so many games, with a column for each player."""
        return self.data[:games]

    def sample(self) -> dict[str, Any]:
        leads = self.data[:, 0] - self.data[:, 1]
        return {
            "first_game": leads[:1].tolist(),
            "first_games": leads[:FEW].tolist(),
            "games_and_lead": [self.count, int(leads.sum())],
        }

    def news(self) -> str:
        if not self.count:
            return "No games yet."
        (first, second), totals = self._levels, self.data[-1]
        return f"Game {self.count:,}: {first} {totals[0]}, {second} {totals[1]}."

    def settle(self) -> None:
        super().settle()
        if "optimal" in self._levels:
            solutions.prepare("points", self._card)

    def render(self) -> Child:
        if "optimal" in self._levels and (wait := waiting("points", self._card)):
            return wait
        felt = box(prompt(self.news()), self.buttons(), look="felt")
        if not self.count:
            return felt
        totals = self.data.T
        rows = (
            [
                level,
                f"{(mine > theirs).sum():,}",
                f"{mine.mean():.1f}",
                f"{mine.min()} to {mine.max()}",
            ]
            for level, mine, theirs in zip(self._levels, totals, totals[::-1], strict=True)
        )
        leads = Counter((np.rint((totals[0] - totals[1]) / 10) * 10).astype(int).tolist())
        chart = charts.histogram(
            leads,
            x_label=f"Lead of {self._levels[0]}, to the nearest 10",
            unit="games",
            step=10,
            highlight=[lead for lead in leads if lead < 0],
        )
        summary = table(
            ["Player", "Wins", "Mean", "Range"], rows, f"After {counted(self.count, 'game')}"
        )
        ties = note(f"Ties: {(totals[0] == totals[1]).sum():,} of {counted(self.count, 'game')}.")
        caption = f"Outlined bars are where {self._levels[1]} won by more than 5."
        return columns([felt, summary, ties], figure(chart, caption))

    def intervals(self, *games: int) -> Callable[[], Html]:
        """For a later step: the 95% interval of the mean lead, after each of so many games."""

        def chart() -> Html:
            leads = self.data[:, 0] - self.data[:, 1]
            found = {counted(len(leads[:n]), "game"): intervals.mean(leads[:n]) for n in games}
            return charts.intervals(found, f"Mean lead of {self._levels[0]}, with its 95% interval")

        return chart
