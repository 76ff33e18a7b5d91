"""A simulation that the student designs, and then runs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from oddice.base.messages import tr, trc, trn
from oddice.chance.lab.faces import COIN
from oddice.chance.percents import percent
from oddice.chance.spaces.space import Space
from oddice.chance.trials.trial import Face
from oddice.course.counts import Result
from oddice.course.parts.repeating import Repeated
from oddice.course.steps import Entry, last
from oddice.inverted.odds.hands import Array

if TYPE_CHECKING:
    from numpy.random import Generator


class Tool(NamedTuple):
    name: str
    faces: Sequence[Face]


TOOLS = (
    Tool(trc("to simulate with", "Coin"), COIN),
    Tool(trc("to simulate with", "Die"), range(1, 7)),
    Tool(trc("to simulate with", "Spinner"), range(1, 9)),
    Tool(trc("to simulate with", "Cards"), range(1, 11)),
    Tool(trc("to simulate with", "Bag"), range(1, 13)),
)
"""Records name one by its place. A card or a counter is put back each time."""
GOES = range(1, 9)
_EVEN_SHARES = lcm(*(len(tool.faces) for tool in TOOLS))


class Design(NamedTuple):
    """A run is so many `goes` of the tool. It counts if at `least` so many show a `marked` face."""

    tool: int = 0
    marked: Sequence[int] = ()
    """Places among the tool's faces."""
    goes: int = 1
    least: int = 1

    @classmethod
    def of(cls, data: Mapping[str, Any]) -> Design:
        """A record that makes no sense gives the first design."""
        tool, marked, goes, least = (
            data.get(name, cls()[at]) for at, name in enumerate(cls._fields)
        )
        is_sound = tool in range(len(TOOLS)) and goes in GOES and least in GOES
        if is_sound and set(marked) <= set(range(len(TOOLS[tool].faces))):
            return cls(tool, sorted(set(marked)), goes, least)
        return cls()

    @property
    def faces(self) -> Sequence[Face]:
        return TOOLS[self.tool].faces

    @property
    def chance(self) -> Fraction:
        return Fraction(len(self.marked), len(self.faces))


class Story(NamedTuple):
    """What is to be simulated, with the reply to a design that has other `goes` or `least`."""

    hit: str
    chance: Fraction
    goes: int
    least: int
    wrong_goes: str
    wrong_least: str

    @property
    def exact(self) -> Fraction:
        one_go = {1: self.chance.numerator, 0: self.chance.denominator - self.chance.numerator}
        return (Space(one_go, times=self.goes).sum() >= self.least).chance


class Designed(Repeated):
    """It runs once its design fits the `story`. Without one, any design that can vary will do.

    A change of design starts the runs afresh.
    """

    def __init__(self, story: Story | None = None) -> None:
        self.story, self.hit = story, story.hit if story else tr("yes")
        super().__init__((1, 10, 1000), None, 5000)
        self.read([])

    def read(self, records: Sequence[Entry]) -> None:
        data = last(records, "design")
        self.design, self.is_tested = Design.of(data), bool(data.get("tested"))
        since = max((at for at, one in enumerate(records) if one.kind == "design"), default=0)
        super().read([one for one in records[since:] if one.kind == "batch" and self.is_ready])

    @property
    def fault(self) -> str:
        design, story = self.design, self.story
        if not 0 < design.chance < 1:
            return tr("Tap some of the outcomes, but not all of them.")
        if story and design.chance != story.chance:
            if len(design.faces) % story.chance.denominator:
                return tr(
                    "You can’t mark {chance} of {n} outcomes. Choose another thing.",
                    chance=str(story.chance),
                    n=len(design.faces),
                )
            return tr(
                "You marked {some} of {n} outcomes. The story needs {chance} of them.",
                some=len(design.marked),
                n=len(design.faces),
                chance=str(story.chance),
            )
        if story and design.goes != story.goes:
            return story.wrong_goes
        if story and design.least != story.least:
            return story.wrong_least
        return tr("That needs more goes than a run has.") if design.least > design.goes else ""

    @property
    def is_ready(self) -> bool:
        return self.is_tested and not self.fault

    @property
    def todo(self) -> str:
        return super().todo if self.is_ready else tr("Finish your design first.")

    def draw(self, rng: Generator, count: int) -> Array:
        """The same for every design, so that a batch's seed is all that its record needs."""
        return rng.integers(_EVEN_SHARES, size=(count, max(GOES)))

    @property
    def runs(self) -> Array:
        """A row for each, of places among the tool's faces."""
        goes = self.design.goes
        return self.data[:, :goes] % len(self.design.faces) if self.count else np.zeros((0, goes))

    @property
    def hits(self) -> Array:
        """In each run."""
        hits: Array = np.isin(self.runs, self.design.marked).sum(axis=1)
        return hits

    def results(self) -> list[Result]:
        return list(self.hits.tolist())

    @property
    def reached(self) -> int:
        return int((self.hits >= self.design.least).sum())

    def sample(self) -> dict[str, Any]:
        return {"reached": [self.reached, self.count]} if self.count else {}

    def news(self) -> str:
        if not self.count:
            return tr("Your design works. Run it.")
        return trn(
            "At least {least} “{hit}”: {some} of {n} run, or {share}.",
            "At least {least} “{hit}”: {some} of {n} runs, or {share}.",
            self.count,
            least=self.design.least,
            hit=self.hit,
            some=self.reached,
            share=percent(self.reached / self.count, 0),
        )

    def label(self, size: int) -> str:
        return trc("button: so many times", "Run {n}", n=size)

    def ask_for(self, more: int) -> str:
        return trn("Run {n} more first.", "Run {n} more first.", more)
