"""A die that may be the loaded one of five, and what each roll says about it."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np

from oddice.base.errors import whole
from oddice.base.messages import tr, trc, trn
from oddice.chance.dice import FACES
from oddice.chance.percents import percent
from oddice.chance.spaces.space import Space
from oddice.course.counts import Result
from oddice.course.parts.repeating import Repeated
from oddice.course.pools import tally
from oddice.course.steps import Entry
from oddice.inverted.odds.hands import Array

if TYPE_CHECKING:
    from numpy.random import Generator

LOADED, FAIR = trc("a die", "Loaded"), trc("a die", "Fair")
DICE = {LOADED: 1, FAIR: 4}
WEIGHTS = {LOADED: dict.fromkeys(FACES, 1) | {6: 5}, FAIR: dict.fromkeys(FACES, 1)}
GAME = Space(DICE).then(lambda kind: WEIGHTS[kind])
"""Pick a die, and roll it once."""
PRIOR = (GAME[0] == LOADED).chance
SIX = {kind: (GAME[1] == 6).given(GAME[0] == kind) for kind in DICE}
MOST_ROLLS = 12
A_SIX, NO_SIX = tr("Six"), tr("No six")
OUTCOMES = tr("Loaded, six"), tr("Loaded, no six"), tr("Fair, six"), tr("Fair, no six")
"""Records and samples name one by its place."""


def likelihood(kind: str, is_six: bool) -> Fraction:
    return SIX[kind] if is_six else 1 - SIX[kind]


def chance_loaded(sixes: int, others: int) -> Fraction:
    loaded, fair = (n * SIX[kind] ** sixes * (1 - SIX[kind]) ** others for kind, n in DICE.items())
    return loaded / (loaded + fair)


def after(rolls: Sequence[int]) -> Fraction:
    """The chance that a die which rolled these is the loaded one."""
    return chance_loaded(rolls.count(6), len(rolls) - rolls.count(6))


def share_of_sixes(loaded: int, fair: int) -> str:
    if not loaded + fair:
        return tr("No sixes yet.")
    return tr(
        "Sixes from the loaded die: {some} of {n}, or {share}.",
        some=loaded,
        n=loaded + fair,
        share=percent(loaded / (loaded + fair)),
    )


class Games(Repeated):
    """Picks one of the five dice and rolls it once, many times over."""

    def __init__(self) -> None:
        super().__init__((1, 10, 3000), None, 50_000)

    def draw(self, rng: Generator, count: int) -> Array:
        events = ((GAME[0] == kind) & six for kind in DICE for six in (GAME[1] == 6, GAME[1] != 6))
        return rng.choice(len(OUTCOMES), count, p=[float(event.chance) for event in events])

    def entered(self, record: Entry) -> Array:
        return np.array([whole(record.data["value"], tr("A value"), 0, len(OUTCOMES) - 1)])

    def results(self) -> list[Result]:
        return [str(OUTCOMES[place]) for place in self.data.tolist()] if self.count else []

    @property
    def totals(self) -> list[int]:
        return [int((self.data == n).sum()) if self.count else 0 for n in range(len(OUTCOMES))]

    def finding(self) -> str:
        return share_of_sixes(*self.totals[::2])

    def news(self) -> str:
        if not self.count:
            return tr("No games yet.")
        return tr("Game {n}. {outcome}.", n=self.count, outcome=OUTCOMES[self.data[-1]])

    def label(self, size: int) -> str:
        return trc("button: so many times", "Play {n}", n=size)

    def ask_for(self, more: int) -> str:
        return trn("Play {n} more first.", "Play {n} more first.", more)

    def sample(self) -> dict[str, Any]:
        return {"all": tally(self.data)} if self.count else {}


class Suspect(Repeated):
    """One hidden die, rolled a dozen times."""

    def __init__(self) -> None:
        super().__init__((1,), MOST_ROLLS, MOST_ROLLS)

    def draw(self, rng: Generator, count: int) -> Array:
        """Each row has a pick, and a roll of each kind of die. Only the first row's pick counts."""
        rolls = (rng.choice(np.repeat(FACES, list(WEIGHTS[kind].values())), count) for kind in DICE)
        return np.column_stack([rng.random(count) < float(PRIOR), *rolls])

    def results(self) -> list[Result]:
        return list(self.rolls)

    @property
    def is_loaded(self) -> bool:
        return bool(self.count and self.data[0, 0])

    @property
    def rolls(self) -> list[int]:
        return self.data[:, 1 if self.is_loaded else 2].tolist() if self.count else []

    def news(self) -> str:
        if not self.count:
            return tr("No rolls yet.")
        return tr(
            "Roll {n} of {most} shows {face}.", n=self.count, most=MOST_ROLLS, face=self.rolls[-1]
        )

    def label(self, size: int) -> str:
        return trc("button: so many times", "Roll {n}", n=size)

    def ask_for(self, more: int) -> str:
        return trn("Roll {n} more first.", "Roll {n} more first.", more)

    def sample(self) -> dict[str, Any]:
        if not self.is_full:
            return {}
        return {"sixes_and_secret": [self.rolls.count(6), int(self.is_loaded)]}
