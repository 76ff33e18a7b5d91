"""Repeating something bigger than a roll: a whole sample, a shuffle, or a game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from oddice import inverted
from oddice.base.markup import Child, Html, table
from oddice.base.messages import figures, sentences, tr, trc, trn
from oddice.chance import intervals
from oddice.chance.percents import percent
from oddice.course.samples import FEW
from oddice.drawing import charts
from oddice.drawing.chart_words import amount
from oddice.inverted.odds.hands import Array
from oddice.inverted.solver import solutions

from ..controls.elements import box, columns, figure, note, prompt
from ..inverted.coach import waiting
from .repeating import Repeated

if TYPE_CHECKING:
    from numpy.random import Generator

_LEVELS: dict[str, str] = {
    "random": trc("a strategy, as a player's name", "random"),
    "greedy": trc("a strategy, as a player's name", "greedy"),
    "optimal": trc("a strategy, as a player's name", "optimal"),
}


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
        if not self.count:
            return {}
        sample = {"first_run": [round(float(self.data[0]))]}
        if self._mine:
            sample["reached"] = [int((self.data >= self._mine() - 1e-9).sum()), self.count]
        return sample

    def news(self) -> str:
        if not self._mine:
            if not self.count:
                return tr("No runs yet.")
            return tr("Run {n} gave {value}.", n=self.count, value=round(float(self.data[-1]), 1))
        yours = tr("Yours is {value}.", value=round(float(self._mine()), 1))
        if not self.count:
            return yours
        reached = self.data >= self._mine() - 1e-9
        how_often = trn(
            "It was reached in {some} of {n} run: {share}.",
            "It was reached in {some} of {n} runs: {share}.",
            self.count,
            some=reached.sum(),
            share=percent(float(reached.mean())),
        )
        return sentences(yours, how_often)

    def render(self) -> Child:
        counts = (
            Counter(np.floor(self.data + 0.5).astype(int).tolist()) if self.count else Counter()
        )
        mine = [int(np.floor(self._mine() + 0.5))] if self._mine else []
        lit = [value for value in counts if mine and value >= mine[0]]
        chart = charts.histogram(counts, over=mine, x_label=self._name, unit="runs", highlight=lit)
        caption = bool(lit) and tr("Outlined bars are at your value or beyond it.")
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
        self._names = _LEVELS.get(first, first), _LEVELS.get(second, second)

    def draw(self, rng: Generator, count: int) -> Array:
        return np.column_stack(
            [inverted.simulate_totals(level, count, rng, card=self._card) for level in self._levels]
        )

    def first(self, games: int) -> Array:
        """The totals of the first so many games, with a column for each player."""
        return self.data[:games]

    def sample(self) -> dict[str, Any]:
        if not self.count:
            return {}
        leads = self.data[:, 0] - self.data[:, 1]
        return {
            "first_game": leads[:1].tolist(),
            "first_games": leads[:FEW].tolist(),
            "games_and_lead": [self.count, int(leads.sum())],
        }

    def news(self) -> str:
        if not self.count:
            return tr("No games yet.")
        (first, second), (a, b) = self._names, self.data[-1].tolist()
        # Translators: such as "Game 3: optimal 240, greedy 212."
        return tr(
            "Game {n}: {first} {a}, {second} {b}.",
            n=self.count,
            first=first,
            a=a,
            second=second,
            b=b,
        )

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
                name,
                figures(f"{(mine > theirs).sum():,}"),
                figures(f"{mine.mean():.1f}"),
                tr("{low} to {high}", low=mine.min(), high=mine.max()),
            ]
            for name, mine, theirs in zip(self._names, totals, totals[::-1], strict=True)
        )
        leads = Counter((np.rint((totals[0] - totals[1]) / 10) * 10).astype(int).tolist())
        chart = charts.histogram(
            leads,
            x_label=tr("Lead of {player}, to the nearest 10", player=self._names[0]),
            unit="games",
            step=10,
            highlight=[lead for lead in leads if lead < 0],
        )
        summary = table(
            [tr("Player"), trc("games won", "Wins"), tr("Mean"), trc("least to most", "Range")],
            rows,
            trn("After {n} game", "After {n} games", self.count),
        )
        tied = (totals[0] == totals[1]).sum()
        ties = note(
            trn("Ties: {ties} of {n} game.", "Ties: {ties} of {n} games.", self.count, ties=tied)
        )
        caption = tr("Outlined bars are where {player} won by more than 5.", player=self._names[1])
        return columns([felt, summary, ties], figure(chart, caption))

    def intervals(self, *games: int) -> Callable[[], Html]:
        """For a later step: the 95% interval of the mean lead, after each of so many games."""

        def chart() -> Html:
            leads = self.data[:, 0] - self.data[:, 1]
            found = {amount("games", len(leads[:n])): intervals.mean(leads[:n]) for n in games}
            label = tr("Mean lead of {player}, with its 95% interval", player=self._names[0])
            return charts.intervals(found, label)

        return chart
