"""Repeating something bigger than a roll: a whole sample, a shuffle, or a game."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, SupportsFloat

import numpy as np

from oddice import inverted
from oddice.base.errors import InvalidInput, quote
from oddice.base.markup import Html
from oddice.base.messages import sentences, tr, trc, trn
from oddice.chance import intervals
from oddice.chance.dice import generator
from oddice.chance.percents import percent
from oddice.course.counts import Result, worded
from oddice.course.parts.repeating import Repeated
from oddice.course.pools import FEW
from oddice.drawing import charts
from oddice.drawing.chart_words import amount
from oddice.inverted.odds.hands import Array

if TYPE_CHECKING:
    from numpy.random import Generator

_LEVELS: dict[str, str] = {
    "random": trc("a strategy, as a player's name", "random"),
    "greedy": trc("a strategy, as a player's name", "greedy"),
    "optimal": trc("a strategy, as a player's name", "optimal"),
}


class Simulation(Repeated):
    """`once(rng)` gives one number. With `mine`, it counts how many reach the student's own.

    `rounded` charts whole numbers from the first run on, however close together the runs are.
    """

    def __init__(
        self,
        once: Callable[[Generator], float],
        name: str,
        *,
        mine: Callable[[], float] | None = None,
        sizes: Sequence[int] = (1, 10, 1000),
        pooled: bool = False,
        rounded: bool = False,
    ) -> None:
        if not callable(once):
            raise InvalidInput(
                "A Simulation repeats a function of a random generator, such as"
                " lambda rng: rng.random(). For a quantity or an event, use Experiment."
            )
        self.is_rounded = rounded
        super().__init__(sizes, None, 5000)
        self._once, self.name, self.mine, self.is_pooled = once, name, mine, pooled

    def draw(self, rng: Generator, count: int) -> Array:
        runs = [self._once(rng) for _ in range(count)]
        for run in runs:
            if not isinstance(run, SupportsFloat) or np.ndim(run) or not math.isfinite(run):
                raise InvalidInput(f"Each run of a Simulation gives one number, not {quote(run)}.")
        return np.array(runs, float)

    def _shown(self, value: float) -> float | str:
        if self.is_rounded or abs(value) >= 10:
            return round(float(value), 1)
        return worded(float(f"{float(value):.3g}"))

    def sample(self) -> dict[str, Any]:
        if not self.count:
            return {}
        sample = {"first_run": [round(float(self.data[0]))]}
        if self.mine:
            sample["reached"] = [int((self.data >= self.mine() - 1e-9).sum()), self.count]
        return sample

    def news(self) -> str:
        if not self.mine:
            if not self.count:
                return tr("No runs yet.")
            return tr("Run {n} gave {value}.", n=self.count, value=self._shown(self.data[-1]))
        yours = tr("Yours is {value}.", value=self._shown(self.mine()))
        if not self.count:
            return yours
        reached = self.data >= self.mine() - 1e-9
        how_often = trn(
            "It was reached in {some} of {n} run: {share}.",
            "It was reached in {some} of {n} runs: {share}.",
            self.count,
            some=reached.sum(),
            share=percent(float(reached.mean())),
        )
        return sentences(yours, how_often)

    def label(self, size: int) -> str:
        return trc("button: so many times", "Run {n}", n=size)

    def ask_for(self, more: int) -> str:
        return trn("Run {n} more first.", "Run {n} more first.", more)


def _duels(levels: Sequence[str], card: inverted.Card, rng: Generator, count: int) -> Array:
    return np.column_stack([inverted.simulate_totals(one, count, rng, card=card) for one in levels])


@lru_cache(maxsize=128)
def _seeded_duels(
    levels: tuple[str, str], card: inverted.Card, seed: tuple[int, ...], count: int
) -> Array:
    """Or a page would play all its games again whenever it is opened."""
    return _duels(levels, card, generator(seed[0], *seed[1:]), count)


class Duel(Repeated):
    """Two of the computer's levels play the same card, each with its own dice.

    Its `data` has a row of two totals for each game.
    """

    def __init__(
        self, first: str, second: str, card: inverted.Card, sizes: Sequence[int] = (1, 10, 500)
    ) -> None:
        super().__init__(sizes, None, 3000)
        self.levels, self.card = (first, second), card
        self.names = _LEVELS.get(first, first), _LEVELS.get(second, second)

    def draw(self, rng: Generator, count: int) -> Array:
        return _duels(self.levels, self.card, rng, count)

    def _draw_from(self, seed: tuple[int, ...], count: int) -> Array:
        return _seeded_duels(self.levels, self.card, seed, count).copy()

    @property
    def leads(self) -> Array:
        """The first player's, in each game."""
        leads: Array = self.data[:, 0] - self.data[:, 1]
        return leads

    def results(self) -> list[Result]:
        return list(self.leads.tolist()) if self.count else []

    def sample(self) -> dict[str, Any]:
        if not self.count:
            return {}
        leads = self.leads
        return {
            "first_game": leads[:1].tolist(),
            "first_games": leads[:FEW].tolist(),
            "games_and_lead": [self.count, int(leads.sum())],
        }

    def news(self) -> str:
        if not self.count:
            return tr("No games yet.")
        (first, second), (a, b) = self.names, self.data[-1].tolist()
        # Translators: such as "Game 3: optimal 240, greedy 212."
        return tr(
            "Game {n}: {first} {a}, {second} {b}.",
            n=self.count,
            first=first,
            a=a,
            second=second,
            b=b,
        )

    def label(self, size: int) -> str:
        return trc("button: so many times", "Play {n}", n=size)

    def ask_for(self, more: int) -> str:
        return trn("Play {n} more first.", "Play {n} more first.", more)

    def intervals(self, *games: int) -> Callable[[], Html]:
        """For a later step: the 95% interval of the mean lead, after each of so many games."""

        def chart() -> Html:
            leads = self.leads
            found = {amount("games", len(leads[:n])): intervals.mean(leads[:n]) for n in games}
            label = tr("Mean lead of {player}, with its 95% interval", player=self.names[0])
            return charts.intervals(found, label)

        return chart
